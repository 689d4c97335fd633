"""Colour, the pager, pipes, and source text that a terminal would act on."""

import contextlib
import os
import pty
import re
import subprocess

import pytest

from workspace import IRLOG

pytestmark = pytest.mark.default_toolchain

COLOUR = re.compile(r"\x1b\[[\d;]*m")
READING_COMMANDS = ["-L main.go:5", "log -p", "blame", "blame start", "diff start HEAD", "show --tree start"]


def on_terminal(project, *words, **environment):
    ours, theirs = pty.openpty()
    shown = b""
    environment = project.environment | {"TERM": "xterm", "PAGER": "cat"} | environment
    with subprocess.Popen([IRLOG, *words], cwd=project.folder, stdin=subprocess.DEVNULL, stdout=theirs,
                          env=environment) as process:
        os.close(theirs)
        # Linux reports the end as an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    assert process.returncode == 0
    return shown.decode()


def test_colour_is_for_terminals_unless_declined(tour):
    assert COLOUR.search(on_terminal(tour, "blame"))
    assert not COLOUR.search(on_terminal(tour, "blame", NO_COLOR="1"))
    assert not COLOUR.search(on_terminal(tour, "blame", "--no-color"))
    assert not COLOUR.search(on_terminal(tour, "blame", "--json"))


@pytest.mark.parametrize("command", READING_COMMANDS)
def test_colour_changes_no_text(tour, command):
    coloured, plain = tour.text(*command.split(), "--color=always"), tour.text(*command.split())
    assert coloured != plain == COLOUR.sub("", coloured)


def test_the_pager_is_for_terminals_unless_declined(tour):
    pager = "sed s/^/paged:/"
    assert "paged:" in on_terminal(tour, "log", PAGER=pager)
    assert "paged:" not in on_terminal(tour, "log", "--no-pager", PAGER=pager)
    assert "paged:" not in tour.text("log", PAGER=pager)


def test_a_closed_pipe_is_no_error_and_a_full_disk_is_one(tour):
    assert tour.run("sh", "-c", '"$0" log --json | head -n 1', IRLOG).stderr == ""
    assert "error" in tour.run("sh", "-c", '"$0" ls >/dev/full', IRLOG, status=1).stderr


def test_escapes_in_source_stay_text(weeks):
    weeks.edit("main.go", "return days / 7",
               'println("\x1b[31m\x07\u009b2J é"); return days / 7 // \x1b]0;x\x07')
    weeks.record()
    for command in READING_COMMANDS:
        shown = weeks.text(*command.split())
        assert "é" in shown
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", shown), command
        assert weeks.json(*command.split())


def test_crlf_sources_read_as_others_do(weeks):
    weeks.record()
    expected = [weeks.text(*command.split()) for command in READING_COMMANDS]
    weeks.edit("main.go", "\n", "\r\n")
    assert weeks.record()["units"]["recorded"] == 1
    assert [weeks.text(*command.split()) for command in READING_COMMANDS] == expected
