"""The ways in which people start a Go build, and what of it they choose to record."""

import pytest


def test_go_run(weeks):
    done = weeks.irlog("record", "--", "go", "run", ".")
    assert "52" in done.stderr.splitlines()
    assert weeks.last_run()["complete"]
    assert "main.weeks" in weeks.functions()


def test_go_run_of_a_file_with_arguments_that_fails(project):
    project.write("main.go", """
        package main
        import "os"
        func main() { os.Stdout.WriteString(os.Args[1] + os.Args[2]); os.Exit(3) }
        """)
    assert project.text("record", "--", "go", "run", "main.go", "-o", "./x", status=1) == "-o./x"
    assert project.last_run()["complete"]
    assert "main.main" in project.functions()


def test_go_test_also_when_its_result_is_cached(shop):
    for _ in range(2):
        assert shop.text("record", "--", "go", "test", "-vet=off", "./price").startswith("ok")
        assert shop.last_run()["complete"]
        assert shop.functions() >= {"example/price.Total", "example/price.TestTotal"}
    assert shop.heads("-r", "run-1") == shop.heads("-r", "run-2")


def test_go_install_also_when_the_program_is_installed(weeks, tmp_path):
    weeks.environment["GOBIN"] = str(tmp_path / "bin")
    weeks.run("go", "install")
    weeks.record("--", "go", "install")
    assert "main.weeks" in weeks.functions()
    assert weeks.run(tmp_path / "bin/example").stderr == "52\n"


def test_go_named_by_its_path_and_absent_from_path(go, weeks):
    weeks.record("--", go.go, "build", PATH="/nonexistent", CGO_ENABLED="0")
    assert "main.weeks" in weeks.functions()


def test_make_with_two_builds_at_once(shop):
    shop.write("Makefile", "all: a b\na:\n\tgo build -o program\nb:\n\tcd tax && go build\n")
    shop.record("--", "make", "-j2")
    assert shop.modules() == {"example", "example/tax"}
    assert shop.run("./program").stderr == "720\n"


@pytest.mark.parametrize("warm", [False, True], ids=["cold", "warm"])
@pytest.mark.parametrize("by_path", [False, True], ids=["by-name", "by-path"])
def test_a_shell_script(go, weeks, by_path, warm):
    weeks.script("build.sh", f"{go.go if by_path else 'go'} build -o program && go version")
    if warm:
        weeks.run("./build.sh")
    assert go.version in weeks.text("record", "--", "./build.sh")
    assert weeks.last_run()["complete"]
    assert "main.weeks" in weeks.functions()
    assert weeks.run("./program").stderr == "52\n"


@pytest.mark.parametrize("pattern, added", [
    ("example/tax", {"example/tax"}),
    ("example/*", {"example/tax", "example/price"}),
    ("example/...", {"example/tax", "example/price"}),
])
def test_module_adds_dependencies(shop, pattern, added):
    shop.record("--module", pattern)
    assert shop.modules() == {"example"} | added


def test_all_adds_every_dependency(shop):
    shop.edit("price/price.go", 'import "example/tax"',
              'import ("example/tax"; "unicode/utf8")\n\nvar Valid = utf8.Valid')
    shop.record("--all", "--", "go", "build", "./price")
    assert shop.modules() == {"example/price", "example/tax", "unicode/utf8"}


@pytest.mark.parametrize("options, functions", [
    (["-f", "Total"], {"example/price.Total"}),
    (["-f", "example/tax.On", "-f", "main.main"], {"example/tax.On", "main.main"}),
    (["-f", "*.To*l"], {"example/price.Total"}),
])
def test_func_narrows_the_recording(shop, options, functions):
    shop.record(*options, "--", "go", "build", "./...")
    assert shop.functions() == functions


def test_a_func_that_matches_nothing_is_mentioned(weeks):
    done = weeks.irlog("record", "-f", "months", "--", "go", "build")
    assert "no function matched -f months" in done.stderr
