"""Everything that a player can do, by name. Each command returns its `Ticket`."""

import math

from driftlands.client.body import Body
from driftlands.client.mirror import Mirror
from driftlands.client.outbox import Outbox, Ticket
from driftlands.client.sparks import Sparks
from driftlands.client.timing import Timing
from driftlands.client.views import Node, Stack, Structure
from driftlands.content.definitions import GEAR_SLOTS, SPARK_SOCKETS
from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.geometry import Point, along, in_arc, unit
from driftlands.world import commands
from driftlands.world.commands import Command, Target
from driftlands.world.reasons import Reason
from transport.records import MAX_CHAT_BYTES, Say


class Verbs:
    """Names are those of the content; one that it lacks raises ValueError."""

    def __init__(self) -> None:
        self.ready = False
        """Whether the player has a body on this connection."""
        self.mirror = Mirror()
        self.body = Body(self.mirror)
        self._outbox, self._timing = Outbox(), Timing()
        self.sparks = Sparks(self.mirror, self.body, self._outbox, self._timing)
        self._swings = self._dashes = 0
        self._swing: Ticket | None = None
        self._swing_lands_s = self._strike_ready_s = self._dash_ready_s = -math.inf

    @property
    def strike_cooldown_s(self) -> float:
        if self._swing and self._swing.answered and not self._swing.accepted:
            return 0.0
        return self._timing.left_s(max(self._strike_ready_s, self._swing_lands_s))

    @property
    def dash_cooldown_s(self) -> float:
        return self._timing.left_s(self._dash_ready_s)

    def chests_in_reach(self) -> list[Structure]:
        """The host's slack only forgives latency, so a client never counts on it."""
        here, reach = self.body.position, self.mirror.content.player.use_range
        return [each for each in self.mirror.chests() if math.dist(here, each.position) <= reach]

    def submit(self, command: Command) -> Ticket:
        """Send any command as it is, with no check and no prediction."""
        return self._outbox.submit(command)

    def strike(self, at: Point | None = None) -> Ticket:
        """Swing along the aim, or toward `at`. An enemy in the arc wins over a node."""
        if at:
            self.body.aim_at(*at)
        content, here, aim = self.mirror.content, self.body.position, unit(*self.body.aim)
        reach, arc_deg = content.player.strike.range, content.player.strike.arc_deg
        for enemy in self.mirror.targets():
            radius = content.enemies[enemy.kind].radius
            if in_arc(here, aim, reach, arc_deg, enemy.position, radius):
                return self._swing_at(Target.HOSTILE, 0)
        nodes = [
            node
            for node in self.mirror.nodes()
            if math.dist(here, node.position) <= reach
            and in_arc(here, aim, reach, arc_deg, node.position, content.client.node_aim_radius)
        ]
        tip = along(here, aim, min(reach, math.hypot(*self.body.aim)))
        node = min(nodes, key=lambda node: math.dist(tip, node.position), default=None)
        return self._swing_at(Target.NODE, node.id) if node else self._swing_at(Target.NOTHING, 0)

    def harvest(self, node: Node) -> Ticket:
        """Swing at this node, whatever else is near."""
        self.body.aim_at(*node.position)
        return self._swing_at(Target.NODE, node.id)

    def dash(self) -> Ticket:
        """Dash along the heading or, from a standstill, the aim. It cancels a strike's windup."""
        command = commands.DashStarted(self._dashes + 1)
        if refusal := self._refusal(command, self.dash_cooldown_s):
            return refusal
        if self._swing and not self._swing.answered and self._timing.left_s(self._swing_lands_s):
            self._swing_lands_s = -math.inf
            self.submit(commands.StrikeRevoke(self._swings))
        self._dashes += 1
        self._dash_ready_s = self._after_s(self.body.frame.dash_cooldown_s)
        self.body.start_dash()
        return self.submit(command)

    def fire(self, socket: int, at: Point | None = None) -> Ticket:
        """Fire a socket's Spark. It goes where the aim is when its windup ends."""
        if socket not in range(SPARK_SOCKETS):
            raise ValueError(f"Sockets run from 0 to {SPARK_SOCKETS - 1}, so there is no {socket}.")
        if at:
            self.body.aim_at(*at)
        return self._refusal(commands.FireSpark(socket, 0), 0) or self.sparks.fire(socket)

    def revive(self, player_id: bytes) -> Ticket:
        """Start reviving. It goes on for as long as the player stays near."""
        return self.submit(commands.ReviveStart(player_id))

    def stop_reviving(self, player_id: bytes) -> Ticket:
        return self.submit(commands.ReviveCancel(player_id))

    def give_up(self) -> Ticket:
        """While down: die now, with the same loss as bleeding out."""
        return self.submit(commands.GiveUp())

    def dismiss_loss(self) -> Ticket:
        """Say that `mirror.lost_counts()` has been seen. Until then, each join tells it again."""
        return self.submit(commands.DismissLoss())

    def craft(self, recipe: str, station: int = 0) -> Ticket:
        """Station 0 means any in range that will do."""
        return self.submit(commands.CraftCommit(self._index("recipes", recipe), station))

    def place(self, structure: str, x: int, y: int) -> Ticket:
        """Build with the north-west corner on cell (x, y)."""
        return self.submit(commands.PlaceStructure(self._index("structures", structure), x, y))

    def demolish(self, structure: int) -> Ticket:
        return self.submit(commands.Demolish(structure))

    def use_door(self, door: int, *, open: bool) -> Ticket:
        return self.submit(commands.UseDoor(door, open))

    def store(self, chest: int, what: str | Stack, count: int | None = None) -> Ticket:
        """Put an item (1 by default) or a stack (all of it by default) into a chest."""
        return self.submit(commands.InventoryTransfer(chest, True, *self._goods(what, count)))

    def take(self, chest: int, what: str | Stack, count: int | None = None) -> Ticket:
        return self.submit(commands.InventoryTransfer(chest, False, *self._goods(what, count)))

    def discard(self, what: str | Stack, count: int | None = None) -> Ticket:
        return self.submit(commands.Discard(*self._goods(what, count)))

    def equip(self, piece: Stack) -> Ticket:
        """Wear a piece from the bag. What was in its slot takes its place there."""
        item = self.mirror.content.items.get(piece.item or "")
        if not (item and item.gear):
            raise ValueError(f"{piece.item} is not gear.")
        return self.submit(commands.Equip(GEAR_SLOTS.index(item.gear.slot), piece.gear))

    def unequip(self, slot: str) -> Ticket:
        """Put the "weapon", "armour" or "tool" back in the bag."""
        return self.submit(commands.Equip(_position(GEAR_SLOTS, slot, "gear slots"), 0))

    def hone(self, piece: Stack, station: int = 0) -> Ticket:
        return self.submit(commands.Hone(piece.gear, station))

    def socket(self, socket: int, spark: str | None) -> Ticket:
        """At home, put a Spark in a socket, or empty it with None."""
        index = UNKNOWN if spark is None else self._index("sparks", spark)
        return self.submit(commands.SocketSpark(socket, index))

    def choose_frame(self, frame: str) -> Ticket:
        return self.submit(commands.ChooseFrame(self._index("frames", frame)))

    def fit(self, socket: int, mutation: str | None, replaces: str | None = None) -> Ticket:
        """At home, fit a mutation to a socket. With None, only take `replaces` out."""
        new, old = (
            UNKNOWN if name is None else self._index("mutations", name)
            for name in (mutation, replaces)
        )
        return self.submit(commands.FitMutation(socket, new, old))

    def consult_shrine(self) -> Ticket:
        """Once it is accepted, `mirror.shrine_offers()` has the choice."""
        return self.submit(commands.ConsultShrine())

    def take_mutation(self, mutation: str) -> Ticket:
        """At a shrine that offers it."""
        return self.submit(commands.TakeMutation(self._index("mutations", mutation)))

    def buy_mutation(self, mutation: str) -> Ticket:
        """At the lighthouse, one of `mirror.known_mutations()`."""
        return self.submit(commands.BuyMutation(self._index("mutations", mutation)))

    def supply_lens(self, item: str, count: int) -> Ticket:
        """This and the next two are done at the lighthouse. Chests in range pay too."""
        lens = len(self.mirror.lighthouse().lenses)
        return self.submit(commands.SupplyLens(lens, self._index("items", item), count))

    def set_lens(self) -> Ticket:
        return self.submit(commands.SetLens(len(self.mirror.lighthouse().lenses)))

    def light_lighthouse(self) -> Ticket:
        return self.submit(commands.LightLighthouse())

    def grant_lens(self) -> Ticket:
        """In a sandbox world, set the next lens for nothing."""
        return self.submit(commands.GrantLens())

    def mark(self, x: float, y: float) -> Ticket:
        """Point everyone to a place on the map."""
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ValueError("A mark must be at a finite place.")
        return self.submit(commands.MarkMap(x, y))

    def give(self, item: str, count: int = 1) -> Ticket:
        """This and the next three work only in a sandbox world."""
        return self.submit(commands.Give(self._index("items", item), count))

    def spawn(self, enemy: str, at: Point) -> Ticket:
        return self.submit(commands.SpawnEnemy(self._index("enemies", enemy), *at))

    def heal(self) -> Ticket:
        return self.submit(commands.Heal())

    def dock(self, land: str) -> Ticket:
        return self.submit(commands.DockLand(self._index("lands", land)))

    def grant_mutation(self, mutation: str) -> Ticket:
        """Only in a sandbox world."""
        return self.submit(commands.GrantMutation(self._index("mutations", mutation)))

    def say(self, text: str) -> None:
        """Chat has no answer: the line comes back as an event, unless it was over the rate."""
        if len(text.encode()) > MAX_CHAT_BYTES:
            raise ValueError(f"A line of chat holds at most {MAX_CHAT_BYTES} bytes of UTF-8.")
        self._outbox.send(Say(text))

    def _swing_at(self, target: Target, node: int) -> Ticket:
        command = commands.StrikeResolve(self._swings + 1, *unit(*self.body.aim), target, node)
        if refusal := self._refusal(command, self.strike_cooldown_s):
            return refusal
        strike = self.mirror.content.player.strike
        self._swings += 1
        own_s = strike.harvest_windup_s if target == Target.NODE else None
        self._swing_lands_s = self._after_s(strike.windup_s if own_s is None else own_s)
        self._strike_ready_s = self._after_s(strike.cooldown_s)
        self._swing = self._outbox.submit(command, self._swing_lands_s - self._timing.now_s)
        return self._swing

    def _refusal(self, command: Command, cooldown_s: float) -> Ticket | None:
        """A predicted action is not begun if the host is sure to reject it."""
        if not self.ready:
            return self._outbox.refuse(command, None)
        if not self.body.alive:
            return self._outbox.refuse(command, Reason.ActorDead)
        return self._outbox.refuse(command, Reason.OnCooldown) if cooldown_s else None

    def _after_s(self, seconds: float) -> float:
        """That long from now, in whole ticks, as the host counts it."""
        ticks = self.mirror.content.netcode.ticks(seconds)
        return self._timing.now_s + ticks * self._timing.tick_s

    def _goods(self, what: str | Stack, count: int | None) -> tuple[int, int, int]:
        if isinstance(what, str):
            return self._index("items", what), 0, 1 if count is None else count
        item = index_of(self.mirror.content.index.items, what.item)
        return item, what.gear, what.count if count is None else count

    def _index(self, table: str, name: str) -> int:
        return _position(getattr(self.mirror.content.index, table), name, table)


def _position(names: tuple[str, ...], name: str, plural: str) -> int:
    if name not in names:
        raise ValueError(f"{name!r} is not among the {plural}: {', '.join(names)}.")
    return names.index(name)
