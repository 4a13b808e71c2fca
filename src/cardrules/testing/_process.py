"""An engine in a process of its own, which may misbehave in any way."""

import contextlib
import json
import os
import subprocess
import time
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from cardrules._core.errors import CardRulesError, quoted
from cardrules._core.processes import kill_with_its_children

MAX_REPLY = 2**20
_STDERR_KEPT = 2000
_DEEPEST = 32
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes({*range(256)} - {*b"[]{}"})
_FITS_A_PIPE = 512  # bytes, on any system
_LOG_LAG = 0.02  # seconds: its log comes by another pipe than its answers
_GRACE = 1.0  # seconds for an engine to leave by itself


class EngineError(CardRulesError):
    """The engine does not keep to the protocol, so its rules cannot be judged."""

    __module__ = "cardrules.testing"


def _is_too_deep(line: bytes) -> bool:
    """Say whether a line of JSON is nested too deeply to be read safely.

    It goes by the brackets alone, since whatever reads the value would recurse.
    """
    brackets = line.translate(_AS_SQUARE, _NOT_BRACKETS)
    for _ in range(_DEEPEST):  # each pass takes off the innermost pairs
        if len(brackets) <= _DEEPEST:
            return False
        brackets = brackets.replace(b"[]", b"")
    # A few may be left because they are in a string. Many are left only by deep nesting.
    return brackets.count(b"[") > _DEEPEST


class EngineProcess:
    """A running engine. Call it with a request to get the reply.

    An engine that hangs, stops or prints junk is killed, and raises `EngineError`.
    """

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that its children can be stopped with it.
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise EngineError(f"Cannot start {quoted(command[0])}: {error.strerror}.") from None
        self.timeout = timeout
        self.stderr = b""
        self.requests: SimpleQueue[bytes | None] = SimpleQueue()
        self.replies: SimpleQueue[bytes] = SimpleQueue()
        # A pipe can block either way, so threads do the waiting.
        self.threads = [
            Thread(target=job, daemon=True) for job in (self._exchange, self._keep_stderr)
        ]
        for thread in self.threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def __call__(self, request: object) -> object:
        self.send(request)
        return self.reply()

    def send(self, request: object) -> None:
        """Pass a request on, so that the engine works on it while we do something else."""
        line = json.dumps(request).encode() + b"\n"
        if len(line) < _FITS_A_PIPE:  # so writing cannot block, and need not wait for the thread
            self._write(line)
            line = b""
        self.requests.put(line)

    def reply(self) -> object:
        """Wait for the reply to the request that was sent last."""
        try:
            line = self.replies.get(timeout=self.timeout)
        except Empty:
            raise self._broken(
                f"gave no answer within {self.timeout:g} s. Does it end each line, and flush it?"
            ) from None
        if len(line) > MAX_REPLY:
            raise self._broken("flooded its output: a line of more than 1 MiB.")
        if not line:
            self._stop()
            raise self._broken(
                f"stopped without answering (exit status {self.process.returncode})."
            )
        if _is_too_deep(line):
            raise self._broken("sent arrays or objects nested far deeper than any answer needs.")
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            junk = quoted(line.decode(errors="replace").rstrip())
            raise self._broken(
                f"printed {junk}, which is not JSON. Log to standard error."
            ) from None

    def forget_log(self) -> None:
        """Drop what the engine has written to standard error so far."""
        self.stderr = b""

    def log(self) -> str:
        """Give the end of what it has written to standard error since `forget_log`."""
        time.sleep(_LOG_LAG)
        return self.stderr.decode(errors="replace").strip()

    def _broken(self, what: str) -> EngineError:
        """Stop the engine, and make the error that says what it did."""
        self._stop()
        said = self.stderr.decode(errors="replace").strip()
        return EngineError(f"The engine {what}" + (f"\nIts last words:\n{said}" if said else ""))

    def _write(self, line: bytes) -> None:
        assert self.process.stdin is not None
        with contextlib.suppress(OSError, ValueError):  # if it has gone, the read tells how
            self.process.stdin.write(line)
            self.process.stdin.flush()

    def _exchange(self) -> None:
        """Write each long request, and read every reply, in a thread."""
        stdin, stdout = self.process.stdin, self.process.stdout
        assert stdin is not None
        assert stdout is not None
        while (request := self.requests.get()) is not None:
            if request:
                self._write(request)
            self.replies.put(stdout.readline(MAX_REPLY + 1))
        for pipe in (stdin, stdout):
            with contextlib.suppress(OSError):
                pipe.close()

    def _keep_stderr(self) -> None:
        """Keep the end of the engine's standard error, in a thread."""
        assert self.process.stderr is not None
        with self.process.stderr as stderr:
            while chunk := os.read(stderr.fileno(), 2**16):
                self.stderr = (self.stderr + chunk)[-_STDERR_KEPT:]

    def _stop(self) -> None:
        """Close the engine's input, give it a moment to leave, and then kill it."""
        if self.process.returncode is not None:
            return
        self.requests.put(None)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_GRACE)
        finally:
            kill_with_its_children(self.process)
        for thread in self.threads:
            thread.join(_GRACE)
