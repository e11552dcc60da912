"""What a client may send that no bot would: whims, which are well formed, and the malformed."""

import math
import random
from collections.abc import Callable, Sequence

from driftlands.client.core import ClientCore
from driftlands.content.model import UNKNOWN
from driftlands.sim.network import Pipe
from driftlands.world import commands as c
from driftlands.world import rows as r
from transport.codec import COMMANDS, encode_command, encode_record
from transport.records import Ping, Pose, Submit, Telemetry

GAP_S = (0.0, 0.6)
_WRONG_CHANCE = 0.1
_NOT_FINITE = (math.nan, math.inf, -math.inf)

Mischief = Callable[[Pipe, random.Random], None]


def _pick(dice: random.Random, numbers: Sequence[int]) -> int:
    """One of the numbers, as a rule."""
    is_right = numbers and dice.random() > _WRONG_CHANCE
    return dice.choice(numbers) if is_right else dice.randrange(256)


def _whims(client: ClientCore, dice: random.Random) -> list[c.Command]:
    """A command of each kind, most of whose fields make sense."""
    mirror, (x, y) = client.mirror, client.body.position
    rows, index = mirror.rows, mirror.content.index

    def any_of(things: Sequence[object]) -> int:
        return _pick(dice, range(len(things)))

    def goods(stacks: Sequence[r.ItemStack]) -> tuple[int, int, int]:
        stack = dice.choice(stacks) if stacks else r.ItemStack(0, 1, 0, 0)
        return stack.item, stack.gear, _pick(dice, range(1, stack.count + 1))

    chest, structure = (_pick(dice, list(rows[kind])) for kind in (r.ChestRow, r.StructureRow))
    stored = rows[r.ChestRow][chest].stacks if chest in rows[r.ChestRow] else ()
    worn = rows[r.EquipmentRow][client.player_id].slots
    gear = _pick(dice, [stack.gear for stack in (*mirror.bag, *worn) if stack.gear])
    player, swing = dice.choice(list(rows[r.PlayerRow])), dice.randrange(2)
    near = int(x) + dice.randint(-4, 4), int(y) + dice.randint(-4, 4)
    lens = _pick(dice, [len(mirror.lighthouse().lenses)])
    aim = dice.uniform(-1, 1), dice.uniform(-1, 1)
    owned = [index.mutations.index(name) for name in mirror.mutations(client.player_id)]
    return [
        c.SessionReady(player),
        c.StrikeResolve(swing, *aim, any_of(list(c.Target)), _pick(dice, list(rows[r.NodeRow]))),
        c.StrikeRevoke(swing),
        c.DashStarted(swing),
        c.ReviveStart(player),
        c.ReviveCancel(player),
        c.InventoryTransfer(chest, True, *goods(mirror.bag)),
        c.InventoryTransfer(chest, False, *goods(stored)),
        c.CraftCommit(any_of(index.recipes), 0),
        c.PlaceStructure(any_of(index.structures), *near),
        c.Demolish(structure),
        c.Discard(*goods(mirror.bag)),
        c.Equip(any_of(worn), gear),
        c.Hone(gear, 0),
        c.SocketSpark(dice.randrange(5), any_of(index.sparks)),
        c.ChooseFrame(any_of(index.frames)),
        c.FireSpark(dice.randrange(5), dice.getrandbits(16)),
        c.UseDoor(structure, dice.random() < 0.5),
        c.MarkMap(*near),
        c.GiveUp(),
        c.DismissLoss(),
        c.FitMutation(dice.randrange(5), _pick(dice, owned), _pick(dice, [UNKNOWN, *owned])),
        c.SupplyLens(lens, *goods(mirror.bag)[::2]),
        c.SetLens(lens),
        c.LightLighthouse(),
        c.ConsultShrine(),
        c.TakeMutation(_pick(dice, mirror.offered)),
        c.BuyMutation(any_of(index.mutations)),
    ]


def random_commands(pipe: Pipe, dice: random.Random) -> None:
    """Now and then, more at once than a tick takes."""
    whims = _whims(pipe.client, dice)
    for command in dice.choices(whims, k=dice.choices((1, 4, 24), weights=(10, 10, 1))[0]):
        pipe.client.submit(command)


def teleport(pipe: Pipe, dice: random.Random) -> None:
    """Clients move themselves: to any body or shrine, home, or where a land may or may not be."""
    client = pipe.client
    home, sockets = client.mirror.content.home, client.mirror.content.tide.sockets
    bodies = [(at.x, at.y) for at in client.mirror.rows[r.Transform].values()]
    bodies += client.mirror.shrines(client.player_id)
    landings = [socket.landing for socket in home.sockets[:sockets]]
    client.body.place(*dice.choice((home.respawn, dice.choice(landings), *bodies)))


def _spend_seq(pipe: Pipe) -> int:
    """A sequence number that the client takes for sent, with all before it on their way."""
    pipe.send_outgoing()
    seq = pipe.client.submit(c.StrikeRevoke(0)).seq
    pipe.client.outgoing()
    return seq


def repeated_command(pipe: Pipe, dice: random.Random) -> None:
    record = encode_command(_spend_seq(pipe), dice.choice(_whims(pipe.client, dice)))
    pipe.up.put(record)
    pipe.up.put(record)


def malformed_command(pipe: Pipe, dice: random.Random) -> None:
    """Random bytes, under a kind that may not exist, at a length that may be wrong."""
    kind = _pick(dice, list(COMMANDS))
    size = _pick(dice, [COMMANDS[kind].max_size] if kind in COMMANDS else []) % 64
    pipe.up.put(encode_record(Submit(kind, _spend_seq(pipe), dice.randbytes(size))))


def not_finite(pipe: Pipe, dice: random.Random) -> None:
    client, bad = pipe.client, dice.choice(_NOT_FINITE)
    x, y, aim_x, aim_y = dice.sample((bad, 1.0, 1.0, 1.0), 4)
    client.send(Pose(x, y, aim_x, aim_y, client.body.snaps % 256, 0))
    client.send(Telemetry(x, y, aim_x, aim_y, 0, 0))
    client.submit(dice.choice((c.MarkMap(1.0, bad), c.StrikeResolve(0, bad, 1.0, 0, 0))))
    pipe.send_outgoing()  # or the client's next pose would replace this one unseen


def malformed_message(pipe: Pipe, dice: random.Random) -> None:
    """Noise, half a record, or a flood. Any of them ends the connection."""
    ping = encode_record(Ping(0))
    flood = ping * (pipe.client.mirror.content.netcode.flood_burst_records + 1)
    pipe.up.put(dice.choice((dice.randbytes(dice.randrange(64)), ping[:-1], flood)))
    pipe.excused = True


WEIGHTS: dict[Mischief, int] = {
    random_commands: 140,
    teleport: 20,
    repeated_command: 15,
    malformed_command: 15,
    not_finite: 8,
    malformed_message: 2,
}
