import pytest

from project import Project
from sharing import Machine


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """A run of a few hundred real functions, which the tests must not change."""
    project = Project(tmp_path_factory.mktemp("recorded"))
    project.record("--", "go", "build", "container/list", "sort", "path")
    return project


@pytest.fixture
def machine(tmp_path):
    """Makes a folder with its own store and its own git configuration."""
    return lambda name: Machine(tmp_path / name)


@pytest.fixture
def remote(tmp_path):
    Machine(tmp_path).run("git", "init", "-q", "--bare", "farm.git")
    return tmp_path / "farm.git"
