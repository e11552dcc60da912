"""A `Stage` for rule tests: round numbers, and a flat land that holds only what a test puts there.

    scene = Scene(enemies=[("husk", 40, 0)], nodes=[("boulder", 35, 3)], rock=[(38, 0)])
    ada = scene.join("Ada", at=(36.5, 0.5))

The land is docked at socket 0, east of home, and spans the cells of `FIELD`.
"""

from collections import Counter, defaultdict

from msgspec.structs import replace

from actors.land_lifecycle import LandLifecycle
from driftlands.content.docks import causeway_cells
from driftlands.content.layout import build_layout
from driftlands.content.overlays import merge
from driftlands.content.terrain import LandLayout, NodeSpot, SpawnSpot, node_id
from driftlands.rules import building, crafting, inventory, stacks
from driftlands.tide import Tide
from driftlands.world import entries as e
from driftlands.world.rows import Life
from tests.support.stage import Stage, content_with

FIELD = range(21, 71), range(-12, 13)
PINNED = {
    "netcode": {"tick_rate": 50, "range_slack_units": 1, "cooldown_jitter_s": 0.1},
    "tide": {"sockets": 1, "window_s": 3000, "gap_s": 100, "preload_lead_s": 30},
    "combat": {"landing_safe_radius": 4, "wander_radius": 0, "stagger_decay_per_s": 5},
    "player": {
        "bag_slots": 10,
        "combo": [],
        "default_frame": "harpooner",
        "strike": {"damage": 10, "stagger": 10, "range": 2, "windup_s": 0.1, "cooldown_s": 0.4},
        "use_range": 4,
        "build_range": 6,
        "demolish_refund": 0.5,
        "death_loss": 0.5,
        "bleed_out_s": 5,
        "respawn_s": 1,
        "revive_s": 1,
        "revive_range": 2,
        "revive_hp": 0.4,
    },
    "frames": {"harpooner": {"hp": 100, "sparks": ["hook", "wisp", "vortex", "blink"]}},
    "items": {"stone": {"stack": 50}, "driftwood": {"stack": 50}},
    "nodes": {"boulder": {"amount": 2, "swings": 4, "regrow_s": 300}},
    "structures": {"wall": {"cost": {"driftwood": 4}}, "chest": {"slots": 16}},
    "enemies": {
        "dummy": {"hp": 500, "stagger_meter": 40},
        "husk": {"hp": 110, "stagger_meter": 40, "sight": 6},
    },
}


def pinned(**overlays):
    """The shipped content, with the numbers that tests count on held still."""
    return content_with(**merge(PINNED, overlays, ("pinned",), []))


class Scene(Stage):
    def __init__(self, content=None, *, enemies=(), nodes=(), rock=(), omen=None, **stage):
        self._omen = omen
        self._plan = enemies, nodes, set(rock)
        self._heard = defaultdict(list)
        super().__init__(content or pinned(), **stage)
        self.jump_to(self.visit(1).docks_at)

    def _open(self):
        super()._open()
        self.actors.lands = LandLifecycle(self.content, self._draw)

    def _draw(self, content, docking):
        if docking.socket:
            return (yield from build_layout(content, docking))
        yield
        (enemies, nodes, rock), (xs, ys) = self._plan, FIELD
        causeway = set(causeway_cells(content.home.sockets[0]))
        west = min(x for x, _ in causeway)

        def letter(cell):
            return "=" if cell in causeway else "#" if cell in rock else ".~"[cell[0] < xs[0]]

        return LandLayout(
            *(docking.epoch, docking.socket, docking.cycle, docking.template, west, ys[0]),
            tuple("".join(letter((x, y)) for x in range(west, xs.stop)) for y in ys),
            tuple(NodeSpot(node_id(0, docking.cycle, n), *spot) for n, spot in enumerate(nodes)),
            tuple(SpawnSpot(*spot) for spot in enemies),
            omen=self._omen,
        )

    def visit(self, later=0):
        """Socket 0's docking that is under way or next to come, or one that many after it."""
        tide = Tide(self.view.seed, self.content.tide, self.view.tide)
        visits = tide.forecast(self.view.t, (later + 1) * self.content.tide.sockets)
        return [visit for visit in visits if visit.docking.socket == 0][later]

    def jump_to(self, utc):
        """One tick, on which the clock reads `utc`."""
        self._utc_at_zero = utc - int((self._ticks + 1) / self.content.netcode.tick_rate)
        self.step()

    def close_land(self):
        self.jump_to(self.visit().closes_at)

    def join(self, name="Ada", at=None, **link):
        client = super().join(name, **link)
        if at:
            self.put(client, *at)
        return client

    def put(self, client, x, y):
        client.body.place(x, y)
        self.until(lambda: abs(complex(*self.place(client).point) - complex(x, y)) < 1e-3)

    def player(self, client):
        return self.view.players[client.player_id.hex()]

    def place(self, client):
        return self.view.places[client.player_id.hex()]

    def vitals(self, client):
        return self.view.vitals[client.player_id.hex()]

    def bag(self, client):
        return stacks.totals(self.player(client).bag)

    def chest(self, instance):
        return stacks.totals(self.view.chests[instance].stacks)

    @property
    def enemy(self):
        """The first enemy, as it stands now."""
        return next(iter(self.view.enemies.values()))

    @property
    def enemy_at(self):
        return self.view.bodies[self.enemy.id].point

    def give(self, client, **counts):
        with self.arranging() as world:
            bag = self._filled(self.player(client).bag, counts)
            inventory.set_bag(world, self.player(client), bag)

    def give_gear(self, client, item, *traits, uses=0, worn=False, has_row=True):
        """Returns its id. Clients that are already here do not learn its story."""
        with self.arranging() as world:
            gear, player = world.counters.next_gear, self.player(client)
            world.set(replace(world.counters, next_gear=gear + 1))
            if has_row:
                world.put(e.Gear(gear, item, player.id, None, traits))
            inventory.set_bag(world, player, (*player.bag, e.Stack(item, 1, gear, uses)))
        if worn:
            self.accepted(client.equip(client.mirror.carried()[-1]))
        return gear

    def build(self, kind, x, y, **contents):
        """Returns its instance."""
        with self.arranging() as world:
            instance, it = world.counters.next_structure, self.content.structures[kind]
            world.set(replace(world.counters, next_structure=instance + 1))
            building.erect(world, e.Structure(instance, kind, x, y, it.width, it.height))
            if contents:
                world.put(e.Chest(instance, self._filled((), contents)))
        return instance

    def learn_everything(self):
        with self.arranging() as world:
            for name, item in self.content.items.items():
                if item.raw:
                    world.put(e.Origin(name, "grove"))
            crafting.learn_recipes(world)

    def wound(self, client, hp):
        """Leave a player with this much, or downed at 0."""
        with self.arranging() as world:
            bled_out = world.tick + world.ticks(self.content.player.bleed_out_s)
            state = () if hp else (Life.DOWNED, bled_out)
            world.put(e.Vitals(client.player_id.hex(), hp, *state))

    def _filled(self, held, counts):
        for item, count in counts.items():
            held = stacks.added(self.content, held, e.Stack(item, count), slots=64)
        return held

    def accepted(self, ticket):
        assert self.answer(ticket).accepted, ticket

    def refusal(self, ticket):
        """Why the host refused. No belonging or building may have changed meanwhile."""
        assert ticket.seq, "the client never sent it"
        before = self._belongings()
        self.answer(ticket)
        assert self._belongings() == before
        return ticket.reason

    def _belongings(self):
        view = self.view
        tables = view.players, view.chests, view.structures, view.gear, view.diffs
        return view.counters, *map(dict, tables)

    def events(self, client, kind):
        """Each outcome of a kind that the client has had, with its owner and tick."""
        self._heard[client] += client.take_events()
        return [event for event in self._heard[client] if isinstance(event.what, kind)]

    def heard(self, client, kind):
        return [event.what for event in self.events(client, kind)]

    def logged(self, kind):
        return [event for event in self.log if isinstance(event, kind)]

    def item_totals(self):
        total = Counter()
        for player in self.view.players.values():
            total += stacks.totals((*player.bag, *player.equipment))
        return sum(map(self.chest, self.view.chests), total)
