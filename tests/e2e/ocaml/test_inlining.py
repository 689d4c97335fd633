"""Flambda's decisions, against its own reports."""

import json
import re
from collections import Counter

import pytest

from ocaml_project import OcamlProject


@pytest.mark.parametrize("name", ["hof", "sizes"])
@pytest.mark.parametrize("way", ["reports", "log and reports", "record"])
def test_every_figure_of_the_samples(samples, name, way):
    expected = json.loads((samples.folder / f"{name}.json").read_text())
    if way == "record":
        samples.record("--", *expected["command"])
    else:
        samples.irlog("import", *expected["reports"], *([] if way == "reports" else [expected["log"]]))
        assert samples.last_run()["complete"]
    rows = samples.json("inlining")
    assert Counter((row["round"], row["decision"]) for row in rows) == +Counter(
        {(number, decision): count for number, counts in enumerate(expected["rounds"], 1)
         for decision, count in counts.items()})
    assert sorted((row["callee"], row["pos"], row["round"], row["decision"], row["detail"].split("\n")[0])
                  for row in rows if row["depth"] == 0) == sorted(
        (call["callee"], f"{name}.ml:{call['line']}", call["round"], call["decision"],
         "At " + call["location"])
        for call in expected["calls"])


def test_reasons_and_figures(samples):
    samples.irlog("import", "expected")
    rows = {(row["func"], row["callee"], row["round"]): row for row in samples.json("inlining")}
    twice, big = rows["Hof.succ2", "twice", 1], rows["Sizes.call_big", "big", 1]
    assert (twice["benefit"], twice["threshold"]) == ("benefit 13.0", "growth 4")
    assert "calls 1, allocations 0, primitives 0, branches 0, indirect calls 2." in twice["detail"]
    assert big["reason"] == "it was larger than the current size threshold"
    assert big["threshold"] == "threshold 80"
    assert rows["Hof.use_opaque", "opaque", 1]["reason"] == "an annotation"


def test_calls_nest_and_a_rejected_attempt_is_marked(hof):
    assert [(row["callee"], row["depth"], row["decision"], row["abandoned"], row["commit"])
            for row in hof.json("inlining", "-f", "double_all", "--round", "1")] == [
        ("map", 0, "unchanged", False, None),
        ("anon_fn[hof.ml:9,23--39]", 1, "prevented", True, None), ("map", 1, "prevented", True, None)]
    assert hof.text("inlining", "-f", "double_all").count("(in a rejected attempt)") >= 3


def test_filters(hof):
    def calls(*words):
        return [(row["callee"], row["round"]) for row in hof.json("inlining", *words)]

    assert calls("--decision", "specialised") == [("map", 2)]
    assert calls("--callee", "fact", "--decision", "inlined") == [("fact", 3)]
    assert calls("-L", "hof.ml:13", "--round", "2") == [("opaque", 2)] * 2
    assert calls("--callee", "anon_fn", "-L", "hof.ml:3") == [("anon_fn[hof.ml:3,20--36]", 1)] * 2
    assert "did you mean 'twice'" in hof.irlog("inlining", "--callee", "twise", status=1).stderr


def test_an_inlined_call_is_a_commit_that_blame_finds(hof):
    blamed = {row["commit"]: row for row in hof.json("blame", "Inline_and_simplify", "-f", "succ2")
              if row["text"].split()[2] == "+"}
    inner = [row["commit"] for row in hof.json("inlining", "-f", "succ2") if row["depth"] == 1]
    assert sorted(blamed) == sorted(inner) and len(inner) == 2
    assert {(row["author"]["name"], row["evidence"]) for row in blamed.values()} == {
        ("inline anon_fn in twice", "inferred")}
    assert "inline anon_fn in twice" in hof.makers("succ2")
    assert {"specialise map", "inline anon_fn in map"} <= hof.makers("double_all.map")
    assert "inline fact" in hof.makers("fact_of")
    assert not any(name.startswith("inline") for name in hof.makers("use_opaque"))


def test_each_call_that_was_inlined_has_edits(hof):
    for row in hof.json("inlining", "--decision", "inlined,specialised"):
        if row["depth"] == 0:
            (commit,) = hof.json("show", row["commit"])
            assert commit["author"]["name"].endswith(" " + row["callee"]) and commit["edits"]


@pytest.mark.parametrize("level", ["-O3", "-Oclassic", "-O2 -unbox-closures -remove-unused-arguments"])
def test_decisions_equal_the_compilers_reports(tmp_path, level):
    project = OcamlProject(tmp_path, "forms")
    project.record("--", "ocamlopt", "-c", *level.split(), "-inlining-report", "forms.ml")
    expected = Counter()
    for report in project.folder.glob("*.inlining.org"):
        for callee, text in re.findall(r"(?ms)^\*+ Application of (\S+?)/\d+[{\n](.*?)(?=^\*|\Z)",
                                       report.read_text()):
            found = re.search(r"was (prevented|specialised|inlined)", " ".join(text.split()))
            expected[int(report.name.split(".")[1]) + 1, callee, found[1] if found else "unchanged"] += 1
    assert sum(expected.values()) > 10
    rows = project.json("inlining")
    assert Counter((row["round"], row["callee"], row["decision"]) for row in rows) == expected
