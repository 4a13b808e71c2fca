"""Running the command as a user would."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "cardrules"]


def cardrules(*arguments, typed="", cwd=None, **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        timeout=300,
        check=False,
    )
    assert "Traceback" not in done.stderr.partition("Its last words")[0], done.stderr
    return done


def interruptible(*arguments):
    """The running command. It heeds Ctrl-C even if the tests run in the background."""
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "import cardrules.__main__"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, start_new_session=True, **pipes)
