"""Loops that were not vectorised, and calls that were not inlined."""

import json

import pytest
from plugin_oracles import check_loops
from workspace import Workspace


def test_the_float_sum(tmp_path):
    workspace = Workspace(tmp_path, "costs/float-sum-not-vectorised")
    for expected in json.loads((tmp_path / "case.json").read_text())["expect"]:
        workspace.record("--", *expected["command"])
        costs = workspace.json("costs", "-f", expected["func"])
        assert [(cost["kind"], cost["pos"], cost["loop_depth"]) for cost in costs] == [
            (cost["kind"], cost["pos"], 1) for cost in expected["remain"]]
        assert all(wanted["because"] in cost["reason"] for wanted, cost in zip(expected["remain"], costs))
        assert [(cost["kind"], cost["pos"], cost["pass"]) for cost in
                workspace.json("costs", "--removed", "-f", expected["func"])] == [
            (cost["kind"], cost["pos"], "LoopVectorizePass") for cost in expected["gone"]]


@pytest.mark.parametrize("version", [14, 19])
def test_loops_are_clangs_and_calls_have_their_reason(version, tmp_path):
    workspace = Workspace(tmp_path, "llvm/project")
    command = [f"clang-{version}", "-O2", "-g", "-c", "table.c"]
    assert check_loops(workspace, command) >= 2
    calls = workspace.json("costs", "--kind", "not-inlined")
    assert {(call["func"], call["pos"], call["reason"]) for call in calls} == {
        ("lookup", "table.c:24", "noinline function attribute")}
    assert len(calls) == workspace.text("show", "--tree", "HEAD", "-f", "lookup").count("@matches")


def test_a_build_that_never_vectorises_does_not_report_zero(tmp_path):
    workspace = Workspace(tmp_path, "llvm/project")
    workspace.record("--", "clang-19", "-O0", "-c", "table.c")
    assert "-O2" in workspace.irlog("costs", "--kind", "not-vectorised", status=1).stderr
