"""Who may join a world, and as which player."""

from msgspec.structs import replace

from actors.session.connection import Hangup, ProtocolFault
from driftlands.world.entries import Access
from transport import join_code
from transport.codec import CLIENT_RECORDS, frames, kind_of, name_of
from transport.layout import Malformed
from transport.records import PROTOCOL, Close, Hello, player_id


def read_hello(message: bytes) -> Hello:
    """The Hello that a connection's first message must begin with."""
    try:
        kind, body = next(frames(message), (None, b""))
        if kind != kind_of(Hello):
            first = "an empty message" if kind is None else name_of(kind)
            raise ProtocolFault(f"{first} came before Hello", "before_hello")
        # The version is read first, since another version's Hello may be laid out otherwise.
        if len(body) >= 2 and int.from_bytes(body[:2], "little") != PROTOCOL:
            raise Hangup(Close.PROTOCOL_VERSION, "protocol_version", "Hello")
        hello: Hello = CLIENT_RECORDS[kind_of(Hello)].decode(body)
    except Malformed as fault:
        raise ProtocolFault(fault, "malformed", "Hello") from None
    if not any(hello.key):
        raise Hangup(Close.BAD_KEY, "bad_key", "Hello")
    return hello


def opens(access: Access, hello: Hello) -> bool:
    return admits(access, *credentials(hello))


def credentials(hello: Hello) -> tuple[str, str]:
    """Its code and its key's id, as `admits` takes them."""
    return _code(hello), player_id(hello.key).hex()


def admits(access: Access, code: str, key_id: str) -> bool:
    """Whether the code is this world's, or a recovery code that this key may use."""
    return (
        code == access.join_code or code in access.recoveries or access.redeemed.get(code) == key_id
    )


def has_code(access: Access, code: str) -> bool:
    return code == access.join_code or code in access.recoveries or code in access.redeemed


def _code(hello: Hello) -> str:
    return join_code.canonical(hello.join_code.decode("ascii", errors="replace")) or ""


def row_of(access: Access, key_id: str) -> str:
    return access.seats.get(key_id, key_id)


def player_for(access: Access, hello: Hello) -> str:
    """The row that this Hello would play."""
    if not opens(access, hello):
        raise Hangup(Close.UNKNOWN_JOIN_CODE, "unknown_join_code", "Hello")
    player = access.recoveries.get(_code(hello)) or row_of(access, player_id(hello.key).hex())
    if player in access.banned:
        raise Hangup(Close.KICKED, "banned", "Hello")
    return player


def redeem(access: Access, hello: Hello) -> Access:
    """Use up the Hello's recovery code, if it has one."""
    code, key_id = credentials(hello)
    if code not in access.recoveries:
        return access
    return replace(
        handed_over(access, access.recoveries[code], key_id, code),
        recoveries={other: seat for other, seat in access.recoveries.items() if other != code},
        redeemed={**access.redeemed, code: key_id},
    )


def handed_over(access: Access, row: str, new_key: str, salt: str) -> Access:
    """The key that held the row is left with one that nobody has played.

    A row that the new key held stays in the world, where the host can recover it in turn.
    """
    old_keys = [key for key in (*access.seats, row) if row_of(access, key) == row]
    unplayed = {key: player_id(f"{key} {salt}".encode()).hex() for key in old_keys}
    seats = {**access.seats, **unplayed, new_key: row}
    return replace(access, seats={key: seat for key, seat in seats.items() if key != seat})


def with_join_code(access: Access, code: str) -> Access:
    """Recovery links open the world too, so they go when the code does."""
    if code == access.join_code:
        return access
    return replace(access, join_code=code, recoveries={}, redeemed={})


def takes_newcomer(access: Access, player: str) -> bool:
    return access.joining == "anyone" or player in (*access.approved, *access.recoveries.values())
