"""push and fetch, and the source commit of a run."""

import socket
import subprocess

import pytest

import servers
from project import Project


def size_of(remote):
    return sum(path.stat().st_size for path in (remote / "objects").rglob("*") if path.is_file())


@pytest.mark.parametrize("serve", [servers.over_path, servers.over_http, servers.over_ssh])
def test_eight_push_at_once_and_a_fetch_gets_them_all(serve, machine, remote):
    farm, reader = [machine(f"m{n}") for n in range(8)], machine("reader")
    with serve(remote) as (address, configuration):
        for each in (*farm, reader):
            each.write("gitconfig", configuration)
        for n, each in enumerate(farm):
            each.add_run(f"build-{n}", "shared", f"own{n}")
        pushes = [each.start("push", address, stderr=subprocess.PIPE) for each in farm]
        for push in pushes:
            said = push.communicate()[1]
            assert push.returncode == 0 and "source text" in said, said
        reader.irlog("fetch", address)
    assert reader.runs() == {f"farm/build-{n}" for n in range(8)}
    for n, each in enumerate(farm):
        assert reader.heads("-r", f"farm/build-{n}") == each.heads()
    reader.irlog("fsck")
    reader.git("-C", remote, "fsck", "--strict")


def test_a_real_run_answers_the_same_after_the_trip(recorded, machine, remote):
    recorded.irlog("push", remote)
    reader = machine("reader")
    reader.irlog("fetch", remote, "--name", "ci")
    assert reader.runs() == {"ci/run-1"}
    assert reader.text("blame", "-f", "path.Clean") == recorded.text("blame", "-f", "path.Clean")
    assert reader.text("export") == recorded.text("export")


def test_only_what_is_lacking_travels(machine, remote):
    writer, reader = machine("writer"), machine("reader")
    functions = [f"f{n}" for n in range(40)]
    writer.add_run("a", *functions)
    writer.irlog("push", remote)
    reader.irlog("fetch", remote)
    there, here = size_of(remote), reader.store_size()
    assert "has a already" in writer.irlog("push", remote).stderr
    assert "no new runs" in reader.irlog("fetch", remote).stderr
    assert (size_of(remote), reader.store_size()) == (there, here)

    other = machine("other")
    other.add_run("b", *functions, "new")
    other.irlog("push", remote)
    reader.irlog("fetch", remote)
    assert size_of(remote) < 1.2 * there and reader.store_size() < 1.2 * here
    assert reader.heads("-r", "farm/b") == other.heads()


def test_runs_of_one_name_both_arrive(machine, remote):
    for name in "ab":
        each = machine(name)
        each.add_run("nightly", name)
        each.irlog("push", remote)
    reader = machine("reader")
    reader.irlog("fetch", remote)
    assert {function for run in reader.runs() for function in reader.functions("-r", run)} == {"a", "b"}


def test_a_named_remote_keeps_its_branches(machine, remote):
    user = machine("user")
    user.git("init", "-q", "-b", "main")
    user.git("commit", "-q", "--allow-empty", "-m", "first")
    user.git("remote", "add", "origin", remote)
    user.git("push", "-q", "origin", "main")
    before = user.git("ls-remote", "--heads", "--tags", "origin"), user.git("for-each-ref")
    user.add_run("a", "f")
    user.irlog("push", "origin")
    user.irlog("fetch", "origin")
    assert user.runs() == {"a", "origin/a"}
    assert (user.git("ls-remote", "--heads", "--tags", "origin"), user.git("for-each-ref")) == before


def test_an_unreachable_remote_changes_nothing(machine):
    user = machine("user")
    user.add_run("a", "f")
    before = user.files()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in ("missing.git", f"http://me:secret@127.0.0.1:{deaf.getsockname()[1]}/x.git"):
            for command in ("push", "fetch"):
                said = user.irlog(command, address, status=1).stderr
                assert "cannot reach" in said and "secret" not in said
    assert user.files() == before
    user.irlog("fetch", "missing.git", "--store", "new", status=1)
    assert not (user.folder / "new").exists()


def test_a_refused_push_leaves_nothing(machine, remote):
    user = machine("user")
    user.add_run("a", "f")
    user.script(remote / "hooks/pre-receive", "echo closed for the night >&2; exit 1")
    before = user.files()
    assert "closed for the night" in user.irlog("push", remote, status=1).stderr
    assert user.files() == before and user.git("ls-remote", remote) == ""


@pytest.mark.parametrize("shelf, file", [("packs", "pack"), ("runs", "manifest")])
def test_a_corrupt_remote_changes_nothing(shelf, file, machine, remote):
    writer, reader = machine("writer"), machine("reader")
    writer.add_run("a", "f")
    writer.irlog("push", remote)

    def git(*words, given=None):
        return subprocess.run(["git", "-C", remote, *words], input=given, env=writer.environment,
                              capture_output=True, check=True).stdout

    ref = git("for-each-ref", "--format=%(refname)", f"refs/irlog/1/{shelf}").decode().strip()
    data = bytearray(git("show", f"{ref}:{file}"))
    data[len(data) // 2] ^= 1
    blob = git("hash-object", "-w", "--stdin", given=data).decode().strip()
    tree = git("mktree", given=f"100644 blob {blob}\t{file}\n".encode()).strip()
    git("update-ref", ref, git("commit-tree", "-m", "x", tree).strip())

    reader.add_run("own", "g")
    before = reader.files()
    said = reader.irlog("fetch", remote, status=1).stderr
    assert "damaged" in said and ref in said
    assert reader.files() == before


def test_a_run_notes_its_source_commit_and_no_variables(tmp_path):
    project = Project(tmp_path, "cases/divide-by-seven")
    assert project.record()["source_commit"] is None
    project.run("git", "init", "-q")
    project.run("git", "add", "main.go")
    project.run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "x")
    head = project.run("git", "rev-parse", "HEAD").stdout.strip()
    run = project.record()
    assert (run["source_commit"], run["source_dirty"]) == (head, False)

    project.edit("main.go", "/ 7", "/ 9")
    run = project.record("--", "env", "TOKEN=hunter2", "go", "build", OTHER_TOKEN="hunter3")
    assert (run["source_commit"], run["source_dirty"]) == (head, True)
    assert head[:10] + "-dirty" in project.text("runs")
    assert "hunter" not in project.text("export")
