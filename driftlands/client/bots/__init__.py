"""Bots that play the whole game, from the content alone, through the public client.

`brain` picks what to do, and each thing to do is a generator that yields until the next thought:
`fighting` and `chores` hold them, built from the steps in `actions`. `goals` works out what is
worth making and what that lacks, and `sites` where it goes. `crew` runs many on real connections.
"""

from driftlands.client.bots.brain import Bot

__all__ = ["Bot"]
