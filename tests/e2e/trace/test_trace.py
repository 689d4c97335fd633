"""The trace format, as its page and its schema describe it."""

import json
import random

import jsonschema
import pytest

from project import Project
from workspace import REPOSITORY, Workspace

EXAMPLES = REPOSITORY / "docs/examples/traces"
SCHEMA = jsonschema.Draft202012Validator(json.loads((REPOSITORY / "docs/trace.schema.json").read_text()))
START = {"event": "commit", "func": "f", "edits": [{"value": "a", "op": "Arg"}]}


@pytest.fixture
def user(tmp_path):
    return Workspace(tmp_path, EXAMPLES)


def read(user, *events, status=0):
    user.write("t.jsonl", "".join(json.dumps(line) + "\n" for line in ({"irlog": 1}, *events)))
    if status == 0:
        validate((user.folder / "t.jsonl").read_text())
    return user.irlog("import", "t.jsonl", status=status).stderr


def validate(trace):
    for line in trace.splitlines():
        SCHEMA.validate(json.loads(line))


@pytest.mark.parametrize("name", ["edits.jsonl", "snapshots.jsonl"])
def test_the_examples_fit_the_schema_and_survive_an_export(name, user):
    validate((EXAMPLES / name).read_text())
    user.irlog("import", name)
    validate(user.check_round_trip())


def test_a_go_run_survives_an_export(tmp_path):
    project = Project(tmp_path, "tour")
    project.record()
    project.check_round_trip()
    assert project.text("blame", "--store", "copy") == project.text("blame")
    validate(project.text("export", "-f", min(project.json("ls"), key=lambda row: row["commits"])["func"]))


def test_a_trace_as_people_save_it(user):
    user.irlog("import", "edits.jsonl")
    clean = user.heads()
    text = (EXAMPLES / "edits.jsonl").read_text()
    (user.folder / "saved").write_bytes(("make: toy area.toy\n\n" + text).replace("\n", "\r\n\r\n").encode())
    user.irlog("import", "saved")
    assert user.heads() == clean


def test_random_edits_replay_to_the_writers_own_state(user):
    chance = random.Random(11)
    live, events = {"v0": ("Arg", [])}, [{**START, "edits": [{"value": "v0", "op": "Arg"}]}]
    for step in range(400):
        name, other = f"v{chance.randrange(1, 30)}", chance.choice(sorted(live))
        if name in live and other != name and name not in live[other][1] and chance.random() < 0.4:
            edit = {"kind": "remove", "value": name, "successor": other}
            del live[name]
            live = {value: (op, [other if arg == name else arg for arg in args])
                    for value, (op, args) in live.items()}
        else:
            op, args = f"Op{step}", chance.choices(sorted(live), k=chance.randrange(3))
            edit = {"kind": "rewrite" if name in live else "add", "value": name, "op": op, "args": args}
            live[name] = op, args
        events.append({"event": "commit", "pass": f"p{step // 50}", "rule": f"r{step % 7}", "edits": [edit]})
    read(user, *events)
    assert {node["text"] for node in user.json("show", "--tree", "HEAD")} == {
        " ".join([name, "=", op, *args]) for name, (op, args) in live.items()}
    user.check_round_trip()


def test_renumbered_ssa_snapshots_differ_only_where_the_code_does(user):
    def snapshot(name, first, op):
        a, b, c = (f"%{first + n}" for n in range(3))
        return {"event": "snapshot", "func": "f", "pass": name, "nodes": [{"value": "entry", "nodes": [
            {"value": a, "op": "load"}, {"value": b, "op": op, "args": [a, a]},
            {"value": c, "op": "ret", "args": [b]}]}]}

    read(user, snapshot("start", 1, "mul"), snapshot("renumber", 2, "mul"), snapshot("fold", 7, "square"))
    assert user.json("diff", "start", "renumber") == []
    (line,) = [line for line in user.json("blame") if line["pass"] != "start"]
    assert "square" in line["text"] and (line["pass"], line["evidence"]) == ("fold", "inferred")


@pytest.mark.parametrize("edit, message, in_schema", [
    ({"value": "b", "op": "X"}, "edits[0].value: the value 'b' does not exist in f", False),
    ({"value": "a", "args": ["a", "c"]}, "edits[0].args[1]: the value 'c' does not exist", False),
    ({"kind": "add", "value": "a"}, "edits[0].value: the value 'a' exists already", False),
    ({"value": "a", "opp": "X"}, "edits[0].opp: the key has no meaning here", True),
    ({"value": "a", "args": "a"}, "edits[0].args: expected a list, not a string", True),
    ({"kind": "delete", "value": "a"}, "edits[0].kind: 'delete' is not one of", True),
    ({"op": "X"}, "edits[0]: the key 'value' is missing", True),
    ({"kind": "add", "value": "b"}, "edits[0]: the key 'op' is missing", False),
    ({"kind": "replace", "value": "a", "sucessor": "a"},
     "edits[0]: the key 'successor' is missing: is 'sucessor' a misspelling of it?", True),
    ({"value": "a", "pos": "main.c"}, "edits[0].pos: expected FILE:LINE", True),
])
def test_an_error_names_file_line_and_key_and_keeps_the_rest(edit, message, in_schema, user):
    event = {"event": "commit", "pass": "opt", "edits": [edit]}
    assert "t.jsonl:3: " + message in read(user, START, event, status=1)
    run = user.last_run()
    assert (run["commits"], run["complete"]) == (1, False)
    assert SCHEMA.is_valid(event) != in_schema


def test_a_snapshot_node_needs_an_op(user):
    event = {"event": "snapshot", "func": "f", "nodes": [{"value": "a"}]}
    assert "t.jsonl:2: nodes[0]: the key 'op' is missing" in read(user, event, status=1)
    assert not SCHEMA.is_valid(event)


def test_a_value_that_is_removed_and_used_to_the_end(user):
    def commit(kind, value, **keys):
        return {"event": "commit", "pass": "opt", "edits": [{"kind": kind, "value": value, **keys}]}

    events = [START, commit("add", "r", op="Ret", args=["a"]), commit("remove", "a")]
    assert "t.jsonl:4: edits[0]: 'a' is removed, but 'r' still uses it" in read(user, *events)
    user.check_round_trip()
    assert "warning" not in read(user, *events, commit("remove", "r"))


@pytest.mark.parametrize("form", ["ssa", "tree", "ssa with another user"])
def test_a_firing_gets_the_result_that_stands_where_its_redex_stood(form, user):
    def snapshot(constant, left, right, last):
        nodes = [{"op": "Const", "attrs": constant}, {"op": left, "pos": "g.c:2"}, {**right, "pos": "g.c:3"},
                 {"op": last, "pos": "g.c:4"}]
        for at, operands in (1, [0]), (3, [1, 2]):
            nodes[at]["args"] = [nodes[n] if form == "tree" else f"%{n}" for n in operands]
        named = [{**node, "value": f"%{n}"} for n, node in enumerate(nodes)]
        return {"event": "snapshot", "func": "g", "nodes": nodes[3:] if form == "tree" else named}

    fired = [{"rule": "subself", "takes": ["Sub"], "makes": ["Const"]},
             {"rule": "shl", "takes": ["Mul"], "makes": ["Shl"]}]
    after = snapshot("1", "Shl", {"op": "Const", "attrs": "0"}, "Or" if "user" in form else "Add")
    read(user, snapshot("2", "Mul", {"op": "Sub"}, "Add"), {**after, "pass": "opt", "fired": fired})
    authors = {line["text"].split(" = ")[1]: line["author"]["name"] for line in user.json("blame")}
    assert (authors["Const 0"], authors["Const 1"]) == ("subself", "opt")
    assert list(authors.values()).count("shl") == 1


def test_an_export_that_was_cut_off_is_not_complete(user):
    user.irlog("import", "edits.jsonl")
    user.write("cut", "".join(user.text("export").splitlines(keepends=True)[:-1]))
    assert "cut off" in user.irlog("import", "cut", status=1).stderr
    assert not user.last_run()["complete"]
