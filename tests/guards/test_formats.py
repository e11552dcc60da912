"""What is stored changes only with its format's version, and the snapshot only grows."""

import msgspec
import pytest

from actors.storage import recorded_inputs
from driftlands.rules.tables.declaration import Stored, Undecided
from driftlands.save.envelope import SAVE_FORMAT_VERSION
from driftlands.save.migrations import STEPS
from driftlands.save.tables import StoredWorld
from driftlands.world.snapshot import Snapshot
from tests.save.formats import FIXTURES, TODAY, pin_of, shape_of


def pinned(path):
    return path.read_text(encoding="utf-8").splitlines()


def structs_in(shape):
    if isinstance(shape, msgspec.inspect.StructType):
        yield shape.cls
    for part in msgspec.structs.astuple(shape):
        for each in part if isinstance(part, tuple) else [part]:
            if isinstance(each, msgspec.inspect.Type | msgspec.inspect.Field):
                yield from structs_in(each)


@pytest.mark.parametrize("name", TODAY)
def test_a_format_has_the_shape_that_is_pinned_for_its_version(name):
    assert shape_of(TODAY[name][1]) == pinned(pin_of(name)), "see docs/saves.md#changing-the-format"


def test_the_snapshot_keeps_every_released_key():
    assert set(shape_of(Snapshot)) >= set(pinned(FIXTURES / "snapshot.txt"))


def test_every_older_format_has_a_migration():
    assert list(STEPS) == list(range(1, SAVE_FORMAT_VERSION))


def test_a_save_is_made_of_stored_types_alone():
    whole, *parts = structs_in(msgspec.inspect.type_info(StoredWorld))
    assert whole is StoredWorld
    assert len(parts) > 10
    assert [part for part in parts if not issubclass(part, Stored)] == []


@pytest.mark.parametrize(
    "fields",
    [
        [("name", str)],
        [("title", str), ("uses", int, 0)],
        [("name", str | None), ("uses", int, 0)],
        [("name", str), ("uses", int, 1)],
        [("name", str), ("uses", int, 0), ("shine", int, 0)],
    ],
    ids=["dropped", "renamed", "retyped", "another default", "added"],
)
def test_a_planted_change_deep_in_a_type_changes_its_shape(fields):
    def world(fields):
        return msgspec.defstruct("World", [("bag", list[msgspec.defstruct("Piece", fields)])])

    assert shape_of(world(fields)) != shape_of(world([("name", str), ("uses", int, 0)]))


def test_an_input_that_a_recording_would_lose_a_field_of_is_caught():
    left = msgspec.defstruct("Left", [("connection", int), ("why", str)])
    with pytest.raises(Undecided, match="Left needs a recorded twin"):
        recorded_inputs.pair_up([left], [recorded_inputs.Left])
