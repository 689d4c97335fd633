import pytest

from ocaml_project import OcamlProject


@pytest.fixture
def samples(tmp_path):
    return OcamlProject(tmp_path / "samples", "samples")


@pytest.fixture(scope="session")
def hof(tmp_path_factory):
    """A recording that the tests of reading commands share, and must not change."""
    project = OcamlProject(tmp_path_factory.mktemp("hof"), "samples")
    project.record("--", "ocamlopt", "-c", "-O3", "-g", "hof.ml")
    return project
