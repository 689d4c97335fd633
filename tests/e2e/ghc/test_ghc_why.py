import json

import pytest

from haskell import Haskell
from workspace import REPOSITORY

CASE = "cases/ghc/rule-head-inlined-first"
EXPECTED = json.loads((REPOSITORY / "tests/data" / CASE / "case.json").read_text())["expect"]
CALLS = """
    module Calls where

    twice :: Int -> Int -> Int
    twice a b = a + b
    {-# NOINLINE twice #-}
    {-# RULES "twice/zero" forall a. twice a 0 = a #-}

    other :: Int -> Int
    other n = twice n 1

    large :: Int -> Int -> Int
    large a b = a `div` b + b `mod` a + a `quot` (b + 1) + b `rem` (a + 2)

    caller :: Int -> Int
    caller n = large n (n + 1) + large (n + 2) n
    """


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["verdict"])
def test_the_rule_whose_head_is_inlined_first(tmp_path, expected):
    project = Haskell(tmp_path, CASE)
    project.record("--why", expected["rule"], "--", *expected["command"])
    answers = project.json("why", expected["rule"])
    assert (answers[0]["verdict"], answers[0]["func"].split(".")[1]) == (expected["verdict"], "restore")
    if "inlined" in expected:
        assert expected["inlined"] in answers[0]["by"]["name"] and "phase" in answers[0]["saw"]
        assert {answer["verdict"] for answer in answers} == {"pre-empted"}
    else:
        assert "pre-empted" not in {answer["verdict"] for answer in answers}


@pytest.mark.parametrize("options, evidence", [([], "inferred"), (["--why", "decode/shift"], "recorded")])
def test_an_argument_that_is_inlined_first(samples, options, evidence):
    samples.record(*options, "--", "ghc", "-c", "-O", "Fusion.hs")
    answer = samples.json("why", "decode/shift", "-f", "tooLate")[0]
    assert (answer["verdict"], answer["evidence"]) == ("pre-empted", evidence)
    assert "shift" in answer["by"]["name"]


def test_an_argument_that_does_not_match(project):
    project.write("Calls.hs", CALLS)
    project.record("--why", "twice/zero", "--", "ghc", "-c", "-O", "Calls.hs")
    [answer] = project.json("why", "twice/zero", "-f", "other")
    assert (answer["verdict"], answer["evidence"]) == ("failed", "recorded")
    assert "arguments [2] do not match" in answer["saw"]


def test_rules_that_are_switched_off(project):
    project.write("Calls.hs", CALLS)
    project.record("--why", "twice/zero", "--", "ghc", "-c", "Calls.hs")
    assert "-O" in project.json("why", "twice/zero", "-f", "other")[0]["saw"]


def test_an_inlining_that_does_not_happen(project):
    project.write("Calls.hs", CALLS)
    project.record("--why", "twice", "--why", "$wlarge", "--", "ghc", "-c", "-O", "Calls.hs")
    assert {answer["verdict"] for answer in project.json("why", "twice", "-f", "other")} == {"failed"}
    assert any("threshold" in (answer["saw"] or "") for answer in project.json("why", "$wlarge"))
