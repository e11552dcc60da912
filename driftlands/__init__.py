"""Driftlands: a co-op game whose lands dock and drift away on a real-time tide.

To write a client or a bot, start from `driftlands.client`. docs/compatibility.md lists the public
names, and docs/architecture.md says what each package is for.
"""

__version__ = "0.2.0"
