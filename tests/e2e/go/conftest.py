import pytest

import toolchain
from project import Project


def pytest_collection_modifyitems(config, items):
    too_new = [item for item in items for mark in item.iter_markers("since_go")
               if toolchain.chosen().minor < mark.args[0]]
    config.hook.pytest_deselected(items=too_new)
    items[:] = [item for item in items if item not in too_new]


@pytest.fixture(scope="session")
def go():
    return toolchain.chosen()


@pytest.fixture
def project(tmp_path):
    """A module with no source yet."""
    return Project(tmp_path / "project")


@pytest.fixture
def weeks(tmp_path):
    """One package, whose `main.weeks` divides by 7 at main.go:5."""
    return Project(tmp_path / "weeks", "cases/divide-by-seven")


@pytest.fixture
def shop(tmp_path):
    """A program, the two packages that it imports, and a test of one."""
    return Project(tmp_path / "shop", "shop")


@pytest.fixture(scope="session")
def tour(tmp_path_factory):
    """A recording that the tests of reading commands share, and must not change."""
    project = Project(tmp_path_factory.mktemp("tour"), "tour")
    project.record()
    return project
