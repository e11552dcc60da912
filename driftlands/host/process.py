"""The host's life: content, saves, actors, then the port; and at a signal, the same backwards."""

import signal
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import trio

from actors.observe import events
from actors.session.tally import RefusalTally
from actors.storage.folder import WorldFolder
from actors.storage.recorder import Recorder
from actors.supervisor import Supervisor
from driftlands import __version__
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host.door import Door
from driftlands.host.links import Links
from driftlands.host.opening import WorldChoices, open_world
from driftlands.host.routes import Routes
from driftlands.world.journal import Event
from transport import server

_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
# With the log's last second, these keep a shutdown inside five seconds.
_LAST_SAVE_S, _GOODBYE_S = 2.5, 1.0


class HostOptions(NamedTuple):
    worlds: dict[str, Path]
    choices: WorldChoices
    bind: str
    port: int
    public_url: str | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    trusted_proxies: tuple[str, ...] = ()
    record: Path | None = None


class Host:
    """`tell` gets sentences for the person who hosts."""

    def __init__(self, content: Content, options: HostOptions, tell: Callable[[str], None]) -> None:
        self._content, self._options, self._tell = content, options, tell
        self._worlds: dict[str, Supervisor] = {}
        self._refusals = RefusalTally()
        self._refused = trio.Event()
        self._door = Door(self._worlds, content.netcode, self._on_refusal)

    async def run(self) -> None:
        """Host until a stop signal. Raises UserError if a world's last save did not land."""
        options = self._options
        with ExitStack() as held, trio.open_signal_receiver(*_STOP_SIGNALS) as signals:
            config = msgspec.json.decode(self._content.resolved)
            self._log(events.HostStarted(__version__, options.choices.profile, config))
            self._door.gate.trust(options.trusted_proxies)
            # Taken first, so that a port in use stops the start before any world is touched.
            port = await server.listen(
                options.bind, options.port, options.tls_cert, options.tls_key
            )
            held.callback(port.close)
            for name, path in options.worlds.items():
                self._open(name, WorldFolder(path), held)
            links = Links(options.bind, port.port, port.tls is not None, options.public_url)
            async with trio.open_nursery() as nursery:
                for world in self._worlds.values():
                    nursery.start_soon(world.run)
                nursery.start_soon(self._serve, port)
                nursery.start_soon(self._log_refusals)
                self._announce(links)
                await anext(signals)
                await self._stop()
                nursery.cancel_scope.cancel()
        self._say_goodbye()

    def _open(self, name: str, folder: WorldFolder, held: ExitStack) -> None:
        choices = self._options.choices
        recorder = None
        if self._options.record:
            recorder = Recorder(self._options.record, self._content, partial(self._log, world=name))
            held.callback(recorder.close)
        held.enter_context(folder.lock())
        saved, notes = open_world(folder, self._content, choices, int(time.time()))
        for note in notes:
            self._tell(f"{name}: {note}")
        for other, world in self._worlds.items():
            if world.view.access.join_code == saved.access.join_code:
                raise UserError(
                    f"The worlds {other} and {name} have the same join code, as copies do. "
                    "Host one of them alone, once, with another --join-code."
                )
        self._worlds[name] = Supervisor(
            saved,
            self._content,
            folder,
            read_utc=_utc_clock(choices.start_at),
            log=lambda event, tick: self._log(event, world=name, tick=tick),
            witness=recorder,
        )

    async def _serve(self, port: server.Listening) -> None:
        await server.serve(
            port,
            on_peer=self._door.receive,
            on_request=Routes(self._worlds).answer,
            on_refusal=partial(self._on_refusal, kind=""),
            on_fault=self._on_fault,
            gate=self._door.gate,
            limits=self._content.netcode.server,
            trusted_proxies=self._options.trusted_proxies,
        )

    def _announce(self, links: Links) -> None:
        codes = {name: world.view.access.join_code for name, world in self._worlds.items()}
        for name, code in codes.items():
            self._tell(f"Hosting {name} from {self._options.worlds[name]}")
            self._tell(f"  Join at {links.join_link(code)}")
        self._tell(f"{links.advice()} Ctrl-C saves and stops.")
        worlds = [
            {"name": name, "join_code": code, "link": links.join_link(code)}
            for name, code in codes.items()
        ]
        self._log(events.HostReady(links.port, worlds))

    async def _stop(self) -> None:
        with trio.move_on_after(_LAST_SAVE_S):
            async with trio.open_nursery() as nursery:
                for world in self._worlds.values():
                    nursery.start_soon(world.stop)
        for world in self._worlds.values():
            world.close_clients()
        with trio.move_on_after(_GOODBYE_S):
            await self._door.until_empty()

    def _say_goodbye(self) -> None:
        for refusals in self._refusals.take():
            self._log(refusals)
        unsaved = {name: world for name, world in self._worlds.items() if not world.is_saved}
        self._log(events.HostStopped(saved=not unsaved))
        if unsaved:
            causes = (
                f"{name} ({w.flusher.error or 'the disk was too slow'})"
                for name, w in unsaved.items()
            )
            raise UserError(f"The last changes could not be saved: {', '.join(causes)}.")
        self._tell("Saved and stopped.")

    def _log(self, event: Event, **context: object) -> None:
        events.log(event, **context)

    def _on_fault(self, fault: Exception) -> None:
        self._log(events.ConnectionFault("".join(traceback.format_exception(fault))))

    def _on_refusal(self, rule: str, kind: str) -> None:
        self._refusals.count("closed", rule, kind)
        self._refused.set()

    async def _log_refusals(self) -> None:
        """At most once a second, and not at all while the door is quiet."""
        while True:
            await self._refused.wait()
            self._refused = trio.Event()
            for refusals in self._refusals.take():
                self._log(refusals)
            await trio.sleep(1)


def _utc_clock(start_at: int | None) -> Callable[[], int]:
    """The true time or, for a playtest, one that runs on from `start_at`."""
    offset_s = 0.0 if start_at is None else start_at - time.time()
    return lambda: int(time.time() + offset_s)
