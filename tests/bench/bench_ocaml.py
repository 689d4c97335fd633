"""Recording OCaml, against the plain compile and against the compiler writing the same dumps."""

import secrets
import statistics
from collections.abc import Callable
from pathlib import Path

from measure import Cost, output, report, size_of, timed

DUMPS = ["-dump-into-file", "-drawlambda", "-dlambda", "-dflambda-verbose", "-dflambda", "-drawclambda",
         "-dclambda", "-dcmm", "-inlining-report"]


def cpu(cost: Callable[[], Cost]) -> float:
    return statistics.median(cost().cpu for _ in range(3))


def compare(name: str, compiler: list[str], source: str) -> None:
    build = [*compiler, "-c", source]
    plain = cpu(lambda: timed(*build))
    dumping = cpu(lambda: timed(*build, *DUMPS))
    recorded = cpu(lambda: timed("irlog", "record", "--store", secrets.token_hex(4), "--", *build))
    report(f"recording {source}, {name}, CPU time",
           f"{recorded / plain:.1f} times ({recorded:.2f} s against {plain:.2f} s)")
    dump = Path(source).with_suffix(".cmx.dump")
    report("  the compiler alone, writing those dumps",
           f"{dumping / plain:.1f} times ({dump.stat().st_size / 1e6:.1f} MB)")
    store = secrets.token_hex(4)
    reading = timed("irlog", "import", "--store", store, str(dump)).cpu
    report("  importing them",
           f"{dump.stat().st_size / 1e6 / reading:.0f} MB a second, to {size_of(store):,} bytes")


def recording() -> None:
    """The sources are the standard library's, which Debian installs."""
    library = Path(output("/usr/bin/ocamlopt", "-where").strip())
    for module in ("list", "format"):
        source = f"my_{module}.ml"
        Path(source).write_bytes((library / f"{module}.ml").read_bytes())
        compare("no flambda", ["/usr/bin/ocamlopt"], source)
        compare("flambda -O3", ["ocamlopt", "-O3"], source)


BENCHES = {"ocaml": recording}
