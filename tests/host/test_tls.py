import json

from tests.support.operating import cli_json, fetch, refusal, turned_away
from tests.support.processes import hosting


async def test_the_page_the_game_and_admin_all_work_over_tls_and_a_renewal(tmp_path, certificate):
    tls, world = certificate("127.0.0.1"), tmp_path / "world"
    with hosting("--world", world, "--tls-cert", tls.cert, "--tls-key", tls.key) as host:
        assert host.link.startswith("https://")
        assert fetch(host.port, "/", tls=tls.context)[0] == 200
        assert await turned_away(host.link, ssl_context=tls.context) is None
        assert cli_json("admin", "save", "--world", world) == {"saved": True}

        old_key, renewed = tls.key.read_bytes(), certificate("127.0.0.1")  # over the same files
        new_key = tls.key.read_bytes()
        tls.key.write_bytes(old_key)  # as if caught half way
        assert "Cannot use" in refusal("admin", "reload", "--world", world)
        assert fetch(host.port, "/healthz", tls=tls.context)[0] == 200
        tls.key.write_bytes(new_key)
        (world / "overlay.json").write_text("half edited")
        assert cli_json("admin", "reload", "--only-certificate", "--world", world)["certificate"]
        (world / "overlay.json").unlink()
        assert fetch(host.port, "/healthz", tls=renewed.context)[0] == 200
        assert cli_json("admin", "status", "--world", world)["state"] == "ok"
        assert not cli_json("admin", "reload", "--world", world)["certificate"]


def test_admin_knows_its_host_by_the_certificate_whatever_that_names(tmp_path, certificate):
    tls, world = certificate("play.example.org"), tmp_path / "world"
    tls.cert.write_bytes((tls.key.read_bytes() + tls.cert.read_bytes()).replace(b"\n", b"\r\n"))
    with hosting("--world", world, "--tls-cert", tls.cert):
        assert cli_json("admin", "status", "--world", world)["state"] == "ok"
        contact = json.loads((world / "admin.json").read_text())
        (world / "admin.json").write_text(json.dumps({**contact, "certificate_sha256": "0" * 64}))
        assert "No host is running" in refusal("admin", "status", "--world", world)
