"""What is blamed, and where, on a module in which it is easy to get wrong."""

import pytest

from haskell import Haskell

SOURCE = """\
    module Near (rev, one, two, trip, lone, late, twice, over) where
    two :: [Int] -> [Int] -> Int
    two xs ys =
      length xs
        + tri (length ys)
        + sum ys
    tri :: Int -> Int
    tri x = x * 3
    {-# INLINE tri #-}
    rev :: [a] -> [a]
    rev = foldl (flip (:)) []
    {-# INLINE [1] rev #-}
    {-# RULES "rev/rev" forall xs. rev (rev xs) = xs #-}
    one :: [Int] -> [Int]
    one xs = rev (map negate (rev xs))
    enc :: Int -> Int
    enc x = x * 7 + 1
    {-# NOINLINE enc #-}
    {-# RULES "thrice" forall x. enc (enc (enc x)) = x #-}
    lone, trip, neg, late, twice :: Int -> Int
    lone a = enc a + enc (enc (a + 2))
    trip y = enc (y + 5)
    neg x = 0 - x
    {-# INLINE neg #-}
    {-# RULES "neg/neg" [0] forall x. neg (neg x) = x #-}
    late z = neg (if z > 0 then neg z else z)
    twice z = neg (neg z)
    dec, over :: Int -> Int
    dec x = x - 1
    {-# NOINLINE dec #-}
    {-# RULES "dec/enc" forall x. dec (enc x) = x #-}
    over y = dec (enc (y + 5)) * dec y
    """


@pytest.fixture(scope="module")
def near(tmp_path_factory):
    project = Haskell(tmp_path_factory.mktemp("near"))
    project.write("Near.hs", SOURCE)
    project.record("--why", "thrice", "--why", "tri", "--", "ghc", "-c", "-O", "-g", "-w", "Near.hs")
    return project


def verdicts(project, *words):
    return {answer["verdict"] for answer in project.json("why", *words)}


def test_inlined_code_is_on_the_line_of_its_call(project):
    project.write("Lib.hs", "module Lib where\ntri :: Int -> Int\ntri x = x * 3\n")
    project.write("Use.hs", "module Use where\nimport Lib\ntwo :: [Int] -> [Int] -> Int\ntwo xs ys =\n"
                            "  length xs\n    + tri (length ys)\n    + sum ys\n")
    project.run("ghc", "-c", "-O", "Lib.hs")
    project.record("--", "ghc", "-c", "-O", "-g", "Use.hs")
    lines = project.text("blame", "simplifier-iteration=1", "-f", "two").splitlines()
    inlined = [line for line in lines if "inline Lib.tri" in line]
    assert any("*#" in line for line in inlined) and all("Use.hs:6" in line for line in inlined)
    assert not any("Prim.+#" in line and "Use.hs:7" in line for line in lines)
    assert "blame --removed Use.hs:6" in project.irlog("blame", "Use.hs:6", "-f", "two").stderr


def test_a_call_that_could_never_match_is_not_pre_empted(near):
    assert verdicts(near, "thrice") == {"failed"}
    assert verdicts(near, "rev/rev", "-f", "one") == {"failed"}
    assert verdicts(near, "neg/neg", "-f", "late") == {"failed"}
    assert verdicts(near, "neg/neg", "-f", "twice") == {"pre-empted"}


def test_a_wrapper_is_told_from_its_function(near):
    rows = [row for row in near.json("inlining", "-f", "trip") if row["callee"] in ("enc", "Near.enc")]
    [reason] = {row["reason"] for row in rows if row["decision"] == "inlined"}
    assert reason.startswith("only its wrapper, which calls $wenc, in phase")


def test_pre_emptions_are_counted(near):
    [row] = near.json("stats", "rules", "--pre-empted")
    assert (row["author"]["name"], row["func"], row["pre_empted"]) == ("neg/neg", "Near.twice", 1)
    assert row["by"]["name"].startswith("inline") and row["by"]["name"].endswith("neg")


def test_a_watched_function_is_no_unused_rule(near):
    unused = {row["author"]["name"] for row in near.json("stats", "rules", "--unused")}
    assert unused == {"thrice", "rev/rev", "neg/neg"}


def test_selecting_a_method_does_not_remove_its_arguments(near):
    [line] = [line for line in near.json("blame", "--removed", "-f", "over") if "I# 5#" in line["text"]]
    assert line["author"]["name"] == "inline GHC.Num.$fNumInt_$c+"


def test_a_pass_is_named_without_its_settings(near):
    floats = [row["rev"] for row in near.json("passes", "--all", "-f", "one") if "Float-out" in row["rev"]]
    for short, full in zip(["float-out", "float-out#2"], floats, strict=True):
        assert near.json("blame", short, "-f", "one") == near.json("blame", full, "-f", "one")
    assert near.json("log", "--pass", "float-out")


def test_an_imported_log_has_the_same_verdicts(project):
    project.write("Near.hs", SOURCE)
    project.run("sh", "-c", "ghc -c -O -w -dverbose-core2core -ddump-simpl-iterations -ddump-rule-rewrites "
                            "-ddump-inlinings Near.hs > near.log 2>&1")
    project.irlog("import", "near.log")
    assert verdicts(project, "neg/neg", "-f", "late") == {"failed"}
    assert verdicts(project, "neg/neg", "-f", "twice") == {"pre-empted"}
