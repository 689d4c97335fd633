"""The build is as it would be without irlog, and the run is whole however warm the build was."""

import shutil

import pytest

MODULES = {"Main", "Shapes.Area", "Shapes.Name"}
CABAL_FILE = """
    cabal-version: 2.4
    name: shapes
    version: 0.1

    library
      exposed-modules: Shapes.Area, Shapes.Name
      hs-source-dirs: lib
      build-depends: base
      default-language: Haskell2010

    executable shapes
      main-is: Main.hs
      build-depends: base, shapes
      default-language: Haskell2010
    """


def products(project):
    return {path.name: path.read_bytes()
            for pattern in ("*.o", "*.hi") for path in project.folder.rglob(pattern)}


def test_the_objects_the_interfaces_and_the_messages_are_the_same(program):
    build = ["ghc", "-O", "-Wall", "-Wmissing-import-lists", "-no-link", "-outputdir", "out", "Main.hs"]
    plain, expected = program.run(*build), products(program)
    shutil.rmtree(program.folder / "out")
    done = program.irlog("record", "--", *build)
    assert products(program) == expected
    assert "warning" in plain.stderr and plain.stderr in done.stderr
    assert done.stdout == plain.stdout


@pytest.mark.parametrize("jobs", ["-j1", "-j3"])
def test_cold_warm_and_edited_builds(program, jobs):
    build = ["ghc", "-O", jobs, "Main.hs"]
    program.record("--", *build)
    assert program.modules() == MODULES
    assert program.run("./Main").stdout == "shape 30\n"
    cold = program.heads()

    assert "Compiling" not in program.text("record", "--", *build)
    assert program.last_run()["complete"] and program.heads() == cold

    program.edit("Shapes/Area.hs", "* 3", "* 5")
    assert "Shapes.Name" not in program.text("record", "--", *build)
    edited = program.heads()
    assert program.last_run()["complete"] and program.modules() == MODULES
    assert edited["Shapes.Name.name"] == cold["Shapes.Name.name"]
    assert edited["Shapes.Area.area"] != cold["Shapes.Area.area"]

    assert "Compiling" not in program.run(*build).stdout
    assert program.run("./Main").stdout == "shape 50\n"


def test_cabal_after_a_plain_build_then_warm_then_edited(project):
    project.write_program("lib")
    project.write("shapes.cabal", CABAL_FILE)
    project.write("cabal-home/config", "")
    project.environment["CABAL_DIR"] = str(project.folder / "cabal-home")
    build = ["cabal", "build", "--offline", "-j2", "all"]
    project.run(*build)

    project.record("--", *build)
    first = project.heads()
    assert project.modules() == MODULES and not any(name.endswith("#2") for name in first)
    assert "Up to date" in project.run(*build).stdout

    assert "Compiling" not in project.text("record", "--", *build)
    assert project.last_run()["complete"] and project.heads() == first

    project.edit("lib/Shapes/Area.hs", "* 3", "* 5")
    project.record("--", *build)
    assert project.modules() == MODULES and project.heads() != first
    assert project.run("cabal", "run", "-v0", "--offline", "shapes").stdout == "shape 50\n"


def test_make_reuses_what_it_does_not_compile_and_knows_what_it_missed(program):
    ghc = shutil.which("ghc", path=program.environment["PATH"])
    program.write("Makefile", f"all: Shapes/Area.o Shapes/Name.o\n%.o: %.hs\n\t{ghc} -O -c $<\n")
    program.record("--", "make")
    cold = program.heads()
    program.record("--", "make", "-j2")
    assert program.heads() == cold

    program.edit("Shapes/Area.hs", "* 3", "* 5")
    program.run("make")
    assert "Shapes.Area was not seen" in program.irlog("record", "--", "make").stderr
    assert not program.last_run()["complete"]


def test_an_error_is_shown_and_the_modules_before_it_are_kept(program):
    program.edit("Main.hs", "area 4", "area True")
    done = program.irlog("record", "--", "ghc", "Main.hs", status=1)
    assert "Couldn't match expected type" in done.stderr
    assert not program.last_run()["complete"]
    assert program.modules() == MODULES - {"Main"}


def test_ghc_itself_refuses_a_wrong_flag(program):
    done = program.irlog("record", "--", "ghc", "-fno-such-flag", "Main.hs", status=1)
    assert done.stderr.count("unrecognised flag") == 1


@pytest.mark.parametrize("flag", ["-ddump-rule-firings", "-ddump-simpl"])
def test_the_dumps_that_the_user_asks_for_appear(program, flag):
    build = ["ghc", "-O", "-c", "-fforce-recomp", "-dsuppress-uniques", flag, "Shapes/Area.hs"]
    assert program.text("record", "--", *build) == program.run(*build).stdout
    assert program.firings()["fold/build"] > 0


@pytest.mark.default_toolchain
def test_template_haskell_and_safe_haskell(project):
    project.write("Quiet.hs", "module Quiet where\nseven :: Int\nseven = 7\n")
    project.write("Trusting.hs", "{-# LANGUAGE Safe #-}\nmodule Trusting (seven) where\nimport Quiet\n")
    project.write("Main.hs", """
        {-# LANGUAGE TemplateHaskell #-}
        import Trusting
        main = print $(let n = seven * 6 in [| n :: Int |])
        """)
    project.record("--", "ghc", "Main.hs")
    assert project.run("./Main").stdout == "42\n"
    assert {"Quiet", "Main"} <= project.modules()
