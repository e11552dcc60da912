"""The short form of each trial, and what else needs three real hosts behind HAProxy."""

import json
from functools import partial

import pytest

from tests.fleet import trials
from tests.releases.builds import output_of
from tests.releases.conftest import release  # noqa: F401 (a fixture)
from tests.support.fleet import eventually, needs, running_fleet
from tests.support.homestead import FAR_FUTURE
from tests.support.operating import CONTENT
from tests.support.pilot import WINDOW, Pilot, frugal_context
from transport.join_code import routing_hint

LEASE_S = 3
ONLY_AN_ATOLL = {"seed": 11, "t": FAR_FUTURE}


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


def test_released_bots_and_a_browser_in_mid_fight_outlive_their_host(fleet, release, browser):  # noqa: F811
    name, code = fleet.add_new_world(sandbox=True, **ONLY_AN_ATOLL)
    # No stray blow harvests rope, and no enemy drops it.
    link, rope = fleet.link_to(code), fleet.content.index.items.index("rope")
    with frugal_context(browser) as context:
        pilot, sockets = Pilot(context.new_page()), []
        pilot.page.on("websocket", lambda socket: sockets.append(socket.url))
        pilot.join(link, "Cy")
        pilot.read(f"session.connection.submit({{type: 'Give', item: {rope}, count: 7}})")
        bag = pilot.until("mirror.bag.length && mirror.bag")
        eventually(lambda: any(each.bag for each in fleet.saved(name).players))
        bots = release.start("-m", "driftlands", "bots", link, "--seconds", 600, "--json")
        try:
            joins = partial(fleet.logged, "player_joined", world=name)
            eventually(lambda: len({each["player"] for each in joins()}) == 4)
            blows = partial(fleet.logged, "combat", player=joins(name="Cy")[0]["player"])
            _pick_a_fight(pilot, fleet.content, lambda: blows(kind="hit") or blows(kind="hurt"))
            # On a machine that stalls for a lease, the world may have moved already.
            pilot.read("void (window.firstSession = session)")
            victim = eventually(partial(fleet.holder_of, name))
            survivors = {host: len(host.events) for host in fleet.hosts if host is not victim}
            victim.kill()
            pilot.until("session && session !== firstSession")
            assert bag[0] in pilot.aboard().until("mirror.bag.length && mirror.bag")
            context.close()
            since = partial(_logged_since, survivors, world=name)
            eventually(lambda: len({each["player"] for each in since("player_joined")}) == 4)
            eventually(lambda: since("economy", kind="harvest"))
        finally:
            bots.terminate()
        report = json.loads(output_of(bots))
    fleet.replace(victim)
    assert report["joined"] == 3 and report["disconnects"] >= 3
    assert {url.partition("?")[2] for url in sockets} == {f"hint={routing_hint(code)}"}


def _logged_since(counts, event, **fields):
    """By each host, after its first so many lines. A stall may move a world on more than once."""
    wanted = {"event": event, **fields}.items()
    lines = [line for host, count in counts.items() for line in host.events[count:]]
    return [line for line in lines if wanted <= line.items()]


def _pick_a_fight(pilot, content, has_begun):
    """The body is the client's own, so it can be spared the walk. Each try starts afresh.

    The foe is the common one nearest to home. Beside a boss Cy would soon be down, and the bots
    would run to the rescue and fall there too.
    """
    common = [
        kind
        for kind, enemy in content.enemies.items()
        if enemy.attacks and not (enemy.hazard or enemy.forms or enemy.look == "boss")
    ]
    foe = f"""scene?.enemies.filter((it) => {json.dumps(common)}.includes(it.kind))
        .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y)).slice(0, 1)"""
    pilot.page.mouse.move(WINDOW["width"] - 300, WINDOW["height"] / 2)

    def close_in():
        pilot.read(f"{foe}.forEach(({{x, y}}) => session?.body.place({{x: x - 0.4, y}}))")
        pilot.page.mouse.down()
        pilot.next_frames()
        pilot.page.mouse.up()
        return has_begun()

    eventually(close_in)


async def test_stored_worlds_cost_a_host_nothing(postgres):
    one, many = [await trials.stored_worlds(postgres, CONTENT, count, 1) for count in (1, 2000)]
    assert many["memory_mb"] < one["memory_mb"] + 5
    assert many["open_files"] < one["open_files"] + 5
