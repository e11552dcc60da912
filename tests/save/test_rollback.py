import pytest
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.save.envelope import unseal
from driftlands.save.reader import from_document
from driftlands.save.rollback import restored, rolled_back
from driftlands.save.writer import to_document
from driftlands.world.entries import Access, Counters
from driftlands.world.logbook import LogEntry
from tests.save.formats import FIXTURES
from tests.support.stage import content_with

_, PAST = unseal((FIXTURES / "format-1" / "world.json").read_bytes())
THEN = from_document(PAST)
UTC = THEN.tide.last_good_t + 60


def back_from(**today):
    present = to_document(replace(THEN, structures=(), chests=(), players=(), **today), 1)
    return rolled_back(present, PAST, content_with(), UTC)


def test_things_go_back_and_who_may_join_does_not():
    access = Access("N3WC0DE1", ("b" * 32,), {"C0DE": "a" * 32}, {}, {"c" * 32: "a" * 32})
    saved = back_from(access=access)
    assert saved.access == access
    assert (saved.structures, saved.chests) == (THEN.structures, THEN.chests)
    assert [each.bag for each in saved.players] == [each.bag for each in THEN.players]


def test_a_name_that_the_host_took_away_does_not_come_back():
    rude, other = (replace(THEN.players[0], id=digit * 32, name="Rude") for digit in "ab")
    entry = LogEntry(1, UTC, "beat", "crab", 1, ((rude.id, "Rude"), (other.id, "Rude")), True)
    past = replace(THEN, players=(rude, other), logbook=(entry,))
    present = replace(past, access=replace(THEN.access, names={rude.id: "Polite"}))
    running = rolled_back(to_document(present, 1), to_document(past, 1), content_with(), UTC)
    for saved in (running, restored(present, past)):
        assert [each.name for each in saved.players] == ["Polite", "Rude"]
        assert saved.logbook[0].doers == ((rude.id, "Polite"), (other.id, "Rude"))


def test_no_id_counter_is_turned_back():
    assert back_from(counters=Counters(50, 2)).counters == Counters(50, THEN.counters.next_gear)


def test_the_tide_goes_on_and_what_was_on_a_land_that_has_left_is_dropped():
    saved = back_from(tide=replace(THEN.tide, epoch=3, last_good_t=UTC + 5))
    assert (saved.tide.epoch, saved.tide.last_good_t) == (3, UTC + 5)
    assert THEN.harvest
    assert saved.harvest == ()
    assert {each.docking for each in saved.players} == {None}


def test_the_config_that_it_is_hosted_with_is_todays():
    meta = replace(THEN.meta, profile="playtest", has_overlay=True)
    assert back_from(meta=meta).meta == meta


def test_a_save_of_another_world_is_refused():
    with pytest.raises(UserError, match="another world"):
        back_from(meta=replace(THEN.meta, seed="0" * 16))
