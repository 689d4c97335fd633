"""What the Debian package and `cmake --install` give."""

import json
import re
import subprocess
import urllib.request

import pytest

from project import Project
from workspace import REPOSITORY, Workspace

BUILD = REPOSITORY / "build"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = Workspace(tmp_path_factory.mktemp("package"))
    folder.run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder.folder)
    (file,) = folder.folder.glob("*.deb")
    folder.run("dpkg-deb", "-x", file, "root")
    return file


@pytest.fixture(scope="module")
def prefix(package):
    return package.parent / "root/usr"


@pytest.fixture
def user(prefix, tmp_path):
    """Has the installed irlog first on the PATH, and a run of `area`."""
    user = Workspace(tmp_path, REPOSITORY / "docs/examples/traces")
    user.environment["PATH"] = f"{prefix}/bin:{user.environment['PATH']}"
    user.run("irlog", "import", "--name", "before", "edits.jsonl")
    return user


def test_the_package_depends_on_every_library_that_it_loads(package, prefix, user):
    depends = set(re.findall(r"(?:^|, )([^ ,\n]+)", user.run("dpkg-deb", "-f", package, "Depends").stdout))
    needed = set(re.findall(r"NEEDED +(lib\S+)", user.run("objdump", "-p", *prefix.glob("bin/*")).stdout))
    assert len(needed) > 5 and "git" in depends
    for library in needed:
        assert depends & set(re.findall(r"(?m)^[^:]+", user.run("dpkg", "-S", library).stdout)), library
    user.run("apt-get", "install", "--simulate", package)


def test_the_installed_program_records_and_serves_the_viewer(prefix, tmp_path):
    for program in prefix.glob("bin/*"):
        assert bytes(REPOSITORY) + b"/" not in program.read_bytes()
    project, irlog = Project(tmp_path, "cases/divide-by-seven"), prefix / "bin/irlog"
    project.run(irlog, "record", "--", "go", "build")
    assert "main.weeks" in project.functions()
    project.run(irlog, "git", "export", "out.git")
    with subprocess.Popen([irlog, "view"], cwd=tmp_path, env=project.environment, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0]
            assert b"<script" in urllib.request.urlopen(address).read()
        finally:
            server.terminate()


def test_programs_outside_the_tree_build_against_the_library(tmp_path):
    user = Workspace(tmp_path, REPOSITORY / "docs/examples/library")
    user.run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    user.run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    user.run("cmake", "--build", "build")
    user.run("build/toy")
    (line,) = user.json("blame", "v2")
    assert (line["text"], line["author"]["name"]) == ("v2 = Add x x", "mul-by-two")
    assert user.run("build/final_authors").stdout == "1 mul-by-two\n2 start\n"


def test_the_man_page_has_every_command(prefix, user):
    shown = user.run("man", "--warnings", "-l", prefix / "share/man/man1/irlog.1.gz")
    assert shown.stderr == ""
    commands = re.findall(r"(?m)^  ([a-z]+)  ", user.text("--help"))
    assert "doctor" in commands and all(f"irlog {command}\n" in shown.stdout for command in commands)


def in_bash(user, prefix, line):
    return user.run("bash", "-c", 'source "$0"; COMP_LINE=$1 COMP_POINT=${#1}; _irlog irlog "${1##* }"; '
                    'echo "${COMPREPLY[@]}"', prefix / "share/bash-completion/completions/irlog", line).stdout


def in_fish(user, prefix, line):
    return user.run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                    prefix / "share/fish/vendor_completions.d/irlog.fish", line).stdout


def in_zsh(user, prefix, line):
    """zsh completes only on a terminal, so this types a tab there and then prints the line."""
    user.write("zsh/.zshrc", f"""
        fpath=({prefix}/share/zsh/site-functions $fpath); autoload compinit; compinit -u -D
        done-typing() {{ print -r -- "<<$BUFFER>>"; exit }}; zle -N done-typing; bindkey '^X' done-typing
        PS1=ready
        """)
    shown = user.run("zsh", "-fc", """zmodload zsh/zpty; zpty z zsh -di; zpty -r z seen '*ready*'
                     zpty -wn z "$0"$'\\t\\C-x'; zpty -r z seen '*<<*>>*'; print -r -- $seen""",
                     line, ZDOTDIR=str(user.folder / "zsh"), TERM="dumb").stdout
    return re.search("<<(.*)>>", shown)[1]


@pytest.mark.parametrize("complete", [in_bash, in_fish, in_zsh])
def test_shells_complete_commands_options_runs_functions_and_passes(complete, prefix, user):
    for line, word in {"irlog bla": "blame", "irlog blame --remo": "--removed", "irlog log -r b": "before",
                       "irlog blame -f a": "area", "irlog diff start fo": "fold"}.items():
        assert word in complete(user, prefix, line).split()


def test_doctor_says_what_is_there_and_what_to_install(tmp_path):
    project = Project(tmp_path)
    (go,) = [row for row in project.json("doctor") if row["compiler"] == "go"]
    assert go["version"] == project.run("go", "env", "GOVERSION").stdout.strip() and go["records"]
    missing = [json.loads(line) for line in project.text("doctor", "--json", PATH="/nowhere").splitlines()]
    assert missing and all(not row["found"] and "install" in " ".join(row["advice"]) for row in missing)
