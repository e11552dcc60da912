"""The files in deploy/, under the real nginx and systemd."""

import shutil
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import pytest
import trio

from tests.support.loopback import until
from tests.support.operating import fetch, token_of, turned_away
from tests.support.processes import hosting, write_overlay
from transport.records import Close

DEPLOY = Path(__file__).parents[2] / "deploy"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
WRONG_CODES = 2
AROUND_THE_EXAMPLE = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    include example.conf;
}
"""


def edited(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@asynccontextmanager
async def nginx_before(host, folder, tls):
    with socket.socket() as reserved:  # Bound but not listening, it keeps the port for nginx.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port, live = reserved.getsockname()[1], "/etc/letsencrypt/live/play.example.org"
        changes = {
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:7777": f"127.0.0.1:{host.port}",
            f"{live}/fullchain.pem": tls.cert,
            f"{live}/privkey.pem": tls.key,
        }
        (folder / "example.conf").write_text(edited((DEPLOY / "nginx.conf").read_text(), changes))
        (folder / "nginx.conf").write_text(AROUND_THE_EXAMPLE)
        command = [NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        nginx = await trio.lowlevel.open_process(command)
        try:
            await until((folder / "nginx.pid").exists)
            yield port
        finally:
            nginx.kill()
            await nginx.wait()


@pytest.mark.skipif(not NGINX or sys.platform != "linux", reason="needs nginx on Linux")
@pytest.mark.parametrize("is_trusted", [True, False])
async def test_behind_nginx_limits_follow_the_client_only_if_the_proxy_is_trusted(
    is_trusted, tmp_path, certificate, monkeypatch
):
    limits = {"wrong_codes_before_slow": WRONG_CODES, "wrong_codes_before_refusal": WRONG_CODES}
    overlay = write_overlay(tmp_path / "config", netcode={"server": limits})
    tls, world, dial = certificate("127.0.0.1"), tmp_path / "world", trio.open_tcp_stream
    trust = ("--trusted-proxy", "127.0.0.1") if is_trusted else ()
    with hosting("--world", world, "--config", overlay, *trust) as host:
        async with nginx_before(host, tmp_path, tls) as port:

            async def knock(address, code):
                monkeypatch.setattr(trio, "open_tcp_stream", partial(dial, local_address=address))
                return await turned_away(
                    f"https://127.0.0.1:{port}/#{code}", ssl_context=tls.context
                )

            assert await knock("127.0.0.2", host.join_code) is None
            for guess in range(WRONG_CODES):
                assert await knock("127.0.0.2", f"{guess:08}") == Close.UNKNOWN_JOIN_CODE
            assert await knock("127.0.0.2", host.join_code) == Close.FLOODING
            assert await knock("127.0.0.3", host.join_code) == (
                None if is_trusted else Close.FLOODING
            )

            through = partial(fetch, port, tls=tls.context)
            assert [through(path)[0] for path in ("/", "/healthz", "/metrics")] == [200, 200, 404]
            assert through("/admin/status", "POST")[0] == 401
            bearer = {"Authorization": f"Bearer {token_of(world)}"}
            assert through("/admin/status", "POST", headers=bearer)[0] == 200


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_has_no_complaint_about_the_unit(tmp_path):
    unit, installed = tmp_path / "driftlands.service", "/opt/driftlands/bin/driftlands"
    unit.write_text(edited((DEPLOY / unit.name).read_text(), {installed: sys.executable}))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stderr
    assert unit.name not in verdict.stderr
