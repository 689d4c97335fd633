"""Small programs whose right answers were worked out from the compiler's own source and logs."""

import functools

import pytest

from case_list import for_each, is_rule
from project import Project

CHECKS = {"bounds-check": "= IsInBounds", "nil-check": "NilCheck"}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    @functools.cache
    def record(case, arch, *options):
        project = Project(tmp_path_factory.mktemp("case"), case)
        project.record(*options, GOARCH=arch)
        return project
    return record


def name_of(rule):
    return f"{rule['file']}:{rule['lines'][0]}"


def answers(project, entry, rule):
    return project.json("why", name_of(rule), f"main.go:{entry['line']}", "-f", entry["func"])


@for_each("cases", "fires")
def test_the_log_of_the_line_has_the_rule(recorded, case, entry, item):
    commits = recorded(case, entry["arch"]).json("-L", f"main.go:{entry['line']}")
    found = {(commit["pass"], commit["evidence"]) for commit in commits
             if commit["func"] == entry["func"] and is_rule(commit["author"], item)}
    assert (item["pass"], "recorded") in found


@for_each("cases", "fires")
def test_why_says_that_it_fired(recorded, case, entry, item):
    nearest = answers(recorded(case, entry["arch"]), entry, item)[0]
    assert nearest["verdict"] == "fired"
    assert is_rule(nearest["by"], item)


@for_each("cases", "does_not_fire")
@pytest.mark.parametrize("evidence", ["inferred", "recorded"])
def test_why_gives_the_reason_that_it_did_not_fire(recorded, case, entry, item, evidence):
    options = ["--why", name_of(item)] if evidence == "recorded" else []
    found = answers(recorded(case, entry["arch"], *options), entry, item)
    assert "fired" not in {answer["verdict"] for answer in found}
    nearest = found[0]
    assert item["because"] in f"{nearest['check']} {nearest['saw']}"
    assert nearest["evidence"] == evidence
    if "pre_empted_by" in entry:
        assert nearest["verdict"] == "pre-empted"
        assert is_rule(nearest["by"], entry["pre_empted_by"])
    else:
        assert nearest["verdict"] == "failed"


def costs_at(project, entry, item, *words):
    return project.json("costs", item["pos"], "-f", entry["func"], "--kind", item["kind"], *words)


@for_each("costs", "gone")
def test_the_pass_that_decided_on_a_removal_is_credited(recorded, case, entry, item):
    project = recorded(case, "amd64")
    assert costs_at(project, entry, item) == []
    (cost,) = costs_at(project, entry, item, "--removed")
    assert cost["pass"] == item.get("pass", "escape analysis")
    if "pass" in item:
        removed = project.json("blame", "--removed", "-L", item["pos"], "-f", entry["func"])
        (check,) = [row for row in removed if CHECKS[item["kind"]] in row["text"]]
        assert check["author"] == {"kind": "pass", "name": item["pass"]}
        sweeper = check["swept"]["author"]["name"]
        assert "deadcode" in sweeper or sweeper in ("dead-value removal", "late nilcheck")


@for_each("costs", "remain")
def test_a_cost_that_stays_is_listed_with_its_reason(recorded, case, entry, item):
    project = recorded(case, "amd64")
    (cost,) = costs_at(project, entry, item)
    assert item["because"] in cost["reason"] if "because" in item else cost["reason"] is None
    assert costs_at(project, entry, item, "--removed") == []
