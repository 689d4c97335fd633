"""A recording is whole however much Go thinks it can skip, and leaves no trace in Go's own cache."""

import shutil
import uuid

ALL = ("--", "go", "build", "./...")


def test_a_warm_cache_and_an_output_that_is_up_to_date(shop):
    shop.run("go", "build", "-o", "program")
    shop.record("--module", "example/*")
    assert shop.functions() >= {"main.main", "example/price.Total", "example/tax.On"}


def test_a_second_recording_compiles_nothing_and_holds_the_same(shop):
    first, second = shop.record(*ALL), shop.record(*ALL)
    assert first["units"] == {"recorded": 3, "reused": 0, "unseen": 0}
    assert second["units"] == {"recorded": 0, "reused": 3, "unseen": 0}
    assert shop.heads("-r", "run-1") == shop.heads("-r", "run-2")


def test_after_the_store_is_deleted(shop):
    shop.record("--module", "example/*")
    heads = shop.heads()
    shutil.rmtree(shop.store)
    shop.record("--module", "example/*")
    assert shop.heads() == heads
    assert "return cents / 5" in shop.text("-L", "tax.go:5")


def test_a_standard_package_whose_archive_is_up_to_date(project):
    project.run("go", "build", "container/ring")
    project.record("--", "go", "build", "container/ring")
    assert project.modules() == {"container/ring"}
    assert "container/ring.(*Ring).Len" in project.functions()


def test_an_edit_recompiles_only_what_go_would(shop):
    shop.record(*ALL)
    shop.edit("main.go", "200", "300")
    assert shop.record(*ALL)["units"] == {"recorded": 1, "reused": 2, "unseen": 0}
    assert shop.json("log", "-S", "[300]")


def test_a_dependency_of_an_earlier_recording_can_be_recorded_later(shop):
    shop.record()
    assert shop.modules() == {"example"}
    shop.record(*ALL)
    assert shop.modules() == {"example", "example/price", "example/tax"}


def test_a_narrow_recording_is_not_reused_for_a_wide_one(weeks):
    weeks.record("-f", "weeks")
    assert weeks.functions() == {"main.weeks"}
    weeks.record()
    assert weeks.functions() >= {"main.weeks", "main.main"}


def test_the_users_cache_gets_nothing_that_was_recorded(shop, tmp_path):
    cache = tmp_path / "users-cache"
    shop.environment["GOCACHE"] = str(cache)
    shop.record("--", "go", "build", "./tax")
    assert not [path for path in cache.rglob("*-d") if b"go object" in path.read_bytes()]
    assert "/compile " in shop.run("go", "build", "-x", "./tax").stderr
    assert [path for path in cache.rglob("*-d") if b"go object" in path.read_bytes()]


def test_a_plain_build_afterwards_knows_nothing_of_irlog(weeks):
    weeks.record()
    steps = weeks.run("go", "build", "-x", "-o", "plain").stderr
    assert "/compile " in steps and "irlog-go" not in steps
    assert weeks.run("./plain").stderr == "52\n"
    assert len(weeks.json("runs")) == 1


def test_standard_packages_that_depend_on_one_that_uses_cgo(project):
    """A rebuilt `os/user` can differ from the archive that came with Go, so its users get new action ids."""
    # With a -f of its own, the recording can reuse no earlier one.
    project.record("-f", "*", "-f", str(uuid.uuid4()), "--", "go", "build", "os/user", "archive/tar",
                   "runtime/cgo", CGO_ENABLED="1")
    assert project.modules() == {"os/user", "archive/tar", "runtime/cgo"}
