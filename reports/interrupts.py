"""Hearing Ctrl-C while libraries load. They may turn it into an error of their own, or swallow it."""

import _thread
import signal
import sys
import threading
from typing import Any

_AGAIN_SECONDS = 0.05

_pressed = threading.Event()


def watch() -> None:
    """Note Ctrl-C from now on, unless this process was started to ignore it."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _repeat_if_lost


def seen() -> bool:
    return _pressed.is_set()


def _interrupt(*_: object) -> None:
    _pressed.set()
    raise KeyboardInterrupt


def _repeat_if_lost(lost: Any) -> None:
    """Python drops an exception that is raised in a finaliser or a callback, of which importing runs many."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        threading.Timer(_AGAIN_SECONDS, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)
