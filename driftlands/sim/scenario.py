"""Where a run starts: content that is in a hurry, and a home that is already stocked."""

import random
from pathlib import Path

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.content.model import Content
from driftlands.rules.placement import site_problem
from driftlands.save.reconcile import new_world
from driftlands.save.tables import Known, SavedWorld
from driftlands.world.entries import Chest, Counters, Meta, Shard, Stack, Structure
from driftlands.world.ground import Ground, footprint
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.mutations import FoundMutation

JOIN_CODE = "S1MWXR1D"
START_UTC = 1_800_000_000

_CYCLE_S, _WINDOW_S = 120, 80
_SITE_TRIES = 100


def hurried_content(profile: str | None = None, config_dir: Path | None = None) -> Content:
    """With whatever takes minutes or days cut to seconds. Players and wardens are frail."""
    usual = load_content(profile, config_dir)
    gap_s = _CYCLE_S - _WINDOW_S + -_CYCLE_S % usual.tide.sockets
    overrides = {
        "tide": {
            "window_s": _WINDOW_S,
            "gap_s": gap_s,
            "preload_lead_s": 5,
            "eviction_grace_s": 3,
        },
        "netcode": {
            "disconnect_timeout_ms": 6_000,
            "send_queue_bytes": 16_384,
            "send_stall_s": 2,
        },
        "save": {"archive_every_s": 30},
        "combat": {"pickups": {"most": 4, "fade_s": 20}},
        "player": {"bleed_out_s": 4, "respawn_s": 1, "revive_s": 0.5},
        "frames": {name: {"hp": max(1, frame.hp // 10)} for name, frame in usual.frames.items()},
        "enemies": {name: {"hp": 1} for name, enemy in usual.enemies.items() if enemy.forms},
    }
    return load_content(profile, config_dir, overrides=overrides)


def stocked_world(content: Content, dice: random.Random) -> SavedWorld:
    """One of each structure, chests with a stack of each material, and all that can be known."""
    meta = Meta(f"{dice.getrandbits(64):016x}", profile=None, has_overlay=False)
    structures = _scatter_structures(content, dice)
    stock = [
        Stack(name, item.stack)
        for name, item in content.items.items()
        if not (item.gear or item.heals)
    ]
    chests = [
        Chest(each.instance, tuple(dice.sample(stock, min(slots, len(stock)))))
        for each in structures
        if (slots := content.structures[each.kind].slots)
    ]
    wardens = sorted({land.warden for land in content.lands.values() if land.warden})
    return replace(
        new_world(content, meta, JOIN_CODE, START_UTC),
        known=Known(templates=(), recipes=tuple(content.recipes), origins={}),
        counters=Counters(next_structure=len(structures) + 1),
        structures=tuple(structures),
        chests=tuple(chests),
        shards=tuple(map(Shard, wardens)),
        lighthouse=(_nearly_lit(content, wardens),),
        found_mutations=tuple(map(FoundMutation, content.mutations)),
    )


def _nearly_lit(content: Content, wardens: list[str]) -> Lighthouse:
    """Its last lens lacks one of each material."""
    *earlier, last = content.lighthouse.lenses or [None]
    supplied = {item: count - 1 for item, count in last.cost.items()} if last else {}
    return Lighthouse(lenses=tuple(wardens[: len(earlier)]), supplied=supplied)


def _scatter_structures(content: Content, dice: random.Random) -> list[Structure]:
    """Close together, so that the chests pay for what is made at the stations."""
    ground, structures = Ground(content), list[Structure]()
    (x, y), reach = map(int, content.home.respawn), int(content.player.use_range)
    largest_first = sorted(content.structures.items(), key=lambda it: -it[1].width * it[1].height)
    for name, kind in largest_first:
        for _ in range(_SITE_TRIES):
            corner = x + dice.randint(-reach, reach), y + dice.randint(-reach, -1)
            if site_problem(content, ground, kind, corner, players=()) is None:
                site = (*corner, kind.width, kind.height)
                structures.append(Structure(len(structures) + 1, name, *site))
                ground.cover(len(structures), footprint(*site), blocking=True)
                break
    return structures
