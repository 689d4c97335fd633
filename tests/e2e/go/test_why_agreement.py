"""What `why` infers from a history, against what the compiler reports under `record --why`.

$IRLOG_WHY_PACKAGE chooses the package. Run with -s to see the counts.
"""

import collections
import os
import random
import re

from project import Project

PACKAGE = os.environ.get("IRLOG_WHY_PACKAGE", "regexp/syntax")
SEED = int(os.environ.get("IRLOG_WHY_SEED", "1"))


def choose_rules(project):
    """Half of them fired somewhere. The others did not, though another rule on their op did."""
    def op_of(rule):
        return rule["file"], re.match(r"\W*(\w*)", rule["text"])[1]

    fired = [row["author"] for row in project.json("stats", "rules")]
    ops = set(map(op_of, fired))
    unused = [row["author"] for row in project.json("stats", "rules", "--unused")]
    idle = [rule for rule in unused if op_of(rule) in ops]
    chance = random.Random(SEED)
    return [name for rules in (fired, idle)
            for name in chance.sample(sorted(rule["name"] for rule in rules), 25)]


def outcomes(project, run, rule):
    """The answers by function and value. A name can belong to several values in turn."""
    found = collections.defaultdict(list)
    for answer in project.stream("why", rule, "-r", run):
        if answer["value"]:
            found[answer["func"], answer["value"]].append(answer)
    return found


def agree(inferred, recorded):
    """Whether both can be true. Either may know a reason that the other does not."""
    tried = [answer["verdict"] in ("failed", "pre-empted") for answer in (inferred, recorded)]
    if not all(tried):
        return (inferred["verdict"], inferred["by"]) == (recorded["verdict"], recorded["by"])
    # A value is tried again and again, and the two may describe different attempts.
    return (inferred["shape_matched"] == recorded["shape_matched"]
            or inferred["check"] in [attempt["check"] for attempt in recorded["attempts"]])


def test_inferred_answers_never_contradict_recorded_ones(tmp_path):
    project = Project(tmp_path)
    project.record("--name", "plain", "--", "go", "build", PACKAGE)
    rules = choose_rules(project)
    project.record("--name", "watched", *(f"--why={rule}" for rule in rules), "--", "go", "build", PACKAGE)

    verdicts, contradictions = collections.Counter(), collections.defaultdict(list)
    for rule in rules:
        recorded = outcomes(project, "watched", rule)
        for key, answers in outcomes(project, "plain", rule).items():
            for answer in answers:
                verdicts[answer["verdict"]] += 1
                if not any(agree(answer, other) for other in recorded[key]):
                    contradictions[rule].append((answer, recorded[key]))
    print(f"\n{dict(verdicts)}, contradictions: { {rule: len(c) for rule, c in contradictions.items()} }")
    assert verdicts["fired"] and verdicts["failed"] and verdicts["never-tried"]
    assert not contradictions, "\n".join(f"{rule}: {found[0]}" for rule, found in contradictions.items())
