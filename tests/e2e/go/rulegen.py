"""Go's own generator of rewrite code, run on a copy of a toolchain's rules."""

import fcntl
import shutil


def generate(go, rules, *flags):
    """Returns the text of each rewrite*.go. `rules` maps file names to text; the others count as empty."""
    with (go.workshop / "rulegen.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return generate_in(go.workshop / "rulegen", go, rules, flags)


def generate_in(scratch, go, rules, flags):
    shutil.rmtree(scratch, ignore_errors=True)
    folder = scratch / "ssa/generator"
    shutil.copytree(go.rules_folder, folder)
    for path in folder.glob("*.rules"):
        path.write_text(rules.get(path.name, ""))
    # It checks that each back end has code for all of its ops.
    for backend in go.compiler_sources.glob("*/ssa.go"):
        (scratch / backend.parent.name).symlink_to(backend.parent)
    environment = {}
    if not (folder / "vendor").exists():
        shutil.copytree(go.root / "src/cmd/vendor/golang.org/x/tools", scratch / "src/golang.org/x/tools")
        environment = {"GO111MODULE": "off", "GOPATH": str(scratch)}
    sources = sorted(path.name for path in folder.glob("*.go"))
    go.run("run", *sources, *flags, cwd=folder, **environment)
    return {path.name: path.read_text() for path in folder.parent.glob("rewrite*.go")}
