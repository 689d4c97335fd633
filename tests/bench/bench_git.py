"""irlog against git on the same history."""

import statistics
import subprocess
from pathlib import Path

from bench_go import store_of
from measure import ask, median_ms, output, report, size_of, timed

PACKAGE = "regexp/syntax"


def shell(command: str) -> float:
    return timed("sh", "-c", command).wall


def against_git() -> None:
    store = store_of(PACKAGE)
    commits = ask(store, "runs")[0]["commits"]
    exporting = timed("irlog", "git", "export", "export.git", "--store", store).wall
    shell("git -C export.git fast-export --branches > stream && git init -q --bare git.git")
    shell(f"irlog export --store {store} > trace.jsonl")
    theirs = shell("git -C git.git fast-import --quiet < stream")
    Path("stream").unlink()
    ours = statistics.median(shell(f"irlog import trace.jsonl --store import-{n}") for n in range(5))
    report(f"ingesting {PACKAGE}, {commits:,} commits",
           f"{theirs / ours:.0f} times as fast ({ours:.2f} s against {theirs:.1f} s)", "20")
    report("  git export", f"{theirs / exporting:.1f} times as fast ({exporting:.2f} s)", "1")
    shell("git -C git.git repack -adfq && git -C git.git commit-graph write --reachable")
    size, packs = size_of(store), size_of("git.git/objects/pack")
    report("  size, after git repack",
           f"1/{packs / size:.0f} ({size / 1e6:.2f} MB against {packs / 1e6:.1f} MB)", "1/20")


def queries_against_git() -> None:
    store = store_of("net/http")
    largest = max(ask(store, "ls"), key=lambda function: int(function["commits"]))
    name = largest["func"]
    subprocess.run(["irlog", "git", "export", "one.git", "-f", name, "--store", store], check=True,
                   stderr=subprocess.DEVNULL)
    git = ("git", "-C", "one.git")
    file = output(*git, "ls-tree", "--name-only", "HEAD").strip()
    nodes = ask(store, "blame", "-f", name)
    made = [number for number, node in enumerate(nodes, 1) if node["born"]["kind"] == "rule"]
    line = made[len(made) // 2]
    report(f"queries on {name}, {largest['commits']:,} commits", "")
    for what, ours, theirs in (("-L", ("-L", nodes[line - 1]["value"]), ("log", f"-L{line},{line}:{file}")),
                               ("blame", ("blame",), ("blame", "HEAD", "--", file)),
                               ("blame lower", ("blame", "lower"),
                                ("blame", file.removesuffix(".ir") + "/lower", "--", file))):
        a, b = median_ms("irlog", *ours, "-f", name, "--store", store), median_ms(*git, *theirs, repeats=3)
        report("  " + what, f"{b / a:.0f} times as fast ({a:.0f} ms against {b:.0f} ms)", "10")


BENCHES = {"git": against_git, "git-queries": queries_against_git}
