"""A copy of the toolchain with faulty rules, kept where Go keeps the toolchains that it downloads."""

import os
import shutil

import rulegen
from project import DATA
from toolchain import Toolchain

# The smallest set of rules that every function goes through, and so the quickest to generate.
RULES_FILE = "dec.rules"


def copy_toolchain(go, root):
    """Copies what builds need, once. A copy that was cut short has no VERSION."""
    if not (root / "VERSION").exists():
        shutil.rmtree(root, ignore_errors=True)
        for part in ("bin", "src", "pkg", "lib"):
            if (go.root / part).exists():
                shutil.copytree(go.root / part, root / part,
                                ignore=shutil.ignore_patterns("testdata", "*_test.go"))
        for name in ("go.env", "VERSION"):
            if (go.root / name).exists():
                shutil.copy2(go.root / name, root / name)
    copy = Toolchain(root / "bin/go", GOROOT=str(root))
    assert copy.root == root
    return copy


def plant(go, copy, more=""):
    """Appends to the copy's rules and regenerates them, as a developer of the compiler would."""
    rules = (go.rules_folder / RULES_FILE).read_text() + (DATA / "planted/planted.rules").read_text() + more
    path = copy.rules_folder / RULES_FILE
    generated = copy.compiler_sources / "ssa/rewritedec.go"
    generated.write_text(rulegen.generate(go, {RULES_FILE: rules})[generated.name])
    path.write_text(rules)
    # The same rules get the same times, so that a later test run finds their probe again.
    for file in (generated, path):
        os.utime(file, (len(rules), len(rules)))


def planted_toolchain(go):
    modules = go.workshop / "modules"
    copy = copy_toolchain(go, modules / f"golang.org/toolchain@v0.0.1-{go.version}.linux-amd64")
    # Older versions download no toolchains, and cannot run from there.
    if go.minor >= 21:
        copy.environment["GOMODCACHE"] = str(modules)
    # A test that edits this file may have been killed before it could put it back.
    shutil.copy2(go.compiler_sources / "ssa/rewrite.go", copy.compiler_sources / "ssa")
    plant(go, copy)
    return copy
