"""A folder of OCaml source, with Debian's compiler or the one that has flambda."""

import functools
import subprocess

from workspace import REPOSITORY, Workspace

DATA = REPOSITORY / "tests/data/ocaml"


@functools.cache
def flambda_folder():
    done = subprocess.run([REPOSITORY / "dev", "flambda"], check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout.strip()


class OcamlProject(Workspace):
    def __init__(self, folder, source=None, flambda=True):
        super().__init__(folder, source and DATA / source)
        self.environment["PATH"] = f"{flambda_folder() if flambda else '/usr/bin'}:{self.environment['PATH']}"

    def files(self):
        """What a build leaves, apart from dune's notes to itself."""
        return {path.relative_to(self.folder): path.read_bytes() for path in self.folder.rglob("*")
                if path.is_file() and self.store not in path.parents and path.parent.name != "_build"}

    def passes(self, function, *words):
        return [row["pass"] for row in self.json("passes", "-f", function, *words)]

    def makers(self, function, *words):
        """Each author that blame names."""
        return {row[key]["name"] for row in self.json("blame", *words, "-f", function)
                for key in ("author", "born")}
