"""A folder of Go source in which a test runs irlog as a user would."""

import toolchain
from workspace import REPOSITORY, Workspace

DATA = REPOSITORY / "tests/data/go"


class Project(Workspace):
    def __init__(self, folder, source=None, go=None):
        super().__init__(folder, source and DATA / source)
        self.environment = dict((go or toolchain.chosen()).environment)
        if not (folder / "go.mod").exists():
            self.write("go.mod", "module example\n\ngo 1.19\n")

    def record(self, *words, **options):
        """By default, of `go build`."""
        build = () if "--" in words else ("--", "go", "build", "-o", "program")
        return super().record(*words, *build, **options)
