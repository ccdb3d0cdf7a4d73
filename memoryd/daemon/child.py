"""A job running in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from memoryd.daemon.jobs import Job, Result

# Far beyond any honest job, a language model's included.
_HUNG_SECONDS = 2 * 3600
# The child imports the same memoryd as the daemon, and nothing from a folder that agents write to.
_IMPORT_ROOT = Path(__file__).parents[2]


class Child:
    """`result` is set, and `wake` called, when it has ended."""

    def __init__(self, root: Path, job: Job, wake: Callable[[], None]) -> None:
        self.result: Result | None = None
        self._wake = wake
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "memoryd.daemon.worker", root, job],
                cwd=_IMPORT_ROOT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            self._end(Result(failure=f"Cannot start it: {error}. Restart the daemon."))
            return
        self._waiter = threading.Thread(target=self._wait, daemon=True)
        self._waiter.start()

    def stop(self, deadline: float) -> Result | None:
        """Let it work until `deadline` on the monotonic clock. None if it had to be cut short."""
        if self.result is None:
            self._waiter.join(max(0, deadline - time.monotonic()))
        result = self.result
        for number in (signal.SIGTERM, signal.SIGKILL):
            if self.result is None:
                self._signal(number)
                self._waiter.join(0.5)
        return result

    def _wait(self) -> None:
        try:
            with self._process as process:
                try:
                    result = _read_result(process, *process.communicate(timeout=_HUNG_SECONDS))
                except subprocess.TimeoutExpired:
                    self._signal(signal.SIGKILL)
                    result = Result(failure="It hung and was stopped. Run `memoryd doctor`.")
        except OSError as error:
            result = Result(failure=f"{error}. Restart the daemon.")
        self._end(result)

    def _end(self, result: Result) -> None:
        self.result = result
        self._wake()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, number)


def _read_result(process: subprocess.Popen[bytes], out: bytes, err: bytes) -> Result:
    with suppress(ValueError, TypeError):
        done, failure, notices = json.loads(out.rpartition(b"\n")[2])
        return Result(done, failure, tuple(notices))
    said = err.decode(errors="replace").strip().rpartition("\n")[2]
    return Result(
        failure=f"It ended early ({said or f'status {process.returncode}'}). "
        "`memoryd daemon run --once` shows more, while no daemon is running."
    )
