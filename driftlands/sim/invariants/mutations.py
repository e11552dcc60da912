"""Mutations are gained one at a time, kept for good, and fitted only by whoever has them."""

from actors.messages import Flush
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.world.mutations import Collection, FoundMutation
from driftlands.world.outcomes import MutationGained


class Mutations(Invariant):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._owned = self._holdings()

    def drained(self, flush: Flush) -> None:
        if Collection not in flush.touched:
            return
        before, self._owned = self._owned, self._holdings()
        gains = sum(isinstance(told.outcome, MutationGained) for told in flush.told)
        if lost := [each for each in before - self._owned if each[0] in self.view.players]:
            raise Broken("mutations", f"these were lost: {lost}")
        if len(gained := self._owned - before) != gains:
            raise Broken("mutations", f"{gains} gains were told, for {sorted(gained)}")
        for each in self.view.table(Collection).values():
            fitted = [name for socket in each.fitted for name in socket]
            if len(set(fitted)) < len(fitted) or not set(fitted) <= set(each.owned):
                raise Broken("mutations", f"what is fitted is not owned: {each}")
            if not set(each.owned) <= set(self.view.table(FoundMutation)):
                raise Broken("mutations", f"what is owned is not for sale: {each}")

    def _holdings(self) -> set[tuple[str, str]]:
        collections = self.view.table(Collection).values()
        return {(each.player, name) for each in collections for name in each.owned}
