"""A table is declared once, and whatever is left undecided fails at import."""

import subprocess
import sys

import msgspec
import pytest

from driftlands.rules.catalogue import TABLES, catalogue
from driftlands.rules.tables.declaration import Never, Promptly, Section, Stored, Table, Undecided
from driftlands.save.tables import SavedWorld, sections_of
from driftlands.world.entries import Chest, Timers


class Beacon(msgspec.Struct, frozen=True):
    id: int
    lit: bool


class StoredBeacon(Stored):
    id: int
    lit: bool


NEVER = Never("it is a test's")
SAVED = Promptly(Section("beacons", StoredBeacon, each=Beacon))
DECIDED = {"key": "id", "saved": SAVED, "shown": NEVER}


def test_an_entry_with_no_table_stops_the_import():
    planted = (
        "from driftlands.world.entries import Entry\n"
        "class Beacon(Entry): id: int\n"
        "import actors.commit_channel"
    )
    done = subprocess.run([sys.executable, "-c", planted], capture_output=True, text=True)
    assert "Undecided: Beacon must be in one Table" in done.stderr


@pytest.mark.parametrize("part", DECIDED)
def test_a_table_needs_each_of_its_parts(part):
    Table(Beacon, **DECIDED)
    with pytest.raises(TypeError, match=part):
        Table(Beacon, **{name: value for name, value in DECIDED.items() if name != part})
    with pytest.raises(Undecided, match=part):
        Table(Beacon, **DECIDED | {part: False})


def test_a_field_is_stored_or_is_said_not_to_be():
    section = Section("beacons", msgspec.defstruct("StoredBeacon", [("id", int)]), each=Beacon)
    Table(Beacon, "id", Promptly(section, without=("lit",)), NEVER)
    with pytest.raises(Undecided, match="'lit'"):
        Table(Beacon, "id", Promptly(section), NEVER)


def test_a_table_cannot_be_declared_twice():
    with pytest.raises(Undecided, match="Timers must be in one Table, and is in 2"):
        catalogue([*TABLES.values(), TABLES[Timers]])


def test_a_wire_row_needs_a_table_that_shows_it():
    unshown = msgspec.structs.replace(TABLES[Chest], shown=NEVER)
    with pytest.raises(Undecided, match="ChestRow"):
        catalogue((TABLES | {Chest: unshown}).values())


def test_a_section_and_its_place_in_the_saved_world_must_match_at_every_depth():
    tables = [Table(Beacon, **DECIDED)]
    with pytest.raises(Undecided, match=r"\$\.beacons must be both in SavedWorld"):
        sections_of(SavedWorld, [*TABLES.values(), *tables])
    grown = msgspec.defstruct("Beacon", [("id", int), ("lit", bool), ("fuel", int)])
    with pytest.raises(Undecided, match=r"\$\.beacons\.fuel"):
        sections_of(msgspec.defstruct("World", [("beacons", tuple[grown, ...])]), tables)
