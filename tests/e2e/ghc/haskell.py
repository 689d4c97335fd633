"""A workspace with GHC on its PATH: Debian's, or the one in the folder that IRLOG_GHC_BIN names."""

import os
import re
from collections import Counter

from workspace import Workspace

LIBRARY = {
    "Shapes/Area.hs": """
        module Shapes.Area (area) where

        area :: Int -> Int
        area n = sum (map (* 3) [1 .. n])
        {-# NOINLINE area #-}
        """,
    "Shapes/Name.hs": """
        module Shapes.Name (name) where

        name :: Int -> String
        name n = "shape " ++ show n
        """,
    "Main.hs": """
        module Main (main) where

        import Shapes.Area
        import Shapes.Name

        main :: IO ()
        main = putStrLn (name (area 4))
        """,
}


class Haskell(Workspace):
    def __init__(self, folder, source=None):
        super().__init__(folder, source)
        if "IRLOG_GHC_BIN" in os.environ:
            self.environment["PATH"] = os.environ["IRLOG_GHC_BIN"] + os.pathsep + self.environment["PATH"]

    def write_program(self, folder="."):
        """`Main`, which prints `shape 30`, and the two modules that it imports."""
        for name, text in LIBRARY.items():
            self.write(f"{folder}/{name}" if name != "Main.hs" else name, text)

    def firings(self):
        return Counter({row["author"]["name"]: row["fired"] for row in self.json("stats", "rules")
                        if row["fired"] and row["author"]["kind"] == "rule"})

    def inlinings(self):
        return sum(row["decision"] == "inlined" for row in self.json("inlining"))


def grand_totals(output):
    """The firings by rule and the number of inlinings in what -ddump-simpl-stats prints."""
    firings, inlinings = Counter(), 0
    for totals in output.split("Grand total simplifier statistics")[1:]:
        inlinings += sum(map(int, re.findall(r"(?m)^(\d+) UnfoldingDone", totals)))
        for group in re.findall(r"(?m)^\d+ RuleFired(.*(?:\n .*)*)", totals):
            for count, rule in re.findall(r"(?m)^ +(\d+) (.*)", group):
                firings[rule] += int(count)
    return firings, inlinings
