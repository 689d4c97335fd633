"""`irlog costs` against the compiler's own Cmm."""

import json
import re
from collections import Counter

import pytest

from ocaml_project import OcamlProject

PROGRAM = """
    let sum (a : int array) n =
      let s = ref 0 in
      for i = 0 to n do
        for j = 0 to n do s := !s + a.(i + j) done
      done;
      !s
    let pair x = (x, x)
    let adder x = let y = x * x in fun z -> y + z
    let first x = let both = (x, x) in fst both + fst (pair x)
    let letter s i = s.[i]
    let next x = Int64.add x 1L
    let get a i = a.(i)
    let rec down n = if n = 0 then [] else n :: down (n - 1)
    let floats x = [| x +. 1.; x |]
    let never (a : int array) = let debug = false in if debug then a.(0) else 0
    """
both_compilers = pytest.mark.parametrize("flambda", [False, True])


def program(folder, flambda):
    project = OcamlProject(folder, flambda=flambda)
    project.write("m.ml", PROGRAM)
    return project


def source_line(project, text):
    lines = (project.folder / "m.ml").read_text().split("\n")
    return next(f"m.ml:{number}" for number, line in enumerate(lines, 1) if text in line)


@both_compilers
@pytest.mark.parametrize("flags", [["-g"], [], ["-unsafe"]])
def test_costs_equal_those_in_the_compilers_cmm(tmp_path, flambda, flags):
    project = program(tmp_path, flambda)
    cmm = project.run("ocamlopt", "-c", "-dcmm", *flags, "m.ml").stderr
    kinds = {"alloc": "allocation", "checkbound": "bounds-check"}
    expected = Counter((kinds[op], re.findall(r"m\.ml:\d+", stack)[-1])
                       for op, stack in re.findall(r"\((alloc|checkbound)\{(.*?)\}", cmm))
    project.record("--", "ocamlopt", "-c", *flags, "m.ml")
    found = project.json("costs", "--kind", "allocation,bounds-check")
    assert expected and Counter((row["kind"], row["pos"]) for row in found) == expected


@both_compilers
def test_each_cost_has_its_form_and_its_loops(tmp_path, flambda):
    project = program(tmp_path, flambda)
    project.record("--", "ocamlopt", "-c", "m.ml")
    found = project.json("costs", "--kind", "allocation,bounds-check")
    assert (found[0]["func"], found[0]["kind"], found[0]["loop_depth"]) == ("M.sum", "bounds-check", 2)
    assert {(row["func"], row["what"], row["loop_depth"]) for row in found} >= {
        ("M.pair", "block of 2 fields", 0), ("M.adder", "closure", 0), ("M.next", "boxed int64", 0),
        ("M.get", "boxed float", 0), ("M.down", "block of 2 fields", 1), ("M.floats", "block of 2 floats", 0)}
    assert [row["func"] for row in project.json("costs", source_line(project, "let letter"))] == ["M.letter"]


@both_compilers
def test_only_what_went_is_listed_as_removed(tmp_path, flambda):
    project = program(tmp_path, flambda)
    project.record("--", "ocamlopt", "-c", "m.ml")
    gone = {(row["func"], row["kind"]): row["pass"]
            for row in project.json("costs", "--removed", "--kind", "allocation,bounds-check")}
    assert gone.pop(("M.sum", "allocation")) == "lambda"
    assert gone.pop(("M.never", "bounds-check"))
    if flambda:
        assert gone.pop(("M.first", "allocation"))
    assert {function for function, _ in gone} <= {"M.(toplevel)"}


def test_a_call_that_stays_has_flambdas_reason(tmp_path):
    project = program(tmp_path, True)
    project.record("--", "ocamlopt", "-c", "m.ml")
    [call] = project.json("costs", "--kind", "not-inlined", "-f", "down")
    decision = project.json("inlining", "-f", "down")[-1]
    assert call["what"] == "down" and call["value"] and call["reason"].startswith(decision["reason"])


def test_what_a_recording_cannot_show_is_an_error(tmp_path):
    project = program(tmp_path, False)
    project.record("--", "ocamlopt", "-c", "m.ml")
    assert "flambda" in project.irlog("costs", "--kind", "not-inlined", status=1).stderr
    project.write("m.log", project.run("ocamlopt", "-c", "-dlambda", "m.ml").stderr)
    project.irlog("import", "m.log")
    assert "-dcmm" in project.irlog("costs", "--kind", "allocation", status=1).stderr


@both_compilers
def test_a_float_is_boxed_in_a_recursion_and_not_in_a_loop(tmp_path, flambda):
    project = OcamlProject(tmp_path / "case", "../costs/float-boxed-in-recursion", flambda)
    for entry in json.loads((project.folder / "case.json").read_text())["expect"]:
        project.record("--", *entry["command"])
        found = project.json("costs", "--kind", "allocation", "-f", entry["func"])
        assert [{"kind": row["kind"], "pos": row["pos"]} for row in found] == entry["remain"]
