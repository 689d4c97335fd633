"""Which commits `log` chooses."""

import pytest

FOLDS_LOAD = "((ADD|SUB|AND|OR|XOR)Q x l:(MOVQload"


def ids(commits):
    return [commit["id"] for commit in commits]


def test_order_and_limit(tour):
    newest_first = ids(tour.json("log", "-f", "weeks"))
    assert ids(tour.json("log", "-f", "weeks", "--reverse")) == newest_first[::-1]
    assert ids(tour.json("log", "-f", "weeks", "-n", "3")) == newest_first[:3]
    assert ids(tour.json("log", "-f", "weeks", "-n", "3", "--reverse")) == newest_first[2::-1]
    assert len(tour.json("log", "-n", "3")) == 3


@pytest.mark.parametrize("options, chosen", [
    (["--pass", "late-opt"], lambda commit: commit["pass"] == "late opt"),
    (["--pass", "opt", "--pass", "lower"], lambda commit: commit["pass"] in ("opt", "lower")),
    (["--author", "AMD64.rules"], lambda commit: commit["author"].get("file") == "AMD64.rules"),
    (["--author", "dead-value removal"], lambda commit: commit["author"]["name"] == "dead-value removal"),
    (["--author", "regalloc"], lambda commit: commit["author"]["name"] == "regalloc"),
])
def test_filters(tour, options, chosen):
    expected = ids(filter(chosen, tour.json("log")))
    assert expected and ids(tour.json("log", *options)) == expected


def test_pickaxe_finds_where_a_text_comes_and_goes(tour):
    came, went = tour.json("log", "-S", "Div64", "--reverse")
    assert came["pass"] == "start"
    assert went["author"]["text"].startswith("(Div64")
    assert ids(tour.json("log", "--author", f"{went['author']['file']}:{went['author']['last_line']}")) == [
        went["id"]]


def test_deep_follows_the_values_that_rules_created(tour):
    (division,) = [row["value"] for row in tour.json("blame", "start", "-f", "weeks")
                   if "Div64" in row["text"]]
    what = ("-L", f"{division}@start:weeks")
    assert set(ids(tour.json(*what))) < set(ids(tour.json(*what, "--deep")))
    assert "= HMULQ" in tour.text(*what, "--deep") and "= HMULQ" not in tour.text(*what)


def test_a_line_includes_its_inlined_copies(tour):
    assert {commit["func"] for commit in tour.json("-L", "main.go:29")} == {"main.square", "main.area"}


def test_a_range_of_lines_and_a_column(tour):
    assert {commit["func"] for commit in tour.json("-L", "main.go:5,10")} == {"main.weeks", "main.folded"}
    assert set(ids(tour.json("-L", "main.go:5:14"))) < set(ids(tour.json("-L", "main.go:5")))
    assert "= Div64" in tour.text("-L", "main.go:5:14")


def test_the_decider_comes_before_the_sweeper(tour):
    (check,) = [row for row in tour.json("blame", "start", "-f", "total") if "IsInBounds" in row["text"]]
    *earlier, sweeper = tour.json("-L", f"{check['value']}@start:total", "--reverse")
    assert "prove" in [commit["author"]["name"] for commit in earlier]
    assert [edit["kind"] for edit in sweeper["edits"] if edit["value"] == check["value"]] == ["remove"]


def test_fold_accounts_for_every_commit(tour, go):
    rule = go.rule("AMD64.rules", FOLDS_LOAD)
    for function, shown in (("folded", ["commit"]), ("blocked", ["failed"])):
        rows = tour.json("log", "-f", function, "--author", rule, "--fold")
        assert [row.get("verdict", "commit") for row in rows if "folded" not in row] == shown
        assert sum(row.get("folded", "id" in row) for row in rows) == len(tour.json("log", "-f", function))
