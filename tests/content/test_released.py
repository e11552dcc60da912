"""Whatever the content gains, its document stays within what the first release could read."""

import json

import jsonschema
import pytest
from msgspec import inspect

from driftlands.config_files import load_content, received_content
from driftlands.content.model import SharedContent
from driftlands.content.released import SCHEMA, as_released
from driftlands.content.vocabulary import NEAREST
from driftlands.content.words import with_words
from driftlands.rules.kinds import KINDS

CONTENT = load_content()
OLD_CLIENT = jsonschema.Draft202012Validator(SCHEMA)


@pytest.fixture
def later(monkeypatch):
    """Content as a later version might have it."""
    monkeypatch.setitem(NEAREST["icon"], "lens", "glass")
    document = json.loads(CONTENT.document)
    document["items"]["rope"]["icon"] = "lens"
    document["structures"]["wall"]["width"] = 5
    document["recipes"]["rope"]["inputs"]["fibre"] = 5000
    document["gear"]["tiers"][0]["baseline"]["charm"] = 1
    husk = document["enemies"]["husk"]
    husk["attacks"] = [husk["attacks"][0] | {"reach": 100}] * 9
    return document


def test_old_keys_keep_their_bounds_and_new_ones_have_the_truth(later):
    assert len(list(OLD_CLIENT.iter_errors(later))) == 14
    sent = as_released(later, KINDS)
    OLD_CLIENT.validate(sent)
    rope, wall, husk = sent["items"]["rope"], sent["structures"]["wall"], sent["enemies"]["husk"]
    assert (rope["icon"], rope["true_icon"]) == ("glass", "lens")
    assert (wall["width"], wall["true_width"]) == (4, 5)
    assert (len(husk["attacks"]), len(husk["true_attacks"])) == (8, 9)
    assert (husk["true_attacks"][8]["reach"], husk["true_attacks"][8]["true_reach"]) == (64, 100)
    assert "true_icon" not in sent["items"]["clay"]


def test_a_client_keeps_the_nearest_value_where_it_cannot_hold_the_true_one(later):
    sent = as_released(later, KINDS)
    sent["items"]["clay"]["true_icon"] = "pearl"
    sent["sparks"]["beam"]["true_archetype"] = "quake"
    read = received_content(json.dumps(sent).encode())
    assert (read.items["rope"].icon, read.items["clay"].icon) == ("glass", "pearl")
    assert (read.structures["wall"].width, len(read.enemies["husk"].attacks)) == (4, 8)
    assert read.sparks["beam"].archetype == "hitscan"


def with_every_word(document):
    """For each fixed word that any key may hold, the document with it in that key."""
    shape, lists = inspect.type_info(SharedContent), set()
    with_words(document, shape, KINDS, lambda word, choices: lists.add(tuple(choices)) or word)
    for at in range(max(map(len, lists))):
        yield with_words(
            document, shape, KINDS, lambda _, choices, at=at: list(choices)[at % len(choices)]
        )


def test_every_word_has_a_released_one_to_stand_for_it():
    for document in with_every_word(json.loads(CONTENT.document)):
        OLD_CLIENT.validate(as_released(document, KINDS))


def test_a_word_with_no_nearest_is_caught(later):
    later["lands"]["bog"]["decor"] = "lava"
    with pytest.raises(LookupError, match="'lava' needs a nearest word"):
        as_released(later, KINDS)


def test_an_old_key_cannot_be_dropped(later):
    del later["client"]["push_s"]
    with pytest.raises(KeyError, match="push_s"):
        as_released(later, KINDS)
