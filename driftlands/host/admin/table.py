"""Every admin route. The console page and `driftlands admin` use no other."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, get_type_hints

from driftlands.host.admin import configuring, lifecycle, players, reports, tokens, undo
from driftlands.host.admin.call import Answer, Call


class Route(NamedTuple):
    """The type of the action's second argument is that of its body.

    A `costly` one takes the disk or processor from other worlds, so a world's console gets few.
    """

    act: Callable[[Call, Any], Awaitable[Answer | lifecycle.Download]]
    host_only: bool = False
    costly: bool = False

    @property
    def body(self) -> type:
        _, body, _ = get_type_hints(self.act).values()
        assert isinstance(body, type)
        return body


WORLD_ROUTES = {
    "status": Route(reports.status),
    "invitation": Route(reports.invitation),
    "forecast": Route(reports.forecast),
    "ticks": Route(reports.ticks),
    "approve": Route(players.approve, costly=True),
    "rename": Route(players.rename, costly=True),
    "kick": Route(players.kick, costly=True),
    "ban": Route(players.ban, costly=True),
    "unban": Route(players.unban, costly=True),
    "forget": Route(players.forget, costly=True),
    "recover": Route(players.recover, costly=True),
    "recover-all": Route(players.recover_all, costly=True),
    "grant": Route(players.grant, costly=True),
    "refuse": Route(players.refuse),
    "rotate-code": Route(players.rotate_code, costly=True),
    "announce": Route(players.announce, costly=True),
    "history": Route(undo.history, costly=True),
    "snapshots": Route(undo.snapshots, costly=True),
    "map": Route(undo.base_map),
    "save": Route(undo.save, costly=True),
    "snapshot": Route(undo.snapshot, costly=True),
    "rollback": Route(undo.rollback, costly=True),
    "settings": Route(configuring.settings),
    "configure": Route(configuring.configure, costly=True),
    "overlay": Route(configuring.overlay, host_only=True),
    "set-overlay": Route(configuring.set_overlay, host_only=True),
    "export": Route(lifecycle.export, costly=True),
    "retry": Route(lifecycle.retry, costly=True),
    "close": Route(lifecycle.close, host_only=True),
    "reopen": Route(lifecycle.reopen, host_only=True),
    "console": Route(tokens.console),
    "revoke": Route(tokens.revoke),
}
"""At POST /admin/worlds/WORLD/ACTION and, with the token of `admin.json`, at /admin/ACTION."""

HOST_ROUTES = {
    "worlds": Route(reports.worlds, host_only=True),
    "defaults": Route(configuring.defaults, host_only=True),
    "create": Route(lifecycle.create, host_only=True),
    "import": Route(lifecycle.import_world, host_only=True),
    "reload": Route(configuring.reload, host_only=True),
    "console": Route(tokens.console, host_only=True),
    "revoke": Route(tokens.revoke, host_only=True),
}
"""At POST /admin/host/ACTION."""
