"""Saved logs and reports, whole and damaged."""

import random
import re
import subprocess

import pytest

from ocaml_project import DATA, OcamlProject
from workspace import IRLOG

LOG = subprocess.run(["zstd", "-dc", DATA / "samples/hof.log.zst"], capture_output=True, check=True,
                     text=True).stdout
REPORT = (DATA / "samples/expected/hof.0.inlining.org").read_text()


def imported(project, name, text, status=0):
    (project.folder / name).write_bytes(text.encode())
    return project.irlog("import", name, status=status).stderr


def test_each_pass_of_the_log_is_a_revision(samples):
    samples.irlog("import", "hof.log.zst")
    assert samples.passes("succ2") == ["start", *re.findall(r"(?m)^PASS: (.*)", LOG)]
    assert "import the files of -inlining-report" in samples.irlog("inlining", status=1).stderr


def test_a_log_with_its_reports_gives_commits(samples):
    samples.irlog("import", "hof.log.zst", *(f"expected/hof.{number}.inlining.org" for number in range(3)))
    assert "inline anon_fn in twice" in samples.makers("succ2")
    heads = samples.heads()
    (samples.folder / "trace").write_text(samples.text("export"))
    decisions = samples.json("inlining")
    samples.irlog("import", "trace")
    assert (samples.heads(), samples.json("inlining")) == (heads, decisions)


@pytest.mark.parametrize("flambda", [False, True])
def test_a_saved_log_gives_what_recording_does(tmp_path, flambda):
    project = OcamlProject(tmp_path, "forms", flambda)
    project.write("other.ml", "let f x = let unused = 1 in x\n")
    flags = "-drawlambda -dlambda -dflambda-verbose -dflambda -drawclambda -dclambda -dcmm -inlining-report"
    project.record("--", "ocamlopt", "-c", "forms.ml")
    heads = project.heads()
    project.run("sh", "-c", f"ocamlopt -c {flags} forms.ml other.ml >build.log 2>&1")
    project.irlog("import", ".")
    assert project.modules() == {"Forms", "Other"}
    assert {name: head for name, head in project.heads().items() if name.startswith("Forms.")} == heads


def test_renumbering_is_no_change(samples):
    first = LOG[LOG.index("initialize_symbol"):LOG.index("End camlHof")]
    numbers = list(range(1000, 2000))
    random.Random(1).shuffle(numbers)
    functions = set(re.findall(r"/(\d+)(?: \*\w+\*)?\s+=\s+fun", first))
    second = re.sub(r"/(\d+)", lambda m: m[0] if m[1] in functions else f"/{numbers[int(m[1])]}", first)
    imported(samples, "hof.log", f"After closure conversion:\n{first}End camlHof\n"
                                 f"End of middle end:\n{second}End camlHof\n")
    assert samples.passes("map") == ["start", "flambda"]
    assert samples.json("diff", "start", "HEAD") == []


def test_files_as_people_save_them(samples):
    def saved(text):
        return "\ufeff$ make\nocamlopt -c hof.ml\n\n" + text.replace("\n", " \r\n\r\n") + "make: done"

    for name, text in (("hof.log", LOG), ("hof.0.inlining.org", REPORT)):
        answers = []
        for variant in (text, saved(text)):
            imported(samples, name, variant)
            answers.append((samples.heads(), samples.irlog("inlining", status=None).stdout))
        assert answers[0] == answers[1]


def test_standard_input(samples):
    samples.run("sh", "-c", f"{IRLOG} import - < expected/hof.0.inlining.org")
    assert len(samples.json("inlining", "-f", "Hof.succ2")) == 3
    samples.run("sh", "-c", f"{IRLOG} import - < hof.log.zst")
    assert "Hof.succ2" in samples.functions()


def test_a_log_that_is_cut_off_keeps_the_passes_before(samples):
    choose = random.Random(2)
    for cut in [LOG.index("PASS: lift_lets 3"), *(choose.randrange(20000, 400000) for _ in range(8))]:
        told = imported(samples, "cut.log", LOG[:cut], status=1)
        assert re.search(rf"cut\.log:\d+ \(byte {cut}\): expected", told)
        assert len(samples.passes("succ2")) == LOG[:cut].count("End camlHof")
        assert not samples.last_run()["complete"]


def test_a_report_that_is_cut_off_keeps_the_calls_before(samples):
    for words in ("was not inlined because of an an", "This gives a total benefit of 4", "Application of fa"):
        cut = REPORT.index(words) + len(words)
        told = imported(samples, "hof.0.inlining.org", REPORT[:cut], status=1)
        assert re.search(rf"hof\.0\.inlining\.org:\d+ \(byte {cut}\): expected", told)
        assert len(samples.json("inlining")) == REPORT[:cut].count("Application of") - 1


def test_a_gap_is_reported(samples):
    entries = LOG.split("PASS: ")
    for missing in (5, 14):
        kept = entries[:missing] + entries[missing + 1:]
        told = imported(samples, "gap.log", "PASS: ".join(kept), status=1)
        assert f"missing after pass {missing - 1} of round 1" in told
        assert len(samples.passes("succ2")) == len(entries) - 1
    told = samples.irlog("import", "expected/hof.0.inlining.org", "expected/hof.2.inlining.org").stderr
    assert "the report of round 2 is missing" in told


def test_a_report_that_an_earlier_compile_left_is_left_out(samples):
    samples.write("sizes.2.inlining.org", REPORT)
    for number in "01":
        samples.run("cp", f"expected/sizes.{number}.inlining.org", ".")
    told = samples.irlog("import", "sizes.log.zst", *(f"sizes.{n}.inlining.org" for n in "012")).stderr
    assert "sizes.2.inlining.org is left out" in told
    assert {row["round"] for row in samples.json("inlining")} == {1, 2}


def test_a_foreign_file(samples):
    assert "notes.org: byte 0: expected" in imported(samples, "notes.org", "* Shopping\n** Milk\n", status=1)


def test_damage_never_crashes(samples):
    choose = random.Random(3)
    words = re.split(r"( )", LOG[:LOG.index("PASS: lift_lets 2")])
    for _ in range(40):
        damaged = list(words)
        for _ in range(30):
            at = choose.randrange(len(damaged))
            if not re.search("[()]", damaged[at]):
                damaged[at] = choose.choice(["", "()", "(let)", "(for)", "(catch with x)", "(let (x/1))"])
        assert "damaged.log" in imported(samples, "damaged.log", "".join(damaged), status=1)


def test_deep_nesting(samples):
    depth = 10000
    imported(samples, "deep.log", "(let (list/1 = (function x/2 " + "(makeblock 0 x/2 " * depth + "0"
             + ")" * depth + ")) (makeblock 0 list/1))\n")
    assert samples.text("show", "--tree", "start", "-f", "list").count("makeblock") == depth
