"""Recording Go, and queries and the viewer on its histories."""

import json
import os
import resource
import secrets
import statistics
import subprocess
import time
from pathlib import Path

from measure import Cost, ask, median_ms, output, report, size_of, timed

ASMOUT = "(*ctxt7).asmout"
ARM64 = "cmd/internal/obj/arm64"


def edited_build(package: str) -> list[str]:
    """A build that must compile this package and no other, as after an edit."""
    original = Path(output("go", "list", "-f", "{{.Dir}}/{{index .GoFiles 0}}", package).strip())
    Path("edited.txt").write_bytes(original.read_bytes() + f"// {secrets.token_hex()}\n".encode())
    Path("overlay.json").write_text(json.dumps({"Replace": {str(original): "edited.txt"}}))
    return ["go", "build", "-overlay", "overlay.json", package]


def record(store: str, build: list[str], *options: str) -> Cost:
    return timed("irlog", "record", "--store", store, *options, "--", *build)


def store_of(package: str) -> str:
    store = "store-" + package.replace("/", "-")
    if not Path(store).exists():
        record(store, ["go", "build", package])
    return store


def recording() -> None:
    for package in ("net/http", "go/types"):
        timed(*edited_build(package))
        record("warm-up", edited_build(package))
        plain, recorded = [], []
        for _ in range(7):
            build, store = edited_build(package), secrets.token_hex(4)
            plain.append(timed(*build).cpu)
            recorded.append(record(store, build).cpu)
        a, b = statistics.median(recorded), statistics.median(plain)
        report(f"recording {package}, CPU time", f"{a / b:.2f} times ({a:.2f} s against {b:.2f} s)", "1.25")
        size, commits = size_of(store), ask(store, "runs")[0]["commits"]
        report("  whole store", f"{size / commits:.1f} bytes for each of {commits:,} commits", "18")
        record(store, build)
        report("  growth from recording it again", f"{100 * (size_of(store) - size) / size:.3f}%", "2%")


def own_memory() -> int:
    """The resident kilobytes of all irlog processes together, without the compilers that they run."""
    program = os.path.realpath(output("sh", "-c", "command -v irlog").strip())
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.readlink(process / "exe") == program:
                total += int((process / "statm").read_text().split()[1]) * resource.getpagesize() // 1024
        except OSError:
            continue
    return total


def standard_library() -> None:
    build = ["go", "build", "-a", "std"]
    plain = timed(*build)
    recorded = record("store-std", build)
    run = ask("store-std", "runs")[0]
    report("recording std, CPU time",
           f"{recorded.cpu / plain.cpu:.2f} times ({recorded.cpu:.0f} s against {plain.cpu:.0f} s)", "1.25")
    report("  whole store", f"{size_of('store-std') / run['commits']:.1f} bytes for each of "
           f"{run['commits']:,} commits", "18")
    peak = 0
    with subprocess.Popen(["irlog", "record", "--store", "watched", "--", *build],
                          stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, own_memory())
            time.sleep(0.02)
    report("  irlog's own memory at its peak", f"{peak / 1024:.0f} MB", "500 MB")


def queries() -> None:
    small, large = store_of("net/http"), store_of("std")
    largest = max(ask(small, "ls"), key=lambda function: int(function["commits"]))
    name = largest["func"]
    lines = [line for line in ask(small, "blame", "-f", name) if line["born"]["kind"] == "rule"]
    value = lines[len(lines) // 2]
    commits = {row["rev"]: row["commit"][:10] for row in ask(small, "passes", "-f", name)}
    report(f"queries on {name}, {largest['commits']:,} commits", "in net/http, and in std")
    for what, arguments in {
        "-L VALUE": ["-L", value["value"], "-f", name],
        "-L FILE:LINE": ["-L", value["file"] + ":" + value["pos"].split(":")[1]],
        "blame": ["blame", "-f", name],
        "diff start HEAD": ["diff", "start", "HEAD", "-f", name],
        "diff ID ID": ["diff", commits["opt"], commits["lower"]],
        "show ID": ["show", value["commit"][:10]],
    }.items():
        a, b = (median_ms("irlog", *arguments, "--store", store) for store in (small, large))
        report("  " + what, f"{a:.1f} ms, {b:.1f} ms ({b / a:.2f} times)", "20 ms")
    report("  --version, for the cost of starting", f"{median_ms('irlog', '--version'):.1f} ms")
    slowest = max(median_ms("irlog", "why", rule["author"]["name"], "--store", small, repeats=3)
                  for rule in ask(small, "stats", "rules", "-n", "10"))
    report("why over net/http, worst of the 10 most fired rules", f"{slowest:.0f} ms", "1000 ms")
    report("stats rules over std", f"{median_ms('irlog', 'stats', 'rules', '--store', large):.0f} ms")


def viewer() -> None:
    # GOSSAFUNC is in the cache key of every package, so its dependencies are compiled first.
    ssa = {"GOSSAFUNC": ASMOUT, "GOSSADIR": os.getcwd()}
    timed(*edited_build(ARM64), **ssa)
    record("warm-up", edited_build(ARM64), "-f", ASMOUT)
    theirs, ours = [], []
    for _ in range(3):
        build, store = edited_build(ARM64), secrets.token_hex(4)
        theirs.append(timed(*build, **ssa).wall)
        ours.append(record(store, build, "-f", ASMOUT).wall
                    + timed("irlog", "html", "--store", store, "-o", "page.htm").wall)
    a, b = statistics.median(ours), statistics.median(theirs)
    report(f"record and html of {ASMOUT}", f"1/{b / a:.1f} of GOSSAFUNC ({a:.2f} s against {b:.1f} s)", "1/5")
    page = Path("page.htm").rename("page.html").resolve()
    a, b = page.stat().st_size / 1e6, max(file.stat().st_size for file in Path().rglob("*.html")) / 1e6
    report("  the file", f"1/{b / a:.0f} of ssa.html ({a:.1f} MB against {b:.0f} MB)", "1/20")
    times = json.loads(output("node", str(Path(__file__).with_name("viewer.mjs")), str(page)))
    report("  opening it", f"{times['open_ms']:.0f} ms", "1000 ms")
    report("  one step", f"{times['step_ms']:.0f} ms", "50 ms")


BENCHES = {"recording": recording, "std": standard_library, "queries": queries, "viewer": viewer}
