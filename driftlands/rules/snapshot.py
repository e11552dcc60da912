"""Makes the snapshot document, from which a joiner starts."""

import msgspec

from driftlands.rules.tables.absentees import is_absentee
from driftlands.world.entries import Player
from driftlands.world.fields import NOBODY
from driftlands.world.rows import Life
from driftlands.world.snapshot import Snapshot
from driftlands.world.view import WorldView


def snapshot(world: WorldView) -> bytes:
    fields = {
        "seed": world.meta.seed,
        "profile": world.meta.profile,
        "sandbox": world.meta.sandbox,
        "config_version": world.content.config_version,
        "tick": world.tick,
        "t": world.t,
        "tide": world.tide,
        "known_templates": list(world.templates),
        "known_recipes": list(world.recipes),
        "gear": list(world.gear.values()),
        "players": [
            _combat_row(world, player)
            for player in world.players.values()
            if not is_absentee(world, player.id)
        ],
    }
    return msgspec.json.encode(msgspec.convert(fields, Snapshot, from_attributes=True))


def _combat_row(world: WorldView, player: Player) -> dict[str, object]:
    vitals = world.vitals[player.id]
    return {
        "id": player.id,
        "name": player.name,
        "connected": player.slot != NOBODY,
        "hp": vitals.hp,
        "life": vitals.life.name.lower(),
        "bleed_out_s": world.seconds_until(vitals.until_tick if vitals.life is Life.DOWNED else 0),
        "frame": player.frame,
        "sockets": [
            {
                "spark": socket.spark,
                "fire_count": socket.fire_count,
                "cooldown_s": world.seconds_until(socket.ready_tick),
            }
            for socket in player.sockets
        ],
        "equipment": player.equipment,
    }
