"""Rust's bounds checks, and the spills and reloads of machine IR, against the compilers' own assembly."""

import os
import re
from collections import Counter

from workspace import Workspace

RUSTC = [os.environ.get("IRLOG_RUST", "/usr/bin") + "/rustc", "-O", "-g", "--crate-type=lib", "--emit=asm"]


def test_bounds_checks_that_stay_and_go(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.write("checks.rs", """
        #[inline(never)]
        pub fn gather(table: &[u32], places: &[usize]) -> u32 {
            let mut sum = 0u32;
            for &place in places {
                sum ^= table[place];
            }
            sum
        }

        #[inline(never)]
        pub fn guarded(table: &[u32], place: usize) -> u32 {
            if place < table.len() { table[place] } else { 0 }
        }
    """)
    workspace.record("--", *RUSTC, "checks.rs")
    assert len(re.findall(r"call.*panic_bounds_check", (tmp_path / "checks.s").read_text())) == 1
    stay = workspace.json("costs", "--kind", "bounds-check")
    assert [(row["func"], row["pos"], row["loop_depth"]) for row in stay] == [
        ("checks::gather", "checks.rs:5", 1)]
    gone, = workspace.json("costs", "--removed", "--kind", "bounds-check")
    assert gone["pos"] == "checks.rs:12" and gone["pass"].endswith("Pass")


def test_spills_and_reloads_are_those_that_the_assembly_marks(tmp_path):
    workspace = Workspace(tmp_path, "llvm-import")
    done = workspace.run("clang-19", "-O2", "-g", "-m32", "-S", "machine.c", "-mllvm", "-print-changed")
    (tmp_path / "dump.txt").write_text(done.stderr)
    workspace.irlog("import", "dump.txt")
    marked = Counter(re.findall(r"byte (?:Folded )?(Spill|Reload)", (tmp_path / "machine.s").read_text()))
    costs = workspace.json("costs", "--kind", "spill,reload")
    assert Counter(row["kind"].title() for row in costs) == marked != {}
    assert any(row["pos"] for row in costs)
    workspace.irlog("costs", "--kind", "bounds-check", status=1)


def test_without_machine_ir_spills_are_not_counted_as_none(tmp_path):
    workspace = Workspace(tmp_path, "llvm-dumps")
    workspace.irlog("import", "changed-19.txt")
    assert "machine IR" in workspace.irlog("costs", "--kind", "spill", status=1).stderr
