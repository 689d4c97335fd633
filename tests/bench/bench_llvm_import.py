"""Importing LLVM's dumps of Lua's lvm.c and of a C++ file."""

import os
import shutil
import subprocess
from pathlib import Path

from measure import peak_mb, report, size_of, timed


def measure(name: str, flag: str, *compile: str) -> None:
    with open("dump.txt", "wb") as dump:
        subprocess.run([*compile, "-O2", "-o", "out", "-mllvm", flag], stderr=dump, check=True)
    size = Path("dump.txt").stat().st_size
    command = ["irlog", "import", "--store", "imported", "dump.txt"]
    ours, peer = [], []
    for _ in range(5):
        shutil.rmtree("imported", ignore_errors=True)
        ours.append(timed(*command).cpu)
        peer.append(timed("gzip", "-1", "-c", "dump.txt").cpu)
    report(f"import of {name} {flag}, {size / 1e6:.0f} MB",
           f"{size / 1e6 / min(ours):.0f} MB/s, {min(ours) / min(peer):.2f} times gzip -1", "100 MB/s")
    report("  store", f"1/{size / size_of('imported'):.0f} of the dump", "1/50")
    report("  peak memory", f"{peak_mb(*command):.0f} MB", "300 MB")


def importing() -> None:
    sources = Path(os.environ["IRLOG_SOURCES"])
    [lua], [jsoncpp] = sources.glob("lua5.4-*/"), sources.glob("libjsoncpp-*/")
    for flag in ("-print-changed", "-print-after-all"):
        measure("lvm.c", flag, "clang-19", "-c", f"{lua}/src/lvm.c")
    measure("json_writer.cpp", "-print-changed", "clang++-19", "-S", "-emit-llvm", f"-I{jsoncpp}/include",
            f"{jsoncpp}/src/lib_json/json_writer.cpp")


BENCHES = {"llvm-import": importing}
