"""Getting into builds, and leaving them as they are."""

import re
import shutil

import pytest

from ocaml_project import OcamlProject

both_compilers = pytest.mark.parametrize("flambda", [False, True], ids=["default", "flambda"])


@both_compilers
def test_each_function_has_one_history_through_every_ir(tmp_path, flambda):
    project = OcamlProject(tmp_path, "forms", flambda)
    project.record("--", "ocamlopt", "-g", "forms.ml", "-o", "forms")
    assert project.run("./forms").stdout == "5.2"
    passes = project.passes("norm")
    assert passes[:2] == ["start", "lambda"] and passes[-2:] == ["clambda", "cmm"]
    assert ("Inline_and_simplify" in passes) == flambda
    written = {f"Forms.{name}" for name in (
        "square norm bracket text sum count +++ // ** .%() .%{} .%[] eval even odd tupled optional wide "
        "adder unrolled shared Make").split()}

    def alive(revision):
        return {row["func"] for row in project.json("blame", revision)}

    assert written <= alive("start") & alive("clambda") & alive("cmm")
    cmm = project.run("ocamlopt", "-g", "-c", "-dcmm", "forms.ml").stderr
    assert len(alive("cmm")) == len(re.findall(r"(?m)^\(function\S* caml", cmm))
    project.irlog("fsck")


@both_compilers
def test_cmm_has_the_lines_of_checks_and_allocations(tmp_path, flambda):
    project = OcamlProject(tmp_path, "forms", flambda)
    project.record("--", "ocamlopt", "-c", "forms.ml")

    def places(function, op):
        return [row["pos"] for row in project.json("blame", "-f", function) if row["text"].split()[2] == op]

    assert places("sum", "checkbound") == ["forms.ml:10"]
    assert places("square", "alloc") == ["forms.ml:6"]


@both_compilers
@pytest.mark.parametrize("command", [
    "ocamlopt -g -bin-annot -S -dlambda -inlining-report -w +a a.mli a.ml b.ml -o program",
    "ocamlfind ocamlopt -O3 -package unix a.mli a.ml b.ml -o program",
    "sh build.sh"])
def test_outputs_and_messages_are_those_of_a_plain_build(tmp_path, flambda, command):
    def build(*recording):
        shutil.rmtree(tmp_path / "p", ignore_errors=True)
        project = OcamlProject(tmp_path / "p", flambda=flambda)
        project.write("a.mli", "val f : int -> int\n")
        project.write("a.ml", "let f x = let unused = 1 in x + 1\n")
        project.write("b.ml", "let g x = A.f x * 2\n")
        project.write("build.sh", "mkdir o; ocamlopt -c a.mli; ocamlopt -c -I . -o o/a.cmx a.ml\n"
                                  "$(command -v ocamlopt) -I o -c b.ml\n")
        words = command.split()
        done = project.irlog(*recording, *words) if recording else project.run(*words)
        # The linker and the assembler put the names of temporary files in what they make.
        return project, {name: data for name, data in project.files().items() if name.name != "program"}, done

    _, plain_files, plain = build()
    project, files, recorded = build("record", "--")
    assert files == plain_files
    assert "unused variable" in plain.stderr and plain.stderr in recorded.stderr
    assert {"A.f", "B.g"} <= project.functions() and project.last_run()["complete"]


@both_compilers
def test_dune_cold_warm_and_edited(tmp_path, flambda):
    project = OcamlProject(tmp_path / "shapes", "shapes", flambda)
    build = ["dune", "build", "--profile", "release", "-j", "2"]
    project.run(*build)
    plain = project.files()
    project.record("--", *build)
    heads = project.heads()
    assert project.modules() == {"Main", "Shapes.Area", "Shapes.Border"}

    shutil.rmtree(project.folder / "_build")
    for _ in ("cold", "warm"):
        project.record("--", *build)
        assert project.heads() == heads
        assert project.files() == plain
    assert project.run(*build, "--display", "short").stderr == ""

    project.edit("lib/border.ml", "4 *", "5 *")
    project.record("--", *build)
    changed = {name for name, head in project.heads().items() if head != heads[name]}
    assert "Shapes.Border.square" in changed and "Shapes.Area.square" not in changed
    assert project.run("_build/default/bin/main.exe").stdout == "24"
    assert project.json("-L", "border.ml:1") or not flambda


def test_dune_from_a_folder_within_and_for_one_target(tmp_path):
    project = OcamlProject(tmp_path / "shapes", "shapes")
    project.run("dune", "build")
    project.irlog("record", "--store", str(project.store), "--", "dune", "exec", "./main.exe", cwd="bin")
    assert project.modules() == {"Main", "Shapes.Area", "Shapes.Border"}
    project.record("--", "dune", "build", "lib/shapes.cmxa")
    assert project.modules() == {"Shapes.Area", "Shapes.Border"}


def test_dune_test_covers_the_tests_and_what_they_use(tmp_path):
    project = OcamlProject(tmp_path / "shapes", "shapes", flambda=False)
    project.write("test/dune", "(test (name check) (libraries shapes))\n")
    project.write("test/check.ml", "let () = assert (Shapes.Area.square 2 = 4)\n")
    project.run("dune", "test")
    project.record("--", "dune", "test", "test")
    assert project.modules() == {"Check", "Shapes.Area", "Shapes.Border"}


def test_make_with_nothing_to_do(samples):
    samples.write("Makefile", "hof.cmx: hof.ml\n\tocamlopt -c hof.ml\n")
    samples.record("--", "make")
    heads = samples.heads()
    samples.record("--", "make")
    assert len(samples.json("runs")) == 2 and samples.heads() == heads


def test_inlining_names_opaque_as_the_cause(tmp_path):
    project = OcamlProject(tmp_path / "shapes", "shapes")
    project.record("--", "dune", "build")
    told = project.irlog("inlining", "-f", "cost", status=1).stderr
    assert "-opaque" in told and "--profile release" in told
    project.record("--", "dune", "build", "--profile", "release")
    assert [row["decision"] for row in project.json("inlining", "-f", "cost")] == ["inlined"] * 2
    assert "opaque" not in project.irlog("inlining").stderr


def test_inlining_says_that_it_needs_flambda(tmp_path):
    project = OcamlProject(tmp_path, "samples", flambda=False)
    project.record("--", "ocamlopt", "-O3", "-c", "hof.ml")
    assert "need flambda" in project.irlog("inlining", status=1).stderr


def test_an_object_that_was_up_to_date_is_not_passed_over(tmp_path):
    project = OcamlProject(tmp_path, flambda=False)
    project.write("a.ml", "let f x = x + 1\n")
    project.write("b.ml", "let g x = A.f x\n")
    project.run("ocamlopt", "-c", "a.ml")
    assert "A was not seen" in project.irlog("record", "--", "ocamlopt", "a.cmx", "b.ml").stderr
    project.record("--", "ocamlopt", "-c", "a.ml")
    project.record("--", "ocamlopt", "a.cmx", "b.ml")
    assert project.modules() == {"A", "B"}


def test_a_failed_build_keeps_what_compiled(tmp_path):
    project = OcamlProject(tmp_path)
    project.write("a.ml", "let f x = x + 1\n")
    project.write("b.ml", "let g = A.f true\n")
    told = project.irlog("record", "--", "ocamlopt", "-c", "a.ml", "b.ml", status=2).stderr
    assert told.count("Error: This expression has type bool") == 1 and "B did not compile" in told
    assert project.modules() == {"A"} and not project.last_run()["complete"]


def test_only_the_functions_asked_for(samples):
    samples.record("-f", "succ2", "--", "ocamlopt", "-c", "hof.ml")
    assert samples.functions() == {"Hof.succ2"}


@both_compilers
@pytest.mark.parametrize("element", ["1", "x"])
def test_a_long_list_literal(tmp_path, flambda, element):
    project = OcamlProject(tmp_path, flambda=flambda)
    # The compiler's own time is quadratic in a list of variables.
    length = 10000 if element == "1" else 500
    project.write("long.ml", f"let list x = ignore x; [{'; '.join([element] * length)}]\n")
    project.record("--", "ocamlopt", "-Oclassic", "-c", "long.ml")
    assert project.passes("list")[-1] == "cmm"
    assert project.text("show", "--tree", "start", "-f", "list").count("0") >= length
