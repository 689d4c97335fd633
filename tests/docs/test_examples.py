"""Runs the examples in the README and the manual. IRLOG_UPDATE_DOCS=1 rewrites their output instead.

An example is a console block after `<!-- in NAME -->`, and runs in a copy of docs/examples/NAME.
A block after `<!-- file PATH -->` is that file of docs/examples.
"""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = re.compile(r"(<!-- in (\w+) -->\n```console\n)(.*?)(```)", re.S)
LISTING = re.compile(r"(<!-- file (\S+) -->\n```\w+\n)(.*?)(```)", re.S)
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
         if EXAMPLE.search(page.read_text()) or LISTING.search(page.read_text())]


@functools.cache
def flambda_folder():
    return subprocess.check_output([ROOT / "dev", "flambda"], text=True).strip()


def output_of(command, folder):
    path = os.pathsep.join([str(ROOT / "build"), "/usr/lib/go-1.19/bin", flambda_folder(),
                            os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "IRLOG_STORE": str(folder / ".irlog")}
    result = subprocess.run(command, shell=True, cwd=folder, env=environment, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return re.sub(r"(?m)^(Building the p(robe|lugin)|Recording: ).*\n", "", result.stdout)


def without_sizes(text):
    """They vary by a few bytes with the order in which functions were compiled."""
    return re.sub(r"commits, \d+ (KB|bytes)", "commits", text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_show_real_output(page, tmp_path):
    def run(example):
        folder = tmp_path / example[2]
        if not folder.exists():
            shutil.copytree(ROOT / "docs/examples" / example[2], folder)
        commands = re.findall(r"(?m)^\$ (.*)", example[3])
        return example[1] + "\n".join(f"$ {line}\n{output_of(line, folder)}" for line in commands) + "```"

    actual = EXAMPLE.sub(run, page.read_text())
    actual = LISTING.sub(lambda at: at[1] + (ROOT / "docs/examples" / at[2]).read_text() + at[4], actual)
    if os.environ.get("IRLOG_UPDATE_DOCS"):
        page.write_text(actual)
    assert without_sizes(actual) == without_sizes(page.read_text())
