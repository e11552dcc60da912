"""Socketing Sparks, and choosing a frame."""

from msgspec.structs import replace

from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.content.model import UNKNOWN
from driftlands.rules.preconditions import Intent, named, require_at_home
from driftlands.rules.progress import require_unlocked
from driftlands.world.commands import ChooseFrame, SocketSpark
from driftlands.world.entries import Player
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World


def set_socket(world: World, player: Player, number: int, **fields: object) -> None:
    sockets = list(world.players[player.id].sockets)
    sockets[number] = replace(sockets[number], **fields)
    world.update(player, sockets=tuple(sockets))


def socket_spark(world: World, intent: Intent, command: SocketSpark) -> None:
    require(command.socket < SPARK_SOCKETS, Reason.Invalid)
    name = None if command.spark == UNKNOWN else named(world.content.index.sparks, command.spark)
    set_socket(world, require_at_home(world, intent), command.socket, spark=name)


def choose_frame(world: World, intent: Intent, command: ChooseFrame) -> None:
    name = named(world.content.index.frames, command.frame)
    player, frame = require_at_home(world, intent), world.content.frames[name]
    require_unlocked(world, frame)
    world.update(player, frame=name)
    for number, spark in enumerate(frame.sparks):
        set_socket(world, player, number, spark=spark)
    vitals = world.vitals[player.id]
    world.update(vitals, hp=min(vitals.hp, frame.hp))
