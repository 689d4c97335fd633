"""The entries of the cases' case.json files, as parameters of tests."""

import json

import pytest

import toolchain
from project import DATA


def entries(group, key, first_only):
    """One parameter for each item under `key` that is about the toolchain in use."""
    return [
        pytest.param(path.parent, entry, item, id=f"{path.parent.name}-{entry['func']}")
        for path in sorted((DATA / group).glob("*/case.json"))
        for entry in json.loads(path.read_text())["expect"]
        if entry.get("toolchain") == toolchain.chosen().version
        for item in entry.get(key, [])[:1 if first_only else None]
    ]


def for_each(group, key, first_only=False):
    """Parametrises a test, or leaves it out where the toolchain has no such entries."""
    def decorate(test):
        found = entries(group, key, first_only)
        test.__test__ = bool(found)
        return pytest.mark.parametrize("case, entry, item", found)(test)
    return decorate


def is_rule(author, rule):
    return (author["kind"] == "rule" and author["file"] == rule["file"]
            and [author["first_line"], author["last_line"]] == rule["lines"])
