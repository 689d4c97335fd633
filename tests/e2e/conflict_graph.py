"""Reads what `stats regalloc --dot` prints for one function."""

import re
from typing import NamedTuple


class Graph(NamedTuple):
    colours: dict
    edges: list

    def degrees(self):
        return {node: sum(node in edge for edge in self.edges) for node in self.colours}

    def clashes(self):
        return [(a, b) for a, b in self.edges if self.colours[a] and self.colours[a] == self.colours[b]]


def read(workspace, func, *words):
    text = workspace.text("stats", "regalloc", "--dot", "-f", func, *words)
    return Graph(dict(re.findall(r'"(.*)" \[label="[^"\\]*(?:\\n([^"]*))?"', text)),
                 re.findall(r'"(.*)" -- "(.*)";', text))
