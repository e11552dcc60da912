import gzip
import re

import pytest

from tests.support.loopback import loopback
from transport.http import Request
from transport.static import WEB_ROOT, serve_static


@pytest.fixture
def web(tmp_path):
    (tmp_path / "web" / "js").mkdir(parents=True)
    (tmp_path / "web" / "index.html").write_text(
        'page<script type="module" src="js/main.js"></script>'
    )
    (tmp_path / "web" / "js" / "main.js").write_text("script")
    (tmp_path / "web" / "notes.py").write_text("secret")
    (tmp_path / "world.json").write_text("secret")
    return tmp_path / "web"


def test_the_page_and_its_modules_have_fixed_types_and_a_strict_policy(web):
    page, script = (serve_static(Request("GET", path), web) for path in ("/", "/js/main.js"))
    assert (page.body[:4], page.content_type) == (b"page", "text/html; charset=utf-8")
    assert (script.body, script.content_type) == (b"script", "text/javascript; charset=utf-8")
    assert "default-src 'self';" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_a_file_that_the_browser_has_is_not_sent_again(web):
    known = {"if-none-match": serve_static(Request("GET", "/"), web).headers["ETag"]}
    assert serve_static(Request("GET", "/", headers=known), web).status == 304
    assert serve_static(Request("GET", "/js/main.js", headers=known), web).status == 200


def test_only_a_builds_own_files_are_kept_without_asking():
    page = serve_static(Request("GET", "/"))
    built = re.findall(r'"(build/\w+\.\w+)"', page.body.decode())
    kept = [serve_static(Request("GET", f"/{path}")).headers["Cache-Control"] for path in built]
    assert ["immutable" in each for each in kept] == [True, True]
    assert page.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [("gzip, deflate", True), ("br;q=1, gzip;q=0.5", True), ("gzip;q=0", False), ("", False)],
)
def test_the_page_is_compressed_for_those_who_ask(web, accepted, is_gzipped):
    page = serve_static(Request("GET", "/", headers={"accept-encoding": accepted}), web)
    assert ("Content-Encoding" in page.headers) == is_gzipped
    assert (gzip.decompress(page.body) if is_gzipped else page.body).startswith(b"page")


def test_the_console_is_a_page_of_its_own_and_no_part_of_the_games():
    console, game = (serve_static(Request("GET", path)) for path in ("/console", "/"))
    assert b"console/main.js" in console.body
    assert "frame-ancestors 'none'" in console.headers["Content-Security-Policy"]
    (script,) = re.findall(r'"(build/\w+\.js)"', game.body.decode())
    modules = re.findall(rb'\$modules\["(\w+)/', serve_static(Request("GET", f"/{script}")).body)
    assert set(modules) == {b"js"}


def test_files_can_only_be_read(web):
    assert serve_static(Request("POST", "/"), web).status == 405


def test_every_file_of_the_client_has_a_type():
    for file in WEB_ROOT.rglob("*.*"):
        path = f"/{file.relative_to(WEB_ROOT).as_posix()}"
        assert path.endswith(".d.ts") or serve_static(Request("GET", path)).status == 200, path


async def test_no_path_leaves_the_folder(web):
    async def on_request(request):
        return serve_static(request, web)

    outside = (web.parent / "world.json").as_posix()
    escapes = [
        *("/../world.json", "/js/../../world.json", "../world.json", outside, f"/{outside}"),
        *("/%2e%2e/world.json", "/..%2fworld.json", "/%252e%252e/world.json", "/..\\world.json"),
        *(
            "/%c0%ae%c0%ae/world.json",
            "/index.html%00",
            "/notes.py",
            "/js",
            "/CON",
            "/" + "a" * 999,
        ),
    ]
    async with loopback(on_request=on_request) as server:
        client = await server.raw()
        for path in escapes:
            await client.send(f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
            assert (await client.read_until(b"\r\n\r\n")).startswith(b"HTTP/1.1 404"), path
            assert await client.read_until(b"\n") == b"There is no such page."
