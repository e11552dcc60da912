"""The host's life: the port, the saves, then the actors; and at a signal, the same backwards."""

import gc
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import trio
from msgspec.structs import replace

from actors.hosted import HostedWorld
from actors.observe import events
from actors.observe.metrics import Metrics
from actors.pacing import Alarm
from actors.session.tally import RefusalTally
from actors.storage.folder import WorldFolder
from actors.storage.recorder import Recorder
from driftlands import __version__
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host import admin_file, descriptors
from driftlands.host.admin import Admin, state_of
from driftlands.host.clock_watch import ClockWatch
from driftlands.host.copies import find_copies, note_hosted
from driftlands.host.folders import Wanted
from driftlands.host.join_router import JoinRouter
from driftlands.host.links import Links
from driftlands.host.misplaced import misplaced_saves
from driftlands.host.opening import WorldChoices, open_world
from driftlands.host.room import Room
from driftlands.host.routes import Routes
from driftlands.host.signals import StopRequest
from driftlands.save.tables import SavedWorld
from driftlands.world.journal import Loggable
from transport import server

_GOODBYE_S = 1.0


class HostOptions(NamedTuple):
    worlds: dict[str, Wanted]
    choices: WorldChoices
    bind: str
    port: int
    public_url: str | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    trusted_proxies: tuple[str, ...] = ()
    record: Path | None = None


class _Ready(NamedTuple):
    """A world that is locked, reconciled and saved."""

    name: str
    folder: WorldFolder
    saved: SavedWorld
    recorder: Recorder | None
    token: str


class Host:
    """`tell` gets sentences for the person who hosts, and `invite` a link for friends' phones."""

    def __init__(
        self,
        content: Content,
        options: HostOptions,
        tell: Callable[[str], None],
        lost_log_lines: Callable[[], int],
        invite: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._content, self._options, self._tell, self._invite = content, options, tell, invite
        self._worlds: dict[str, HostedWorld] = {}
        self._skipped: dict[str, str] = {}
        self._admins: dict[str, Admin] = {}
        self._clock_watches: dict[str, ClockWatch] = {}
        self._metrics = Metrics(self._worlds_by_state, lost_log_lines)
        self._refusals = RefusalTally()
        self._refused = trio.Event()
        self._shares = descriptors.share_out(
            len(options.worlds), content.netcode.server.max_connections
        )
        self._room = Room(content.netcode, self._shares.connections, self._log)
        self._router = JoinRouter(self._worlds, self._room, content.netcode, self._on_refusal)

    async def run(self, stop: StopRequest) -> None:
        """Host until asked to stop. Raises UserError if a world's last save did not land."""
        options = self._options
        self._router.addresses.trust(options.trusted_proxies)
        # Taken first, so that a port in use stops the start before any world is touched.
        port = await server.listen(options.bind, options.port, options.tls_cert, options.tls_key)
        with ExitStack() as held:
            held.callback(port.close)
            links = Links(
                options.bind, port.port, tls=port.tls is not None, public_url=options.public_url
            )
            self._assemble(self._open_all(links, held, stop), links)
            async with trio.open_nursery() as nursery:
                for world in self._worlds.values():
                    nursery.start_soon(world.run)
                if not stop.asked:
                    nursery.start_soon(self._serve, port)
                    nursery.start_soon(self._log_refusals)
                    self._announce(links)
                await stop.wait()
                await self._stop()
                nursery.cancel_scope.cancel()
        self._say_goodbye()

    def _open_all(self, links: Links, held: ExitStack, stop: StopRequest) -> list[_Ready]:
        cert = self._options.tls_cert
        fingerprint = admin_file.fingerprint(cert) if cert else None
        ready: list[_Ready] = []
        copies = find_copies(self._options.worlds)
        for name, (path, was_named) in self._options.worlds.items():
            if stop.asked:
                return ready
            folder = WorldFolder(path)
            contact = admin_file.Contact(links.local_host, links.port, fingerprint)
            try:
                if len(ready) >= self._shares.worlds:
                    raise UserError(descriptors.TOO_FEW)
                if name in copies:
                    raise UserError(copies[name])
                with ExitStack() as opening:
                    recorder = self._recorder(name, opening)
                    opening.enter_context(folder.lock())
                    saved = self._open(name, folder)
                    opening.enter_context(admin_file.published(path, contact))
                    held.enter_context(opening.pop_all())
            except UserError as error:
                if was_named:
                    raise
                self._tell(f"Not hosting {name}. {error}")
                self._skipped[name] = str(error)
            else:
                ready.append(_Ready(name, folder, saved, recorder, contact.token))
        if not ready:
            raise UserError("None of the worlds could be opened.")
        return ready

    def _recorder(self, name: str, held: ExitStack) -> Recorder | None:
        if not self._options.record:
            return None
        recorder = Recorder(self._options.record, self._content, partial(self._log, world=name))
        held.callback(recorder.close)
        return recorder

    def _open(self, name: str, folder: WorldFolder) -> SavedWorld:
        misplaced = misplaced_saves(folder.path)
        saved, notes = open_world(folder, self._content, self._options.choices, int(time.time()))
        note_hosted(folder.path, name)
        for note in (*misplaced, *notes):
            self._tell_of(name, note)
        return saved

    def _assemble(self, ready: list[_Ready], links: Links) -> None:
        """The log begins here, so that a refused start leaves `playtest --out` untouched."""
        choices, config = self._options.choices, msgspec.json.decode(self._content.resolved)
        self._log(events.HostStarted(__version__, choices.profile, config))
        for name, error in self._skipped.items():
            self._log(events.WorldSkipped(error), world=name)
        alarm, read_utc = Alarm(), _utc_clock(choices.start_at)
        for name, folder, saved, recorder, token in ready:
            world = self._worlds[name] = HostedWorld(
                saved,
                self._content,
                folder,
                read_utc=read_utc,
                log=partial(self._log_at, name),
                witness=recorder,
                alarm=alarm,
            )
            log = partial(self._log_for, name, world)
            self._admins[token] = Admin(world, links.join_link, log)
            tell = partial(self._tell_of, name)
            self._clock_watches[name] = ClockWatch(read_utc, saved.tide, tell, log)
        gc.freeze()  # or each full collection would walk every idle world, and stall those awake

    def _worlds_by_state(self) -> dict[str, int]:
        unopened = len(self._options.worlds) - len(self._worlds)
        counts = {"ok": 0, "not_saving": 0, "failed": unopened}
        for world in self._worlds.values():
            counts[state_of(world)] += 1
        return counts

    async def _serve(self, port: server.Listening) -> None:
        routes = Routes(
            self._admins,
            self._worlds_by_state,
            self._room,
            self._metrics.page,
            self._on_refusal,
            self._router.ask_characters,
        )
        await server.serve(
            port,
            on_peer=self._router.receive,
            on_request=routes.answer,
            on_refusal=partial(self._on_refusal, kind=""),
            on_fault=self._on_fault,
            addresses=self._router.addresses,
            limits=replace(self._content.netcode.server, max_connections=self._shares.connections),
            trusted_proxies=self._options.trusted_proxies,
        )

    def _announce(self, links: Links) -> None:
        worlds = []
        for name, world in self._worlds.items():
            code = world.view.access.join_code
            worlds.append({"name": name, "join_code": code, "link": links.join_link(code)})
            # The Store's Python keeps its files elsewhere than it says, until they are resolved.
            self._tell(f"Hosting {name} from {self._options.worlds[name].path.resolve()}")
            self._tell(f"  Join at {links.join_link(code)}")
        if len(worlds) == 1 and links.is_for_others:
            self._invite(worlds[0]["link"])
        for line in (*links.advice(), "Ctrl-C saves and stops."):
            self._tell(line)
        self._log(events.HostReady(links.port, worlds))
        for name, world in self._worlds.items():
            self._clock_watches[name].check(world.view.tide)

    async def _stop(self) -> None:
        """Saving comes first: all worlds stop ticking, and goodbyes wait for the last save."""
        async with trio.open_nursery() as nursery:
            for world in self._worlds.values():
                nursery.start_soon(world.stop)
        for world in self._worlds.values():
            await world.close_clients()
        with trio.move_on_after(_GOODBYE_S):
            await self._room.until_empty()

    def _say_goodbye(self) -> None:
        for refusals in self._refusals.take():
            self._log(refusals)
        unsaved = {name: world for name, world in self._worlds.items() if not world.is_saved}
        self._log(events.HostStopped(saved=not unsaved))
        if unsaved:
            causes = (
                f"{name} ({w.save_error or 'the disk was too slow'})" for name, w in unsaved.items()
            )
            raise UserError(f"The last changes could not be saved: {', '.join(causes)}.")
        self._tell("Saved and stopped.")

    def _log(self, event: Loggable, **context: object) -> None:
        events.log(event, **context)
        self._metrics.note(event)

    def _log_at(self, name: str, event: Loggable, tick: int) -> None:
        self._log(event, world=name, tick=tick)
        if isinstance(event, events.TickStats):
            self._room.note(name, event)
            self._clock_watches[name].check(self._worlds[name].view.tide)

    def _tell_of(self, name: str, sentence: str) -> None:
        self._tell(f"{name}: {sentence}")

    def _log_for(self, name: str, world: HostedWorld, event: Loggable) -> None:
        self._log_at(name, event, world.view.tick)

    def _on_fault(self, fault: Exception) -> None:
        self._log(events.ConnectionFault("".join(traceback.format_exception(fault))))

    def _on_refusal(self, rule: str, kind: str) -> None:
        self._refusals.count("closed", rule, kind)
        self._refused.set()

    async def _log_refusals(self) -> None:
        """At most once a second, and not at all while nobody is refused."""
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
