"""Jobs shared among the cores, by workers that neither outlive the command nor die unnoticed.

`multiprocessing.Pool` waits for ever on a worker that was killed, and `ProcessPoolExecutor` cannot
end a job that has begun. So each worker has a pipe of its own, whose closing either end can see.
"""

import contextlib
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Mapping
from itertools import islice
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

from driftlands.errors import UserError

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[int], None]

_MAX_WORKERS = 60  # Windows cannot wait on many more pipes


class _Done(NamedTuple):
    result: Any


def on_all_cores(
    work: Callable[[Job, Progress], Result],
    jobs: Mapping[str, Job],
    on_progress: Progress,
    most: int | None = None,
) -> Generator[Result, None, None]:
    """The results, in the order of `jobs`, which has them by name. Closing it ends the workers."""
    unstarted, busy, done = iter(jobs), {}, {}

    def hand_out(pipe: Any) -> None:
        for name in islice(unstarted, 1):
            busy[pipe] = name
            pipe.send(jobs[name])

    with _workers(work, min(len(jobs), most or os.cpu_count() or 1, _MAX_WORKERS)) as workers:
        try:
            for pipe in workers:
                hand_out(pipe)
            for name in jobs:
                while name not in done:
                    ready: list[Any] = wait(busy)
                    for pipe in ready:
                        if isinstance(message := pipe.recv(), _Done):
                            done[busy.pop(pipe)] = message.result
                            hand_out(pipe)
                        else:
                            on_progress(message)
                yield done.pop(name)
        except (EOFError, ConnectionError):
            workers[pipe].join()
            raise UserError(
                f"The process that played {busy[pipe]} ended with status {workers[pipe].exitcode}. "
                "If there is no traceback above, it was killed, perhaps for want of memory."
            ) from None


@contextlib.contextmanager
def _workers(work: object, count: int) -> Iterator[dict[Any, BaseProcess]]:
    """By their pipes."""
    context, workers = multiprocessing.get_context("spawn"), dict[Any, BaseProcess]()
    try:
        # They inherit this, so that Ctrl-C is the command's alone even while they load.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                ours, theirs = context.Pipe()
                worker = context.Process(target=_serve, args=(work, theirs), daemon=True)
                worker.start()
                theirs.close()
                workers[ours] = worker
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
        yield workers
    finally:
        for pipe, each in workers.items():
            each.terminate()
            each.join()
            pipe.close()


def _serve(work: Callable[[object, Progress], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand it down
    with contextlib.suppress(EOFError, ConnectionError):  # the command has gone
        while True:
            pipe.send(_Done(work(pipe.recv(), pipe.send)))
