"""The fleet's trials, on a PostgreSQL, an HAProxy and three hosts of its own. Prints JSON lines.

Name some trials, or get them all, which takes about seven minutes. It needs Linux.

    python scripts/benchmarks/fleet.py kills outage
"""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import click
import psutil
import trio

from driftlands.config_files import load_content
from tests.fleet import trials
from tests.support.fleet import Fleet, running_fleet, running_postgres, sql
from tests.support.processes import DRIFTLANDS

WARM_UP_S, MEASURED_S, WORLDS = 10, 40, 2


def cpu_s(pid: int) -> float:
    """With its children, living or not."""
    process, total = psutil.Process(pid), 0.0
    for each in (process, *process.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def readings(fleet: Fleet) -> dict[str, float]:
    [(writes, wal)] = sql(
        fleet.url, "SELECT sum(counter), pg_current_wal_lsn() - '0/0' FROM driftlands.worlds"
    )
    holder, relay, idle = (cpu_s(host.process.pid) for host in fleet.hosts)
    return {
        "transactions_per_s": float(writes),
        "wal_bytes_per_s": float(wal),
        "postgres_cores": cpu_s(fleet.postgres.process.pid),
        "holder_cores": holder,
        "relay_cores": relay,
        "idle_host_cores": idle,
    }


async def cost(fleet: Fleet) -> dict[str, Any]:
    """For each world of five bots, all of whom come through a relay. An idle host's is whole."""
    holder, relay, _ = fleet.hosts
    with contextlib.ExitStack() as crews:
        for seed in range(WORLDS):
            name, code = fleet.add_new_world(seed=seed)
            await trials.look_in(holder.link_to(code), "Opener")
            bots = ["bots", relay.link_to(code), "--count", "5", "--seconds", "70"]
            crew = subprocess.Popen([*DRIFTLANDS, *bots], stdout=subprocess.DEVNULL)  # noqa: ASYNC220
            crews.enter_context(crew)
            crews.callback(crew.terminate)
            holder.wait_for("player_joined", count=6, world=name)
        await trio.sleep(WARM_UP_S)
        before = readings(fleet)
        await trio.sleep(MEASURED_S)
        rates = {key: (now - before[key]) / MEASURED_S for key, now in readings(fleet).items()}
    [(size, stored)] = sql(
        fleet.url,
        "SELECT length(data), pg_column_size(data) FROM driftlands.saves"
        " JOIN driftlands.worlds ON id = world WHERE name = %s",
        [name],
    )
    each = {key: rate / (1 if key.startswith("idle") else WORLDS) for key, rate in rates.items()}
    return each | {"save_bytes": size, "stored_bytes": stored}


TRIALS = {
    "cost": cost,
    "crowd": lambda fleet: trials.crowd(fleet, 20),
    "kills": lambda fleet: trials.kills(fleet, 20),
    "rolling": lambda fleet: trials.rolling_restart(fleet, 6),
    "freeze": trials.freeze,
    "restart": lambda fleet: trials.outage(fleet, 0),
    "outage": lambda fleet: trials.outage(fleet, 60),
    "hang": lambda fleet: trials.outage(fleet, 20, trials.hung),
    "one-world": lambda fleet: trials.stored_worlds(fleet.postgres, load_content(), 1, 1),
    "many-worlds": lambda fleet: trials.stored_worlds(fleet.postgres, load_content(), 10_000, 20),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(TRIALS)))
def main(names: tuple[str, ...]) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_postgres() as postgres,
        running_fleet(postgres, Path(folder)) as fleet,
    ):
        for name in names or TRIALS:
            result = trio.run(TRIALS[name], fleet) | {"load_average": os.getloadavg()[0]}
            rounded = {k: round(v, 4) if isinstance(v, float) else v for k, v in result.items()}
            print(json.dumps({"trial": name, **rounded}), flush=True)


if __name__ == "__main__":
    main()
