"""Calls in processes of their own, for work that holds the GIL, such as compiling and drawing.

`multiprocessing` would run a user's script again in each process.
"""

import json
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

_PROGRAM = """
import json, pickle, sys
sys.path[:] = json.loads(sys.argv[1])
work, arguments = pickle.load(sys.stdin.buffer)
work(*arguments)
"""


class Errand:
    """A call that begins at once and gives no result. It fails in silence, and the caller then does the work."""

    def __init__(self, work: Callable[..., object], *arguments: Any) -> None:
        command = [sys.executable, "-P", "-c", _PROGRAM, json.dumps(sys.path, default=str)]
        with tempfile.TemporaryFile() as call:
            pickle.dump((work, arguments), call)
            call.seek(0)
            self._process = subprocess.Popen(command, stdin=call, stderr=subprocess.DEVNULL)

    def __enter__(self) -> "Errand":
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.wait()

    def is_running(self) -> bool:
        return self._process.poll() is None

    def succeeds(self) -> bool:
        """Wait for its end."""
        return self._process.wait() == 0
