"""`driftlands` on a Windows Python under Wine, with stand-ins for what Wine lacks.

A host reads its standard input here: any line does what closing its console window does.
"""

import ctypes
import os
import sys
import threading

sys.modules["_wmi"] = None

import trio._core._io_windows as trio_io  # noqa: E402

from driftlands.cli.main import main  # noqa: E402

CTRL_CLOSE_EVENT = 2


def own_handle(socket, *, which=None):
    return trio_io._handle(socket if isinstance(socket, int) else socket.fileno())


def close_the_console():
    """Windows calls this routine on a thread of its own, and ends the process when it returns."""
    if sys.stdin.buffer.raw.read(1):
        ctypes.windll.kernelbase.CtrlRoutine(CTRL_CLOSE_EVENT)
        os._exit(9)


def begin_period(period_ms, really=ctypes.windll.winmm.timeBeginPeriod):
    print(f"The timer's period is {period_ms} ms.", file=sys.stderr)
    return really(period_ms)


trio_io._get_underlying_socket = own_handle
ctypes.windll.winmm.timeBeginPeriod = begin_period
if sys.argv[1] == "host":
    threading.Thread(target=close_the_console, daemon=True).start()
main()
