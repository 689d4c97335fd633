"""Recording GHC's Core, beside the plain compile."""

import os
import subprocess
import time
from pathlib import Path

from measure import ask, report, size_of, timed

# Fusion, a local loop, class dictionaries, and a call of the function before.
BODIES = [
    "f{n} :: Int -> Int\nf{n} k = sum (map (\\x -> x * {n}) (filter even [1 .. k]))",
    "f{n} :: Int -> Int\nf{n} k = go k 0\n  where\n    go 0 acc = acc\n"
    "    go i acc = go (i - 1) (acc + i * {n})",
    "f{n} :: (Ord a, Num a) => a -> Maybe a\nf{n} x = if x > {n} then Just (x + 1) else Nothing",
    "f{n} :: Int -> Int\nf{n} k = maybe {n} (* 2) (f{before} k)",
]


def write_module(bindings: int) -> str:
    name = f"Big{bindings}"
    functions = [BODIES[n % len(BODIES)].format(n=n, before=n - 1) for n in range(bindings)]
    Path(f"{name}.hs").write_text("\n\n".join([f"module {name} where", *functions]) + "\n")
    return f"{name}.hs"


def own_peak_kb(process: int) -> int:
    """The most memory that irlog, or one of its hooks, has held among a process and its descendants."""
    try:
        folder = Path(f"/proc/{process}")
        peak = 0
        if folder.joinpath("exe").resolve().name == "irlog":
            peak = int(folder.joinpath("status").read_text().split("VmHWM:")[1].split()[0])
        children = folder.joinpath(f"task/{process}/children").read_text().split()
    except (OSError, IndexError):
        return 0
    return max([peak, *(own_peak_kb(int(child)) for child in children)])


def record(store: str, build: list[str]) -> tuple[float, int]:
    """The CPU time of GHC and irlog together, and irlog's own peak memory."""
    before, peak = os.times(), 0
    with subprocess.Popen(["irlog", "record", "--store", store, "--", *build],
                          stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, own_peak_kb(process.pid))
            time.sleep(0.02)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, peak


def ghc_recording() -> None:
    timed("irlog", "record", "--store", "warm-up", "--", "ghc", "-c", "-O", write_module(4))
    for bindings in map(int, os.environ.get("IRLOG_BENCH_BINDINGS", "1000 10000").split()):
        build = ["ghc", "-c", "-O", "-fforce-recomp", write_module(bindings)]
        store = f"store-core-{bindings}"
        plain = timed(*build).cpu
        recorded, peak = record(store, build)
        run = ask(store, "runs")[0]
        assert run["complete"]
        what = f"{bindings:,} Haskell bindings"
        report(f"recording {what}", f"{recorded / plain:.2f} times the CPU of {plain:.1f} s", "2.5 times")
        report(f"irlog's memory for {what}", f"{peak // 1000} MB", "500 MB")
        report(f"store for {what}", f"{size_of(store) // 1000:,} KB, {run['commits']:,} commits")


BENCHES = {"ghc-recording": ghc_recording}
