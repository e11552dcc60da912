"""Which template each docking gets: the pool, dealt in shuffled rounds."""

from driftlands.tide.hashing import DECK_SALT, hash64
from driftlands.tide.state import Era, PoolStart, TideState


class Dealer:
    """Deals any docking's template in two shuffles, however far away it is."""

    def __init__(self, seed: int, state: TideState) -> None:
        self._seed = seed
        self._epoch = state.epoch
        self._sockets = state.sockets
        self._eras = state.eras
        self._decks: dict[int, list[str]] = {}

    def template(self, number: int) -> str:
        """The template of docking `number`."""
        era, round_, slot = self._locate(number)
        if round_ not in self._decks:
            # The lands in view span two rounds at most, so two decks are all that is worth keeping.
            if len(self._decks) == 2:
                del self._decks[next(iter(self._decks))]
            self._decks[round_] = self._deck(era, round_)
        return self._decks[round_][slot]

    def round_after(self, number: int) -> PoolStart:
        """The first place after docking `number` at which another pool could take over."""
        era, round_, slot = self._locate(number)
        return PoolStart(number - slot + len(era.pool), round_ + 1, self._tail(era, round_))

    def _locate(self, number: int) -> tuple[Era, int, int]:
        era = self._eras[0]
        for later in self._eras[1:]:
            if later.start.docking <= number:
                era = later
        rounds, slot = divmod(number - era.start.docking, len(era.pool))
        return era, era.start.round + rounds, slot

    def _deck(self, era: Era, round_: int) -> list[str]:
        """The round's shuffle, with its head cleared of the lands that ended the round before."""
        follows_a_change = round_ == era.start.round and era.start.recent
        recent = era.start.recent if follows_a_change else self._tail(era, round_ - 1)
        deck = self._shuffled(era, round_)
        # The tail is never touched, so the next round can know it without repairing this one.
        movable = len(deck) - self._sockets
        for i in range(self._sockets):
            j = next(j for j in range(i, movable) if deck[j] not in recent[i:])
            deck[i], deck[j] = deck[j], deck[i]
        return deck

    def _tail(self, era: Era, round_: int) -> tuple[str, ...]:
        return tuple(self._shuffled(era, round_)[-self._sockets :])

    def _shuffled(self, era: Era, round_: int) -> list[str]:
        deck = list(era.pool)
        for i in range(len(deck) - 1, 0, -1):
            j = hash64(self._seed, DECK_SALT, self._epoch, round_, i) % (i + 1)
            deck[i], deck[j] = deck[j], deck[i]
        return deck
