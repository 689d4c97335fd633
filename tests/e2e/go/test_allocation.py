"""`stats regalloc` against the compiler's own dump of its allocator's result."""

import re

import pytest

import conflict_graph
from project import Project
from workspace import REPOSITORY


@pytest.fixture(scope="module")
def mix(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("mix"), REPOSITORY / "docs/examples/mix")
    project.record()
    return project


def test_spills_and_their_lines_are_the_compilers(mix):
    # The path of the output makes the command one that Go has not cached.
    mix.run("go", "build", f"-gcflags=-d=ssa/regalloc/dump=spread -I={mix.folder}", "-o", "plain")
    [dump] = [path.read_text() for path in mix.folder.glob("spread*regalloc.dump")]
    [report] = mix.json("stats", "regalloc", "-f", "spread")
    assert report["spills"] > 0
    for key, op in ("spills", "StoreReg"), ("reloads", "LoadReg"), ("moves", "Copy"):
        assert report[key] == dump.count(f" = {op} ")
    lines = [f"main.go:{line}" for line in re.findall(r"\([-+]?(\d+)\) v\d+ = StoreReg", dump)]
    assert {row["pos"]: row["spills"] for row in report["lines"] if row["spills"]} == {
        line: lines.count(line) for line in lines}


def test_values_that_conflict_have_different_registers(tour):
    coloured = 0
    for func in tour.functions():
        graph = conflict_graph.read(tour, func, "--coloured")
        assert not graph.clashes(), func
        coloured += sum(1 for a, b in graph.edges if graph.colours[a] and graph.colours[b])
    assert coloured > 0


def test_lifetimes_and_conflicts_of_straight_code(project):
    project.write("main.go", """
        package main

        //go:noinline
        func f(a, b, c int) int { return a*b ^ c }

        func main() { println(f(1, 2, 3)) }
        """)
    project.record()
    [report] = project.json("stats", "regalloc", "-f", "f")
    # The arguments meet each other, the product meets c, and the result meets none.
    assert report["conflicts"] == [[0, 1], [1, 1], [2, 2], [3, 1]]
    assert [lifetime for _, conflicts, lifetime in report["conflict_lifetime"] if conflicts < 2] == [1, 1]


def test_there_is_no_stg(mix):
    assert "only GHC" in mix.irlog("stats", "stg", status=1).stderr
