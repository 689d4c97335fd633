"""How revisions, functions, values and the store are named."""

import pytest

from project import Project


def commit_at(project, revision, *options):
    (commit,) = project.json("show", revision, *options)
    return commit["id"]


def test_ancestors_and_prefixes(tour):
    ids = [commit["id"] for commit in tour.json("log", "-f", "weeks")]
    for revision, back in {"HEAD": 0, "HEAD^": 1, "HEAD^^": 2, "HEAD~3": 3, "HEAD~2^": 3, "run-1:HEAD~": 1,
                           "start": -1}.items():
        assert commit_at(tour, revision, "-f", "weeks") == ids[back]
    assert commit_at(tour, ids[4][:8] + "~2") == ids[6]
    assert commit_at(tour, ids[4][:4], "-f", "weeks") == ids[4]


def test_every_pass_is_a_revision(tour):
    for row in tour.json("passes", "-f", "total"):
        assert commit_at(tour, row["rev"], "-f", "total") == row["commit"]


def test_a_pass_name_is_free_in_case_and_spaces(tour):
    names = ("late opt", "late-opt", "LATE-Opt", "late-opt#1", "run-1:late-opt")
    assert len({commit_at(tour, name, "-f", "total") for name in names}) == 1


def test_a_range_excludes_its_start(tour):
    ids = [commit["id"] for commit in tour.json("log", "-f", "weeks", "--reverse")]
    first, last = (ids.index(commit_at(tour, name, "-f", "weeks")) for name in ("opt", "lower"))
    found = tour.json("log", "opt..lower", "-f", "weeks", "--reverse")
    assert [commit["id"] for commit in found] == ids[first + 1:last + 1]
    assert tour.text("diff", ids[first], ids[last]) == tour.text("diff", "opt..lower", "-f", "weeks")


def test_function_names(tour):
    assert tour.functions("-f", "weeks") == tour.functions("-f", "main.weeks") == {"main.weeks"}
    assert tour.functions("-f", "*ed") == {"main.folded", "main.blocked"}
    instances = tour.functions("-f", "Max")
    assert len(instances) >= 2 and all(name.startswith("main.Max[") for name in instances)
    for name in tour.functions():
        assert tour.functions("-f", name) == {name}


def test_a_value_at_a_revision(tour):
    (division,) = [row["value"] for row in tour.json("blame", "start", "-f", "weeks")
                   if "Div64" in row["text"]]
    commits = tour.json("-L", f"{division}@start:weeks")
    assert commits == tour.json("-L", f"{division}@start", "-f", "weeks")
    assert commits[-1]["pass"] == "start"
    (row,) = tour.json("blame", "lower", f"{division}@start", "-f", "weeks")
    assert (row["text"].split()[2], row["born"]["name"]) == ("SUBQ", "start")


@pytest.mark.default_toolchain
def test_runs_and_stores(weeks, tmp_path):
    weeks.record("--name", "seven")
    weeks.edit("main.go", "/ 7", "/ 9")
    weeks.record()
    assert "[9]" in weeks.text("show", "--tree", "start")
    assert "[7]" in weeks.text("show", "--tree", "seven:start")
    changes = weeks.json("diff", "seven:start", f"{weeks.last_run()['run']}:start", "-f", "weeks")
    assert [(row["before"][-3:], row["after"][-3:]) for row in changes] == [("[7]", "[9]")]

    runs = weeks.text("runs")
    weeks.write("deep/down/file", "")
    assert weeks.text("runs", cwd="deep/down") == runs
    outside = Project(tmp_path / "outside")
    assert outside.text("runs", "--store", weeks.store) == runs
    assert outside.text("runs", IRLOG_STORE=str(weeks.store)) == runs
    assert "irlog record" in outside.irlog("runs", status=1).stderr
    assert (weeks.store / ".gitignore").read_text() == "*\n"
