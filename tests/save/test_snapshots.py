import pytest
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.save.retention import Archive
from driftlands.save.snapshots import choose, reason_for, summarise
from driftlands.world.entries import Shard
from driftlands.world.lighthouse import Lighthouse
from tests.support.homestead import settled_world

NOW = 100_000
SHELF = {
    "first": Archive(1, NOW - 7200, "start"),
    "old boss": Archive(2, NOW - 5400, reason_for("Before the boss")),
    "my start": Archive(3, NOW - 601, reason_for("start")),
    "new boss": Archive(4, NOW - 599, reason_for("before the boss")),
    "blow": Archive(5, NOW - 5, "demolish"),
    "base.json": Archive(6, NOW - 4, reason_for("Ada's base, v1.2!")),
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("before-the-boss", "new boss"),
        (" BEFORE the_boss ", "new boss"),
        ("start", "my start"),
        ("demolish", "blow"),
        ("Ada\u2019s base v1.2", "base.json"),
        ("base.json", "base.json"),
        ("base", "base.json"),
        ("worlds/island/base.json", "base.json"),
        ("island\\base.json", "base.json"),
        ("10m", "my start"),
        ("10 minutes ago", "my start"),
        ("1 hour 30 mins", "old boss"),
        ("10 min", "my start"),
        ("599s", "new boss"),
        ("1H30m", "old boss"),
        ("2h", "first"),
    ],
)
def test_a_snapshot_is_chosen_by_its_file_name_reason_or_age(typed, meant):
    assert choose(SHELF, typed, NOW) == meant


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1 day ago", "is 1 day old"),
        ("1d", "oldest is first"),
        ("10", "such as 10m"),
        ("boss", "no snapshot"),
        ("", "no snap"),
    ],
)
def test_no_other_snapshot_stands_in_for_the_one_that_was_meant(typed, words):
    with pytest.raises(UserError, match=words):
        choose(SHELF, typed, NOW)


@pytest.mark.parametrize("name", ["", " ", "10m", "10m!", "?", "../x", "Łódź", "x" * 41, "a\0b"])
def test_a_name_that_could_not_be_found_again_is_refused(name):
    with pytest.raises(UserError):
        reason_for(name)


def test_a_summary_shows_how_far_the_voyage_had_come():
    world = settled_world("Ada")
    assert str(summarise(world)).endswith(" items")
    world = replace(world, shards=(Shard("a"), Shard("b")), lighthouse=(Lighthouse(lenses=("a",)),))
    assert str(summarise(world)).endswith(" items, 2 shards, 1 lens")
