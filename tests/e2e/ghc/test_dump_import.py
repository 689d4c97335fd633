"""Importing ghc-dump's files, against what ghc-dump itself says of them."""

import json
import random
import re

import pytest

from workspace import IRLOG, REPOSITORY, Workspace

DATA = REPOSITORY / "tests/data/ghc/dump"
SAMPLES = sorted(path.stem for path in DATA.glob("*.json"))
COUNTS = ("terms", "types", "coercions")
NUMBER = rb"(?:[\x00-\x17]|\x18.|\x19..|\x1a....)"

pytestmark = pytest.mark.default_toolchain


@pytest.fixture
def dumps(tmp_path):
    return Workspace(tmp_path, "ghc/dump")


def imported(dumps, sample):
    dumps.irlog("import", sample)
    return json.loads((DATA / f"{sample}.json").read_text())


def counts(rows, names=COUNTS):
    return [[row.get("size", row)[name] for name in names] for row in rows]


def plain_name(row):
    return re.sub(r"_\d+$", "", row["func"].removeprefix(row["module"] + "."))


@pytest.mark.parametrize("sample", SAMPLES)
def test_stats_size_is_summarize(dumps, sample):
    passes = imported(dumps, sample)["passes"]
    rows = dumps.json("stats", "size")
    assert counts(rows) == counts(passes)
    assert [row["pass"] for row in rows] == ["start"] + [
        " ".join(one["phase"].split(":")[0].split()) for one in passes[1:]]
    assert dumps.last_run()["complete"]
    dumps.irlog("fsck")


@pytest.mark.parametrize("sample", SAMPLES)
def test_ls_sort_is_list_bindings(dumps, sample):
    bindings = imported(dumps, sample)["bindings_last_pass"]
    rows = dumps.json("ls", "--sort", "terms")
    assert counts(rows) == counts(bindings)
    assert [plain_name(row) for row in rows] == [binding["name"] for binding in bindings]
    assert all(row["type"] for row in rows)


def test_types_are_written_as_in_haskell(dumps):
    imported(dumps, "lits-master")
    types = {row["func"]: row["type"] for row in dumps.json("ls", "--sort", "types")}
    assert types["Lits.knot"] == "forall a. a -> a -> [a]"
    assert types["Lits.cosinePtr"] == "FunPtr (Double -> Double)"
    assert "= 1267650600228229401496703205376" in dumps.text("show", "--tree", "-f", "huge")


@pytest.mark.parametrize("sample", ["tiny-release", "fusion-release", "lits-release"])
def test_terms_and_types_are_counted_without_the_stored_totals(dumps, sample):
    for file in (dumps.folder / sample).iterdir():
        cut, found = re.subn(rb"(?s)\x86\x00" + NUMBER * 5, b"\x86" + bytes(6), file.read_bytes())
        assert found
        file.write_bytes(cut)
    passes = imported(dumps, sample)["passes"]
    assert counts(dumps.json("stats", "size"), COUNTS[:2]) == counts(passes, COUNTS[:2])


def test_sizes_of_some_functions_add_up(dumps):
    imported(dumps, "shapes-master")
    parts = [counts(dumps.json("stats", "size", "--regex", regex)) for regex in (r"^\$", r"^[^$]")]
    assert [[a + b for a, b in zip(*pair)] for pair in zip(*parts)] == counts(dumps.json("stats", "size"))


@pytest.mark.parametrize("shown", sorted(DATA.glob("expected/*.show-*.txt")), ids=lambda path: path.stem)
def test_regex_shows_the_bindings_that_filter_does(dumps, shown):
    regex = imported(dumps, shown.name.split(".")[0])["show_filter"]
    revision = "start" if "first" in shown.name else "HEAD"
    expected = re.findall(r"(?m)^\{- Core Size.*\n(\S+) =", shown.read_text())
    trees = dumps.text("show", "--tree", revision, "--regex", regex)
    printed = re.findall(r"(?m)^([^\s_]+)(?:_\d+)? =", trees)
    assert sorted(printed) == sorted(expected)


def test_the_ways_to_name_functions(dumps):
    imported(dumps, "fusion-master")
    for words in (["--regex", "^größe_"], ["--regex=^größe_"], ["--regex", "-f", "ö"], ["-f", "gr*e"]):
        assert dumps.functions(*words) == {"Fusion.größe"}
    assert "not a regular expression" in dumps.irlog("ls", "--regex", "(", status=1).stderr
    assert "'terms'" in dumps.irlog("ls", "--sort", "term", status=1).stderr


def test_files_may_come_in_any_order_and_in_either_format(dumps):
    dumps.irlog("import", "tiny-master")
    heads = dumps.heads()
    dumps.irlog("import", *sorted((dumps.folder / "tiny-release").iterdir(), reverse=True))
    assert dumps.heads() == heads


def test_a_file_from_standard_input(dumps):
    dumps.run("sh", "-c", '"$0" import - < tiny-master/Tiny.pass-0019.cbor.zstd', IRLOG)
    assert "Tiny.inc" in dumps.functions()


def test_shuffling_uniques_and_local_names_changes_nothing(dumps):
    shuffle = random.Random(1)
    for file in sorted(dumps.folder.glob("*-release/*.cbor")):
        uniques = {}

        def renumber(found):
            fresh = b"\x1a" + (shuffle.getrandbits(12) << 16 | len(uniques)).to_bytes(4, "big")
            return found[1] + uniques.setdefault(found[0], fresh)

        text = re.sub(rb"(?s)(\x83\x00\x61.)" + NUMBER, renumber, file.read_bytes())
        # The binders of lambdas, and those that are first in a pattern or a let.
        text = re.sub(rb"(?s)((?:\x83[\x04\x05]|\x9f|\x83\x06\x9f\x82)"
                      rb"\x82\x00(?:\x86\x00|\x84\x01)[\x61-\x77])[a-z]",
                      lambda found: found[1] + bytes([shuffle.randrange(97, 123)]), text)
        (dumps.folder / "M.pass-0000.cbor").write_bytes(file.read_bytes())
        (dumps.folder / "M.pass-0001.cbor").write_bytes(text)
        dumps.irlog("import", "M.pass-0000.cbor", "M.pass-0001.cbor")
        run = dumps.last_run()
        assert uniques and run["commits"] == run["functions"], file


def test_a_line_without_source_notes_means_its_binding(dumps):
    imported(dumps, "fusion-master")
    for line in (4, 5):
        done = dumps.irlog("-L", f"Fusion.hs:{line}", "--oneline")
        assert "enclosing binding, Fusion.sumSquares" in done.stderr and done.stdout


def test_source_notes_are_used(dumps):
    imported(dumps, "shapes-g-master")
    line = max(int(row["pos"].split(":")[1]) for row in dumps.json("blame", "-f", "total"))
    done = dumps.irlog("-L", f"Shapes.hs:{line}", "--oneline")
    assert done.stdout and "enclosing" not in done.stderr


@pytest.mark.parametrize("name", ["tiny-release/Tiny.pass-0005.cbor", "tiny-master/Tiny.pass-0005.cbor.zstd"])
@pytest.mark.parametrize("damage", [lambda data: data[:300], lambda data: b"", lambda data: b"<html>"])
def test_a_bad_file_is_named_and_the_others_are_kept(dumps, name, damage):
    file = dumps.folder / name
    file.write_bytes(damage(file.read_bytes()))
    assert re.search(re.escape(name) + r": byte \d+: expected ",
                     dumps.irlog("import", name.split("/")[0], status=1).stderr)
    passes = json.loads((DATA / "tiny-release.json").read_text())["passes"]
    assert counts(dumps.json("stats", "size")) == counts(passes[:5] + passes[6:])
    assert not dumps.last_run()["complete"]


def test_no_damage_is_a_crash(dumps):
    choose = random.Random(2)
    whole = (DATA / "lits-release/Lits.pass-0001.cbor").read_bytes()
    for number in range(300):
        data = bytearray(whole)
        data[choose.randrange(len(data))] = choose.choice(b"\0\1\2\7\x1b\x7b\x80\x82\x9b\x9f\xff")
        (dumps.folder / f"bad/{number}").mkdir(parents=True)
        (dumps.folder / f"bad/{number}/M.cbor").write_bytes(data)
    assert "expected" in dumps.irlog("import", "bad", status=1).stderr
    dumps.irlog("fsck")


def test_a_gap_is_reported(dumps):
    for number in (3, 4):
        (dumps.folder / f"fusion-release/Fusion.pass-000{number}.cbor").unlink()
    assert "no dump of passes 3 to 4" in dumps.irlog("import", "fusion-release").stderr
    assert not dumps.last_run()["complete"]
    assert "passes 3 to 5" in {commit["author"]["name"] for commit in dumps.json("log")}


def test_deep_nesting(dumps):
    def name(text, unique):
        return bytes([0x60 + len(text)]) + text + b"\x83\x00\x61r" + bytes([unique])

    def module(length):
        cons = b"\x82\x01\x84\x00\x61M" + name(b":", 2)
        cells = b"".join(b"\x83\x03\x83\x03" + cons + b"\x82\x02\x82\x03\x19" + number.to_bytes(2, "big")
                         for number in range(length))
        deep_type = b"\x83\x01\x81\x05" * length + b"\x81\x05"
        binder = b"\x82\x00\x86\x00" + name(b"xs", 1) + b"\x80\x81\x00" + deep_type
        return b"\x84\x00\x61M\x61p\x81\x84\x00" + binder + b"\x86" + bytes(6) + cells + cons

    for number in range(2):
        (dumps.folder / f"M.pass-{number}.cbor").write_bytes(module(10_000 + number))
    dumps.run("sh", "-c", 'ulimit -s 512 && "$0" import M.pass-*.cbor && "$0" show --tree && "$0" blame',
              IRLOG)
    assert counts(dumps.json("stats", "size"), ["terms"]) == [[20_001], [20_003]]
    assert len(dumps.json("diff", "start", "HEAD")) < 5
