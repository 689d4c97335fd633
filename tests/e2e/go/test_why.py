"""The answers of `why`, beyond those in the cases."""

import pytest

from project import Project

FOLDS_LOAD = "((ADD|SUB|AND|OR|XOR)Q x l:(MOVQload"


def test_an_inferred_answer_stops_at_the_condition_and_gives_the_command(tour, go):
    rule = go.rule("AMD64.rules", FOLDS_LOAD)
    answer = tour.text("why", rule, "-f", "blocked")
    assert "the shape matched" in answer and "inferred" in answer and "sum = n + step" in answer
    assert f"irlog record --why {rule} -- go build -o program" in answer


def test_the_nearest_misses_come_first(tour, go):
    answers = tour.json("why", go.rule("AMD64.rules", FOLDS_LOAD))
    misses = [answer for answer in answers if answer["verdict"] != "fired"]
    assert len(misses) > 1 and misses[0]["func"] == "main.blocked"


def test_a_rule_whose_op_never_occurs(tour, go):
    (answer,) = tour.json("why", go.rule("AMD64.rules", "(Sqrt32 ...)"))
    assert answer["verdict"] == "never-tried" and "Sqrt32" in answer["saw"]


def test_a_pattern_that_is_in_no_rules_file(tour):
    answers = tour.json("why", "--pattern", "(Add64 x (Const64 [c]))")
    shapes = {answer["func"]: answer["shape_matched"] for answer in answers}
    assert shapes["main.area"] and not shapes["main.folded"]
    assert "c = 12" in tour.text("why", "--pattern", "(Add64 x (Const64 [c]))", "-f", "area")


def test_recorded_attempts_of_value_rules_and_block_rules(go, tmp_path):
    value_rule = go.rule("AMD64.rules", FOLDS_LOAD)
    block_rule = go.rule("AMD64.rules", "(NE (TESTB (SETL  cmp) (SETL  cmp)) yes no)")
    project = Project(tmp_path, "tour")
    project.record("--why", value_rule, "--why", block_rule)

    (answer,) = project.json("why", value_rule, "-f", "blocked")
    assert (answer["check"], answer["evidence"]) == ("canMergeLoadClobber(v, l, x)", "recorded")
    # The other order of the operands fails sooner.
    attempts = project.text("why", value_rule, answer["value"], "-f", "blocked")
    assert "== MOVQload" in attempts and "inferred" not in attempts

    answers = project.json("why", block_rule, "-f", "Max")
    assert {(answer["verdict"], answer["evidence"]) for answer in answers} == {
        ("fired", "recorded"), ("failed", "recorded")}
    assert all("SETL" in answer["check"] for answer in answers if answer["verdict"] == "failed")


@pytest.mark.default_toolchain
def test_pre_emptions_are_ranked(tmp_path):
    project = Project(tmp_path, "cases/shifted-or-pre-empted")
    project.record(GOARCH="arm64")
    rows = project.json("stats", "rules", "--pre-empted")
    pairs = [(row["author"]["name"], row["by"]["name"]) for row in rows]
    assert ("ARM64.rules:1629", "ARM64.rules:1904") in pairs
    assert "main.packKey" in project.text("stats", "rules", "--pre-empted")
