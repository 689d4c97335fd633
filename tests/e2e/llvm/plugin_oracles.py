"""Other accounts of what LLVM did, to hold the plugin's against."""

import json
import random
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from workspace import REPOSITORY

LOCAL = r'%(?:"[^"]*"|[-\w.$]+)'
BANNER = re.compile(r"(?:; )?\*\*\* IR Dump After (.+?) on (.+?)( \(invalidated\))? \*\*\*")


def canonical(lines, attributes=""):
    """A function without metadata or comments, and with its values numbered in order."""
    header = re.sub(r" #\d+", " " + attributes if attributes else "", lines[0])
    body = [re.sub(r" #\d+\b|\s*; preds.*|\s*; No predecessors!", "", line) for line in lines[1:]
            if line and not re.match(r"\s+(#dbg_|(tail )?call void @llvm\.dbg\.)", line)]
    names = re.findall(rf" ({LOCAL})(?=[,)])", header)
    if body[0].startswith(" "):
        body.insert(0, f"{sum(name[1].isdigit() for name in names)}:")
    body = ["%" + line if line.endswith(":") else line for line in body]
    names += [found[1] for line in body if (found := re.match(rf"\s*({LOCAL})(:| = )", line))]
    numbers = {name: f"%{number}" for number, name in enumerate(names)}
    text = re.sub(r",? ![a-zA-Z][\w.]* !\d+", "", "\n".join([header, *body]))
    text = re.sub(r"blockaddress\([^)]*\)", "blockaddress", re.sub(r"!\d+", "!{}", text))
    return re.sub(LOCAL, lambda name: numbers.get(name[0], name[0]), text)


def dumped_states(lines):
    """Each symbol's passes in order, with its text after each where that changed."""
    states, latest = defaultdict(list), {}
    current, attributes, function = None, "", None
    for line in lines:
        line = line.rstrip("\n")
        if function is not None:
            function.append(line)
            if line == "}":
                symbol = re.search(r'@"?([^"(]+)', function[0])[1]
                changed = latest.get(symbol) != (attributes, function)
                latest[symbol] = (attributes, function)
                states[symbol].append((current, canonical(function, attributes) if changed else None))
                function, attributes = None, ""
        elif line.startswith("define ") and current:
            function = [line]
        elif "*** IR Dump" in line:
            # Those of the code generator name no function, and a loop that is gone has the whole module's.
            banner = BANNER.match(line)
            current = banner and banner[1] != "PrintModulePass" and not banner[3] and banner[1]
        else:
            attributes = line.partition("; Function Attrs: ")[2]
    return states


def check_trees(workspace, command, cwd="."):
    """Holds the latest run, of `command`, against -print-after-all. Returns how many trees it compared."""
    with subprocess.Popen([*command, "-S", "-emit-llvm", "-o", "/dev/null", "-mllvm", "-print-after-all"],
                          cwd=workspace.folder / cwd, stderr=subprocess.PIPE, text=True) as compiler:
        states = dumped_states(compiler.stderr)
    assert compiler.returncode == 0
    marks = defaultdict(list)
    for mark in workspace.stream("passes", "--all"):
        marks[mark["func"]].append(mark)
    compared, symbols = 0, set()
    for name in marks.keys() - {"[module]"}:
        def tree(mark):
            lines = workspace.text("show", "--tree", mark["commit"], "-f", name).splitlines()
            lines = lines[next(i for i, line in enumerate(lines) if line.startswith("define ")):]
            return [re.sub(r"  +[\w.]+:\d+( .*)?$", "", line) for line in lines]

        start = tree(marks[name][0])
        symbol = re.search(r'@"?([^"(]+)', start[0])[1]
        symbols.add(symbol)
        ours, shown, expected = iter(marks[name]), None, None
        for pass_name, text in states[symbol]:
            mark = next((mark for mark in ours if mark["pass"] == pass_name), None)
            assert mark, f"{name} lacks a run of {pass_name}"
            if text or mark["commit"] != shown:
                shown, expected = mark["commit"], text or expected
                assert canonical(tree(mark)) == expected, f"{name} after {mark['rev']}"
            compared += 1
    assert symbols >= states.keys()
    return compared


def check_loops(workspace, command):
    """Records `command`, and holds its loops that were not vectorised against clang's. Returns how many."""
    remarks = workspace.run(*command, "-Rpass=loop-vectorize", "-Rpass-missed=loop-vectorize").stderr
    verdict = "loop not vectorized|the cost-model indicates that vectorization is not|interleaved loop"
    expected = re.findall(rf"([\w.]+:\d+):\d+: remark: (?:{verdict})", remarks)
    workspace.record("--", *command)
    costs = workspace.json("costs", "--kind", "not-vectorised", status=None)
    assert sorted(cost["pos"] for cost in costs) == sorted(expected)
    return len(expected)


def named_module(workspace, source, *flags):
    """Writes in.ll, from before any pass, in which no two values have one name."""
    workspace.run("clang-19", "-O2", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", *flags, source,
                  "-o", "raw.ll")
    parts = re.split(r"(?m)^(?=define )", workspace.run("opt-19", "-S", "-passes=instnamer", "raw.ll").stdout)
    for number, part in enumerate(parts[1:], 1):
        parts[number] = re.sub(r"(?m)(%|^)((?:i|arg)\d*)\b(?![.:])", rf"\1f{number}_\2", part)
    (workspace.folder / "in.ll").write_text("".join(parts))
    return "".join(parts)


def static_opt(workspace):
    """An opt as a build of LLVM leaves it: in no installation, with all of LLVM and its symbols."""
    workspace.write("main.cpp", """
        struct List { void* data; unsigned long size; };
        extern "C" int optMain(int, char**, List);
        struct Plugin { unsigned version; const char* name; const char* release; void (*add)(void*); };
        Plugin getPollyPluginInfo() { return {1, "", "", [](void*) {}}; }
        int main(int count, char** words) { return optMain(count, words, {}); }
    """)
    program = workspace.folder / "build/bin/opt"
    program.parent.mkdir(parents=True)
    libraries = [str(path) for path in sorted(Path("/usr/lib/llvm-19/lib").glob("libLLVM*.a"))]
    workspace.run("clang++-19", "main.cpp", "-fuse-ld=lld", "-rdynamic", *libraries, "-lz", "-lzstd",
                  "-l:libz3.so.4", "-o", program)
    return program


def fold_accuracy(workspace, program, source, count):
    """Of a sample of named replacements: how many names a debugger confirms, and how many there are."""
    named_module(workspace, source)
    command = ["-O2", "-disable-output", "in.ll"]
    workspace.record("--", "opt-19", *command)
    named = [(edit["value"][1:], commit["author"]["name"].split("::")[-1])
             for commit in workspace.stream("log") for edit in commit["edits"]
             if commit["author"]["kind"] == "rule" and edit["kind"] == "replace"
             and re.fullmatch(r"%f\d+_i\d*", edit["value"]) and "LLVM's" not in edit["before"]]
    sample = random.Random(1).sample(named, min(count, len(named)))
    workspace.run("gdb", "-batch", "-nx", "-x", REPOSITORY / "tests/e2e/llvm/debugger_stacks.py",
                  "--args", program, *command)
    stacks = json.loads((workspace.folder / "stacks.json").read_text())
    wrong = [(value, fold) for value, fold in sample
             if not any(fold in frame for frame in stacks.get(value, []))]
    return wrong, len(sample)


def first_value(entries):
    """Where the oldest entry of a lineage has it begin, if that is in the compiler's input."""
    return {edit["value"] for entry in entries if entry["pass"] == "start" for edit in entry["edits"]}


def clone_accuracy(workspace, source, count, *flags):
    """Of a sample of final clones: how many lead back to their tag's value, to another, and to none."""
    lines = named_module(workspace, source, *flags).split("\n")
    tags = {}
    for number, line in enumerate(lines):
        if found := re.match(r"  (%f\d+_i\d*) = (?!invoke|landingpad)", line):
            tags[f"!{1000000 + number}"] = found[1]
            lines[number] += f", !tag !{1000000 + number}"
    lines += [f'{tag} = !{{!"{value}"}}' for tag, value in tags.items()]
    (workspace.folder / "in.ll").write_text("\n".join(lines) + "\n")
    workspace.record("--", "opt-19", "-O2", "-S", "in.ll", "-o", "out.ll")
    output = (workspace.folder / "out.ll").read_text()
    tags = dict(re.findall(r'(?m)^(!\d+) = !\{!"(%f\d+_i\d*)"\}', output))
    clones = [(re.search(r'@([^(]+)', part)[1], value, tags[tag])
              for part in re.split(r"(?m)^(?=define )", output)[1:]
              for value, tag in re.findall(r"(?m)^  (%\S+) = .*!tag (!\d+)", part) if value != tags[tag]]
    right, wrong, lost = 0, [], 0
    for symbol, value, original in random.Random(1).sample(clones, min(count, len(clones))):
        found = first_value(workspace.json("log", "-L", f"{value}@HEAD", "-f", symbol))
        right += original in found
        lost += not found
        wrong += [(symbol, value)] if found and original not in found else []
    return right, wrong, lost


def matcher_agreement(workspace, source, count, *flags):
    """Of a sample of final values: how often a dump's lineage agrees with the plugin's, or is missing.

    It agrees if it begins at a value of the input that the plugin leads to the same final value, or if
    neither has one.
    """
    command = ["clang-19", "-O2", "-S", "-emit-llvm", *flags, source]
    workspace.record("--name", "plugin", "--", *command)
    (workspace.folder / "dump.txt").write_text(workspace.run(*command, "-mllvm", "-print-changed").stderr)
    workspace.irlog("import", "--name", "dump", "dump.txt")

    def results(run, function):
        tree = workspace.text("show", "--tree", f"{run}:HEAD", "-f", function)
        return re.findall(r"(?m)^  (\S+) = ", tree)

    def lineage(run, function, value):
        return workspace.json("log", "-r", run, "-L", value, "-f", function)

    def origins(*value):
        return {(entry["func"], edit["value"]) for entry in lineage(*value) if entry["pass"] == "start"
                for edit in entry["edits"]}

    values = [(name, *pair) for name in sorted(workspace.functions("HEAD", "-r", "plugin") - {"[module]"})
              for pair in zip(results("plugin", name), results("dump", name), strict=True)]
    verdicts = Counter()
    for function, ours, theirs in random.Random(1).sample(values, min(count, len(values))):
        exact, matched = origins("plugin", function, ours), origins("dump", function, theirs)
        # Many loads of one variable end in one phi, and any of them will do.
        reached = {edit["value"] for owner, start in matched - exact if owner == function
                   for entry in lineage("plugin", function, start) for edit in entry["edits"]}
        agrees = exact == matched or exact & matched or ours in reached
        verdict = "agrees" if agrees else "other" if matched else "missing"
        verdicts[verdict] += 1
        if not any("origin" in entry for entry in lineage("plugin", function, ours)):
            verdicts[verdict + " and no clone"] += 1
    return verdicts
