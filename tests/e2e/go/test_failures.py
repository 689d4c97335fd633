"""Builds that fail, and stores that are shared, cut off or damaged."""

import os
import signal
import subprocess

import pytest

from workspace import IRLOG

pytestmark = pytest.mark.default_toolchain


def test_a_compile_error_keeps_what_was_compiled_before_it(shop):
    shop.edit("main.go", "200", "missing")
    plain = shop.run("go", "build", "./...", status=None)
    done = shop.irlog("record", "--", "go", "build", "./...", status=plain.returncode)
    assert plain.returncode != 0 and plain.stderr in done.stderr
    assert "irlog record -- go build ./..." in done.stderr
    assert not shop.last_run()["complete"]
    assert shop.functions() == {"example/price.Total", "example/tax.On"}
    assert "incomplete" in shop.text("runs")
    shop.edit("main.go", "missing", "200")
    shop.record("--", "go", "build", "./...")
    assert "main.main" in shop.functions()


def test_record_exits_as_the_build_did(weeks):
    weeks.irlog("record", "--", "sh", "-c", "go build; exit 7", status=7)
    assert not weeks.last_run()["complete"]


@pytest.mark.parametrize("command, complaint", [
    (["true"], "no supported compiler"),
    (["go", "version"], "no supported compiler"),
    (["no-such-program"], "cannot run no-such-program"),
    (["go", "build", "./nowhere"], "nothing was stored"),
])
def test_a_command_that_compiles_nothing_stores_nothing(weeks, command, complaint):
    assert complaint in weeks.irlog("record", "--", *command, status=1).stderr
    assert not weeks.store.exists()


def test_a_recording_within_a_recording_is_refused(weeks):
    # Each would take the other's hooks for the user's tools. The inner build is one that cannot loop.
    done = weeks.irlog("record", "--", IRLOG, "record", "--", "touch", "built", status=1)
    assert "irlog record" in done.stderr
    assert not (weeks.folder / "built").exists()


def test_an_unknown_rule_to_watch_stops_the_recording(weeks):
    done = weeks.irlog("record", "--why", "AMD64.rules:1", "--", "go", "build", status=1)
    assert "AMD64.rules:6" in done.stderr
    assert not weeks.store.exists()


@pytest.mark.parametrize("name", ["taken", "a:b"])
def test_a_bad_run_name_is_refused_before_the_build(weeks, name):
    weeks.record("--name", "taken")
    done = weeks.irlog("record", "--name", name, "--", "touch", "built", status=None)
    assert done.returncode in (1, 2) and name in done.stderr
    assert not (weeks.folder / "built").exists()
    assert len(weeks.json("runs")) == 1


def test_parallel_recordings_share_a_new_store(shop):
    packages = [".", "./price", "./tax", "./tax", "./...", "./..."]
    processes = [shop.start("record", "--", "go", "build", "-o", "/dev/null", package)
                 for package in packages]
    assert [process.wait() for process in processes] == [0] * 6
    runs = shop.json("runs")
    assert sorted(run["run"] for run in runs) == [f"run-{n}" for n in range(1, 7)]
    for run in runs:
        assert run["complete"]
        assert len(shop.modules("-r", run["run"])) == (3 if run["command"][-1] == "./..." else 1)
    assert shop.json("fsck")[0]["ok"]


def assert_only_the_first_run_is_there(project, log):
    assert [run["run"] for run in project.json("runs")] == ["run-1"]
    assert project.text("log", "-p") == log
    assert project.json("fsck")[0]["ok"]


def test_a_kill_leaves_earlier_runs_whole(weeks):
    weeks.record()
    log = weeks.text("log", "-p")
    weeks.edit("main.go", "/ 7", "/ 9")
    with weeks.start("record", "--", "sh", "-c", "go build && echo $$ && exec sleep 600",
                     stdout=subprocess.PIPE) as process:
        script = int(process.stdout.readline())
        process.kill()
        os.kill(script, signal.SIGKILL)
    assert_only_the_first_run_is_there(weeks, log)
    assert weeks.record()["run"] == "run-2"


def test_a_failed_write_leaves_earlier_runs_whole(weeks):
    weeks.record()
    log, files = weeks.text("log", "-p"), set(weeks.store.rglob("*"))
    # The limit is irlog's alone: the build lifts it again.
    build = "ulimit -S -f unlimited; go build regexp/syntax"
    done = weeks.run("sh", "-c", 'ulimit -S -f 64; exec "$@"', "sh", IRLOG, "record", "--", "sh", "-c", build,
                     status=1)
    assert "File too large" in done.stderr
    assert_only_the_first_run_is_there(weeks, log)
    assert {path for path in weeks.store.rglob("*") if path.is_file()} <= files


def flip_byte(path, fraction):
    data = bytearray(path.read_bytes())
    data[int((len(data) - 1) * fraction)] ^= 0x40
    path.write_bytes(data)


@pytest.mark.parametrize("part", ["packs", "runs"])
def test_a_damaged_file_is_named_and_never_read_as_data(weeks, part):
    weeks.record()
    log = weeks.text("log", "-p")
    (path,) = (weeks.store / part).iterdir()
    path.chmod(0o644)
    sound = path.read_bytes()
    damages = [lambda n=n: flip_byte(path, n / 20) for n in range(21)]
    damages += [lambda: path.write_bytes(sound[:len(sound) // 2]), lambda: path.write_bytes(b"")]
    for damage in damages:
        path.write_bytes(sound)
        damage()
        checked = weeks.irlog("fsck", status=1)
        assert path.name in checked.stdout + checked.stderr
        read = weeks.irlog("log", "-p", status=None)
        refused = read.returncode == 1 and path.name in read.stderr
        assert refused or (read.returncode, read.stdout) == (0, log)


def test_a_missing_pack_is_named(weeks):
    weeks.record()
    (pack,) = (weeks.store / "packs").iterdir()
    pack.unlink()
    assert pack.stem in weeks.irlog("log", status=1).stderr
    assert not weeks.json("fsck", status=1)[-1]["ok"]


def test_a_store_of_a_later_format_is_refused(weeks):
    weeks.record()
    path = weeks.store / "format"
    path.chmod(0o644)
    path.write_text(path.read_text().rstrip() + "99\n")
    assert "format" in weeks.irlog("ls", status=1).stderr
