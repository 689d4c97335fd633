"""git export, with git itself as the judge."""

import random
import re

import pytest


def git(project, *words):
    return project.run("git", "-C", "out.git", *words).stdout


@pytest.fixture(scope="module")
def exported(recorded):
    recorded.irlog("git", "export", "out.git")
    return recorded


def test_git_finds_it_sound_and_packed(exported):
    assert exported.run("git", "-C", "out.git", "fsck", "--strict").stdout == ""
    assert git(exported, "count-objects").startswith("0 objects")
    assert int(git(exported, "rev-list", "--all", "--count")) == exported.last_run()["commits"]


def test_git_blame_agrees_on_every_node(exported):
    trailer = "%(trailers:key=Irlog-Id,valueonly,separator=)"
    ids = dict(line.split() for line in git(exported, "log", "--all", f"--format=%H {trailer}").splitlines())
    branches = {ids[line[:40]]: line[41:] for line in git(
        exported, "for-each-ref", "--format=%(objectname) %(refname:short)", "refs/heads").splitlines()}
    for name, head in random.Random(5).sample(sorted(exported.heads().items()), 100):
        branch = branches[head]
        theirs = git(exported, "blame", "-sl", "--root", branch, "--", branch + ".ir").splitlines()
        ours = exported.json("blame", "--all-edits", "-f", name)
        assert [ids[line[:40]] for line in theirs] == [node["commit"] for node in ours], name
        assert all(node["text"] in line for node, line in zip(ours, theirs))


def test_commits_have_their_rules_and_passes_their_tags(exported):
    log = exported.json("log", "-f", "path.Clean")
    assert git(exported, "log", "--format=%an", "path.Clean").splitlines() == [
        commit["author"]["name"] for commit in log]
    commit = next(commit for commit in log if commit["author"]["kind"] == "rule")
    message = git(exported, "log", "--format=%B", "--grep", commit["id"], "path.Clean")
    assert commit["author"]["text"] in message
    busy = [row["commit"] for row in exported.json("passes", "-f", "path.Clean") if row["commits"]]
    tags = git(exported, "tag", "-l", "path.Clean/*", "--format=%(contents)")
    assert sorted(re.findall(r"Irlog-Id: (\w+)", tags)) == sorted(busy)


def test_it_is_deterministic_and_replaces_only_itself(exported):
    exported.irlog("git", "export", "again.git", "-f", "path.Clean")
    assert len(exported.run("git", "-C", "again.git", "branch").stdout.splitlines()) == 1
    exported.irlog("git", "export", "again.git")
    assert exported.run("git", "-C", "again.git", "show-ref").stdout == git(exported, "show-ref")

    exported.run("git", "-C", "again.git", "branch", "mine")
    assert "would be lost" in exported.irlog("git", "export", "again.git", status=1).stderr
    notes = exported.write("folder/notes", "mine")
    assert "neither empty" in exported.irlog("git", "export", "folder", status=1).stderr
    assert list(notes.parent.iterdir()) == [notes]


def test_no_name_escapes_or_collides(machine):
    names = ["../../escape", "/abs", "a/b", "a_b", "A_B", "a.lock", "..", ".git", "HEAD", "-x", "a\nb", "λ",
             "μ", "x" * 400, "x" * 401, "git~1", "a@{b}", "con"]
    user = machine("user")
    user.add_run("a", *names)
    before = set(user.folder.parent.rglob("*"))
    user.irlog("git", "export", "out.git")
    assert all("out.git" in path.parts for path in set(user.folder.parent.rglob("*")) - before)
    git(user, "fsck", "--strict")
    branches = git(user, "branch", "--format=%(refname:short)").split()
    assert len({branch.lower() for branch in branches}) == len(names)
    for branch in branches:
        assert git(user, "ls-tree", "-r", "--name-only", branch) == branch + ".ir\n" and "/" not in branch
