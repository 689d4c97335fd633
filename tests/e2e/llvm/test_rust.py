"""Recording rustc and cargo. IRLOG_RUST names the folder of another toolchain's programs."""

import os
import shutil

import pytest

from workspace import Workspace

BUILD = ["--", "cargo", "build", "--release", "--offline"]
PRICES = ["rustc", "-O", "--crate-type=lib", "--crate-name", "prices", "prices/src/lib.rs"]


@pytest.fixture
def shop(tmp_path):
    """A program with a build script, a library beside it, and a dependency from a registry."""
    workspace = Workspace(tmp_path / "shop", "llvm-import/shop")
    workspace.environment |= {"PATH": os.environ.get("IRLOG_RUST", "/usr/bin") + ":/usr/bin:/bin",
                              "CARGO_HOME": str(tmp_path / "cargo"), "IRLOG_CACHE": str(tmp_path / "cache")}
    return workspace


def test_cargo_makes_the_same_files_and_a_plain_build_then_has_nothing_to_do(shop):
    def products():
        return [(shop.folder / "target/release" / name).read_bytes() for name in ("shop", "shop.d")] + [
            path.read_bytes() for path in sorted(shop.folder.glob("target/release/deps/*.rlib"))]

    shop.run(*BUILD[1:])
    plain = products()
    shutil.rmtree(shop.folder / "target")
    done = shop.irlog("record", *BUILD)
    assert shop.last_run()["complete"] and shop.last_run()["version"].startswith("rustc 1.")
    assert "codegen-units=1" in done.stderr and "IR Dump" not in done.stderr
    assert shop.modules() == {"shop", "prices"}
    assert products() == plain
    assert "Compiling" not in shop.run(*BUILD[1:]).stderr
    story = shop.json("log", "--reverse", "-L", "prices/src/lib.rs:4", "-f", "bulk::total")
    assert any(commit["pass"] == "InstCombinePass" and "shl i32" in str(commit["edits"]) for commit in story)


def test_warm_and_edited_builds_reuse_what_was_recorded(shop):
    shop.record(*BUILD)
    cold = shop.heads()
    shop.record(*BUILD)
    assert shop.heads() == cold
    shop.edit("src/main.rs", "as u32", "as u32 + 1")
    shop.record("--", "cargo", "run", "--release", "--offline", "--", "argument")
    assert shop.heads()["prices::bulk::total"] == cold["prices::bulk::total"]
    assert shop.heads()["shop::main"] != cold["shop::main"]


def test_a_crate_that_was_never_recorded_makes_the_run_incomplete(shop):
    shop.run(*BUILD[1:])
    shop.edit("src/main.rs", "as u32", "as u32 + 1")
    done = shop.irlog("record", *BUILD)
    assert not shop.last_run()["complete"]
    assert "prices was not seen" in done.stderr and "cargo clean" in done.stderr


def test_a_dependency_and_a_function_can_be_asked_for(shop):
    shop.record("--module", "ta*", "-f", "added", "--", "cargo", "build", "--offline")
    assert shop.functions() - {"[module]"} == {"tax::added"}


def test_rustc_alone_keeps_a_bounds_check_with_its_line(shop):
    shop.record("--", *PRICES, "-g")
    assert (shop.folder / "libprices.rlib").exists()
    last_ir = [row["rev"] for row in shop.json("passes", "-f", "nth") if row["pass"].endswith("Pass")][-1]
    checks = [row for row in shop.json("blame", last_ir, "-f", "nth") if "panic_bounds_check" in row["text"]]
    assert [row["pos"] for row in checks] == ["lib.rs:10"]


def test_without_line_tables_a_line_is_answered_with_what_to_add(shop):
    shop.record("--", *PRICES)
    assert "give rustc -g" in shop.irlog("-L", "lib.rs:4", status=1).stderr


def test_an_error_is_shown_once_and_is_the_status(shop):
    shop.edit("prices/src/lib.rs", "count * 8", "count * eight")
    done = shop.irlog("record", "--", *PRICES, status=1)
    assert done.stderr.count("\n4 |") == 1
    assert not shop.store.exists()
