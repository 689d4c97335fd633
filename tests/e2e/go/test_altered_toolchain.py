"""A toolchain whose rules someone is working on: new rules, cycles, crashes and hangs."""

import os
import signal
import subprocess

import pytest

from planted import RULES_FILE, plant, planted_toolchain
from project import Project


@pytest.fixture(scope="module")
def altered(go):
    return planted_toolchain(go)


@pytest.fixture
def returning(altered, tmp_path):
    """Makes a program whose `main.victim` returns an expression of n."""
    def make(expression):
        project = Project(tmp_path, go=altered)
        project.write("main.go", f"""
            package main

            //go:noinline
            func victim(n int64) int64 {{
                return {expression}
            }}

            func main() {{ println(victim(0)) }}
            """)
        return project
    return make


def assert_history_is_kept(project):
    assert not project.last_run()["complete"]
    (victim,) = project.json("ls", "-f", "main.victim")
    assert not victim["finished"]
    passes = [row["pass"] for row in project.json("passes", "-f", "main.victim")]
    assert passes[0] == "start" and "opt" in passes and "lower" not in passes
    assert "return " in project.text("blame", "-f", "main.victim")
    assert project.json("fsck")[0]["ok"]


def assert_cycle_is_named_and_cut_short(project, altered, messages, *rules):
    named = messages[messages.index("rewrite cycle in main.victim"):].splitlines()[1:3]
    assert [line.split()[0] for line in named] == [altered.rule(RULES_FILE, rule) for rule in rules]
    assert project.last_run()["commits"] < 300
    assert project.store_size() < 250_000


@pytest.mark.since_go(21)
def test_a_toolchain_in_the_module_cache_is_recorded(returning, altered):
    assert altered.root.is_relative_to(altered.environment["GOMODCACHE"])
    project = returning("n / 7")
    project.record()
    assert project.functions() >= {"main.victim", "main.main"}


def test_a_cycle_that_stops_the_compiler_is_named(returning, altered):
    project = returning("n + 7001")
    done = project.irlog("record", "--", "go", "build", status=None)
    assert done.returncode != 0
    assert "rewrite cycle detected" in done.stderr
    assert_cycle_is_named_and_cut_short(project, altered, done.stderr, "[7001]) =>", "[7002]) =>")
    assert_history_is_kept(project)


def test_ctrl_c_keeps_the_history_of_a_compiler_that_spins(returning, altered):
    project = returning("n ^ 7003")
    with project.start("record", "--timeout", "900", "--", "go", "build", stderr=subprocess.PIPE) as process:
        messages = ""
        while "rewrite cycle" not in messages and (line := process.stderr.readline()):
            messages += line
        os.killpg(process.pid, signal.SIGINT)
        messages += process.stderr.read()
    assert process.returncode not in (0, 124)
    assert "interrupted" in messages
    assert_cycle_is_named_and_cut_short(project, altered, messages, "[7003])) =>", "[7004])) =>")
    assert_history_is_kept(project)


def test_a_timeout_keeps_the_history_of_a_compiler_that_spins(returning):
    # The time must not go on building the probe or the runtime.
    returning("n").record()
    project = returning("n ^ 7003")
    done = project.irlog("record", "--timeout", "8", "--", "go", "build", status=124)
    assert "time ran out" in done.stderr
    assert_history_is_kept(project)


def test_a_crash_shows_the_compilers_message_and_keeps_the_history(returning):
    project = returning("n + 7005")
    done = project.irlog("record", "--", "go", "build", status=None)
    assert done.returncode != 0
    assert "internal compiler error" in done.stderr and "index out of range" in done.stderr
    assert "main.victim stops in pass" in done.stderr
    assert_history_is_kept(project)


def test_the_next_recording_uses_regenerated_rules(returning, go, altered):
    project = returning("n + 7006")
    project.record()
    assert project.run("./program").stderr == "7006\n"
    try:
        plant(go, altered, "(Const64 [7006]) => (Const64 [42])\n")
        # Go knows a released compiler by its version alone, and would call the program up to date.
        (project.folder / "program").unlink()
        project.record()
        rule = altered.rule(RULES_FILE, "[7006]")
    finally:
        plant(go, altered)
    (commit,) = project.json("log", "-f", "main.victim", "--author", rule)
    assert commit["author"]["text"] == "(Const64 [7006]) => (Const64 [42])"
    assert project.run("./program").stderr == "42\n"


@pytest.mark.parametrize("file, old, new, complaint", [
    ("ssa/rewrite.go", "if rv(v) {", "if ok := rv(v); ok {", "if rv(v) {"),
    ("ssa/rewritedec.go", "// match: (Const64 [7001])", "// match: (Const64 [7])", "rewritedec.go"),
])
def test_a_source_that_does_not_match_is_refused(returning, altered, file, old, new, complaint):
    project = returning("n")
    path = altered.compiler_sources / file
    text, before = path.read_text(), path.stat()
    assert old in text
    try:
        path.write_text(text.replace(old, new))
        done = project.irlog("record", "--", "go", "build", status=1)
    finally:
        path.write_text(text)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert f"cannot record {altered.version}" in done.stderr
    assert complaint in done.stderr
    assert not project.store.exists()
