"""The keys that outside scripts depend on, and that the commands agree with one another."""

import re

import pytest

COMMIT = "id parent tree func pass author evidence edits"


def assert_is_author(author):
    assert author["kind"] in ("rule", "step", "pass") and author["name"]
    if author["kind"] == "rule":
        assert author["name"] == f"{author['file']}:{author['first_line']}" and "/" not in author["file"]
        assert author["last_line"] >= author["first_line"] and "=>" in author["text"]


@pytest.mark.parametrize("command, keys", [
    ("runs", "run compiler version functions commits complete"),
    ("ls", "func module commits head size"),
    ("passes", "func pass rev commit commits size"),
    ("log", COMMIT),
    ("-L main.go:5", COMMIT),
    ("show lower", COMMIT),
    ("blame", "func value node text pos commit pass author born evidence"),
    ("blame --removed", "func value node text pos commit pass author born evidence"),
    ("diff start HEAD", "func kind value before after authors"),
    ("why --pattern (Add64_x_(Const64_[c]))", "func value verdict check saw by evidence"),
    ("stats rules", "author fired"),
])
def test_keys(tour, command, keys):
    rows = tour.json(*(word.replace("_", " ") for word in command.split()))
    assert rows
    for row in rows:
        assert row.keys() >= set(keys.split())
        for key in row.keys() & {"id", "tree", "head", "node", "commit"}:
            assert re.fullmatch("[0-9a-f]{32}", row[key])
        for author in [row.get("author"), row.get("born"), row.get("by"), *row.get("authors", [])]:
            if author:
                assert_is_author(author)
        for edit in row.get("edits", []):
            assert edit.keys() >= {"kind", "value", "before", "after", "pos"}
            assert edit["kind"] in ("add", "rewrite", "replace", "forward", "move", "annotate", "remove")
            assert edit["pos"] is None or re.fullmatch(r"[^/]+:\d+", edit["pos"])
        assert "size" not in row or row["size"]["nodes"] > 0


def test_the_run_names_its_compiler(tour, go):
    assert (tour.last_run()["compiler"], tour.last_run()["version"]) == ("go", go.version)


def test_the_counts_of_commits_agree(tour):
    run, functions, commits = tour.last_run(), tour.json("ls"), tour.json("log")
    assert run["functions"] == len(functions)
    assert run["commits"] == len(commits) == sum(row["commits"] for row in functions)
    assert run["commits"] == sum(row["commits"] for row in tour.json("passes"))
    firings = sum(commit["author"]["kind"] == "rule" for commit in commits)
    assert firings == sum(row["fired"] for row in tour.json("stats", "rules"))


def test_rule_texts_are_those_of_the_toolchain(tour, go):
    for row in tour.json("stats", "rules"):
        rule = row["author"]
        lines = (go.rules_folder / rule["file"]).read_text().splitlines()
        assert rule["text"].split() == " ".join(lines[rule["first_line"] - 1:rule["last_line"]]).split()


def test_every_rule_is_either_used_or_unused(tour):
    used = {row["author"]["name"] for row in tour.json("stats", "rules")}
    unused = tour.json("stats", "rules", "--unused")
    assert len(unused) > 1000 and {row["fired"] for row in unused} == {0}
    assert not used & {row["author"]["name"] for row in unused}


def test_blame_names_commits_that_wrote_the_value(tour):
    commits = {commit["id"]: commit for commit in tour.json("log")}
    for row in tour.json("blame"):
        commit = commits[row["commit"]]
        assert (commit["author"], commit["pass"]) == (row["author"], row["pass"])
        kinds = {edit["kind"] for edit in commit["edits"] if edit["value"] == row["value"]}
        assert kinds & {"add", "rewrite"}


@pytest.mark.parametrize("old, new", [("start", "opt"), ("opt", "regalloc"), ("lower", "start")])
def test_a_diff_turns_one_tree_into_the_other(tour, old, new):
    def tree(revision):
        return {(row["func"], row["text"]) for row in tour.json("show", "--tree", revision)}

    changes = tour.json("diff", old, new)
    removed, added = ({(row["func"], row[side]) for row in changes if row[side]}
                      for side in ("before", "after"))
    assert removed <= tree(old)
    assert tree(old) - removed | added == tree(new)
    assert all(row["authors"] for row in changes)


def test_cat_finds_each_kind_of_object(tour):
    (commit,) = tour.json("show", "lower", "-f", "weeks")
    node = tour.json("blame", "lower", "-f", "weeks")[0]["node"]
    for kind, name in (("commit", commit["id"]), ("tree", commit["tree"]), ("node", node)):
        (found,) = tour.json("cat", name[:12])
        assert (found["object"], found["id"]) == (kind, name)
        assert tour.text("cat", name).split()[:2] == [kind, name]
