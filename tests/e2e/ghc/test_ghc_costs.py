"""`irlog costs` against GHC's own dumps and warnings."""

import json
import re
import shutil

import pytest

from haskell import Haskell
from workspace import REPOSITORY

EXAMPLES = REPOSITORY / "docs/examples"
OVERLOADED = {
    "Total.hs": """
        {-# OPTIONS_GHC -fexpose-all-unfoldings -fno-worker-wrapper #-}
        module Total (total) where
        total :: Num a => [a] -> a
        total [] = 0
        total (x : xs) = x + total xs
        """,
    "Use.hs": """
        module Use (use) where
        import Total
        use :: [Int] -> Int
        use xs = total (reverse xs)
        """,
}


def costs(project, kind, *words):
    return project.json("costs", "--kind", kind, *words)


@pytest.mark.parametrize("flags, lines", [([], {6}), (["-g"], {6, 8, 9})])
def test_allocations_equal_those_in_the_stg(project, flags, lines):
    shutil.copy(EXAMPLES / "table/Table.hs", project.folder)
    stg = project.run("ghc", "-O", "-c", *flags, "-ddump-stg-final", "Table.hs").stdout
    project.record("--", "ghc", "-O", "-c", *flags, "Table.hs")
    lets = len(re.findall(r"\blet \{", stg))
    returned = len(re.findall(r"(?:\s:|\(,\)|[ID]#) \[[^\]]", stg))
    assert len(costs(project, "allocation")) == lets + returned

    found = costs(project, "allocation", "-f", "table")
    assert {("thunk", 1), ("constructor (,)", 1), ("constructor :", 1)} <= {
        (row["what"], row["loop_depth"]) for row in found}
    assert {row["pos"] for row in found} <= {f"Table.hs:{line}" for line in lines}
    assert "thunk" in {row["what"] for row in costs(project, "allocation", "Table.hs:9")}
    assert "final STG" in project.irlog("costs", "--kind", "allocation", "--removed", status=1).stderr
    assert "-fregs-graph" in project.irlog("costs", "--kind", "spill", "-f", "table", status=1).stderr


@pytest.mark.default_toolchain
def test_a_dictionary_is_passed_to_an_import(tmp_path):
    project = Haskell(tmp_path / "case", "costs/dictionary-passed-to-import")
    [entry] = json.loads((project.folder / "case.json").read_text())["expect"]
    project.record("--", *entry["command"])
    [dictionary] = costs(project, "dictionary", "-f", entry["func"])
    assert (dictionary["what"], dictionary["pos"]) == ("$fMonadCatchIO to Retry.$wretrying", "Main.hs:6")
    [call] = costs(project, "not-inlined", "-f", entry["func"])
    assert call["value"] == dictionary["value"] and "no unfolding" in call["reason"]
    assert costs(project, "dictionary", "-f", "Main.main") == []


def test_a_missed_specialisation_is_a_reason_and_no_new_warning(project):
    for name, text in OVERLOADED.items():
        project.write(name, text)
    done = project.irlog("record", "--", "ghc", "-O", "-Wall", "-Werror", "Use.hs")
    assert "specialise" not in done.stdout + done.stderr
    [dictionary] = costs(project, "dictionary", "-f", "use")
    assert dictionary["reason"].startswith("Could not specialise imported function `Total.total'")
    assert {row["loop_depth"] for row in costs(project, "dictionary", "-f", "total")} == {1}

    asking = ["ghc", "-O", "-c", "-fforce-recomp", "-Wall-missed-specialisations", "Use.hs"]
    warning = project.run(*asking).stderr
    assert "Could not specialise" in warning and warning in project.irlog("record", "--", *asking).stderr


@pytest.mark.default_toolchain
def test_spills_equal_the_allocators(project):
    shutil.copy(EXAMPLES / "pressure/Mix.hs", project.folder)
    command = ["ghc", "-O", "-fregs-graph", "-c", "Mix.hs"]
    code = project.run(*command, "-ddump-asm").stdout
    project.record("--", *command)
    spills = costs(project, "spill", "-f", "mix")
    assert len(spills) == len(re.findall(r"mov\w* %\w+,\d+\(%rsp\)", code)) > 0
    assert spills[0]["loop_depth"] == 1
    assert costs(project, "spill", spills[0]["pos"]) == spills
    assert costs(project, "spill,reload", "-f", "adders") == []


def test_every_inlining_has_a_reason(project):
    shutil.copy(EXAMPLES / "table/Table.hs", project.folder)
    project.record("--", "ghc", "-O", "-c", "Table.hs")
    recorded = project.json("inlining")
    dumps = ["-fforce-recomp", "-dverbose-core2core", "-ddump-inlinings"]
    project.write("Table.log", project.run("ghc", "-O", "-c", *dumps, "Table.hs").stdout)
    project.irlog("import", "Table.log")
    imported = project.json("inlining")
    assert recorded and imported and all(row["reason"] for row in recorded + imported)
    assert "irlog record" in project.irlog("costs", "--kind", "not-inlined", status=1).stderr
