"""Every admin route. The console page and `driftlands admin` use no other."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, get_type_hints

from driftlands.host.admin import configuring, lifecycle, players, reports, tokens, undo
from driftlands.host.admin.call import Answer, Call

Action = Callable[[Call, Any], Awaitable[Answer | lifecycle.Download]]


class Route(NamedTuple):
    """The type of the action's second argument is that of its body.

    A `costly` one takes the disk or processor from other worlds, so a world's console gets few.
    One that is `in_turn` is given the world's turn. Any other takes that itself, if it needs it.
    """

    act: Action
    host_only: bool = False
    costly: bool = False
    in_turn: bool = False

    @property
    def body(self) -> type:
        _, body, _ = get_type_hints(self.act).values()
        assert isinstance(body, type)
        return body


def _change(act: Action) -> Route:
    """To the running world, which must be neither closed nor restarted under it."""
    return Route(act, costly=True, in_turn=True)


WORLD_ROUTES = {
    "status": Route(reports.status),
    "invitation": Route(reports.invitation),
    "forecast": Route(reports.forecast),
    "ticks": Route(reports.ticks),
    "approve": _change(players.approve),
    "rename": _change(players.rename),
    "kick": _change(players.kick),
    "ban": _change(players.ban),
    "unban": _change(players.unban),
    "forget": _change(players.forget),
    "recover": _change(players.recover),
    "recover-all": _change(players.recover_all),
    "grant": _change(players.grant),
    "refuse": Route(players.refuse),
    "rotate-code": _change(players.rotate_code),
    "announce": _change(players.announce),
    "history": Route(undo.history, costly=True),
    "snapshots": Route(undo.snapshots, costly=True),
    "map": Route(undo.base_map),
    "save": _change(undo.save),
    "snapshot": _change(undo.snapshot),
    "rollback": _change(undo.rollback),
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
