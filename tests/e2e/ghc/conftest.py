import pytest

from haskell import Haskell


@pytest.fixture
def project(tmp_path):
    return Haskell(tmp_path / "project")


@pytest.fixture
def program(project):
    project.write_program()
    return project


@pytest.fixture
def samples(tmp_path):
    return Haskell(tmp_path / "samples", "ghc/core")


@pytest.fixture(scope="session")
def fusion(tmp_path_factory):
    """A recording that tests share, and must not change."""
    project = Haskell(tmp_path_factory.mktemp("fusion"), "ghc/core")
    project.record("--", "ghc", "-c", "-O", "Fusion.hs")
    return project
