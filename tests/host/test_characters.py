"""The routes by which a page learns whose key it holds, and keeps a spare."""

import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from driftlands.host import keyring
from tests.support.processes import hosting

KEY = "ab" * 16


def post(host, path, body, content_type="application/json"):
    url, headers = host.link.split("#")[0] + path, {"Content-Type": content_type}
    try:
        with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        with error:
            return error.code, json.load(error)


def test_bad_questions_are_refused_and_wrong_codes_count_as_guesses(tmp_path):
    (tmp_path / "config").mkdir()
    limits = {"server": {"wrong_codes_before_refusal": 2, "wrong_codes_before_slow": 2}}
    (tmp_path / "config/netcode.json").write_text(json.dumps(limits))
    with hosting("--world", tmp_path / "world", "--config", tmp_path / "config") as host:
        good = {"code": host.link[-8:], "keys": [KEY]}
        stranger = {"admitted": True, "character": None, "moved": False}
        assert post(host, "characters", good)[1]["keys"] == [stranger]
        assert post(host, "characters", good | {"keys": ["zz"]})[0] == 400
        assert post(host, "characters", good | {"keys": [KEY] * 99})[0] == 400
        assert post(host, "keyring/sync", {"slot": "1"}, "text/plain")[0] == 415

        wrong = [post(host, "characters", good | {"code": code}) for code in ("", "ZZZZZZZZ")]

        assert wrong == [(200, {"code": "unknown", "keys": [], "offers": None, "world": None})] * 2
        assert post(host, "characters", good)[0] == 429


def cookie_after(keys, cookie="", slot="1"):
    kept, headers = keyring.sync(keyring.Sync(slot, keys), cookie)
    return kept, headers.get("Set-Cookie", "").partition(";")[0]


def test_the_cookie_keeps_keys_that_a_forgetful_page_leaves_out():
    old, new = keyring.Kept(KEY, "Ada"), keyring.Kept("cd" * 16, "Bo")
    _, cookie = cookie_after([old])

    assert cookie_after([new], f'other={{"a b"}}; {cookie}')[0] == [new, old]
    assert cookie_after([], cookie) == ([old], "")
    assert cookie_after([], cookie, slot="2") == ([], "")
    assert cookie_after([new], cookie[:-9])[0] == [new]


def test_the_fullest_keyring_fits_in_a_cookie():
    keys = [keyring.Kept(f"{n:032x}", "🌊" * 24, "ABCDEFGH") for n in range(keyring.MAX_KEYS)]
    kept, cookie = cookie_after(keys[:1], cookie_after(keys)[1])
    assert (kept, len(cookie) < 4096) == (keys, True)
