"""For code that writes in a thread, which trio's fake clock would run away from."""

from unittest import mock

import trio


def without_threads(write_s):
    """Meanwhile, a call meant for a thread takes `write_s()` seconds and lands at their end."""

    async def run_sync(function, *arguments, **_):
        await trio.sleep(write_s())
        return function(*arguments)

    return mock.patch.object(trio.to_thread, "run_sync", run_sync)
