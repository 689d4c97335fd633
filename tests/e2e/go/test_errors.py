"""A name that is wrong gets the nearest ones and exit status 1; wrong usage gets 2."""

import pytest

from transcript import check

pytestmark = pytest.mark.default_toolchain


@pytest.mark.parametrize("words, candidate", [
    ("log -r run-2", "'run-1'"),
    ("log -f week", "'main.weeks'"),
    ("log --pass lowr", "'lower'"),
    ("log --author regaloc", "'regalloc'"),
    ("show lowe -f weeks", "'lower'"),
    ("show opt#2 -f weeks", "'opt'"),
    ("show HEAD~999 -f weeks", "only 44 commits"),
    ("-L v999:weeks", "'v9'"),
    ("-L mian.go:5", "'main.go'"),
    ("-L main.go:2", "main.go:4"),
    ("why AMD64.rules:1", "AMD64.rules:6 "),
    ("why AMD65.rules:6", "AMD64.rules:6 "),
])
def test_the_nearest_candidates(tour, words, candidate):
    done = tour.irlog(*words.split(), status=1)
    error, _, hint = done.stderr.partition("\nhint: ")
    assert done.stdout == "" and error.startswith("error: ")
    assert candidate in hint


def test_a_bad_pattern_is_shown_with_a_caret(tour):
    check(tour, """
        $ irlog why --pattern '(Add64 x (Const64 [c])'
        error: ')' is missing:
          (Add64 x (Const64 [c])
                                ^
        [1]
        """)


def test_an_unknown_op_in_a_pattern(tour):
    check(tour, """
        $ irlog why --pattern '(Add46 x y)'
        error: this compiler has no op 'Add46' for this target:
          (Add46 x y)
           ^
        hint: did you mean ...'Add64'...
        [1]
        """)


def test_a_pattern_with_too_few_operands(tour):
    assert "^" in tour.irlog("why", "--pattern", "(Add64 x)", status=1).stderr


@pytest.mark.parametrize("words", [
    "blam", "log --no-such-option", "log -n x", "log --color=sometimes", "why", "cat", "diff", "record",
    "record --timeout 0 -- go build", "show HEAD HEAD",
])
def test_wrong_usage(tour, words):
    done = tour.irlog(*words.split(), status=2)
    assert done.stdout == "" and done.stderr.startswith("error: ")


def test_every_command_has_help(tour):
    for command in "record runs ls passes log blame diff show cat why stats fsck".split():
        assert f"\n  {command} " in tour.text("--help")
        assert f"Usage: irlog {command}" in tour.text(command, "--help")
