"""`query`, with the other commands and a plain SQLite database as oracles."""

import collections
import random
import re
import sqlite3

import pytest

from project import Project
from workspace import REPOSITORY


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sql"), "tour")
    project.record("--name", "before")
    project.record("--name", "after", "--", "go", "build", "-gcflags=-d=ssa/prove/off", "-o", "program")
    project.irlog("query", "--export", "plain.db")
    return project


def rows(store, text):
    return [tuple(row.values()) for row in store.json("query", text)]


def check(store, text):
    """The virtual tables must answer as real ones do."""
    with sqlite3.connect(store.folder / "plain.db") as plain:
        expected = plain.execute(text).fetchall()
    assert collections.Counter(rows(store, text)) == collections.Counter(expected), text
    return expected


def test_tables_agree_with_the_commands(store):
    log = store.json("log", "-r", "before")
    assert sorted(rows(store, "SELECT id, func, pass, author FROM commits WHERE run = 'before'")) == sorted(
        (commit["id"], commit["func"], commit["pass"], commit["author"]["name"]) for commit in log)
    for table, count in {"edits": sum(len(commit["edits"]) for commit in log), **{
            table: len(store.json(*words, "-r", "before")) for table, words in {
                "functions": ["ls"], "passes": ["passes"], "nodes": ["blame"], "costs": ["costs"],
                "removed_costs": ["costs", "--removed"], "decisions": ["inlining"]}.items()}}.items():
        assert store.json("query", "-r", "before", f"SELECT count(*) n FROM {table}") == [{"n": count}]
        assert count > 0
    assert rows(store, "SELECT sum(commits) FROM authors") == rows(store, "SELECT sum(commits) FROM runs")


def test_the_manuals_queries_run(store):
    queries = re.findall(r"```sql\n(.*?)```", (REPOSITORY / "docs/query.md").read_text(), re.S)
    assert len(queries) >= 10
    for text in queries:
        assert rows(store, text), text
        check(store, re.sub(r"LIMIT \d+", "", text))


def test_random_constraints_joins_and_groups_lose_no_row(store):
    chance = random.Random(3)
    columns = ["run", "func", "seq", "pass", "author"]
    sample = rows(store, f"SELECT {', '.join(columns)} FROM commits")
    for _ in range(25):
        terms = [f"c.{columns[i]} = '{chance.choice(sample)[i]}'" for i in chance.choices(range(5), k=3)]
        where = f"({terms[0]} {chance.choice(['AND', 'OR'])} {terms[1]}) OR {terms[2]}"
        group = ", ".join("c." + column for column in chance.sample(columns, 2))
        check(store, f"SELECT {group}, count(*) FROM commits c WHERE {where} GROUP BY {group}")
        check(store, f"SELECT {group}, count(*) FROM commits c WHERE {terms[0]} GROUP BY {group}")
        check(store, f"SELECT count(*) FROM commits c JOIN edits USING (run, func, seq) WHERE {where}")
    check(store, "SELECT count(*) FROM commits WHERE func IN ('main.main', 'none') "
                 "AND pass = 'OPT' COLLATE NOCASE")


@pytest.mark.parametrize("text", [
    "DELETE FROM runs", "CREATE TABLE t(x)", "DROP TABLE runs", "ATTACH 'new.db' AS other",
    "VACUUM INTO 'new.db'", "PRAGMA writable_schema = 1", "SELECT load_extension('new.db')"])
def test_a_query_can_only_read(text, store):
    store.irlog("query", text, status=1)
    assert not (store.folder / "new.db").exists()


def test_errors_point_at_the_place(store):
    said = store.irlog("query", "SELECT func,\n  autor FROM commits", status=1).stderr
    assert "line 2, column 3: no such column: autor\n    autor FROM commits\n    ^\n" in said
    assert "did you mean 'author'" in said
    assert "column 15: no such table: comits" in store.irlog("query", "SELECT * FROM comits", status=1).stderr
    assert "exists" in store.irlog("query", "--export", "plain.db", status=1).stderr
