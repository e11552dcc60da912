"""The admin routes, as a page or a script calls them."""

import http.client
import json
from contextlib import closing

import trio

from tests.support.processes import PATIENCE_S


def post(port, path, body=None, token=None, headers=None):
    """The status and the answer, which is decoded unless it is a file."""
    data = body if isinstance(body, bytes) else json.dumps(body or {})
    headers = {"Content-Type": "application/json", **(headers or {})}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)) as connection:
        connection.request("POST", path, data, headers)
        response = connection.getresponse()
        assert not any(name.startswith("Access-Control") for name in response.headers)
        is_json = response.headers["Content-Type"] == "application/json"
        return response.status, json.loads(response.read()) if is_json else response.read()


class Console:
    """`world` is None for the host's own routes. Calls block, so `await` uses a thread."""

    def __init__(self, port, token, world=None):
        self.port, self.token, self.world = port, token, world

    def of(self, world):
        return Console(self.port, self.token, world)

    def post(self, action, body=None):
        where = f"worlds/{self.world}" if self.world else "host"
        return post(self.port, f"/admin/{where}/{action}", body, self.token)

    def __call__(self, action, **body):
        status, answer = self.post(action, body)
        assert status == 200, answer
        return answer

    async def ask(self, action, **body):
        return await trio.to_thread.run_sync(lambda: self(action, **body))

    def refusal(self, action, **body):
        status, answer = self.post(action, body)
        assert status == 409, answer
        return answer["error"]


def host_console(port, home):
    return Console(port, json.loads((home / "host-admin.json").read_text())["token"])
