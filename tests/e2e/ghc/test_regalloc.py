"""`stats regalloc` against the tables of `-ddump-asm-stats`, which irlog never sees."""

import gzip
import json
import re

import pytest

import conflict_graph
from workspace import Workspace

TOTALS = "==================== NCG stats"
SCORE = re.compile(r"(?m)^#  Score:\n(#.*\n)+")


@pytest.fixture
def folder(tmp_path):
    return Workspace(tmp_path, "ghc/regalloc")


def saved(folder, name):
    return gzip.decompress((folder.folder / f"{name}.log.gz").read_bytes()).decode()


def import_text(folder, text, status=0):
    (folder.folder / "cut.log").write_text(text)
    return folder.irlog("import", "cut.log", status=status)


def figures(report):
    return {key: report[key] for key in ("spills", "reloads", "moves", "lifetimes", "conflicts")} | {
        "conflict_lifetime": sorted(report["conflict_lifetime"])}


def tables_in(totals):
    rows = [[json.loads(f"[{row}]") for row in re.findall(r"(?m)^\((.*)\)$", table)]
            for table in re.split(r"(?m)^-- \S.*$", totals)[1:]]
    return dict(zip(("spills", "reloads", "moves"), rows[0][0]),
                lifetimes=sorted(rows[1]), conflicts=sorted(rows[2]), conflict_lifetime=rows[3])


@pytest.mark.parametrize("name", ["calm", "pressure", "pressure-iterative"])
def test_saved_logs(folder, name):
    stages, scores = SCORE.subn("", saved(folder, name).partition(TOTALS)[0])
    assert scores > 0
    import_text(folder, stages)
    expected = json.loads((folder.folder / f"{name}.json").read_text())
    assert figures(folder.json("stats", "regalloc")[0]) == figures(expected)


@pytest.mark.parametrize("name", ["calm", "pressure", "pressure-iterative"])
def test_record(folder, name):
    """The names of registers are left out, since uniques differ from build to build."""
    sample = json.loads((folder.folder / f"{name}.json").read_text())
    folder.record("--", *(word for word in sample["command"] if not word.startswith("-d")))
    found, expected = (each | {"conflict_lifetime": [row[1:] for row in each["conflict_lifetime"]]}
                       for each in (folder.json("stats", "regalloc")[0], sample))
    assert figures(found) == figures(expected)


@pytest.mark.parametrize("allocator", ["-fregs-graph", "-fregs-iterative -g"])
def test_other_code(tmp_path, allocator):
    folder = Workspace(tmp_path, "ghc/stg")
    log = folder.run("sh", "-c", f"ghc -c -w -O {allocator} -ddump-asm-regalloc-stages -ddump-asm-stats "
                     "Awkward.hs 2>&1").stdout
    stages, _, totals = log.partition(TOTALS)
    import_text(folder, stages)
    assert figures(folder.json("stats", "regalloc")[0]) == figures(tables_in(totals))


def spiller(folder):
    return folder.json("stats", "regalloc")[0]["functions"][0]["func"]


@pytest.mark.parametrize("name", ["pressure", "pressure-iterative"])
def test_a_spill_is_blamed_on_its_round_and_a_register_has_a_log(folder, name):
    import_text(folder, saved(folder, name))
    func = spiller(folder)
    assert {row["pass"] for row in folder.json("passes", "-f", func)} == {
        "start", "coalescing", "spill", "colouring", "clean-up", "final code"}
    spills = [row for row in folder.json("blame", "-f", func) if " = SPILL " in row["text"]]
    assert len(spills) == folder.json("stats", "regalloc", "-f", func)[0]["spills"] > 0
    assert all(row["author"]["name"].startswith("spill round") for row in spills)

    register = re.search(r" for (%\w+)", spills[0]["text"])[1]
    log = folder.json("log", "-L", register, "-f", func, "--reverse")
    assert log[0]["pass"] == "start"
    states = [edit["after"] or "" for row in log for edit in row["edits"]]
    assert any(state.startswith(f"{register} = spilled to SLOT") for state in states)


def test_conflict_graphs(folder):
    import_text(folder, saved(folder, "pressure"))
    func = spiller(folder)
    plain = conflict_graph.read(folder, func)
    assert plain.degrees() == {name: conflicts for name, conflicts, _ in
                               folder.json("stats", "regalloc", "-f", func)[0]["conflict_lifetime"]}
    coloured = conflict_graph.read(folder, func, "--coloured")
    assert coloured.edges and all(coloured.colours.values()) and not coloured.clashes()


def test_the_linear_allocator_needs_a_flag(folder):
    folder.run("sh", "-c", "ghc -c -ddump-asm-regalloc-stages -ddump-asm-stats Calm.hs >a.log")
    folder.irlog("import", "a.log")
    assert "-fregs-graph" in folder.irlog("stats", "regalloc", status=1).stderr


@pytest.mark.parametrize("place", ["#  Spills inserted.", "Register conflict graph (colored)"])
def test_a_log_that_is_cut_off_keeps_the_stages_before(folder, place):
    log = saved(folder, "pressure")
    error = import_text(folder, log[:log.index(place, log.index("#  Spill\n")) + 900], status=1).stderr
    assert re.search(r"cut.log:\d+ \(byte \d+\): expected .* in the allocator's stages", error)
    assert not folder.last_run()["complete"]
    assert any("go" in row["func"] for row in folder.json("passes"))


def test_windows_line_ends(folder):
    log = saved(folder, "pressure")
    import_text(folder, log)
    clean = folder.heads()
    import_text(folder, log.replace("\n", "\r\n"))
    assert folder.heads() == clean
