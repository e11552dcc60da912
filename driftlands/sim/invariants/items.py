"""Items come and go only as outcomes say, at the prices that the content sets."""

import math
from collections import Counter
from collections.abc import Iterable

from actors.messages import Flush
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant, differences
from driftlands.world import entries as e
from driftlands.world import outcomes as o
from driftlands.world.commands import BuyMutation, Discard
from driftlands.world.inputs import Submitted
from driftlands.world.journal import Economy

_SIGN_IN_JOURNAL = {
    "harvest": 1,
    "loot": 1,
    "craft": 1,
    "refund": 1,
    "spend": -1,
    "discard": -1,
    "loss": -1,
}


def _totals(stacks: Iterable[e.Stack]) -> Counter[str]:
    totals = Counter[str]()
    for stack in stacks:
        totals[stack.item] += stack.count
    return totals


class Items(Invariant):
    """The world's totals, the outcomes' and the log's all agree, and no piece is in two places."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._by_outcomes = _totals(self._stacks())
        self._by_journal = self._by_outcomes.copy()
        self._players = dict(self.view.players)
        self._pieces = {stack.gear: stack.item for stack in self._stacks()}
        self._built = {each.instance: each.kind for each in self.view.structures.values()}

    def drained(self, flush: Flush) -> None:
        if not (flush.told or e.Player in flush.touched or e.Chest in flush.touched):
            return
        for outcome, _, connection in flush.told:
            if isinstance(outcome, o.CommandAccepted):
                self._book_command(flush, connection, outcome.client_seq)
            else:
                self._book(outcome)
        logged = [event for event in flush.journal if isinstance(event, Economy)]
        for event in logged:
            self._by_journal[event.item] += _SIGN_IN_JOURNAL.get(event.kind, 0) * event.count
        if logged or e.Player in flush.touched or e.Chest in flush.touched:
            self._take_stock()
            self._players = dict(self.view.players)

    def _stacks(self) -> list[e.Stack]:
        players, chests = self.view.players.values(), self.view.chests.values()
        held = [stack for each in players for stack in (*each.bag, *each.equipment) if stack]
        return held + [stack for chest in chests for stack in chest.stacks]

    def _take_stock(self) -> None:
        stacks = self._stacks()
        totals = _totals(stacks)
        for source, books in (("outcomes", self._by_outcomes), ("log", self._by_journal)):
            if totals != books:
                raise Broken("items", f"against the {source}, {differences(totals, books)}")
        pieces = [stack.gear for stack in stacks if stack.gear]
        if len(set(pieces)) < len(pieces):
            raise Broken("items", f"a piece of gear is in two places, among {sorted(pieces)}")

    def _book(self, outcome: o.Outcome) -> None:
        content, books = self.content, self._by_outcomes
        match outcome:
            case o.HarvestResolved() | o.LootTaken():
                books[content.index.items[outcome.item]] += outcome.count
            case o.CraftCommitted():
                recipe = content.recipes[content.index.recipes[outcome.recipe]]
                books.subtract(recipe.inputs)
                books[recipe.output] += recipe.count
                self._pieces |= {row.gear: recipe.output for row in outcome.gear}
            case o.StructurePlaced():
                kind = self._built[outcome.instance] = content.index.structures[outcome.structure]
                books.subtract(content.structures[kind].cost)
            case o.StructureDemolished():
                for item, paid in content.structures[self._built[outcome.instance]].cost.items():
                    books[item] += math.floor(paid * content.player.demolish_refund)
            case o.LensSupplied():
                books[content.index.items[outcome.item]] -= outcome.count
            case o.GearHoned():
                piece = content.items[self._pieces[outcome.gear]]
                assert piece.gear
                books.subtract(content.gear.tiers[piece.gear.tier - 1].hone_cost)
            case o.PlayerDied():
                for item, carried in _totals(self._players[outcome.player.hex()].bag).items():
                    if content.items[item].raw:
                        books[item] -= math.floor(carried * content.player.death_loss)

    def _book_command(self, flush: Flush, connection: int | None, seq: int) -> None:
        """No outcome tells what a discard or a purchase took. Each is answered in its own tick."""
        content, books = self.content, self._by_outcomes
        for arrival in flush.inputs.session.arrivals:
            match arrival:
                case Submitted(sender, number) if (sender, number) != (connection, seq):
                    continue
                case Submitted(command=Discard(item, _, count)):
                    books[content.index.items[item]] -= count
                case Submitted(command=BuyMutation(mutation)):
                    books.subtract(content.mutations[content.index.mutations[mutation]].price)
