"""Measures irlog beside its peers. `./dev bench [NAME...]` runs it, with irlog and the compilers on PATH.

Each bench_*.py beside this file names its functions in BENCHES. They share one temporary working folder.
"""

import importlib
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path


def main() -> None:
    benches: dict[str, Callable[[], None]] = {}
    for file in sorted(Path(__file__).parent.glob("bench_*.py")):
        benches |= importlib.import_module(file.stem).BENCHES
    chosen = sys.argv[1:] or list(benches)
    if not set(chosen) <= set(benches):
        sys.exit(f"the benches are: {', '.join(benches)}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in benches:
            if name in chosen:
                benches[name]()


if __name__ == "__main__":
    main()
