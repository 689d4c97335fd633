"""The Go installation under test, and the environment in which the tests run it."""

import functools
import os
import subprocess
from pathlib import Path

from workspace import plain_environment

DEFAULT_GO = "/usr/lib/go-1.19/bin/go"


class Toolchain:
    def __init__(self, go, **environment):
        self.go = Path(go).absolute()
        self.environment = plain_environment()
        self.environment.update(
            PATH=f"{self.go.parent}:{os.environ['PATH']}", CC="gcc",
            GOENV="off", GOPROXY="off", GOTOOLCHAIN="local", GOFLAGS="-buildvcs=false", **environment)
        root, self.version = self.run("env", "GOROOT", "GOVERSION").splitlines()
        self.root = Path(root)
        self.minor = int(self.version.split(".")[1])
        self.compiler_sources = self.root / "src/cmd/compile/internal"
        self.rules_folder = self.compiler_sources / "ssa" / ("gen" if self.minor < 20 else "_gen")

    def run(self, *words, cwd="/", **environment):
        done = subprocess.run([self.go, *words], cwd=cwd, env=self.environment | environment,
                              capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def rule(self, file, text):
        """FILE:LINE of the one line that holds `text`, since rules move between versions."""
        lines = (self.rules_folder / file).read_text().splitlines()
        (number,) = [number for number, line in enumerate(lines, 1) if text in line]
        return f"{file}:{number}"

    @property
    def workshop(self):
        """A folder that outlives the test run: Go's cache helps only with paths that stay the same."""
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        folder = cache / "irlog-e2e" / self.version
        folder.mkdir(parents=True, exist_ok=True)
        return folder


@functools.cache
def chosen():
    return Toolchain(os.environ.get("IRLOG_GO", DEFAULT_GO))
