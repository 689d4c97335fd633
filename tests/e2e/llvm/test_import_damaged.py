"""Dumps as logs keep them, and dumps that end or go wrong anywhere."""

import random

import pytest

from dump_samples import SAMPLES, answers, changing_passes
from workspace import IRLOG, Workspace

CLEAN = (SAMPLES / "changed-19.txt").read_text()
FORMS = {
    "under a log": "make: Entering directory '/src'\nclang -O1 -c tally.c\n\n" + CLEAN + "make: Leaving\n",
    "with times": "".join(f"2024-05-01T10:00:00.{i:07}Z {line}\n"
                          for i, line in enumerate(CLEAN.splitlines())),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "with a byte order mark": "\ufeff" + CLEAN,
}


def imported(folder, text, status=0):
    workspace = Workspace(folder)
    (folder / "dump.txt").write_text(text)
    workspace.done = workspace.irlog("import", "dump.txt", status=status)
    return workspace


@pytest.mark.parametrize("form", FORMS)
def test_how_a_dump_was_saved_does_not_matter(form, tmp_path):
    assert imported(tmp_path / "a", FORMS[form]).heads() == imported(tmp_path / "b", CLEAN).heads()


def test_the_log_of_a_build_has_a_module_for_each_file(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.run("sh", "-c", 'cat "$1/changed-19.txt" "$1/warnings.txt" | "$0" import -', IRLOG, SAMPLES)
    assert workspace.modules() == {"tally.c", "noisy.c"}


@pytest.mark.parametrize("name", ["changed-19", "after-all-14", "hexagon-bundles"])
def test_a_dump_that_ends_anywhere_gives_the_start_of_its_history(name, tmp_path):
    text, chance = (SAMPLES / f"{name}.txt").read_text(), random.Random(name)
    symbol, function = next(iter(answers(name)["functions"].items()))
    for end in chance.sample(range(len(text) // 10, len(text)), 12):
        workspace = imported(tmp_path / str(end), text[:end], status=None)
        assert workspace.done.returncode == 0 or "cut off" in workspace.done.stderr, end
        passes = changing_passes(workspace, symbol)
        assert passes == function["passes_that_changed_it"][:len(passes)], end


@pytest.mark.parametrize("name", ["debug-records-19", "diff", "loop-passes", "hash-banners"])
def test_lines_that_are_lost_or_garbled_never_crash(name, tmp_path):
    chance = random.Random(name)
    for attempt in range(15):
        lines = (SAMPLES / f"{name}.txt").read_text().splitlines(keepends=True)
        for at in chance.sample(range(len(lines)), 30):
            cut = chance.randrange(len(lines[at]))
            lines[at] = chance.choice(["\n", lines[at][:cut] + "\n", lines[at][cut:], chance.choice(lines)])
        workspace = imported(tmp_path / str(attempt), "".join(lines), status=None)
        assert workspace.done.returncode in (0, 1) and "internal" not in workspace.done.stderr, attempt
        if workspace.store.exists():
            workspace.irlog("fsck")
