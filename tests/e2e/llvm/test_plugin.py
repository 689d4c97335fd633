"""What the plugin records of one compile."""

import json
import re

import pytest
from plugin_oracles import (canonical, check_trees, clone_accuracy, dumped_states, fold_accuracy,
                            matcher_agreement, static_opt)
from workspace import REPOSITORY, Workspace

CASES = sorted((REPOSITORY / "tests/data/llvm/cases").iterdir())
HANG = REPOSITORY / "tests/data/llvm/hangs/folds-undo-each-other"


@pytest.fixture
def project(tmp_path):
    return Workspace(tmp_path, "llvm/project")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("table"), "llvm/project")
    workspace.record("--", "clang-19", "-O2", "-g", "-c", "table.c")
    return workspace


@pytest.fixture(scope="module")
def own_opt(tmp_path_factory):
    return static_opt(Workspace(tmp_path_factory.mktemp("llvm")))


def check_case(workspace, expected):
    log = workspace.json("log", "-L", expected["value"], "-f", expected["func"])
    [commit] = [commit for commit in log for edit in commit["edits"]
                if (edit["value"], edit["kind"]) == (expected["value"], expected["kind"])]
    assert (commit["pass"], commit["evidence"]) == (expected["pass"], "recorded")
    assert commit["author"]["name"] in expected["rule_any_of"]
    assert any(expected.get("after", "") in (edit["after"] or "")
               for commit in log for edit in commit["edits"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_finds_the_fold(case, tmp_path):
    workspace = Workspace(tmp_path, case)
    for expected in json.loads((case / "case.json").read_text())["expect"]:
        workspace.record("--", *expected["command"])
        check_case(workspace, expected)


@pytest.mark.parametrize("case", CASES[1:], ids=lambda case: case.name)
def test_a_static_opt_names_folds_from_its_own_symbols(case, own_opt, tmp_path):
    workspace = Workspace(tmp_path, case)
    [expected] = json.loads((case / "case.json").read_text())["expect"]
    workspace.record("--", own_opt, *expected["command"][1:])
    check_case(workspace, expected)


@pytest.mark.parametrize("expected", json.loads((HANG / "case.json").read_text())["expect"])
def test_a_hang_names_its_pass_and_fold(expected, tmp_path):
    workspace = Workspace(tmp_path, HANG)
    workspace.record("--", "opt-19", "-passes=sroa", "-disable-output", "in.ll")
    errors = workspace.irlog("record", "--timeout", "3", "--", *expected["command"], status=124).stderr
    assert f"{expected['func']} stops in pass '{expected['pass']}'" in errors
    assert "results in FoldShiftByConstant (called from commonShiftTransforms, from visitShl)" in errors
    assert not workspace.last_run()["complete"]
    assert workspace.json("log", "-f", "padded", "--author", "visitMul")
    assert workspace.store_size() < 50_000


def test_a_pass_that_spins_without_changes_is_sampled(tmp_path):
    workspace = Workspace(tmp_path)
    stores = "".join(f"  %p{i} = getelementptr i32, ptr %p, i64 {i}\n  store i32 {i}, ptr %p{i}\n"
                     for i in range(8000))
    workspace.write("in.ll", f"define void @fill(ptr %p) {{\n{stores}  ret void\n}}\n")
    workspace.record("--", "opt-19", "-passes=instcombine", "-disable-output", "in.ll")
    limits = [f"-dse-memoryssa-{limit}=100000000"
              for limit in ("scanlimit", "walklimit", "defs-per-block-limit")]
    errors = workspace.irlog("record", "--timeout", "4", "--", "opt-19", "-passes=dse", *limits,
                             "-disable-output", "in.ll", status=124).stderr
    assert "fill stops in pass 'DSEPass', whose time goes to eliminateDeadStores" in errors


def test_a_crash_keeps_the_history(tmp_path):
    workspace = Workspace(tmp_path, "llvm/cases/mul-becomes-shift")
    done = workspace.irlog("record", "--", "opt-19", "-passes=instcombine,trigger-crash-function", "-S",
                           "in.ll", status=None)
    assert done.returncode > 128 and "scale stops in pass 'TriggerCrashFunctionPass'" in done.stderr
    assert "shl i32 %n, 3" in workspace.text("show", "--tree", "HEAD", "-f", "scale")


@pytest.mark.parametrize("command", [
    "clang-19 -O2 -g table.c", "clang-14 -O3 -g table.c", "clang-19 -O2 -fno-discard-value-names main.c",
    "clang++-19 -O1 shapes.cpp", "clang++-14 -O1 shapes.cpp", "clang-19 -O0 main.c"])
def test_objects_are_identical_and_trees_agree_with_the_dump(project, command):
    project.run(*command.split(), "-c", "-o", "plain.o")
    project.record("--", *command.split(), "-c", "-o", "recorded.o")
    assert (project.folder / "plain.o").read_bytes() == (project.folder / "recorded.o").read_bytes()
    assert check_trees(project, command.split()) > 0
    project.irlog("fsck")


def test_a_line_leads_to_its_inlined_copies_and_a_copy_to_its_original(table):
    assert {entry["func"] for entry in table.json("log", "-L", "table.c:6")} == {"mix", "hash_of", "lookup"}
    [product] = [line["value"] for line in table.json("blame", "-f", "lookup") if "16777619" in line["text"]]
    log = table.json("log", "-L", product, "-f", "lookup")
    assert {(entry["func"], entry.get("origin")) for entry in log} == {
        ("lookup", None), ("hash_of", "inferred"), ("mix", "inferred")}


def test_a_value_that_becomes_a_constant_is_replaced(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.write("in.ll", """
        define i8 @f(i8 %v1, i8 %0) {
          %"no thing" = and i8 %v1, 0
          %2 = mul i8 %0, %"no thing"
          ret i8 %2
        }
    """)
    workspace.record("--", "opt-19", "-passes=instcombine", "-S", "in.ll")
    edits = workspace.json("log", "-L", "%no_thing", "--reverse")[1]["edits"]
    assert [(edit["kind"], edit["after"].split(" ")[-1]) for edit in edits][1:] == [("add", "0")]
    assert edits[0]["kind"] == "replace"
    assert "constant" not in workspace.text("blame", "-f", "f")
    assert len({line["value"] for line in workspace.json("blame", "start", "-f", "f")}) == 7


def test_the_compilers_own_names_resolve(table):
    final = table.run("clang-19", "-O2", "-g", "-S", "-emit-llvm", "table.c", "-o", "-").stdout
    printed = re.search(r"(%\d+) = mul i32 %\d+, 16777619", final)[1]
    [line] = table.json("blame", "HEAD", f"{printed}@HEAD", "-f", "hash_of")
    assert "16777619" in line["text"]


@pytest.mark.parametrize("revision", ["start", "InstCombinePass", "HEAD"])
def test_opt_accepts_a_standalone_function(table, revision):
    table.write("alone.ll", table.text("show", "--tree", "--standalone", revision, "-f", "lookup"))
    assert "@lookup" in table.run("opt-19", "-S", "-passes=verify", "alone.ll").stdout


def test_without_line_tables_a_line_asks_for_them(project):
    project.record("--", "clang-19", "-O1", "-c", "table.c")
    assert "add -g" in project.irlog("log", "-L", "table.c:6", status=1).stderr


@pytest.mark.parametrize("version", [14, 19])
def test_decisions_are_clangs(project, version):
    command = [f"clang-{version}", "-O2", "-g", "-c", "table.c"]
    remarks = project.run(*command, "-Rpass=inline").stderr
    project.record("--", *command)
    calls = project.json("inlining")
    assert {(call["pos"], call["callee"], call["func"], call["benefit"], call["threshold"])
            for call in calls if call["decision"] == "inlined"} == {
        (at, callee, caller, f"cost {cost}", f"threshold {threshold}")
        for at, callee, caller, cost, threshold in re.findall(
            r"(table.c:\d+):\d+: remark: '(\w+)' inlined into '(\w+)' with \(cost=(-?\d+), threshold=(\d+)",
            remarks)} != set()
    assert {(call["callee"], call["reason"]) for call in calls if call["decision"] == "prevented"} == {
        ("matches", "noinline function attribute")}


@pytest.mark.parametrize("option, typed", [("loop-vectorize", "LoopVectorizePass"), ("gvn", "gvn")])
def test_why_gives_the_remarks_of_a_pass(project, option, typed):
    command = ["clang-19", "-O2", "-g", "-c", "table.c"]
    remarks = project.run(*command, f"-Rpass-missed={option}", f"-Rpass-analysis={option}").stderr
    assert "remark" not in project.irlog("record", "--why", typed, "--", *command).stderr
    expected = re.findall(r"(table.c:\d+)?\S* ?remark: (?:<unknown>:0:0: )?(.*) \[-R", remarks)
    for name in (option, typed):
        rows = project.json("why", name)
        assert sorted(row["message"] for row in rows) == sorted(message for _, message in expected)
        assert set(expected) >= {(row["pos"], row["message"]) for row in rows if row["pos"]} != set()


def test_every_recording_has_the_vectorisers_remarks_and_no_others(table):
    remarks = table.json("why", "loop-vectorize", "table.c:11")
    assert {row["kind"] for row in remarks} == {"missed", "analysis"}
    assert "fired" in {row["verdict"] for row in table.json("why", "loop-vectorize", "table.c:31")}
    assert "irlog record --why gvn -- clang-19" in table.irlog("why", "gvn", status=1).stderr


def test_the_user_still_gets_the_remarks_and_warnings_asked_for(project):
    command = ["clang-19", "-O2", "-c", "table.c", "-Rpass=inline", "-Rpass-missed=loop-vectorize", "-Wextra"]
    assert project.run(*command).stderr in project.irlog("record", "--", *command).stderr


def test_other_commands_take_a_plugins_run(table, tmp_path):
    assert {"visitMul"} <= {row["author"]["name"] for row in table.json("stats", "rules")}
    assert table.json("log", "--author", "visitMul")
    table.irlog("html", "-o", tmp_path / "page.html")
    other = Workspace(tmp_path / "other")
    other.write("trace", table.text("export"))
    other.irlog("import", "trace")
    assert other.heads() == table.heads()
    assert other.json("why", "loop-vectorize") == table.json("why", "loop-vectorize")


def test_a_debugger_confirms_the_folds(project, own_opt):
    assert fold_accuracy(project, own_opt, "table.c", 40) == ([], 40)


def test_tags_confirm_the_clones(project):
    right, wrong, lost = clone_accuracy(project, "table.c", 40)
    assert right >= 20 and (wrong, lost) == ([], 0)


def test_the_matcher_mostly_agrees(project):
    verdicts = matcher_agreement(project, "table.c", 60)
    assert verdicts["agrees"] > 3 * verdicts["other"], verdicts


@pytest.mark.parametrize("version", [14, 19])
@pytest.mark.parametrize("seed", range(3))
def test_random_modules_end_as_opt_leaves_them(version, seed, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.run(f"llvm-stress-{version}", f"-seed={seed}", "-size=300", "-o", "in.ll")
    command = [f"opt-{version}", "-O3", "-S", "in.ll"]
    plain = workspace.run(*command).stdout
    assert workspace.irlog("record", "--", *command).stdout == plain
    [(_, expected)] = dumped_states(["*** IR Dump After all on it ***", *plain.splitlines()]).popitem()[1]
    assert canonical(workspace.text("show", "--tree", "HEAD", "-f", "auto*").splitlines()[1:]) == expected
