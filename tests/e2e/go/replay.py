"""Rebuilds each function from the edits that irlog prints, and sums it up as the witness does."""

import itertools
import operator
from zlib import crc32


def by_function(rows):
    return itertools.groupby(rows, operator.itemgetter("func"))


def sums_by_commit(commits):
    """The sum of the nodes' checksums after each commit, and that of the instructions'.

    Each edit must find what it says was there.
    """
    texts, checksums, sums, total, code, parent = {}, {}, {}, 0, 0, None
    for commit in commits:
        assert commit["parent"] == parent, commit["id"]
        parent = commit["id"]
        # One commit can end a value and begin another of the same name, so removals go first.
        edits = commit["edits"]
        for edit in edits:
            if edit["before"] is not None:
                assert texts.pop(edit["value"], None) == edit["before"], (commit["id"], edit)
                total -= checksums[edit["value"]]
        for edit in edits:
            value, after = edit["value"], edit["after"]
            if after is None:
                continue
            assert value not in texts, (commit["id"], edit)
            if value[0] == "i":
                code += crc32(after.encode())
                continue
            texts[value] = after
            checksums[value] = checksum = crc32(f"{edit.get('block') or ''} {after}".encode())
            total += checksum
        sums[parent] = total
    return sums, code


def accounts(project):
    """Yields each function's name and account, in the form of `Witness.functions`."""
    streams = [by_function(project.stream(*words))
               for words in (["log", "--reverse"], ["passes", "--all"], ["show", "--tree", "trim"])]
    for (name, commits), (same, passes), (also, nodes) in zip(*streams, strict=True):
        assert name == same == also
        sums, code = sums_by_commit(commits)
        order = "".join(node["value"] for node in nodes)
        parts = [f"{row['pass']}={code if row['pass'] == 'genssa' else sums[row['commit']]}"
                 for row in passes]
        yield name, "\t".join([*parts, f"order={crc32(order.encode())}"])
