"""What a recording holds, against what GHC itself prints."""

import json
import re
from pathlib import Path

import pytest

from haskell import Haskell, grand_totals


@pytest.mark.parametrize("source", ["Fusion.hs", "Shapes.hs"])
def test_firings_and_inlinings_equal_the_grand_totals(samples, source):
    build = ["ghc", "-c", "-O", source]
    firings, inlinings = grand_totals(samples.run(*build, "-ddump-simpl-stats").stdout)
    samples.record("--", *build)
    assert firings and samples.firings() == firings
    assert samples.inlinings() == inlinings


@pytest.mark.default_toolchain
def test_the_sample_figures(fusion):
    expected = json.loads((fusion.folder / "fusion.json").read_text())
    assert fusion.firings() == expected["rule_firings"]
    assert fusion.inlinings() == expected["unfoldings_done"]


def test_sizes_are_those_that_ghc_gives_for_each_pass_and_iteration(fusion, samples):
    log = samples.run("ghc", "-c", "-O", "-dverbose-core2core", "-ddump-simpl-iterations", "Fusion.hs").stdout
    expected = []
    for section in log.split("\nResult size of ")[1:]:
        sizes = re.findall(r"RHS size: {terms: (\d+),\s+types: (\d+),\s+coercions: (\d+)", section)
        if sizes and not section.startswith(("Desugar (before", "CorePrep")):
            expected.append([sum(map(int, column)) for column in zip(*sizes)])
    assert [[row["size"][name] for name in ("terms", "types", "coercions")]
            for row in fusion.json("stats", "size")] == expected


def test_a_firing_is_in_its_binding_with_its_edits_and_ghcs_words(fusion):
    commits = fusion.json("log", "--author", "fold/build")
    assert {commit["func"] for commit in commits} == {"Fusion.sumSquares", "Fusion.tripled"}
    assert all(commit["edits"] for commit in commits)
    [commit] = fusion.json("log", "--author", "decode/encode")
    assert commit["func"] == "Fusion.roundTrip"
    shown = fusion.text("show", commit["id"])
    assert re.search(r"Before: Fusion.decode .*Fusion.encode.*After:", shown, re.S)


def test_blame_names_the_rule_that_fused_the_code(fusion):
    blamed = fusion.json("blame", "simplifier-iteration=1#2", "-f", "sumSquares")
    assert "fold/build" in {row["author"]["name"] for row in blamed}


def test_a_line_leads_to_its_binding(fusion):
    assert "Fusion.roundTrip" in {commit["func"] for commit in fusion.json("log", "-L", "Fusion.hs:21")}


def test_calls_that_stay_have_reasons(fusion):
    [call] = fusion.json("inlining", "-f", "tooLate", "--callee", "*wdecode")
    assert (call["decision"], call["pos"]) == ("prevented", "Fusion.hs:31")
    assert "NOINLINE" in call["reason"]


def test_the_final_stg_is_counted_as_ghc_counts_it(fusion, samples):
    stated = samples.run("ghc", "-c", "-O", "-dstg-stats", "Fusion.hs").stderr
    counts = {row["counter"]: row["count"] for row in fusion.json("stats", "stg")}
    for counter in ("Literals", "Applications", "StgCases"):
        assert counts[counter] == int(re.search(rf"(?m)^{counter} +(\d+)", stated)[1])


def test_the_graph_allocator_is_recorded_when_the_build_uses_it(tmp_path):
    project = Haskell(tmp_path, "ghc/regalloc")
    build = ["ghc", "-c", "-O", "-fregs-graph", "Pressure.hs"]
    project.record("--", *build)
    [recorded] = project.json("stats", "regalloc")
    project.write("log", project.run(*build, "-fforce-recomp", "-ddump-asm-regalloc-stages").stdout)
    project.irlog("import", "log")
    # Only a recording knows where each binding is.
    assert sum(line["spills"] for line in recorded["lines"]) == recorded["spills"]
    assert recorded["moves"] > 0 and [recorded | {"lines": []}] == project.json("stats", "regalloc")


def test_ids_do_not_depend_on_the_folder_and_survive_an_export(fusion, samples):
    samples.record("--", "ghc", "-c", "-O", "Fusion.hs")
    assert samples.heads() == fusion.heads()
    (samples.folder / "trace").write_text(samples.text("export"))
    samples.irlog("import", "trace")
    assert samples.heads() == fusion.heads()


def test_only_the_chosen_functions_are_kept(samples):
    samples.record("-f", "tripled", "--", "ghc", "-c", "-O", "Fusion.hs")
    assert {name for name in samples.functions() if not name.endswith(".stg")} == {"Fusion.tripled"}


def test_a_long_list_literal(project):
    project.write("Long.hs", f"module Long where\nxs :: [Char]\nxs = {list('ab' * 1500)}\n")
    project.record("--", "ghc", "-c", "Long.hs")
    assert project.json("stats", "size")[0]["size"]["terms"] > 9000


def test_a_ghc_on_which_the_plugin_does_not_build_gives_its_text_dumps(fusion, samples):
    libraries = Path(samples.run("ghc", "--print-libdir").stdout.strip())
    copy = samples.folder / "lib"
    (copy / "package.conf.d").mkdir(parents=True)
    for file in [*libraries.glob("*"), *libraries.glob("package.conf.d/*.conf")]:
        if file.name != "package.conf.d" and not re.match(r"ghc-[\d.]+\.conf", file.name):
            (copy / file.relative_to(libraries)).symlink_to(file)
    samples.run("ghc-pkg", "recache", "--package-db", copy / "package.conf.d")
    build = ["ghc", f"-B{copy}", "-c", "-O", "Fusion.hs"]
    plain = samples.run(*build)
    code = (samples.folder / "Fusion.o").read_bytes()

    done = samples.irlog("record", "--", *build)
    assert "text dumps" in done.stderr and plain.stderr in done.stderr
    assert done.stdout == plain.stdout and "SimplBind" not in done.stderr
    assert (samples.folder / "Fusion.o").read_bytes() == code
    assert samples.last_run()["complete"] and samples.firings() == fusion.firings()
    assert samples.json("stats", "stg")
