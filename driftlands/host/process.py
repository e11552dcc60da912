"""The host's life: the port, the saves, then the actors; and at a signal, the same backwards."""

import gc
import secrets
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import trio
from msgspec.structs import replace

from actors.observe import events
from actors.observe.metrics import Metrics
from actors.session.tally import RefusalTally
from driftlands import __version__
from driftlands.config_files import load_content
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host import admin_file, descriptors
from driftlands.host.admin import tokens
from driftlands.host.admin.call import RunningHost
from driftlands.host.admin.dispatcher import Dispatcher
from driftlands.host.collection import WorldCollection
from driftlands.host.garbage import Collector
from driftlands.host.join_router import JoinRouter
from driftlands.host.links import Links
from driftlands.host.opening import WorldChoices
from driftlands.host.registry import Prepared, Registry, WorldClosed
from driftlands.host.room import Room
from driftlands.host.routes import Routes
from driftlands.host.signals import StopRequest
from driftlands.world.journal import Loggable
from transport import server
from transport.http import Request, Response

_GOODBYE_S = 1.0


class HostOptions(NamedTuple):
    worlds: WorldCollection
    choices: WorldChoices
    bind: str
    port: int
    public_url: str | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    trusted_proxies: tuple[str, ...] = ()
    record: Path | None = None
    config_dir: Path | None = None
    added: frozenset[str] = frozenset()
    """Worlds that the console added in earlier runs. Only `choices.after_start()` is for them."""
    shows_console_link: bool = False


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
        self._registry = Registry(
            options.worlds,
            content,
            options.choices,
            record=options.record,
            contact=self._contact,
            tell=tell,
            log=self._log,
        )
        self._metrics = Metrics(self._registry.by_state, lost_log_lines)
        self._run_token = secrets.token_hex(32)
        self._refusals, self._collector = RefusalTally(), Collector()
        self._refused = trio.Event()
        self._shares = descriptors.share_out(
            len(options.worlds.at_start()), content.netcode.server.max_connections
        )
        self._room = Room(content.netcode, self._shares.connections, self._log)
        self._router = self._make_router()

    async def run(self, stop: StopRequest) -> None:
        """Host until asked to stop. Raises UserError if a world's last save did not land."""
        options, registry = self._options, self._registry
        self._router.addresses.trust(options.trusted_proxies)
        # Taken first, so that a port in use stops the start before any world is touched.
        port = await server.listen(options.bind, options.port, options.tls_cert, options.tls_key)
        with closing(port), ExitStack() as self._published:
            self._links = Links(
                options.bind, port.port, tls=port.tls is not None, public_url=options.public_url
            )
            cert = options.tls_cert
            self._fingerprint = admin_file.fingerprint(cert) if cert else None
            renew = partial(self._renew_certificate, port)
            running = RunningHost(registry, self._links, self._read_config, renew)
            self._admin = Dispatcher(running, self._run_token, self._on_refusal)
            ready = self._prepare_all(stop)
            async with registry.running(), trio.open_nursery() as nursery:
                self._start_all(ready)
                if not stop.asked:
                    self._publish()
                    nursery.start_soon(self._serve, port)
                    nursery.start_soon(self._log_refusals)
                    nursery.start_soon(self._collector.run)
                    self._announce()
                await stop.wait()
                await self._stop()
                nursery.cancel_scope.cancel()
        self._say_goodbye()

    def _make_router(self) -> JoinRouter:
        return JoinRouter(self._registry, self._room, self._content.netcode, self._on_refusal)

    def _request_handler(self) -> Callable[[Request], Awaitable[Response]]:
        page = self._metrics.page
        return Routes(self._registry, self._router, self._room, self._admin, page).answer

    def _publish(self) -> None:
        self._published.close()
        contact = replace(self._contact(), token=self._run_token)
        self._published.enter_context(self._options.worlds.publish(None, contact))

    def _renew_certificate(self, port: server.Listening, for_real: bool) -> bool:
        """Connections that are open keep the old one."""
        cert, key = self._options.tls_cert, self._options.tls_key
        if cert is None or not server.load_certificate(cert, key):
            return False
        fingerprint = admin_file.fingerprint(cert)
        is_renewed = fingerprint != self._fingerprint
        if is_renewed and for_real:
            server.load_certificate(cert, key, into=port.tls)
            self._fingerprint = fingerprint
            self._registry.publish_again(fingerprint)
            self._publish()
        return is_renewed

    def _read_config(self) -> Content:
        return load_content(self._options.choices.profile, self._options.config_dir)

    def _contact(self) -> admin_file.Contact:
        return admin_file.Contact(self._links.local_host, self._links.port, self._fingerprint)

    def _prepare_all(self, stop: StopRequest) -> list[Prepared]:
        ready: list[Prepared] = []
        registry, choices = self._registry, self._options.choices
        with ExitStack() as unless_all_is_well:
            for name, is_needed in registry.collection.at_start().items():
                if stop.asked:
                    break
                try:
                    if len(ready) >= self._shares.worlds:
                        raise UserError(descriptors.TOO_FEW)
                    its = choices.after_start() if name in self._options.added else choices
                    ready.append(registry.prepare(name, its, int(time.time())))
                    unless_all_is_well.push(ready[-1].holding.held)
                except WorldClosed:
                    self._tell(f"{name} is closed. `driftlands admin reopen` opens it.")
                except UserError as error:
                    if is_needed:
                        raise
                    self._tell(f"Not hosting {name}. {error}")
                    registry.failures[name] = str(error)
            if registry.failures and not (ready or registry.closed or stop.asked):
                raise UserError("None of the worlds could be opened.")
            unless_all_is_well.pop_all()
        return ready

    def _start_all(self, ready: list[Prepared]) -> None:
        """The log begins here, so that a refused start leaves `playtest --out` untouched."""
        config = msgspec.json.decode(self._content.resolved)
        self._log(events.HostStarted(__version__, self._options.choices.profile, config))
        for name, error in self._registry.failures.items():
            self._log(events.WorldSkipped(error), world=name)
        for each in ready:
            self._registry.start(each)
        gc.freeze()  # or each full collection would walk every idle world, and stall those awake

    async def _serve(self, port: server.Listening) -> None:
        await server.serve(
            port,
            on_peer=self._router.receive,
            on_request=self._request_handler(),
            on_refusal=partial(self._on_refusal, kind=""),
            on_fault=self._on_fault,
            addresses=self._router.addresses,
            limits=replace(self._content.netcode.server, max_connections=self._shares.connections),
            trusted_proxies=self._options.trusted_proxies,
            body_limit=self._admin.most_body_bytes,
        )

    def _announce(self) -> None:
        links, worlds = self._links, []
        for name, world in self._registry.worlds.items():
            code = world.hosted.view.access.join_code
            worlds.append({"name": name, "join_code": code, "link": links.join_link(code)})
            self._tell(f"Hosting {name} from {world.store.address}")
            self._tell(f"  Join at {links.join_link(code)}")
        if len(worlds) == 1 and links.is_for_others:
            self._invite(worlds[0]["link"])
        for line in links.advice():
            self._tell(line)
        self._show_console_link()
        self._tell("Ctrl-C saves and stops.")
        self._log(events.HostReady(links.port, worlds))
        for world in self._registry.worlds.values():
            world.clock_watch.check(world.hosted.view.tide)

    def _show_console_link(self) -> None:
        if self._options.shows_console_link:
            with suppress(UserError):  # `admin console --host` says what is wrong.
                link = self._links.console_link(tokens.read_or_make(self._options.worlds))
                self._tell(f"Your console, which is not for sharing: {link}")

    async def _stop(self, before_goodbyes: Callable[[], Awaitable[None]] | None = None) -> None:
        await self._registry.stop(before_goodbyes)
        with trio.move_on_after(_GOODBYE_S):
            await self._room.until_empty()

    def _say_goodbye(self) -> None:
        for refusals in self._refusals.take():
            self._log(refusals)
        causes = [
            f"{name} ({world.hosted.save_error or 'the disk was too slow'})"
            for name, world in self._registry.worlds.items()
            if not world.hosted.is_saved
        ]
        self._log(events.HostStopped(saved=not causes))
        if causes:
            raise UserError(f"The last changes could not be saved: {', '.join(causes)}.")
        self._tell("Saved and stopped.")

    def _log(self, event: Loggable, **context: object) -> None:
        events.log(event, **context)
        self._metrics.note(event)
        if isinstance(event, events.TickStats):
            self._room.note(str(context["world"]), event)
        elif isinstance(event, events.WorldStarted):
            self._collector.collect_soon()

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
