"""Getting into builds."""

import shutil

import pytest
from workspace import Workspace


@pytest.fixture
def project(tmp_path):
    workspace = Workspace(tmp_path / "project", "llvm/project")
    workspace.environment["CCACHE_DIR"] = str(tmp_path / "ccache")
    # So that no earlier test has recorded these very objects.
    for source in ("main.c", "table.c"):
        workspace.edit(source, '"table.h"\n', f'"table.h"\nconst char *from_{source[:-2]} = "{tmp_path}";\n')
    return workspace


def units(run):
    return tuple(run["units"][kind] for kind in ("recorded", "reused", "unseen"))


@pytest.mark.parametrize("compiler", ["clang-19", "/usr/lib/llvm-14/bin/clang", "ccache clang-19"])
def test_cold_warm_and_edited_builds(project, compiler):
    build = ["make", "-j2", f"CC={compiler}"]
    project.run(*build)
    plain = (project.folder / "program").read_bytes()
    project.run("rm", "main.o", "table.o")
    assert units(project.record("--", *build)) == (2, 0, 0)
    assert (project.folder / "program").read_bytes() == plain
    cold = project.heads()
    assert units(project.record("--", *build)) == (0, 2, 0)
    assert project.heads() == cold
    project.edit("table.c", "values[i] * 8", "values[i] * 9")
    assert units(project.record("--", *build)) == (1, 1, 0)
    assert {name for name, head in project.heads().items() if cold[name] != head} == {"total"}
    project.run("make", "-q", f"CC={compiler}")


def test_objects_that_were_never_recorded_make_a_run_incomplete(project):
    project.run("make")
    project.edit("main.c", "value *= 2", "value *= 3")
    assert "table.o was not seen" in project.irlog("record", "--", "make").stderr
    assert units(project.last_run()) == (1, 0, 1)


def test_cmake_and_ninja(project):
    project.script("build.sh", """
        cmake -S . -B out -G Ninja -DCMAKE_C_COMPILER=/usr/bin/clang-19 -DCMAKE_BUILD_TYPE=Release
        cmake --build out
    """)
    assert units(project.record("--", "./build.sh")) == (2, 0, 0)
    assert project.modules() == {"main.c", "table.c"}
    assert "no work to do" in project.run("ninja", "-C", "out").stdout


def test_one_command_that_compiles_and_links(project):
    project.write("options", "-O1 'main.c'\ntable.c\n")
    assert units(project.record("-f", "total", "--", "clang-19", "-Werror", "@options")) == (2, 0, 0)
    assert project.functions() == {"total", "[module]"}
    assert project.run("./a.out").stdout.startswith("./a.out\n")


def test_ids_do_not_depend_on_the_folder(project, tmp_path):
    elsewhere = Workspace(tmp_path / "deeper/elsewhere", project.folder)
    for workspace in (project, elsewhere):
        workspace.record("--", "clang-19", "-O2", "-g", "-c", workspace.folder / "table.c")
    assert project.heads() == elsewhere.heads()


def test_an_object_that_holds_its_command_line_is_identical(project):
    command = ["clang-19", "-O1", "-g", "-grecord-command-line", "-frecord-command-line", "-c", "table.c"]
    project.run(*command)
    plain = (project.folder / "table.o").read_bytes()
    project.record("--", *command)
    assert (project.folder / "table.o").read_bytes() == plain


def test_every_answer_about_lto_says_that_it_is_pre_link(project):
    assert "pre-link" in project.record("--", "clang-19", "-O2", "-flto=thin", "-c", "table.c")["target"]
    commit = project.json("log", "-n1")[0]["id"]
    for query in (["ls"], ["passes"], ["log"], ["blame"], ["inlining"], ["stats", "rules"], ["show", commit]):
        assert "pre-link" in project.irlog(*query).stderr, query


def test_a_compile_error_is_the_compilers(project):
    project.write("bad.c", "int f( {")
    errors = project.irlog("record", "--", "clang-19", "-c", "bad.c", status=1).stderr
    assert "bad.c:1:8: error" in errors and "nothing was recorded" in errors


def test_without_headers_it_names_the_package_and_reads_a_dump(project, tmp_path):
    (tmp_path / "bin").mkdir()
    for tool in ("clang", "opt"):
        shutil.copy(f"/usr/lib/llvm-19/bin/{tool}", tmp_path / "bin")
    project.run("clang-19", "-O1", "-S", "-emit-llvm", "table.c")
    for command in (["opt", "-O2", "-S", "table.ll"], ["clang", "-O2", "-S", "-x", "ir", "table.ll"]):
        errors = project.irlog("record", "--", *command, PATH=str(tmp_path / "bin")).stderr
        assert "llvm-19-dev" in errors and "IR Dump" not in errors
        assert {commit["evidence"] for commit in project.json("log", "-f", "total")[:-1]} == {"inferred"}


def test_doctor_finds_the_headers_of_a_build_tree(project, tmp_path):
    tree = tmp_path / "build"
    shutil.copytree("/usr/lib/llvm-19/include/llvm/Config", tree / "include/llvm/Config")
    (tree / "bin").mkdir()
    shutil.copy("/usr/lib/llvm-19/bin/opt", tree / "bin")
    assert "llvm-19-dev" in project.text("doctor", PATH=str(tree / "bin"), status=None)
    (tree / "CMakeCache.txt").write_text("//Computed by CMake\nLLVM_SOURCE_DIR:STATIC=/usr/lib/llvm-19\n")
    assert "llvm-19-dev" not in project.text("doctor", PATH=str(tree / "bin"), status=None)
