"""From what clients have sent to what the commit channel is told."""

from collections.abc import Callable

from actors.observe.events import PlayerFeedback
from actors.session import intake
from actors.session.admission import read_hello
from actors.session.connection import Connection, Gone, Hangup, Ponged, Progress, ProtocolFault
from actors.session.seats import Seats
from actors.session.tally import RefusalTally
from driftlands.content.model import Content
from driftlands.world.commands import SessionReady
from driftlands.world.inputs import Posed, Submitted
from driftlands.world.outcomes import CommandRejected
from driftlands.world.reasons import Reason
from transport import records as r
from transport.codec import decode_client_message
from transport.layout import Malformed
from transport.records import Close

_ANSWERS: dict[int, bool] = {r.Answer.NO: False, r.Answer.YES: True}


class Reading:
    """Commands join the seats' `arrivals`, and lines of chat go to `on_chat`."""

    def __init__(
        self,
        content: Content,
        seats: Seats,
        clock: Callable[[], float],
        refusals: RefusalTally,
        on_chat: Callable[[r.Said], None],
        log: Callable[[PlayerFeedback], None],
    ) -> None:
        self._content, self._netcode, self._seats = content, content.netcode, seats
        self._clock, self._refusals, self._on_chat, self._log = clock, refusals, on_chat, log
        self._poses: dict[int, Posed] = {}

    def read_all(self) -> tuple[Posed, ...]:
        """Take one tick's worth from every link. Returns each connection's newest pose."""
        self._poses, now_s = {}, self._clock()
        for connection in list(self._seats.connections.values()):
            connection.commands_this_tick = 0
            try:
                for heard in connection.link.take():
                    if connection.progress is Progress.CLOSED:
                        continue
                    if isinstance(heard, bytes):
                        self._receive(connection, heard, now_s)
                    else:
                        self._hear_of_link(connection, heard)
            except Hangup as hangup:
                self._seats.refuse(connection, hangup)
            except Malformed as fault:
                self._seats.refuse(connection, ProtocolFault(fault, "malformed"))
            except Exception as fault:
                self._seats.release(connection, "fault")
                connection.link.fail(fault)
        return tuple(self._poses.values())

    def _hear_of_link(self, connection: Connection, heard: Ponged | Gone | Hangup) -> None:
        if isinstance(heard, Ponged):
            connection.rtts_s.append(heard.heard_s - heard.sent_s)
            connection.last_pong_s = heard.heard_s
        elif isinstance(heard, Gone):
            self._seats.release(connection, heard.reason)
        else:
            raise heard

    def _receive(self, connection: Connection, message: bytes, now_s: float) -> None:
        connection.bytes_in += len(message)
        connection.last_record_s = now_s
        hello = read_hello(message) if connection.progress is Progress.GREETING else None
        records = decode_client_message(message)
        if not connection.records.spend(len(records), now_s):
            raise Hangup(Close.FLOODING, "flood")
        if hello:
            self._seats.greet(connection, hello)
        for record in records[1:] if hello else records:
            self._take(connection, record)

    def _take(self, connection: Connection, record: r.ClientRecord) -> None:
        try:
            match record:
                case r.Pose():
                    extent = self._content.home.world_half_extent
                    self._poses[connection.number] = intake.check_pose(connection, record, extent)
                case r.Submit():
                    self._submit(connection, record)
                case r.Ping():
                    connection.owed.append(record)
                case r.Telemetry():
                    self._take_telemetry(connection, record)
                case r.Feedback():
                    self._take_feedback(connection, record)
                case r.Say():
                    self._say(connection, record)
                case r.Hello():
                    raise ProtocolFault("Hello came twice", "second_hello", "Hello")
        except intake.Dropped as dropped:
            self._refusals.count("dropped", dropped.rule, dropped.kind, connection.player)

    def _submit(self, connection: Connection, submit: r.Submit) -> None:
        command = intake.check_submit(connection, submit, self._netcode)
        connection.commands_this_tick += 1
        if connection.commands_this_tick > self._netcode.max_envelopes_per_tick:
            reason = Reason.RateLimited
        elif connection.progress is not Progress.LIVE:
            reason = Reason.NotReady if isinstance(command, SessionReady) else Reason.ActorDead
        else:
            self._seats.arrivals.append(Submitted(connection.number, submit.client_seq, command))
            return
        connection.owed.append(CommandRejected(submit.client_seq, reason))
        self._refusals.count("rejected", reason.name, type(command).__name__, connection.player)

    def _say(self, connection: Connection, say: r.Say) -> None:
        text = intake.plain_text(say.text)
        if connection.joined_s is None or not text:
            raise intake.Dropped("no_body" if text else "empty", "Say")
        if not connection.chat.spend(1, self._clock()):
            raise intake.Dropped("chat_rate", "Say")
        self._on_chat(r.Said(bytes.fromhex(connection.player), text))

    def _take_telemetry(self, connection: Connection, telemetry: r.Telemetry) -> None:
        intake.require_finite(telemetry)
        connection.telemetry = telemetry
        connection.owed += [r.TurnedAway(n, *key) for key, n in connection.turned_away.items()]
        connection.turned_away.clear()

    def _take_feedback(self, connection: Connection, form: r.Feedback) -> None:
        if connection.joined_s is None:
            raise intake.Dropped("no_body", "Feedback")
        is_allowed = connection.chat.spend(1, self._clock())
        connection.owed.append(r.FeedbackTaken(is_allowed))
        if not is_allowed:
            raise intake.Dropped("chat_rate", "Feedback")
        responsive, stuttered, fun = map(
            _ANSWERS.get, (form.responsive, form.others_stuttered, form.fun)
        )
        comment = intake.plain_text(form.comment)
        self._log(
            PlayerFeedback(connection.player, connection.name, responsive, stuttered, fun, comment)
        )
