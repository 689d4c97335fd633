"""Recording clang through the plugin, beside the plain compile and -print-changed."""

import os
import secrets
import statistics
import subprocess
from pathlib import Path

from measure import report, size_of, timed


def compiles() -> list[list[str]]:
    sources = Path(os.environ["IRLOG_SOURCES"])
    [lua], [jsoncpp] = sources.glob("lua5.4-*/"), sources.glob("libjsoncpp-*/")
    return [["clang-19", "-O2", "-c", f"{lua}/src/lvm.c"],
            ["clang++-19", "-O2", "-c", f"-I{jsoncpp}/include", f"{jsoncpp}/src/lib_json/json_writer.cpp"]]


def recording() -> None:
    for command in compiles():
        timed("irlog", "record", "--store", "warm-up", "--", *command)
        plain, recorded = [], []
        for _ in range(7):
            store = secrets.token_hex(4)
            plain.append(timed(*command).cpu)
            recorded.append(timed("irlog", "record", "--store", store, "--", *command).cpu)
        a, b = statistics.median(recorded), statistics.median(plain)
        report(f"recording {Path(command[-1]).name}, CPU time",
               f"{a / b:.2f} times ({a:.2f} s against {b:.2f} s)", "2")
        dump = subprocess.run([*command, "-mllvm", "-print-changed"], capture_output=True, check=True).stderr
        size = size_of(store)
        report("  whole store", f"1/{len(dump) / size:.0f} of -print-changed ({size / 1e3:.0f} KB against "
               f"{len(dump) / 1e6:.1f} MB)", "1/50")


BENCHES = {"llvm": recording}
