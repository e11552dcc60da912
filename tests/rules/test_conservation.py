"""No sequence of commands, joins, tides, restarts or crashes makes or loses an item unaccountably.

The ledger is kept from the content and from what was accepted, never from the host's own log.
"""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from driftlands.save.reader import from_document
from driftlands.save.reconcile import item_totals
from driftlands.world import commands as c
from driftlands.world.outcomes import HarvestResolved
from tests.support.scenes import Scene, pinned

players = st.sampled_from([0, 1])
picks = st.integers(0, 5)
counts = st.sampled_from([None, 1, 7, 60])
ACTIONS = ["store", "take", "discard", "craft", "place", "demolish", "equip", "unequip", "hone"]
orders = st.tuples(players, st.sampled_from(ACTIONS), picks, counts)
SLOTS = 5
CONTENT = {
    "player": {"bag_slots": SLOTS, "bleed_out_s": 0.1, "respawn_s": 0.1},
    "structures": {"chest": {"slots": SLOTS}},
}


class Ledger(RuleBasedStateMachine):
    @initialize()
    def open_a_world(self):
        self.scene = scene = Scene(pinned(**CONTENT), nodes=[("boulder", 35, 0), ("reeds", 35, 1)])
        self.crew = [scene.join("Ada"), scene.join("Bo")]
        # The bags hold little, so that most costs are split between a bag and a chest.
        scene.build("chest", 2, 2, driftwood=100, stone=50, fibre=50)
        scene.build("workbench", -2, 2)
        for client in self.crew:
            scene.give(client, driftwood=3, stone=3, fibre=3)
            scene.give_gear(client, "stone_pick", uses=5)
        self.expected = scene.item_totals()
        self.boundaries = []
        scene.before_step.append(lambda _: self.boundaries.append(scene.item_totals()))
        scene.restart()
        self.rejoin()

    def rejoin(self):
        for client in self.crew:
            if not client.ready:
                self.scene.rejoin(client)

    @rule(orders=st.lists(orders, min_size=6, max_size=12))
    def give_orders_in_one_tick(self, orders):
        for client in self.crew:
            self.scene.put(client, 0.5, 0.5)
        kinds = {instance: it.kind for instance, it in self.scene.view.structures.items()}
        tickets = [self.order(self.crew[who], *order) for who, *order in orders]
        self.scene.step()
        for ticket in filter(None, tickets):
            assert ticket.answered
            if ticket.accepted:
                self.account_for(ticket.command, kinds)

    def order(self, client, action, pick, count):
        def one_of(things):
            return things[pick % len(things)] if things else None

        mirror = client.mirror
        chest, stack = one_of(mirror.chests()), one_of(mirror.carried())
        piece = one_of([each for each in mirror.carried() if each.gear])
        match action:
            case "store":
                return chest and stack and client.store(chest.id, stack, count)
            case "take":
                stack = chest and one_of(chest.contents)
                return stack and client.take(chest.id, stack, count)
            case "discard":
                return stack and client.discard(stack, count)
            case "craft":
                return client.craft(one_of(["rope", "stone_pick", "driftwood_spear"]))
            case "place":
                return client.place(one_of(["wall", "chest"]), 2, pick - 3)
            case "demolish":
                return mirror.structures() and client.demolish(one_of(mirror.structures()).id)
            case "unequip":
                return client.unequip("tool")
        return piece and getattr(client, action)(piece)

    def account_for(self, command, kinds):
        content = self.scene.content
        match command:
            case c.Discard(item, _, count):
                self.expected[content.index.items[item]] -= count
            case c.CraftCommit(index):
                recipe = content.recipes[content.index.recipes[index]]
                self.expected.subtract(recipe.inputs)
                self.expected[recipe.output] += recipe.count
            case c.PlaceStructure(index):
                self.expected.subtract(content.structures[content.index.structures[index]].cost)
            case c.Demolish(instance):
                cost = content.structures[kinds[instance]].cost
                self.expected.update({item: paid // 2 for item, paid in cost.items()})
            case c.Hone():
                self.expected.subtract(content.gear.tiers[0].hone_cost)

    @rule(who=players, pick=picks, interruption=st.sampled_from([None, "leaving", "tide"]))
    def harvest(self, who, pick, interruption):
        scene, client, witness = self.scene, self.crew[who], self.crew[1 - who]
        if not (nodes := client.mirror.nodes()):
            return
        witness.take_events()
        scene.put(client, 34.5, 0.5)
        client.harvest(nodes[pick % len(nodes)])
        scene.step(pick + 1)
        if interruption == "leaving":
            scene.drop(client)
        elif interruption == "tide":
            self.turn_the_tide()
        scene.wait(0.4)
        for event in witness.take_events():
            if isinstance(event.what, HarvestResolved):
                self.expected[scene.content.index.items[event.what.item]] += event.what.count
        self.rejoin()

    @rule()
    def turn_the_tide(self):
        self.scene.jump_to(self.scene.visit(1).docks_at)

    @rule(who=players, leaves=st.booleans())
    def bleed_out(self, who, leaves):
        scene, client = self.scene, self.crew[who]
        items = scene.content.items
        lost = {name: count // 2 for name, count in scene.bag(client).items() if items[name].raw}
        scene.wound(client, 0)
        if leaves:
            scene.drop(client)
        scene.wait(0.3)
        self.expected.subtract(lost)
        self.rejoin()

    @rule()
    def restart(self):
        self.scene.restart()
        self.rejoin()

    @rule()
    def crash(self):
        """The disk holds the world as it was at some one tick's end, and play goes on from it."""
        scene = self.scene
        on_disk = item_totals(from_document(scene.folder.load().document))
        assert on_disk in [*self.boundaries[-26:], scene.item_totals()]
        scene.restart(saving=False)
        self.expected = on_disk
        self.rejoin()

    @invariant()
    def every_item_is_accounted_for(self):
        assert self.scene.item_totals() == self.expected

    @invariant()
    def every_bag_and_chest_is_in_order_and_shown_truly(self):
        view, content = self.scene.view, self.scene.content
        holders = [player.bag for player in view.players.values()]
        holders += [chest.stacks for chest in view.chests.values()]
        for held in holders:
            assert len(held) <= SLOTS
            assert all(0 < stack.count <= content.items[stack.item].stack for stack in held)
        worn = [piece for player in view.players.values() for piece in player.equipment if piece]
        pieces = [s.gear for s in [*worn, *(s for held in holders for s in held)] if s.gear]
        assert len(pieces) == len(set(pieces))
        for client in self.crew:
            assert client.mirror.carried_counts() == self.scene.bag(client)
            self.scene.assert_mirrors_the_host(client)


TestEveryItemIsAccountedFor = Ledger.TestCase
TestEveryItemIsAccountedFor.settings = settings(max_examples=30, stateful_step_count=20)
