"""`compare`, and `diff` across runs."""

import pytest

from planted import RULES_FILE, planted_toolchain
from project import Project
from toolchain import DEFAULT_GO, Toolchain
from workspace import REPOSITORY


def test_a_second_build_and_one_with_comments_are_equal(shop):
    build = ("--", "go", "build", "./...")
    shop.record(*build)
    shop.record(*build, IRLOG_UNRELATED="1")
    shop.edit("main.go", "\nfunc ", "\n// More\n// words.\n\nfunc ")
    shop.record(*build)
    for other in ("run-2", "run-3"):
        assert shop.json("compare", "run-1", other, "--exit-code") == []


def test_a_change_of_source_parts_at_the_start(weeks):
    weeks.record()
    weeks.edit("main.go", "/ 7", "/ 9")
    weeks.write("more.go", "package main\n\nfunc extra() {}\n")
    weeks.record()
    rows = {row["func"]: row for row in weeks.json("compare", "run-1", "run-2", "--exit-code", status=1)}
    assert {name: row["status"] for name, row in rows.items()} == {
        "main.weeks": "changed", "main.extra": "added"}
    assert [rows["main.weeks"][side]["pass"] for side in "ab"] == ["start", "start"]
    assert weeks.json("compare", "run-2", "run-1", "-f", "extra")[0]["status"] == "removed"


def test_a_constant_that_the_allocator_copies_is_followed_back(weeks):
    for old, new in (("/ 7", "/ 10"), ("/ 10", "/ 12")):
        weeks.edit("main.go", old, new)
        weeks.record()
    assert [row["pass"] for row in weeks.json("compare", "run-1", "run-2")] == ["start"]


def test_steps_that_converge_are_no_difference_and_neither_are_numbers(weeks):
    weeks.record()
    weeks.edit("main.go", "return days / 7", "d := days + 0*days; return d / 7")
    weeks.record()
    assert weeks.heads()["main.weeks"] != weeks.heads("-r", "run-1")["main.weeks"]
    assert weeks.json("compare", "run-1", "run-2") == []
    assert weeks.json("diff", "run-1:schedule", "run-2:schedule", "-f", "weeks") == []


def test_a_pass_that_is_switched_off_is_named(tmp_path):
    project = Project(tmp_path, REPOSITORY / "docs/examples/marks")
    project.record()
    project.record("--", "go", "build", "-gcflags=-d=ssa/prove/off")
    (row,) = project.json("compare", "run-1", "run-2", "-f", "pick")
    assert row["a"]["author"]["name"] == row["parted_by"] == "prove"
    assert row["change"]["bounds-check"] > 0


def test_a_changed_rule_comes_first(go, tmp_path):
    altered = planted_toolchain(go)
    for toolchain in (go, altered):
        project = Project(tmp_path, go=toolchain)
        project.record("--", "go", "build", "unicode/utf16", "path")
    rows = project.json("compare", "run-1", "run-2")
    assert "unicode/utf16.DecodeRune" in [row["func"] for row in rows]
    assert {row["b"]["author"]["name"] for row in rows} == {altered.rule(RULES_FILE, "[65536]")}


def test_what_an_incomplete_run_did_not_see_is_not_removed(shop):
    shop.record("--", "go", "build", "./...")
    shop.write("broken.go", "package main\n\nvar x int = ``\n")
    shop.irlog("record", "--", "go", "build", "./...", status=None)
    done = shop.irlog("compare", "run-1", "run-2", "--json")
    assert done.stdout == "" and "not compared" in done.stderr


@pytest.mark.since_go(22)
def test_new_spills_are_laid_at_the_scheduler(go, tmp_path):
    for toolchain in (Toolchain(DEFAULT_GO), go):
        project = Project(tmp_path, REPOSITORY / "docs/examples/score", go=toolchain)
        project.record()
    (row,) = project.json("compare", "run-1", "run-2", "-f", "score")
    assert (row["change"]["spill"], row["a"]["pass"], row["b"]["pass"]) == (6, "schedule", "schedule")
