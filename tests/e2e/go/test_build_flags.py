"""The user's own flags keep working under `record`."""

import json

import pytest

from project import Project


def record_as_plain(project, *flags, **environment):
    """Records a build, and requires the program that a plain build with those flags makes."""
    run = project.record("--", "go", "build", *flags, "-o", "program", **environment)
    project.run("go", "build", *flags, "-o", "plain", **environment)
    assert (project.folder / "program").read_bytes() == (project.folder / "plain").read_bytes()
    return run


def test_gcflags_reach_the_compiler(weeks):
    record_as_plain(weeks, "-gcflags", "-N -l")
    assert "prove" not in {row["pass"] for row in weeks.json("passes", "-f", "weeks")}


def test_what_the_compiler_prints_is_shown_once(weeks):
    assert weeks.irlog("record", "--", "go", "build", "-gcflags=-m").stderr.count("can inline main") == 1


@pytest.mark.parametrize("in_goflags", [False, True], ids=["flag", "GOFLAGS"])
def test_toolexec_still_wraps_the_tools(weeks, in_goflags):
    wrapper = weeks.script("wrapper", f"""
        echo "$TOOLEXEC_IMPORTPATH ${{1##*/}}" >>{weeks.folder}/calls
        exec "$@"
        """)
    flag = f"-toolexec={wrapper}"
    weeks.record("--", "go", "build", *([] if in_goflags else [flag]), GOFLAGS=flag if in_goflags else "")
    assert {"example compile", "example link"} <= set((weeks.folder / "calls").read_text().splitlines())
    assert "main.weeks" in weeks.functions()


def test_an_overlay_is_compiled_and_shown(weeks):
    other = weeks.write("other.txt", (weeks.folder / "main.go").read_text().replace("/ 7", "/ 73"))
    weeks.write("overlay.json", json.dumps({"Replace": {"main.go": str(other)}}))
    record_as_plain(weeks, "-overlay", "overlay.json")
    assert weeks.run("./program").stderr == "5\n"
    assert "return days / 73" in weeks.text("-L", "main.go:5")


@pytest.mark.parametrize("flags, goflags", [(["-tags", "extra"], ""), ([], "-tags=extra")])
def test_tags(weeks, flags, goflags):
    weeks.write("extra.go", "//go:build extra\n\npackage main\n\nfunc Extra(n int) int { return n * 3 }\n")
    record_as_plain(weeks, *flags, GOFLAGS=goflags)
    assert "main.Extra" in weeks.functions()


def test_race(project):
    project.write("store.go", "package store\n\nfunc Set(p *int) { *p = 1 }\n")
    project.record("--", "go", "build", "-race", CGO_ENABLED="1")
    assert "runtime.racewrite" in project.text("show", "--tree", "-f", "Set")


def test_cgo(project):
    project.write("main.go", """
        package main

        // static int twice(int n) { return 2 * n; }
        import "C"

        //go:noinline
        func viaC(n int) int {
            return int(C.twice(C.int(n))) / 7
        }

        func main() { println(viaC(70)) }
        """)
    record_as_plain(project, CGO_ENABLED="1")
    assert project.run("./program").stderr == "20\n"
    assert "return int(C.twice(C.int(n))) / 7" in project.text("-L", "main.go:8", "-f", "viaC")


def test_trimpath_still_shows_source_text(go, project):
    project.write("main.go", """
        package main
        import "unicode/utf8"
        func starts(b byte) bool { return utf8.RuneStart(b + 1) }
        func main() {}
        """)
    project.record("--", "go", "build", "-trimpath")
    listing = project.text("blame", "start", "-f", "starts")
    assert "| func starts(b byte) bool" in listing
    assert "| func RuneStart(b byte) bool" in listing


@pytest.mark.default_toolchain
def test_another_architecture(tmp_path):
    project = Project(tmp_path, "cases/divide-by-seven")
    assert record_as_plain(project, GOARCH="arm64")["target"] == "linux/arm64"
    assert {row["author"]["file"] for row in project.json("stats", "rules")} >= {"ARM64.rules"}
    assert "SMULH" in project.text("show", "--tree", "-f", "weeks")
