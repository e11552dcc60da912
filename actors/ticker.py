"""The commit channel's inbox: announces each tick, gathers the replies, and has them drained."""

import math
from collections.abc import Callable
from typing import Any

from actors import messages as m
from actors.commit_channel import HostCommitChannel
from actors.inboxes import Inboxes
from actors.land_lifecycle import NOTHING_TO_DO
from actors.observe.events import TicksSkipped
from actors.pacing import Pacer
from driftlands.save.envelope import Document
from driftlands.world.journal import Loggable

_SKIPS_LOGGED_EVERY_S = 10


class Ticker:
    """Whoever drives it calls `begin` at `due_s`, which is infinite unless it is between ticks.

    Replies are held by kind, so the order in which trio ran the senders cannot matter. It halts
    only once all are in, so no message of one world is left over for the next.
    """

    def __init__(
        self,
        channel: Callable[[], HostCommitChannel],
        newest: Document,
        to: Inboxes,
        *,
        clock: Callable[[], float],
        read_utc: Callable[[], int],
        log: Callable[[Loggable], None],
        on_flush: Callable[[m.Flush], None],
    ) -> None:
        self._channel, self._newest, self._to = channel, newest, to
        self._clock, self._read_utc, self._log, self._on_flush = clock, read_utc, log, on_flush
        self._pacer = Pacer(channel().view.content.netcode)
        self.due_s = math.inf
        self._began_s = self._save_lag_s = 0.0
        self._skipped, self._skips_logged_s = 0, -math.inf
        self._saving_ok = True
        self._replies: dict[type, Any] = {}
        self._awaited = 0
        self._is_last = self._is_spoilt = self._is_halted = False

    def begin(self, now_s: float) -> None:
        self.due_s, self._began_s = math.inf, now_s
        self._replies, self._awaited = {m.LandReport: NOTHING_TO_DO}, 3
        channel, to = self._channel(), self._to
        tick = channel.announce(self._read_utc())
        to.session.post(tick)
        to.combat.post(tick)
        if tide := channel.unmoved_tide(tick.utc):
            self._gather(tide)
        else:
            to.tide.post(tick)

    def step(self, message: m.ToCommit) -> None:
        if isinstance(message, m.TickReply):
            self._gather(message)
        elif isinstance(message, m.SaveReport):
            self._saving_ok = message.error is None
            self._save_lag_s = max(self._save_lag_s, message.lag_s)
        elif isinstance(message, m.Resume):
            self._newest, self._is_halted = message.newest, False
        elif not self._is_halted:
            self._obey(message)

    def _obey(self, order: m.Wake | m.Halt | m.Abandon) -> None:
        is_asleep = not self._awaited and self.due_s == math.inf
        match order:
            case m.Wake() if is_asleep:
                self._pacer.start(self._clock())
                self._schedule()
            case m.Halt() if is_asleep:  # and so has handed over all there is to save
                self._halt()
            case m.Halt():
                self._is_last = True
            case m.Abandon(in_place_of_reply):
                self._is_spoilt = True
                self._awaited -= in_place_of_reply
                if not self._awaited:
                    self._halt()

    def _gather(self, reply: m.TickReply) -> None:
        self._replies[type(reply)] = reply
        if isinstance(reply, m.TideReport) and self._channel().needs_lands(reply):
            self._to.lands.post(reply)
        else:
            self._awaited -= 1
        if not self._awaited:
            self._end_tick()

    def _end_tick(self) -> None:
        if self._is_spoilt:
            self._halt()
            return
        try:
            resting = self._drain()
        except Exception as error:
            self._to.supervisor.post(m.Crashed(error))
            self._halt()
            return
        if self._is_last:
            self._halt()
        elif resting:
            self._log_skips()
        else:
            self._schedule()

    def _drain(self) -> bool:
        channel, replies = self._channel(), self._replies
        tide = replies[m.TideReport]
        inputs = m.TickInputs(tide.utc, replies[m.SessionReport], self._saving_ok)
        flush = channel.step(inputs, tide, replies[m.LandReport], replies[m.CombatReport])
        save = flush.save
        if self._is_last:
            save = channel.save_request(prompt=True, deeds=save.deeds if save else ())
        if save:
            self._newest = save.document
            self._to.flusher.post(save)
        self._to.session.post(
            m.TimedFlush(flush, self._pacer.due_s, self._began_s, self._save_lag_s, self._is_last)
        )
        self._save_lag_s = 0.0
        self._on_flush(flush)
        return flush.resting

    def _schedule(self) -> None:
        now_s = self._clock()
        self._skipped += self._pacer.advance(now_s)
        self.due_s = self._pacer.due_s
        if self._skipped and now_s - self._skips_logged_s >= _SKIPS_LOGGED_EVERY_S:
            self._log_skips()

    def _log_skips(self) -> None:
        if self._skipped:
            self._log(TicksSkipped(self._skipped))
            self._skipped, self._skips_logged_s = 0, self._clock()

    def _halt(self) -> None:
        self._log_skips()
        self.due_s, self._is_halted = math.inf, True
        self._is_last = self._is_spoilt = False
        self._to.supervisor.post(m.Halted(self._newest))
