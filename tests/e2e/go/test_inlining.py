"""Inlining decisions, against what the compiler prints with -m=2."""

import re

PROGRAM = """
    package main

    import "fmt"

    func small(x int) int { return x + 1 }

    func outer(x int) int { return small(x) * 2 }

    func large(x int) int {
        fmt.Println(x)
        fmt.Println(x + 1)
        return x
    }

    //go:noinline
    func marked(x int) int { return x }

    func use(x int) int {
        defer marked(0)
        return outer(x) +
            large(x) +
            marked(x)
    }

    func main() { fmt.Sscan("", use(1)) }
"""


def test_each_call_has_its_cost_and_budget(project):
    project.write("main.go", PROGRAM)
    project.record()
    told = project.run("go", "build", "-gcflags=-m=2", "-o", "program").stderr
    cost = dict(re.findall(r"can inline (\w+) with (cost \d+)", told)
                + re.findall(r"cannot inline (\w+): function too complex: (cost \d+)", told))
    rows = project.json("inlining", "-f", "use")
    assert [(row["callee"], row["pos"], row["depth"], row["decision"], row["benefit"], row["threshold"])
            for row in rows] == [
        ("main.outer", "main.go:20", 0, "inlined", cost["outer"], "budget 80"),
        ("main.small", "main.go:20", 1, "inlined", cost["small"], "budget 80"),
        ("main.large", "main.go:21", 0, "unchanged", cost["large"], "budget 80"),
        ("main.marked", "main.go:22", 0, "unchanged", None, None)]
    assert rows[1]["stack"] == ["main.go:20", "main.go:7"]
    assert rows[3]["reason"] == "marked go:noinline"
    (imported,) = project.json("inlining", "--callee", "fmt.Sscan")
    assert imported["decision"] in ("inlined", "unchanged") and imported["reason"]


def test_the_inlined_calls_are_those_that_the_compiler_reports(project):
    project.record("--", "go", "build", "-gcflags=-m", "container/list", "text/tabwriter")
    told = project.run("go", "build", "-gcflags=-m", "container/list", "text/tabwriter").stderr
    expected = set(re.findall(r"(?m)(\w+\.go:\d+):\d+: inlining call to .*?(\w+)$", told))
    rows = project.json("inlining", "--decision", "inlined")
    found = {(row["pos"], row["callee"].split(".")[-1]) for row in rows if ".go:" in row["pos"]}
    assert len(expected) > 30 and found == expected
