"""A user who makes small runs and has git."""

import json
import random

from workspace import Workspace


class Machine(Workspace):
    def __init__(self, folder):
        super().__init__(folder)
        self.environment.update(
            GIT_CONFIG_GLOBAL=str(folder / "gitconfig"), GIT_CONFIG_NOSYSTEM="1", GIT_TERMINAL_PROMPT="0")
        self.write("gitconfig", "[user]\nname = test\nemail = test@example.invalid\n")

    def git(self, *words, **options):
        return self.run("git", *words, **options).stdout

    def add_run(self, name, *functions):
        """Each function has 200 nodes that depend on its name, and a module of its own."""
        lines = [{"irlog": 1}]
        for number, function in enumerate(functions):
            chance = random.Random(function)
            nodes = [{"value": f"v{n}", "op": f"Op{chance.getrandbits(64)}"} for n in range(200)]
            lines += [{"event": "module", "module": f"m{number}"},
                      {"event": "commit", "func": function, "edits": nodes},
                      {"event": "commit", "pass": "opt", "rule": "r", "edits": [{"value": "v0", "op": "X"}]}]
        self.irlog("import", "--name", name, self.write("trace", "\n".join(map(json.dumps, lines))))

    def runs(self):
        return {run["run"] for run in self.json("runs")}

    def files(self):
        return {path: path.read_bytes() for path in self.store.rglob("*") if path.is_file()}
