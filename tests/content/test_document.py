import json

import pytest

from driftlands.config_files import load_content, received_content, recorded_content
from driftlands.content import document
from driftlands.content.document import write_document
from driftlands.content.fnv import fnv1a_32
from driftlands.errors import UserError
from driftlands.rules.kinds import KINDS

CONTENT = load_content()


def test_clients_get_the_shared_content_and_its_hash():
    shared = received_content(CONTENT.document)
    assert (shared.items, shared.index, shared.home) == (CONTENT.items, CONTENT.index, CONTENT.home)
    assert shared.enemies["husk"].attacks == CONTENT.enemies["husk"].attacks
    assert CONTENT.data_hash == fnv1a_32(CONTENT.document)


def test_clients_are_not_told_what_only_the_host_knows():
    sent = json.loads(CONTENT.document)
    assert not {"hp", "stagger_meter"} & set(sent["enemies"]["husk"])
    assert not {"rock", "shape"} & set(sent["lands"]["bog"])
    assert not {"saving", "resolved", "playtest"} & set(sent)


def test_the_hash_follows_only_what_clients_use():
    def data_hash(**overrides):
        return load_content(overrides=overrides).data_hash

    assert data_hash(enemies={"husk": {"hp": 7}}) == CONTENT.data_hash
    assert data_hash(frames={"harpooner": {"speed": 7}}) != CONTENT.data_hash


def test_the_hash_is_never_the_zero_that_asks_for_content(monkeypatch):
    monkeypatch.setattr(
        document, "fnv1a_32", lambda data: 0 if data == CONTENT.document else fnv1a_32(data)
    )
    shared = received_content(CONTENT.document)
    data, data_hash = write_document(shared, KINDS)
    assert data_hash == fnv1a_32(data) != 0
    assert received_content(data) == shared


def test_keys_from_a_later_host_are_ignored():
    sent = json.loads(CONTENT.document)
    for part in (
        sent,
        sent["tide"],
        sent["items"]["iron_pick"]["gear"],
        sent["home"]["sockets"][0],
    ):
        part["added_later"] = 1
    assert received_content(json.dumps(sent).encode()) == received_content(CONTENT.document)


def test_keys_that_an_earlier_host_lacks_take_their_shipped_values():
    sent = json.loads(load_content(overrides={"client": {"push_s": 1}}).document)
    del sent["features"], sent["client"]["watchdog_s"], sent["items"]["clay"]
    read = received_content(json.dumps(sent).encode())
    assert (read.features, read.client.watchdog_s) == ((), CONTENT.client.watchdog_s)
    assert read.client.push_s == 1
    assert "clay" not in read.items


def test_keys_that_an_earlier_recording_lacks_take_their_shipped_values():
    resolved = json.loads(CONTENT.resolved)
    del resolved["playtest"], resolved["netcode"]["server"]["max_connections"]
    again = recorded_content(json.dumps(resolved).encode())
    assert again.resolved == CONTENT.resolved


def test_the_resolved_config_builds_the_same_content():
    gym = load_content("gym", overrides={"enemies": {"husk": {"hp": 7}}})
    again = recorded_content(gym.resolved)
    assert (again.document, again.resolved) == (gym.document, gym.resolved)
    assert again.enemies["husk"].hp == 7


@pytest.mark.parametrize("resolved", [b"", b'{"items": {}}', b'{"tide": 1}', b'{"tide": {'])
def test_a_damaged_resolved_config_is_refused(resolved):
    with pytest.raises(UserError):
        recorded_content(resolved)
