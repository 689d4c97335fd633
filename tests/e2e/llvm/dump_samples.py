"""The sample dumps, each with the answers in the .json beside it."""

import json

from workspace import REPOSITORY

SAMPLES = REPOSITORY / "tests/data/llvm-dumps"
NAMES = sorted(path.stem for path in SAMPLES.glob("*.json"))


def answers(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def changing_passes(workspace, function):
    """The passes that changed a function's instructions or blocks, but for one that deleted it."""
    passes = []
    for commit in workspace.json("log", "--reverse", "-f", function)[1:]:
        edits = [edit for edit in commit["edits"] if edit["kind"] != "annotate"]
        header = [edit["kind"] for edit in edits if edit["value"] == "define"]
        if len(edits) > len(header) and header != ["remove"]:
            passes.append(commit["pass"])
    return passes
