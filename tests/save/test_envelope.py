import hashlib
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftlands.save.envelope import (
    SAVE_FORMAT_VERSION,
    Damaged,
    Document,
    NewerFormat,
    seal,
    unseal,
)

PLAYERS = [{"name": 'Zoë "🌊"\n', "x": 1e-7, "y": 2.0, "seed": 2**64 - 1}]
DOCUMENT = Document(3, {"players": msgspec.json.encode(PLAYERS), "next_id": b"12"})
SEALED = seal(DOCUMENT, 41)

texts = st.text('a "\\/\n\0\x7fë\u2028🌊')
json_values = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda values: st.lists(values) | st.dictionaries(texts, values),
    max_leaves=8,
)


def indented(data, **options):
    return json.dumps(json.loads(data), indent=2, **options).encode()


def test_the_format_is_pinned():
    checksum = hashlib.sha256(b'1:7:2:{"a":[1]}').hexdigest().encode()
    assert seal(Document(2, {"a": b"[1]"}, format=1), 7) == (
        b'{"save_format_version":1,"counter":7,"checksum":"%b",'
        b'"config_version":2,"tables":{"a":[1]}}\n' % checksum
    )


@given(st.dictionaries(texts, json_values, max_size=3), st.integers(0, 2**53))
def test_any_tables_come_back_byte_for_byte_even_if_indented(values, counter):
    document = Document(1, {name: msgspec.json.encode(value) for name, value in values.items()})
    sealed = seal(document, counter)
    assert unseal(sealed) == unseal(indented(sealed)) == (counter, document)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SEALED,
        SEALED.strip(),
        indented(SEALED, ensure_ascii=False),
        b"\xef\xbb\xbf" + indented(SEALED).replace(b"\n", b"\r\n") + b"\r\n",
    ],
)
def test_a_save_that_an_editor_saved_again_opens(data):
    assert unseal(data) == (41, DOCUMENT)


def test_an_older_format_is_sealed_again_as_what_it_is():
    older = seal(Document(1, {}, format=1), 7)
    assert seal(unseal(older)[1], 7) == older


def test_every_truncation_is_damage():
    for length in range(len(SEALED.strip())):
        with pytest.raises(Damaged):
            unseal(SEALED[:length])


def test_no_flipped_bit_changes_the_world_or_its_counter():
    for bit in range(8 * len(SEALED)):
        flipped = bytearray(SEALED)
        flipped[bit // 8] ^= 1 << bit % 8
        try:
            assert unseal(bytes(flipped)) == (41, DOCUMENT)  # as when 1e-7 becomes 1E-7
        except NewerFormat:
            assert bit // 8 == SEALED.index(b",") - 1, "only the version itself can look newer"
        except Damaged:
            pass


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"[]", "not a whole save"),
        (b"\0" * 100, "not a whole save"),
        (b'{"tables":' + b"[" * 100_000, "not a whole save"),
        (SEALED.decode().encode("utf-16"), "not UTF-8"),
        (SEALED.replace(b":12", b":13"), "checksum"),
    ],
    ids=["empty", "foreign", "zeros", "deep", "utf-16", "edited"],
)
def test_damage_is_named(data, words):
    with pytest.raises(Damaged, match=words):
        unseal(data)


def test_a_newer_format_is_not_damage_whatever_else_it_holds():
    with pytest.raises(NewerFormat, match=f"format 99.*up to {SAVE_FORMAT_VERSION}"):
        unseal(b'{"checksum": [], "save_format_version": 99}')
