"""The short form of each trial, and what else needs three real hosts behind HAProxy."""

import pytest

from tests.fleet import trials
from tests.support.fleet import needs, running_fleet
from tests.support.operating import CONTENT

LEASE_S = 3


@pytest.fixture(scope="module")
def fleet(postgres, tmp_path_factory):
    needs("haproxy")
    with running_fleet(
        postgres,
        tmp_path_factory.mktemp("fleet"),
        fleet={"lease_s": LEASE_S, "let_go_after_s": 2},
        client={"reconnect_max_s": 0.5},
        save={"retry_s": 0.5},
        netcode={"room": {"worlds_always_woken": 100}},
    ) as fleet:
        yield fleet


async def test_five_players_through_three_hosts_meet_in_one_copy(fleet):
    await trials.crowd(fleet, 2)
    assert fleet.logged("player_relayed")


async def test_after_kill_9_players_come_back_and_no_item_is_doubled(fleet):
    assert (await trials.kills(fleet, 1))["commands_confirmed"]


async def test_a_rolling_restart_loses_nothing(fleet):
    await trials.rolling_restart(fleet, 1)


async def test_a_host_frozen_past_its_lease_changes_nothing(fleet):
    await trials.freeze(fleet)


async def test_an_outage_longer_than_a_lease_disconnects_nobody_and_loses_nothing(fleet):
    await trials.outage(fleet, LEASE_S + 0.5)


async def test_stored_worlds_cost_a_host_nothing(postgres):
    one, many = [await trials.stored_worlds(postgres, CONTENT, count, 1) for count in (1, 2000)]
    assert many["memory_mb"] < one["memory_mb"] + 5
    assert many["open_files"] < one["open_files"] + 5
