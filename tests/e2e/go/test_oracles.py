"""A recording of standard packages, against a compiler that reports on itself.

$IRLOG_ORACLE_PACKAGES chooses the packages; `std` takes some minutes. Run with -s to see the counts.
"""

import os
import re
import shutil
import uuid

import pytest

import replay
from project import Project
from witness import Witness

PACKAGES = os.environ.get("IRLOG_ORACLE_PACKAGES", "strconv regexp/syntax").split()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("oracles"))
    project.record("--", "go", "build", *PACKAGES)
    return project


@pytest.fixture(scope="module")
def testimony(go, tmp_path_factory):
    return Witness(go, Project(tmp_path_factory.mktemp("witness")), PACKAGES)


def arrow_of(rule):
    lines = [line.split("//")[0] for line in rule["text"].split("\n")]
    return f"{rule['file']}:{rule['first_line'] + next(i for i, line in enumerate(lines) if '=>' in line)}"


def test_firings_per_rule_equal_those_of_rulegen_log(recorded, testimony):
    # rulegen does not log the rules that only change an op.
    fired = {arrow_of(row["author"]): row["fired"] for row in recorded.json("stats", "rules")
             if not re.search(r"\.\.\.\)\s*=>", row["author"]["text"])}
    assert len(fired) > 100
    assert fired == dict(testimony.firings())
    print(f"\n{sum(fired.values())} firings of {len(fired)} rules")


def first_difference(account, candidates):
    if not candidates:
        return "the compiler has no such function"
    pairs = zip(account.split("\t") + ["the end"], candidates[0].split("\t") + ["the end"])
    return next(f"{ours}, not {theirs}" for ours, theirs in pairs if ours != theirs)


def test_the_replayed_tree_is_the_compilers_function_after_every_pass(recorded, testimony):
    expected = testimony.functions()
    wrong, functions, states = {}, 0, 0
    for name, account in replay.accounts(recorded):
        functions, states = functions + 1, states + account.count("\t")
        # irlog spells a name that repeats with more after it.
        candidates = expected.get(name) or expected.get(re.sub(r"(@[^@]*)?(#\d+)?$", "", name), [])
        if account in candidates:
            candidates.remove(account)
        else:
            wrong[name] = first_difference(account, candidates)
    print(f"\n{states} states of {functions} functions, {len(wrong)} functions wrong")
    assert functions > 0
    assert dict(list(wrong.items())[:20]) == {}
    assert [name for name, unmatched in expected.items() if unmatched] == []


def test_the_store_is_sound(recorded):
    (report,) = recorded.json("fsck")
    assert report["ok"]
    assert report["commits"] == recorded.last_run()["commits"]
    print(f"\n{report['commits']} commits in {recorded.store_size()} bytes")


def test_a_second_compile_gives_the_same_ids_and_adds_little(recorded, project):
    shutil.copytree(recorded.store, project.store)
    # The unused include path makes Go compile them again.
    run = project.record("--", "go", "build", "-p=3", f"-gcflags=-c=3 -I={uuid.uuid4()}", *PACKAGES)
    assert run["units"]["reused"] == 0
    first, second = recorded.heads(), project.heads()
    print(f"\n{project.store_size() - recorded.store_size()} bytes added")
    assert first.keys() == second.keys()
    assert [name for name in first if first[name] != second[name]] == []
    assert project.store_size() < recorded.store_size() * 1.02


def test_the_archives_are_those_of_a_plain_build(project):
    """Each compile that irlog records is repeated by the stock compiler, with the same arguments."""
    compare = project.script("compare", """
        case "$1" in "$STOCK_TOOLS"/*) exec "$@";; esac
        "$@" || exit
        shift
        archive=$(printf '%s\\n' "$@" | sed -n '/^-o$/{n;p;}')
        mv "$archive" "$archive.recorded"
        "$STOCK_TOOLS/compile" "$@" || exit
        cmp -s "$archive" "$archive.recorded" && verdict=same || verdict=different
        echo "$TOOLEXEC_IMPORTPATH $verdict" >>"$VERDICTS"
        """)
    verdicts = project.folder / "verdicts"
    project.record("--", "go", "build", f"-toolexec={compare}", *PACKAGES, VERDICTS=str(verdicts),
                   STOCK_TOOLS=project.run("go", "env", "GOTOOLDIR").stdout.strip())
    found = dict(line.split() for line in verdicts.read_text().splitlines())
    assert found.keys() >= project.modules()
    assert set(found.values()) == {"same"}
    print(f"\n{len(found)} archives")
