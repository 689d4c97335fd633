"""`bisect`, on known miscompiles, a planted one, and tests that are no use."""

import shutil
import signal
import subprocess

import pytest

from case_list import for_each, is_rule
from planted import RULES_FILE, planted_toolchain
from project import Project

BUILD = ("--", "go", "build", "-o", "program")


def program_of(project):
    file = project.folder / "program"
    return file.read_bytes(), file.stat().st_mtime_ns


@for_each("cases", "culprit", first_only=True)
def test_the_culprit_comes_first(case, entry, item, tmp_path):
    project = Project(tmp_path, case)
    project.environment["GOARCH"] = entry["arch"]
    project.run(*BUILD[1:])
    before = program_of(project)
    test = "./program" if entry["arch"] == "amd64" else "qemu-aarch64 ./program"
    cures = project.json("bisect", "--test", test, after=BUILD)
    assert len(cures) >= len(entry["culprit"])
    assert all(is_rule(cure["author"], rule) for cure, rule in zip(cures, entry["culprit"]))
    assert (cures[0]["func"], cures[0]["scope"]) == (entry["func"], None) and cures[0]["builds"] <= 40
    assert program_of(project) == before
    (project.folder / "program").unlink()
    project.run(*BUILD[1:])
    assert program_of(project)[0] == before[0]


@pytest.mark.default_toolchain
def test_a_planted_rule_is_found_from_a_test_of_the_library(go, tmp_path):
    altered = planted_toolchain(go)
    for file in (go.root / "src/unicode/utf16").glob("*_test.go"):
        shutil.copy(file, altered.root / "src/unicode/utf16")
    project = Project(tmp_path, go=altered)
    cure, *_ = project.json("bisect", "--test", "./utf16.test -test.run 'TestDecodeRune'",
                            after=("--", "go", "test", "-c", "-vet=off", "unicode/utf16"))
    assert cure["author"]["name"] == altered.rule(RULES_FILE, "[65536]")
    assert cure["pos"].startswith("utf16") and cure["builds"] <= 40
    assert project.json("show", cure["commit"])[0]["author"] == cure["author"]
    assert not (tmp_path / "utf16.test").exists()


@pytest.mark.default_toolchain
@pytest.mark.parametrize("test, message", [
    ("true", "the test passes already"),
    ("exit 125", "cannot tell"),
    ("false", "no rule or pass that can be switched off cures"),
    ("if [ -e seen ]; then rm seen; else touch seen; false; fi", "flaky"),
])
def test_a_search_without_an_answer_says_why(test, message, weeks):
    assert message in weeks.irlog("bisect", "--test", test, *BUILD, status=1).stderr
    assert not weeks.store.exists() and not (weeks.folder / "program").exists()


@pytest.mark.default_toolchain
def test_a_build_that_fails_is_reported_first(weeks):
    weeks.edit("main.go", "/ 7", "/ seven")
    assert "the build fails as it is" in weeks.irlog("bisect", "--test", "touch ran", *BUILD, status=1).stderr
    assert not (weeks.folder / "ran").exists()


@pytest.mark.default_toolchain
def test_ctrl_c_leaves_nothing_behind(weeks, tmp_path):
    weeks.run(*BUILD[1:])
    before = program_of(weeks)
    scratch = weeks.environment["TMPDIR"] = tmp_path / "scratch"
    scratch.mkdir()
    test = "cmp -s program original && exit 1; [ -e original ] || { cp program original; exit 1; }; "
    with weeks.start("bisect", "--test", test + "echo waiting; exec sleep 900", *BUILD,
                     stderr=subprocess.PIPE) as process:
        assert "waiting\n" in iter(process.stderr.readline, "")
        process.send_signal(signal.SIGINT)
        process.stderr.read()
    assert process.returncode == 130
    assert program_of(weeks) == before and not weeks.store.exists() and not list(scratch.iterdir())
