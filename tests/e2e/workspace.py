"""A folder in which a test runs irlog as a user would."""

import json
import os
import shutil
import subprocess
import textwrap
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
IRLOG = Path(os.environ.get("IRLOG", REPOSITORY / "build/irlog")).absolute()
# Only a command that hangs should meet this.
PATIENCE_SECONDS = 1800


def plain_environment():
    """Little more than where programs and caches are."""
    return {"LC_ALL": "C.UTF-8"} | {
        name: value for name, value in os.environ.items()
        if name in ("PATH", "HOME", "TMPDIR", "XDG_CACHE_HOME", "GOCACHE", "IRLOG_CACHE")
        or name.endswith("SAN_OPTIONS")
    }


class Workspace:
    def __init__(self, folder, source=None):
        """`source` is a folder to copy, within tests/data unless it is absolute."""
        self.folder = folder
        self.store = folder / ".irlog"
        self.environment = plain_environment()
        folder.mkdir(parents=True, exist_ok=True)
        if source:
            shutil.copytree(REPOSITORY / "tests/data" / source, folder, dirs_exist_ok=True)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path

    def script(self, name, text):
        path = self.write(name, "#!/bin/sh\n" + textwrap.dedent(text))
        path.chmod(0o755)
        return path

    def edit(self, name, old, new):
        path = self.folder / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def run(self, *words, status=0, cwd=".", **environment):
        """Runs a program to its end, and requires the exit status unless that is None."""
        done = subprocess.run(words, cwd=self.folder / cwd, env=self.environment | environment,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS)
        # Text mode would hide carriage returns.
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert status in (None, done.returncode), (
            f"{words} exited with {done.returncode}\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
        return done

    def irlog(self, *words, **options):
        return self.run(IRLOG, *words, **options)

    def start(self, *words, **options):
        """Starts irlog in a process group of its own, as a shell starts a job."""
        return subprocess.Popen([IRLOG, *words], cwd=self.folder, env=self.environment, text=True,
                                stdin=subprocess.DEVNULL, start_new_session=True, **options)

    def text(self, *words, **options):
        return self.irlog(*words, **options).stdout

    def json(self, *words, after=(), **options):
        """`after` is for a build command, which must come last."""
        text = self.text(*words, "--json", *after, **options)
        return [json.loads(line) for line in text.split("\n") if line]

    def stream(self, *words):
        """As `json`, for output that is too large to hold."""
        with self.start(*words, "--json", stdout=subprocess.PIPE, bufsize=1 << 20) as process:
            yield from map(json.loads, process.stdout)
        assert process.returncode == 0

    def record(self, *words, **options):
        """Records a build, and returns its run, which must be complete."""
        done = self.irlog("record", *words, **options)
        run = self.last_run()
        assert run["complete"], done.stderr
        return run

    def last_run(self):
        return self.json("runs")[-1]

    def functions(self, *words):
        return {row["func"] for row in self.json("ls", *words)}

    def modules(self, *words):
        return {row["module"] for row in self.json("ls", *words)}

    def heads(self, *words):
        """Each function's last commit, whose id covers its whole history."""
        return {row["func"]: row["head"] for row in self.json("ls", *words)}

    def check_round_trip(self):
        """Requires that the latest run, exported as a trace and imported, has the same commits."""
        trace = self.text("export")
        self.irlog("import", "--store", "copy", self.write("exported.jsonl", trace))
        assert self.heads("--store", "copy") == self.heads() != {}
        assert self.text("export", "--store", "copy") == trace
        return trace

    def store_size(self):
        return sum(path.stat().st_size for path in self.store.rglob("*") if path.is_file())
