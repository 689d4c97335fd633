"""Ids depend on content alone, and recording does not change what is built."""

import shutil

import pytest

from project import Project


@pytest.mark.parametrize("watch", [False, True], ids=["plain", "why"])
def test_the_program_is_that_of_a_plain_build(go, tmp_path, watch):
    project = Project(tmp_path, "tour")
    project.record(*["--why", go.rule("AMD64.rules", "((ADD|SUB|AND|OR|XOR)Q x l:(MOVQload")] * watch)
    project.run("go", "build", "-o", "plain")
    assert (tmp_path / "program").read_bytes() == (tmp_path / "plain").read_bytes()


def test_ids_do_not_depend_on_the_folder_or_on_parallelism(go, tmp_path):
    here, there = Project(tmp_path / "here"), Project(tmp_path / "over there/deeper")
    for project in (here, there):
        shutil.copytree(go.root / "src/text/tabwriter", project.folder / "tabwriter")
        shutil.copytree(go.root / "src/container/list", project.folder / "list")
    here.record("--", "go", "build", "-p=1", "-gcflags=-c=1", "./...")
    first_size = here.store_size()
    there.environment["IRLOG_STORE"] = str(here.store)
    run = there.record("--", "go", "build", "-p=4", "-gcflags=-c=4", "./...")
    assert run["units"]["recorded"] == 2
    assert here.json("ls", "-r", "run-1") == here.json("ls", "-r", "run-2")
    assert here.store_size() < first_size * 1.02


def test_a_comment_keeps_the_ids_and_shifts_the_lines(weeks):
    weeks.record("--name", "before")
    weeks.edit("main.go", "\treturn days", "\t// Whole weeks\n\t// only.\n\treturn days")
    weeks.record("--name", "after")
    assert weeks.heads("-r", "before") == weeks.heads("-r", "after")
    for run, line in (("before", 5), ("after", 7)):
        (division,) = [row for row in weeks.json("blame", "start", "-r", run) if "Div64" in row["text"]]
        assert division["pos"] == f"main.go:{line}"
        assert "return days / 7" in weeks.text("-L", f"main.go:{line}", "-r", run)


def test_an_edit_changes_the_ids_of_its_function_alone(weeks):
    weeks.record()
    before = weeks.heads()
    weeks.edit("main.go", "/ 7", "/ 9")
    weeks.record()
    assert [name for name, head in weeks.heads().items() if head != before[name]] == ["main.weeks"]


def test_functions_with_the_same_body_share_no_commit(project):
    project.write("main.go", """
        package main
        func a(n int) int { return n / 7 }
        func b(n int) int { return n / 7 }
        func init() { println(1) }
        func init() { println(1) }
        func main() {}
        """)
    run = project.record()
    assert len({commit["id"] for commit in project.json("log")}) == run["commits"]


def test_a_run_is_read_without_its_sources_or_its_compiler(weeks, tmp_path):
    weeks.record()
    expected = weeks.text("-L", "main.go:5")
    elsewhere = Project(tmp_path / "elsewhere")
    weeks.store.rename(elsewhere.store)
    shutil.rmtree(weeks.folder)
    assert elsewhere.text("-L", "main.go:5", PATH="", IRLOG_CACHE=str(tmp_path / "empty")) == expected
