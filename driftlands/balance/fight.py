"""One staged fight: each land holds just the one enemy, and the party sets out already equipped."""

from collections.abc import Iterable

from msgspec.structs import replace

from driftlands.balance.bot_world import START_UTC, BotWorld, Logged, bot_clients, empty_world
from driftlands.balance.plan import Fight, Plan
from driftlands.client.bots.duellist import Duellist
from driftlands.client.bots.mutating import best_fits
from driftlands.content.definitions import GEAR_SLOTS, SPARK_SOCKETS
from driftlands.content.model import Content
from driftlands.content.problems import suggestion
from driftlands.errors import UserError
from driftlands.playtest.measures import Figures, Measures
from driftlands.save.tables import SavedPlayer, SavedWorld, Socket
from driftlands.tide import Tide, new_state
from driftlands.world.entries import Counters, Gear, Stack
from driftlands.world.journal import Combat
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.mutations import Collection


def check_fight(content: Content, fight: Fight) -> None:
    """Refuses a fight that names what the content lacks."""
    gear = {name: item.gear for name, item in content.items.items() if item.gear}
    _require_known("--fight", [fight.enemy], content.enemies)
    _require_known("--gear", fight.gear, gear)
    _require_known("--sparks", fight.sparks or (), content.sparks)
    if len({gear[name].slot for name in fight.gear}) < len(fight.gear):
        raise UserError(f"--gear takes at most one piece for each of: {', '.join(GEAR_SLOTS)}.")
    if len(fight.sparks or ()) > SPARK_SOCKETS:
        raise UserError(f"--sparks takes at most {SPARK_SOCKETS}, one for each socket.")
    if fight.lenses > (most := len(content.lighthouse.lenses)):
        raise UserError(f"--lenses is {fight.lenses}, but this config's lighthouse takes {most}.")
    _require_known("--mutations", fight.mutations, content.mutations)
    if idle := set(fight.mutations).difference(*_fitted(content, fight)):
        raise UserError(f"--mutations: no socket suits and has room for {', '.join(sorted(idle))}.")


def _sparks(content: Content, fight: Fight) -> tuple[str | None, ...]:
    usual = content.frames[content.player.default_frame].sparks
    sparks = usual if fight.sparks is None else fight.sparks
    return (*sparks, *[None] * SPARK_SOCKETS)[:SPARK_SOCKETS]


def _fitted(content: Content, fight: Fight) -> tuple[tuple[str, ...], ...]:
    """As a bot would fit them, with the room that all the lenses give."""
    slots = content.lighthouse.mutation_slots(len(content.lighthouse.lenses))
    fits = best_fits(content, set(fight.mutations), _sparks(content, fight), slots)
    return tuple(map(tuple, fits))


def _staged(content: Content, foe: str, seed: int) -> Content:
    """No land has any other enemy. A warden is in a lair: its own land's, if the pool has that."""
    pool = content.tide.pool
    own = next((name for name in pool if content.lands[name].warden == foe), None)
    enemies, warden = ({}, foe) if content.enemies[foe].forms else ({foe: 1}, None)
    lands = {
        name: replace(
            land,
            enemies=enemies,
            warden=warden if own in (name, None) else None,
            roamers={},
            hazards={},
        )
        for name, land in content.lands.items()
    }
    if own:  # it changes places with the land that this seed docks first
        tide = Tide(seed, content.tide, new_state(content.tide, START_UTC))
        first = tide.forecast(START_UTC, 1)[0].docking.template
        pool = tuple({own: first, first: own}.get(name, name) for name in pool)
    return replace(content, lands=lands, tide=replace(content.tide, pool=pool))


def play_fight(content: Content, plan: Plan, fight: Fight, seed: int) -> list[Logged]:
    """Until the enemy is dead, every bot is down, or time is up."""
    content = _staged(content, fight.enemy, seed)
    clients = bot_clients(content, plan.bots)
    lighthouse = Lighthouse(lenses=("",) * fight.lenses)
    saved = replace(empty_world(content, seed), lighthouse=(lighthouse,))
    for client in clients:
        saved = _with_fighter(saved, content, fight, client.player_id.hex())
    world = BotWorld(saved, content, plan)
    party = [
        Duellist(client, fight.enemy, seed << 8 | n, plan.skill) for n, client in enumerate(clients)
    ]
    for client, duellist in zip(clients, party, strict=True):
        world.seat(client, duellist)
    for _ in range(plan.seconds_per_seed):
        world.play(1, lambda: None)
        if all(duellist.is_done for duellist in party):
            break
    world.leave()
    return world.log


def fight_figures(log: list[Logged], foe: str, measures: Measures) -> Figures:
    blows = [
        (event.kind, elapsed_s)
        for event, elapsed_s, _ in log
        if isinstance(event, Combat) and event.target == foe
    ]
    first_s = dict(reversed(blows))
    figures = {"won": float("kill" in first_s)}
    if "kill" in first_s:
        figures["seconds_to_win"] = first_s["kill"] - first_s["hit"]
    for family, totals in (("hp_lost", "damage_taken"), ("hp_dealt", "damage_dealt")):
        figures[family] = measures.totals.of(totals).total()
        figures |= {f"{family}.{name}": hp for name, hp in measures.totals.of(totals).items()}
    return figures


def _require_known(option: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise UserError(f"{option}: the config has no {name!r}{suggestion(name, known)}")


def _with_fighter(saved: SavedWorld, content: Content, fight: Fight, player: str) -> SavedWorld:
    """Their gear is new, and has no traits."""
    makers = {recipe.output: name for name, recipe in content.recipes.items()}
    numbered = dict(enumerate(fight.gear, saved.counters.next_gear))
    rows = [Gear(n, makers.get(item, ""), player, None, ()) for n, item in numbered.items()]
    worn = {
        stats.slot: Stack(item, 1, n)
        for n, item in numbered.items()
        if (stats := content.items[item].gear)
    }
    sockets = [Socket(name, 0, 0) for name in _sparks(content, fight)]
    collection = Collection(player, fight.mutations, _fitted(content, fight))
    fighter = SavedPlayer(
        player,
        "",
        *content.home.respawn,
        docking=None,
        frame=content.player.default_frame,
        sockets=tuple(sockets),
        equipment=tuple(map(worn.get, GEAR_SLOTS)),
        bag=(),
    )
    return replace(
        saved,
        counters=Counters(next_gear=saved.counters.next_gear + len(rows)),
        gear=(*saved.gear, *rows),
        players=(*saved.players, fighter),
        mutations=(*saved.mutations, collection),
    )
