"""`driftlands admin`. Each of these modules adds its subcommands as it is imported."""

from driftlands.cli import admin_players, admin_undo, admin_worlds
from driftlands.cli.admin_actions import command

__all__ = ["admin_players", "admin_undo", "admin_worlds", "command"]
