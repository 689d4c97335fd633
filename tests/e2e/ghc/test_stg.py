"""`stats stg` against the table of `-dstg-stats`, which irlog never sees."""

import json
import re

import pytest

from workspace import Workspace

TABLE = re.compile(r"STG Statistics:\n\n?((?:\w+ +\d+\n)+)")


@pytest.fixture
def folder(tmp_path):
    return Workspace(tmp_path, "ghc/stg")


def counters(folder, *words):
    return {row["counter"]: row["count"] for row in folder.json("stats", "stg", *words)}


def import_without_table(folder, log):
    """Returns the table."""
    (folder.folder / "cut.log").write_text(TABLE.sub("", log))
    folder.irlog("import", "cut.log")
    return {name: int(count) for name, count in map(str.split, TABLE.search(log)[1].splitlines())}


def those_of_ghc(counts):
    return {name: count for name, count in counts.items() if count and name != "FreeVariables"}


def compile_log(folder, source, *flags):
    command = f"ghc -c -fforce-recomp -w -dstg-stats -ddump-stg-final {' '.join(flags)} {source} 2>&1"
    return folder.run("sh", "-c", command).stdout


@pytest.mark.parametrize("name", ["closures", "closures-O0", "fusion"])
def test_saved_logs(folder, name):
    import_without_table(folder, (folder.folder / f"{name}.log").read_text())
    sample = json.loads((folder.folder / f"{name}.json").read_text())
    assert those_of_ghc(counters(folder)) == sample["counts"]


@pytest.mark.parametrize("flags", ["-O0", "-O2 -g", "-O -dsuppress-all -dppr-cols=40"])
def test_awkward_syntax(folder, flags):
    table = import_without_table(folder, compile_log(folder, "Awkward.hs", flags))
    assert those_of_ghc(counters(folder)) == table


def test_free_variables_are_those_that_ghc_lists(folder):
    log = (folder.folder / "closures.log").read_text()
    lists = re.findall(r"\{([^{}]*)\}\s+\\[rus]", log)
    expected = sum(len(names.split(",")) for names in lists if names)
    assert expected > 0
    import_without_table(folder, log)
    assert counters(folder)["FreeVariables"] == expected

    import_without_table(folder, compile_log(folder, "Closures.hs", "-O -dsuppress-stg-exts"))
    assert counters(folder)["FreeVariables"] == expected


def test_a_binding_or_a_module(folder):
    folder.irlog("import", "closures.log", "fusion.log")
    adders = counters(folder, "-f", "adders")
    assert (adders["ReEntrantBinds_Top"], adders["UpdatableBinds_Top"]) == (1, 0)
    parts = [counters(folder, "--module", module) for module in folder.modules()]
    assert len(parts) == 2
    assert counters(folder) == {name: parts[0][name] + parts[1][name] for name in adders}
    assert "adders" in folder.irlog("stats", "stg", "-f", "adder", status=1).stderr


def test_windows_line_ends_and_other_output(folder):
    log = (folder.folder / "closures.log").read_text()
    folder.irlog("import", "closures.log")
    clean = folder.heads()
    (folder.folder / "saved.log").write_text(f"$ make\n{log}make: Leaving directory '/x'\n", newline="\r\n")
    folder.irlog("import", "saved.log")
    assert folder.heads() == clean


def test_a_log_that_is_cut_off_keeps_the_bindings_before(folder):
    log = (folder.folder / "closures.log").read_text()
    cut = log.rindex("case ") + 7
    (folder.folder / "cut.log").write_text(log[:cut])
    error = folder.irlog("import", "cut.log", status=1).stderr
    assert re.search(r"cut.log:\d+ \(byte \d+\): expected .* but the dump ends here", error)
    assert not folder.last_run()["complete"]
    assert counters(folder)["StgCases"] > 10


def test_deep_nesting(folder):
    depth = 10_000
    body = "case x of { __DEFAULT ->\n" * depth + "x" + ";\n}" * depth
    title = "=" * 20
    (folder.folder / "deep.log").write_text(f"{title} Final STG: {title}\nM.f = {{}} \\r [x] {body};\n")
    folder.irlog("import", "deep.log")
    assert counters(folder)["StgCases"] == depth
    assert folder.text("show", "--tree", "HEAD").count("__DEFAULT") == depth


@pytest.mark.parametrize("name", ["closures", "closures-O0", "fusion"])
def test_record(folder, name):
    sample = json.loads((folder.folder / f"{name}.json").read_text())
    folder.record("--", *(word for word in sample["command"] if not word.startswith("-d")))
    assert those_of_ghc(counters(folder)) == sample["counts"]
    assert "-fregs-graph" in folder.irlog("stats", "regalloc", status=1).stderr
