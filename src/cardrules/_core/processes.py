"""Stopping a process that we have started."""

import os
import signal
import subprocess
from contextlib import suppress


def kill_with_its_children(process: subprocess.Popen[bytes]) -> None:
    """Kill a process and all that it has started, and wait for it to end.

    It must have been started with `start_new_session`. On Windows, its children live on.
    """
    if os.name == "posix":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
