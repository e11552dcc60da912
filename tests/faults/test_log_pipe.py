"""A host whose log is not being read."""

import sys

import pytest

from tests.faults.hosts import ledger_process, on_disk
from tests.faults.ledger import audit_save, clerks_at_work, until_cut_off
from tests.support.loopback import until
from tests.support.processes import driftlands_after

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="terminate() is a kill there")

SHORT_QUEUE = driftlands_after("from actors.observe import sink; sink.MAX_QUEUED_LINES = 200")
COMMANDS_EACH = 300  # their lines are more than a pipe and the short queue can hold


async def work_then_terminate(host, meanwhile=lambda: None):
    async with clerks_at_work(host.link) as clerks:
        await until(lambda: all(clerk.confirmed >= COMMANDS_EACH for clerk in clerks))
        assert not any(clerk.client.disconnects for clerk in clerks)
        meanwhile()
        host.process.terminate()
        await until_cut_off(clerks)
    return {clerk.client.name: clerk.confirmed for clerk in clerks}


async def test_a_stalled_pipe_loses_lines_and_counts_them_while_the_game_goes_on(tmp_path):
    with ledger_process(tmp_path, command=SHORT_QUEUE) as host:
        host.stall_pipes()
        confirmed = await work_then_terminate(host, meanwhile=host.resume_pipes)
        assert host.wait() == 0
    # A craft logs what it spent and what it made, and a transfer logs one line.
    economy_lines = sum(count + (count + 1) // 3 for count in confirmed.values())
    lost = sum(line["count"] for line in host.logged("log_lines_lost"))
    assert 0 < economy_lines - len(host.logged("economy")) <= lost


@pytest.mark.parametrize("trouble", ["stall_pipes", "close_pipes"])
async def test_a_host_whose_log_is_never_read_again_still_saves_and_exits(tmp_path, trouble):
    with ledger_process(tmp_path) as host:
        getattr(host, trouble)()
        confirmed = await work_then_terminate(host)
        assert host.wait() == 0
    assert audit_save(on_disk(tmp_path / "world")) == confirmed
