"""Lua, zlib and JsonCpp, and the figures of docs/llvm.md. `./dev test-llvm` fetches them and runs this."""

import os
from pathlib import Path

import pytest
from plugin_oracles import (check_loops, check_trees, clone_accuracy, fold_accuracy, matcher_agreement,
                            static_opt)
from workspace import Workspace

SOURCES = Path(os.environ["IRLOG_SOURCES"])
[LUA], [ZLIB], [JSONCPP] = (SOURCES.glob(name + "-*/") for name in ("lua5.4", "zlib", "libjsoncpp"))
CMAKE = "cmake -S . -B out -G Ninja -DCMAKE_BUILD_TYPE=RelWithDebInfo"
BUILDS = {
    "lua": (LUA, "true", "make -C src CC=clang-19 CFLAGS=-O2 " + " ".join(
        file.stem + ".o" for file in LUA.glob("src/*.c"))),
    "zlib": (ZLIB, "CC=clang-14 ./configure", "make static"),
    "jsoncpp": (JSONCPP, CMAKE + " -DCMAKE_CXX_COMPILER=clang++-19 -DJSONCPP_WITH_TESTS=OFF "
                "-DBUILD_SHARED_LIBS=OFF -DBUILD_OBJECT_LIBS=OFF", "cmake --build out"),
}
COMPILES = [
    *(["clang-19", "-O2", file] for file in sorted(LUA.glob("src/*.c"))),
    *(["clang-14", "-O3", "-w", "-DHAVE_UNISTD_H", file] for file in sorted(ZLIB.glob("*.c"))),
    *(["clang++-19", "-O2", f"-I{JSONCPP}/include", file]
      for file in sorted(JSONCPP.glob("src/lib_json/*.cpp"))),
]
SAMPLES = [(LUA / "src/lstrlib.c", []), (JSONCPP / "src/lib_json/json_writer.cpp", [f"-I{JSONCPP}/include"])]


@pytest.mark.parametrize("name", BUILDS)
def test_objects_are_identical(name, tmp_path):
    source, configure, build = BUILDS[name]
    workspace = Workspace(tmp_path, source)
    workspace.run("sh", "-c", configure)
    workspace.run(*build.split())
    plain = {file: file.read_bytes() for file in tmp_path.rglob("*.o")}
    for file in plain:
        file.unlink()
    run = workspace.record("--", *build.split())
    assert run["units"]["recorded"] == len(plain) > 0
    assert [file for file in plain if file.read_bytes() != plain[file]] == []
    workspace.irlog("fsck")
    print(f"{name}: {len(plain)} identical objects, {run['functions']} functions, {run['commits']} commits")


@pytest.mark.parametrize("command", COMPILES, ids=lambda command: command[-1].name)
def test_trees_agree(command, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.record("--", *command, "-c")
    print(f"{command[-1].name}: {check_trees(workspace, command)} trees")


def test_loops_are_clangs(tmp_path):
    count = sum(check_loops(Workspace(tmp_path), ["clang-19", "-O2", "-g", "-c", file])
                for file in sorted(LUA.glob("src/*.c")))
    print(f"lua: {count} loops that were not vectorised")


def test_accuracy_of_folds(tmp_path):
    workspace = Workspace(tmp_path)
    wrong, count = fold_accuracy(workspace, static_opt(workspace), LUA / "src/ltable.c", 500)
    print(f"folds: {count - len(wrong)} of {count} confirmed")
    assert wrong == []


@pytest.mark.parametrize("source, flags", SAMPLES, ids=["c", "c++"])
def test_accuracy_of_clones(source, flags, tmp_path):
    right, wrong, lost = clone_accuracy(Workspace(tmp_path), source, 300, *flags)
    print(f"clones in {source.name}: {right} right, {len(wrong)} wrong, {lost} without an origin")
    assert wrong == []


@pytest.mark.parametrize("source, flags", SAMPLES, ids=["c", "c++"])
def test_accuracy_of_the_matcher(source, flags, tmp_path):
    verdicts = matcher_agreement(Workspace(tmp_path), source, 200, *flags)
    print(f"matcher on {source.name}: {dict(verdicts)}")
    assert verdicts["agrees"] > 3 * verdicts["other"]
