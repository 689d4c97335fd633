"""Importing GHC's own dumps, against the totals that GHC prints among them."""

import gzip
import json
import random
import re
from collections import Counter

import pytest

from workspace import IRLOG, Workspace

FLAGS = ["-c", "-fforce-recomp", "-O", "-dverbose-core2core", "-ddump-simpl-iterations",
         "-ddump-rule-rewrites", "-ddump-inlinings", "-ddump-simpl-stats"]
SECTION = r"(?m)^(?=={20} )"


def workspace_with_logs(folder):
    workspace = Workspace(folder, "ghc/log")
    (folder / "fusion.log").write_bytes(gzip.decompress((folder / "fusion.log.gz").read_bytes()))
    return workspace


@pytest.fixture
def logs(tmp_path):
    return workspace_with_logs(tmp_path)


@pytest.fixture(scope="module")
def fusion_log(tmp_path_factory):
    workspace = workspace_with_logs(tmp_path_factory.mktemp("fusion"))
    workspace.irlog("import", "fusion.log")
    return workspace


def compiled(workspace, *words):
    return workspace.run("sh", "-c", 'ghc "$@" 2>&1', "ghc", *words).stdout


@pytest.fixture(scope="module")
def syntax(tmp_path_factory):
    return compiled(Workspace(tmp_path_factory.mktemp("syntax"), "ghc/log"), *FLAGS, "Syntax.hs")


def import_text(workspace, text, **options):
    (workspace.folder / "saved.log").write_bytes(text.encode())
    return workspace.irlog("import", "saved.log", **options)


def without_totals(text):
    text = re.sub(r"(?m)^(Result size|-- RHS size|  ---- Simplifier counts).*\n( .*\n)*", "", text)
    return "".join(part for part in re.split(SECTION, text) if "statistics" not in part.partition("\n")[0]
                   or "\nRule fired" in part or "\nInlining done" in part)


def firings(workspace):
    return {row["author"]["name"]: row["fired"] for row in workspace.json("stats", "rules")}


def inlinings(workspace):
    return sum(commit["author"]["name"].startswith("inline ") for commit in workspace.json("log"))


def programs(text):
    return [part for part in re.split(SECTION, text) if "\n-- RHS size" in part]


def stated(program, count):
    numbers = re.findall(rf"-- RHS size: [^}}]*?{count}: ([\d,]*\d)", program)
    return sum(int(number.replace(",", "")) for number in numbers)


@pytest.mark.parametrize("sample", ["fusion", "shapes"])
def test_the_samples_figures(logs, sample):
    expected = json.loads((logs.folder / f"{sample}.json").read_text())
    logs.irlog("import", expected["log"])
    assert firings(logs) == expected["rule_firings"]
    assert inlinings(logs) == expected["unfoldings_done"]
    unused = [row["author"]["name"] for row in logs.json("stats", "rules", "--unused")]
    assert unused == expected["rules_that_never_fire"]


def test_firings_and_terms_are_counted_without_ghcs_totals(logs, syntax):
    import_text(logs, without_totals(syntax))
    totals = syntax[syntax.index("Grand total"):]
    rules = re.search(r"(?m)^\d+ RuleFired\n((?:  .*\n)+)", totals)[1]
    assert firings(logs) == {name: int(count) for count, name in re.findall(r"(\d+) (.*)", rules)}
    assert inlinings(logs) == int(re.search(r"(\d+) UnfoldingDone", totals)[1])
    assert [row["size"]["terms"] for row in logs.json("stats", "size")] == [
        stated(program, "terms") for program in programs(syntax)]


def test_types_and_coercions_are_ghcs(logs, syntax):
    import_text(logs, syntax)
    for count in ("types", "coercions"):
        assert [row["size"][count] for row in logs.json("stats", "size")] == [
            stated(program, count) for program in programs(syntax)]
    assert logs.functions("-f", "get_*") == {"Odd.Syntax.get_first"}


@pytest.mark.parametrize("flags", ["-dsuppress-all", "-dsuppress-uniques", "-g", "-dppr-cols=40"])
def test_other_ways_to_print_core(logs, flags):
    text = compiled(logs, "-c", "-O", "-ddump-ds", "-ddump-simpl", flags, "Syntax.hs")
    import_text(logs, text)
    totals = [int(n.replace(",", "")) for n in re.findall(r"Result size of [^{]*\{terms: ([\d,]*\d)", text)]
    assert totals == [row["size"]["terms"] + len(logs.json("ls", row["rev"]))
                      for row in logs.json("stats", "size")]


def test_blame_names_fold_build(fusion_log):
    for function in ("tripled", "sumSquares"):
        lines = fusion_log.json("blame", "-f", function, "Simplifier-iteration=1")
        fold, = [line for line in lines if "= GHC.Base.foldr " in line["text"]]
        assert fold["author"]["name"] == "fold/build"
    commits = fusion_log.json("log", "--author", "fold/build")
    assert Counter(commit["func"] for commit in commits) == {"Fusion.sumSquares": 3, "Fusion.tripled": 1}
    assert all(commit["edits"] and commit["evidence"] == "inferred" for commit in commits)


def test_a_firing_has_its_edits_and_ghcs_words(fusion_log):
    commit, = fusion_log.json("log", "--author", "decode/encode")
    assert commit["func"] == "Fusion.roundTrip"
    assert any("decode" in (edit["before"] or "") for edit in commit["edits"])
    assert re.search(r"Before: Fusion.decode.*\n.*After: ", fusion_log.text("show", commit["id"]))


def test_most_firings_are_placed(fusion_log):
    commits = [commit for commit in fusion_log.json("log") if commit["author"]["kind"] != "pass"]
    assert sum(bool(commit["edits"]) for commit in commits) > 0.88 * len(commits)


def test_an_export_has_the_same_histories(logs, fusion_log):
    import_text(logs, fusion_log.text("export"))
    assert logs.heads() == fusion_log.heads()


def test_shuffling_uniques_and_local_names_changes_nothing(logs, syntax):
    shuffle = random.Random(3)
    for program in programs(syntax)[::4] + programs((logs.folder / "fusion.log").read_text())[::4]:
        body = re.split(r"(?m)^(?:\*\*\*|!!!|SimplBind|Rule fired|Inlining)", program)[0].partition("\n")[2]
        top_level = set(re.findall(r"(?m)^[^\s(]+", body))
        names = {}

        def rename(found):
            stem = found[1] if found[0] in top_level else shuffle.choice(["p", "q", "rs"])
            return names.setdefault(found[0], f"{stem}_s{shuffle.randrange(10)}{len(names):03}")

        shuffled = re.sub(r"(?<![\w.$'])(\$?[a-z]\w*'?)_(?!first)[adirswXB][0-9a-zA-Z]{1,4}\b",
                          rename, body)
        title = "=" * 20 + " Simplifier " + "=" * 20 + "\n"
        import_text(logs, title + body + title + shuffled)
        assert len(names) > 20 and logs.json("diff", "start", "HEAD") == [], program[:80]


def test_a_log_as_people_save_it(logs, fusion_log):
    text = (logs.folder / "fusion.log").read_text()
    import_text(logs, ("\ufeff$ make\nghc -c Fusion.hs\n\n" + text + "make: done\n\n").replace("\n", "\r\n"))
    assert logs.heads() == fusion_log.heads()


def test_two_modules_in_one_log(logs):
    import_text(logs, compiled(logs, *FLAGS, "-v1", "Fusion.hs", "Shapes.hs"))
    assert logs.modules() == {"Fusion", "Shapes"}
    assert firings(logs)["fold/build"] == 4 and firings(logs)["SPEC total"] == 2


@pytest.mark.parametrize("marker", ["RHS size: {terms: 29", "SimplBind normal $wgo", "GHC.Prim.remInt#"])
def test_a_log_that_is_cut_off_keeps_its_passes(logs, fusion_log, marker):
    text = (logs.folder / "fusion.log").read_text()
    text = text[:text.index(marker, len(text) // 2) + 5]
    assert re.search(r"saved.log:\d+ \(byte \d+\): expected .*the file ends",
                     import_text(logs, text, status=1).stderr)
    kept = logs.json("stats", "size")
    assert len(kept) >= len(programs(text)) - 1 and kept == fusion_log.json("stats", "size")[:len(kept)]
    assert not logs.last_run()["complete"]


def test_deep_nesting(logs):
    cells = "".join(f"(GHC.Types.: @Int (GHC.Types.I# {n}#)\n " for n in range(10_000))
    logs.write("M.log", f"{'=' * 20} Tidy Core {'=' * 20}\nxs = {cells}(GHC.Types.[] @Int){')' * 10_000}\n")
    logs.run("sh", "-c", 'ulimit -s 512 && "$0" import M.log && "$0" show --tree', IRLOG)
    assert logs.json("ls")[0]["size"]["terms"] == 30_001
