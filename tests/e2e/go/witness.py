"""A compiler that reports its own rule firings and functions, and shares no code with irlog.

It is the stock compiler with the output of `rulegen -log`, and with tests/data/go/witness.
"""

import collections
import json
import uuid

import rulegen
from project import DATA

RULE_SETS = ("generic", "dec", "divmod", "divisible", "AMD64", "simdAMD64")


def replaced_once(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def altered_sources(go):
    rules = {path.name: path.read_text()
             for path in go.rules_folder.glob("*.rules") if path.name.startswith(RULE_SETS)}
    files = {f"ssa/{name}": text for name, text in rulegen.generate(go, rules, "-log").items()}
    for name, old, new in [
        ("ssa/rewrite.go", "func logRule(", "func stockLogRule("),
        ("ssa/func.go", "type Func struct {", "type Func struct { witness *witness"),
        ("ssa/compile.go", "func Compile(f *Func) {", 'func Compile(f *Func) { f.witnessPass("start")'),
        ("ssa/compile.go", "p.fn(f)", "p.fn(f); f.witnessPass(p.name)"),
        ("ssagen/ssa.go", "if e.log { // spew", "f.WitnessCode(pp.Text); if e.log { // spew"),
    ]:
        files[name] = replaced_once(files.get(name) or (go.compiler_sources / name).read_text(), old, new)
    temp = "f.tempRegs[v.ID]" if "tempRegs" in files["ssa/func.go"] else "nil"
    files["ssa/witness.go"] = ((DATA / "witness/witness.go").read_text()
                               + f"func witnessTemp(f *Func, v *Value) *Register {{ return {temp} }}\n")
    return files


def build_compiler(go, project):
    overlay = {str(go.compiler_sources / name): str(project.write(f"_overlay/{name}", text))
               for name, text in altered_sources(go).items()}
    project.write("overlay.json", json.dumps({"Replace": overlay}))
    no_profile = ["-pgo=off"] if go.minor >= 21 else []
    project.run("go", "build", "-overlay=overlay.json", *no_profile, "-o", "witness", "cmd/compile",
                CGO_ENABLED="0")


class Witness:
    """What the witness said while it compiled some packages."""

    def __init__(self, go, project, packages):
        build_compiler(go, project)
        self.folder = project.folder / "testimony"
        self.folder.mkdir()
        # The unused include path marks the packages, and keeps Go from finding them in its cache.
        mark = f"-I={uuid.uuid4()}"
        wrapper = project.script("wrapper", f"""
            case "$*" in *{mark}*) shift; exec {project.folder}/witness "$@";; esac
            exec "$@"
            """)
        project.run("go", "build", f"-toolexec={wrapper}", f"-gcflags={mark}", *packages,
                    WITNESS_FOLDER=str(self.folder))

    def lines(self, suffix):
        for path in self.folder.glob("*" + suffix):
            with path.open() as file:
                yield from (line.rstrip("\n") for line in file)

    def firings(self):
        """How often each rule fired, by the FILE:LINE of its arrow."""
        return collections.Counter(self.lines(".fired"))

    def functions(self):
        """For each name, the accounts of the functions that have it: `pass=checksum`, between tabs."""
        accounts = collections.defaultdict(list)
        for line in self.lines(".functions"):
            name, _, account = line.partition("\t")
            accounts[name].append(account)
        return accounts
