"""Driftlands: a co-op game whose lands dock and drift away on a real-time tide.

Imports go one way, from the top of this list to the bottom:

    cli, sim, playtest, host, client    the outer ring: what people run and import
    actors                              one world's six tasks and their supervisor
    transport                           records, codec, websocket and HTTP, the browser client
    save, rules, world, content, tide   pure: no I/O, clock, log or unseeded randomness

To write a client or a bot, start from `driftlands.client`.
"""

__version__ = "0.1.0"
