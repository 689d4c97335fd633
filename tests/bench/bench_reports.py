"""`costs`, `compare` and `query` on Go's standard library."""

import subprocess
from pathlib import Path

from bench_go import store_of
from measure import ask, median_ms, output, report, timed

RULE = "(CMPLconst x [0]) => (TESTL x x)"


def costs() -> None:
    store = store_of("net/http")
    for words in (["costs"], ["costs", "--kind", "bounds-check"], ["costs", "--json"]):
        took = median_ms("irlog", *words, "--store", store)
        report(" ".join(words) + " over net/http", f"{took:.0f} ms", "200 ms")


def replace(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    assert text.count(old) == 1, old
    file.write_text(text.replace(old, new))


def toolchain_with_a_changed_rule() -> Path:
    """A copy in which a rule that fires in many functions leaves loads alone."""
    root, copy = Path(output("go", "env", "GOROOT").strip()), Path("changed-go").absolute()
    subprocess.run(["cp", "-rL", root, copy], check=True)
    ssa, condition = copy / "src/cmd/compile/internal/ssa", "x.Op != OpAMD64MOVLload"
    replace(ssa / "gen/AMD64.rules", RULE, RULE.replace(" => ", f" && {condition} => "))
    match = "\t// match: (CMPLconst x [0])\n\t// result: (TESTL x x)\n\tfor {\n"
    changed = match.replace("\t// result", f"\t// cond: {condition}\n\t// result")
    replace(ssa / "rewriteAMD64.go", match, changed + "\t\tif v_0.Op == OpAMD64MOVLload { break }\n")
    return copy


def compare() -> None:
    store = store_of("std")
    before = ask(store, "runs")[0]["run"]
    timed("irlog", "record", "--store", store, "--name", "changed", "--", "go", "build", "std",
          GOROOT=str(toolchain_with_a_changed_rule()))
    rows = ask(store, "compare", before, "changed")
    right = [row for row in rows if row["a"] and row["a"]["author"].get("text", "").startswith(RULE[:17])]
    took = median_ms("irlog", "compare", before, "changed", "--store", store, repeats=5)
    report("compare of std with one rule changed", f"{took:.0f} ms", "2000 ms")
    report("  functions laid at that rule", f"{len(right):,} of {len(rows):,}; first: {rows[0] in right}")


def query() -> None:
    store = store_of("std")
    run = ask(store, "runs")[0]
    for what, text, target in (
        (f"GROUP BY over {run['commits']:,} commits", "SELECT author, count(*) FROM commits GROUP BY 1",
         3000),
        ("a query on one function", "SELECT count(*) FROM edits WHERE func = 'net/http.init'", 30),
    ):
        took = median_ms("irlog", "query", text, "-r", run["run"], "--store", store, repeats=5)
        report(what, f"{took:.0f} ms", f"{target} ms")


BENCHES = {"costs": costs, "query": query, "compare": compare}
