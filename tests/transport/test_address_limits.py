import pytest

from driftlands.errors import UserError
from tests.support.loopback import LIMITS
from transport.address_limits import MAX_REMEMBERED_ADDRESSES, PLACES_PER_HANDSHAKE, AddressLimits


def limits_that_heard(wrong_codes_from, clock=lambda: 0.0, proxies=()):
    addresses = AddressLimits(LIMITS, clock)
    addresses.trust(proxies)
    for number, address in enumerate(wrong_codes_from):
        addresses.note_wrong_code(address, b"%08d" % number)
    return addresses


def test_wrong_codes_are_slowed_and_then_refused_for_that_address_alone():
    each = [limits_that_heard(["192.0.2.1"] * count) for count in range(8)]
    assert [addresses.penalty_s("192.0.2.1") for addresses in each] == [
        0,
        0,
        0,
        1,
        1,
        1,
        None,
        None,
    ]
    assert each[-1].penalty_s("192.0.2.2") == 0


def test_wrong_codes_are_forgotten_after_a_quiet_time():
    now_s = 0.0
    addresses = limits_that_heard(["192.0.2.1"] * 6, lambda: now_s)
    now_s = LIMITS.wrong_code_forget_s - 1
    assert addresses.penalty_s("192.0.2.1") is None
    now_s += 1
    addresses.note_wrong_code("192.0.2.1", b"ANOTHER1")
    assert addresses.penalty_s("192.0.2.1") == 0


def test_another_spelling_or_a_neighbouring_ipv6_address_is_the_same_client():
    addresses = limits_that_heard([f"2001:db8::{n}" for n in range(6)] + ["::ffff:192.0.2.1"] * 6)
    assert addresses.penalty_s("2001:db8::99") is addresses.penalty_s("192.0.2.1") is None
    assert addresses.penalty_s("2001:db8:0:1::1") == 0


def test_only_so_many_addresses_are_remembered():
    crowd = [f"10.0.{n // 256}.{n % 256}" for n in range(MAX_REMEMBERED_ADDRESSES)]
    assert limits_that_heard(["192.0.2.1"] * 6 + crowd[1:]).penalty_s("192.0.2.1") is None
    assert limits_that_heard(["192.0.2.1"] * 6 + crowd).penalty_s("192.0.2.1") == 0


def test_leaving_twice_frees_one_place():
    addresses = limits_that_heard([])
    room = LIMITS.max_handshakes_per_address * PLACES_PER_HANDSHAKE
    first, *_ = [addresses.enter("192.0.2.1") for _ in range(room)]
    first.leave()
    first.leave()
    assert addresses.enter("192.0.2.1") is not None
    assert addresses.enter("192.0.2.1") is None


def test_a_trusted_proxy_is_not_limited_as_one_client():
    addresses = limits_that_heard(["10.1.2.3"] * 9, proxies=["10.0.0.0/8"])
    assert addresses.penalty_s("10.1.2.3") == 0
    assert all(addresses.enter("10.1.2.3") for _ in range(200))


@pytest.mark.parametrize(
    ("socket_address", "forwarded_for", "client"),
    [
        ("192.0.2.1", "203.0.113.9", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "<b>", "unknown"),
        ("10.0.0.1", "203.0.113.9:50123", "203.0.113.9"),
        ("10.0.0.1", "[2001:db8::9]:50123, 10.0.0.2:443", "2001:db8::9"),
        ("10.0.0.1", "[2001:db8::9]", "2001:db8::9"),
        ("10.0.0.1", "fe80::1%<b>", "fe80::1"),
        ("10.0.0.1", "10.0.0.7, 203.0.113.9", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
    ],
)
def test_the_client_is_the_nearest_untrusted_hop(socket_address, forwarded_for, client):
    addresses = limits_that_heard([], proxies=["10.0.0.0/8"])
    assert addresses.client_address(socket_address, forwarded_for) == client


def test_a_mistyped_proxy_is_named():
    with pytest.raises(UserError, match="'nginx'"):
        limits_that_heard([], proxies=["nginx"])
