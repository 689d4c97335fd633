"""Importing ghc-dump's files, and the queries that stand in for its reader."""

import re
from pathlib import Path

from measure import peak_mb, ask, median_ms, report, size_of, timed

SAMPLE = Path(__file__).resolve().parents[1] / "data/ghc/dump/fusion-release"
UNIQUE = re.compile(rb"(?s)(\x83\x00\x61[adrsuw])(?:\x18(.)|\x19(..))")
BINDINGS_IN_SAMPLE = 20


def renumbered(bindings: bytes, copy: int) -> bytes:
    prefix = b"\x1a" + copy.to_bytes(2, "big")
    return UNIQUE.sub(lambda found: found[1] + prefix + (found[2] or found[3]).rjust(2, b"\0"), bindings)


def write_module(folder: str, bindings: int) -> None:
    """The sample's 20 passes, with its bindings repeated under other uniques."""
    Path(folder).mkdir()
    for file in SAMPLE.iterdir():
        data = file.read_bytes()
        start = data.index(b"\x9f") + 1
        copies = (renumbered(data[start:-1], copy + 1) for copy in range(bindings // BINDINGS_IN_SAMPLE))
        Path(folder, file.name).write_bytes(data[:start] + b"".join(copies) + b"\xff")


def ghc_import() -> None:
    for bindings in (1_000, 10_000):
        folder, store = f"dump-{bindings}", f"store-dump-{bindings}"
        write_module(folder, bindings)
        cpu = min(timed("irlog", "import", "--store", f"{store}-{i}", folder).cpu for i in range(3))
        peer = timed("sh", "-c", f"cat {folder}/* | gzip -1").cpu
        peak = peak_mb("irlog", "import", "--store", store, folder)
        megabytes = size_of(folder) / 1e6
        report(f"import, {len(ask(store, 'ls', 'HEAD')):,} bindings, {megabytes:.0f} MB of CBOR",
               f"{megabytes / cpu:.0f} MB/s, {cpu / peer:.1f} times gzip -1, {peak} MB", "50 MB/s")
        for query in (["stats", "size"], ["ls"], ["ls", "--sort", "terms"]):
            report("  " + " ".join(query), f"{median_ms('irlog', *query, '--store', store):.0f} ms", "50 ms")


BENCHES = {"ghc-import": ghc_import}
