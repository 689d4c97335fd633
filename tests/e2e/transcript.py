"""Checks a terminal session: `$ irlog ...` lines, each followed by what it prints.

Standard error comes first, and a status other than 0 last, as `[2]`. `<id>` stands for an id, `...`
within a line for any text, and alone for any lines.
"""

import re
import shlex
import textwrap


def as_regex(expected):
    return "".join(
        r"(?:.*\n)*?" if line == "..."
        else re.escape(line).replace("<id>", "[0-9a-f]{10,32}").replace(r"\.\.\.", ".*") + r"\n"
        for line in expected.splitlines())


def check(project, session):
    steps = re.split(r"^\$ irlog ?", textwrap.dedent(session).strip(), flags=re.MULTILINE)[1:]
    assert steps
    for step in steps:
        command, _, expected = step.partition("\n")
        done = project.irlog(*shlex.split(command), status=None)
        actual = done.stderr + done.stdout + (f"[{done.returncode}]\n" if done.returncode else "")
        assert re.fullmatch(as_regex(expected.rstrip()), actual), f"$ irlog {command}\n{actual}"
