"""Imports what the real tools dump, and holds the result against those tools."""

import re
from collections import Counter

import pytest

from workspace import Workspace

BANNER = re.compile(r"(?m)^[;#]? ?\*\*\* IR Dump After (\S+) on (.*) \*\*\*$")


def dumped(folder, version, source, *flags, dump="-print-changed"):
    """A workspace that has imported the dump of one compile, which is in dump.txt."""
    workspace = Workspace(folder, "llvm-import")
    words = [word for flag in dump.split() for word in ("-mllvm", flag)]
    flags = flags or ("-S", "-emit-llvm")
    done = workspace.run(f"clang-{version}", "-O2", *flags, source, "-o", "out", *words)
    (folder / "dump.txt").write_text(done.stderr)
    workspace.irlog("import", "dump.txt")
    return workspace


@pytest.fixture(scope="module", params=[14, 19])
def machine(request, tmp_path_factory):
    workspace = dumped(tmp_path_factory.mktemp("machine"), request.param, "machine.c")
    workspace.version = request.param
    return workspace


def body(text):
    """A function's instructions, with its values numbered in the order of their first mention."""
    names = {}
    lines = [re.sub(r"(, !\S+ !\d+| #\d+)+$", "", line.rstrip()) for line in text.splitlines()
             if line.startswith("  ")]
    return [re.sub(r"%(?!struct)[\w.]+", lambda name: f"%{names.setdefault(name[0], len(names))}", line)
            for line in lines]


def whole_dumps(workspace, function):
    """The revision and the text of each dump that shows just this function."""
    text = (workspace.folder / "dump.txt").read_text()
    revisions = {}
    for row in workspace.json("passes", "--all", "-f", function):
        revisions.setdefault(row["pass"], []).append(row["rev"])
    seen = Counter()
    for banner in BANNER.finditer(text):
        name, unit = banner[1], banner[2].removesuffix(" omitted because no change")
        if unit == function:
            seen[name] += 1
            if unit == banner[2]:
                yield revisions[name][seen[name] - 1], text[banner.end():text.index("\n}", banner.end())]


def test_the_tree_after_each_pass_is_what_llvm_printed(machine):
    dumps = list(whole_dumps(machine, "run"))
    assert len(dumps) > 10
    for revision, text in dumps:
        assert body(machine.text("show", "--tree", revision, "-f", "run")) == body(text), revision


def test_opt_accepts_each_standalone_tree(machine):
    for revision in ["start", "HEAD", *(revision for revision, _ in whole_dumps(machine, "run"))][::2]:
        machine.write("alone.ll", machine.text("show", "--tree", "--standalone", revision, "-f", "run"))
        machine.run(f"opt-{machine.version}", "-passes=verify", "-disable-output", "alone.ll")


def test_standalone_needs_one_function(machine):
    assert "-f " in machine.irlog("show", "--tree", "--standalone", "start", status=2).stderr


def test_the_number_that_llvm_printed_finds_the_value(machine):
    for revision, text in list(whole_dumps(machine, "run"))[::5]:
        name, = re.findall(r"(%\d+) = (?:shl|mul) nsw i64 %\d+, [38]\b", text)
        row, = machine.json("blame", revision, f"{name}@{revision}", "-f", "run")
        assert re.match(r"%v\d+ = (shl|mul) nsw i64 %v\d+, [38]$", row["text"]), revision


def test_a_value_is_followed_to_what_replaced_it(machine):
    story = machine.json("log", "--reverse", "-L", "%4@start", "-f", "eight_times")
    assert story[-1]["pass"] == "InstCombinePass"
    assert any(re.search(r"shl i32 %v0, 3", edit["after"] or "") for edit in story[-1]["edits"])


def test_inlined_code_is_followed_back_into_its_function(machine):
    shift = next(row for row in machine.json("blame", "-f", "run") if re.search("ashr .*, 1", row["text"]))
    assert "sum" in {commit["func"] for commit in machine.json("log", "-L", shift["value"] + ":run")}


def test_an_exported_run_comes_back_the_same(machine, tmp_path):
    other = Workspace(tmp_path)
    (tmp_path / "run.jsonl").write_text(machine.text("export"))
    other.irlog("import", "run.jsonl")
    assert other.heads() == machine.heads()


def test_a_source_line_needs_line_tables(machine, tmp_path):
    assert "-g" in machine.irlog("-L", "machine.c:34", status=1).stderr
    located = dumped(tmp_path, machine.version, "machine.c", "-g", "-S", "-emit-llvm")
    assert "shl i32" in located.text("-L", "machine.c:34")


@pytest.mark.parametrize("dump", ["-print-before-all", "-print-after-all", "-print-changed=diff"])
def test_each_way_to_dump_ends_in_the_same_code_by_the_same_passes(dump, tmp_path):
    expected = dumped(tmp_path / "changed", 19, "machine.c")
    actual = dumped(tmp_path / "other", 19, "machine.c", dump=dump)
    assert body(actual.text("show", "--tree", "-f", "run")) == body((actual.folder / "out").read_text().split(
        "@run(")[1].split("\n}")[0])
    blamed = [[row["pass"] for row in workspace.json("blame", "-f", "eight_times")[1:]]
              for workspace in (expected, actual)]
    assert blamed[0] == blamed[1]


@pytest.mark.parametrize("version", [14, 19])
def test_cpp_names_are_shown_and_matched_demangled(version, tmp_path):
    shapes = dumped(tmp_path, version, "shapes.cpp")
    areas = {"geo::Box<int>::area() const", "geo::Box<long>::area() const"}
    assert shapes.functions("-f", "area") == shapes.functions("-f", "geo::Box::area") == areas
    assert shapes.functions("-f", "Box<long>::area") == {"geo::Box<long>::area() const"}
    assert len(shapes.functions("-f", "measure")) == 2
    throwing = "_ZN3geo7measureERKNS_3BoxIiEE"
    assert shapes.functions("-f", throwing) == {"geo::measure(geo::Box<int> const&)"}
    for revision in ("start", "HEAD"):
        shapes.write("alone.ll", shapes.text("show", "--tree", "--standalone", revision, "-f", throwing))
        shapes.run(f"opt-{version}", "-passes=verify", "-disable-output", "alone.ll")


def test_machine_ir_has_its_reloads_and_lines(tmp_path):
    workspace = dumped(tmp_path, 19, "machine.c", "-g", "-c", "-m32")
    allocated, = workspace.json("log", "--pass", "Greedy Register Allocator", "-f", "run")
    rows = workspace.json("blame", allocated["id"], "-f", "run")
    dump = (tmp_path / "dump.txt").read_text().split("(greedy) on run ***")[1].split("# End machine code")[0]
    reloads = [row["pass"] for row in rows if "from %stack." in row["text"]]
    assert reloads == ["Greedy Register Allocator"] * dump.count("from %stack.") != []
    assert {row["pos"] for row in rows if "@trace" in row["text"]} == {"machine.c:27"}
    assert "machine IR" in workspace.irlog("show", "--standalone", "-f", "run", status=1).stderr
