"""Each kind of dump gives the history that its .json states, or a message that names the cause."""

import pytest

from dump_samples import NAMES, SAMPLES, answers, changing_passes
from workspace import Workspace


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_matches_its_answers(name, tmp_path):
    workspace, expected = Workspace(tmp_path), answers(name)
    done = workspace.irlog("import", SAMPLES / f"{name}.txt", status=1 if expected["error_mentions"] else 0)
    for words in expected["error_mentions"] or []:
        assert words in done.stderr
    if not expected["functions"]:
        assert not workspace.store.exists()
        return
    assert workspace.last_run()["complete"] == (expected["error_mentions"] is None)
    assert len(workspace.functions("start") - {"[module]"}) == len(expected["functions"])
    for symbol, function in expected["functions"].items():
        assert changing_passes(workspace, symbol) == function["passes_that_changed_it"]
        commits = workspace.json("log", "--reverse", "-f", symbol)[1:]
        assert {commit["evidence"] for commit in commits} == {"inferred"}
        allowed = {*function["passes_that_changed_it"], *function["cosmetic_passes"]}
        assert {commit["pass"] for commit in commits[:-1]} <= allowed
        if function["final_instructions"] is not None:
            size = workspace.json("ls", "-f", symbol)[0]["size"]
            assert size["instructions"] == function["final_instructions"]
    workspace.irlog("fsck")
