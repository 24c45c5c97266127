"""Hearing Ctrl-C while libraries load. They may turn it into an error of their own, or swallow it."""

import _thread
import os
import signal
import sys
import time
from contextlib import suppress
from typing import Any

INTERRUPTED = 130  # The exit status.
_AGAIN_SECONDS = 0.5

_pressed = False
_repeating = False  # Whether the next interrupt is ours. One from the user cuts short even the clearing up.


def hide_traceback() -> None:
    """From now on a Ctrl-C that nothing catches ends the process quietly."""
    show_error = sys.excepthook

    def show_unless_interrupted(kind: type[BaseException], error: BaseException, *rest: Any) -> None:
        if isinstance(error, KeyboardInterrupt) or isinstance(error.__context__, KeyboardInterrupt):
            os._exit(INTERRUPTED)
        show_error(kind, error, *rest)

    sys.excepthook = show_unless_interrupted


def watch() -> None:
    """From now on Ctrl-C is repeated until the process ends, unless that was started to ignore it."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _show_unless_interrupt


def exit_if_interrupted(end: BaseException) -> None:
    """End the process at once if Ctrl-C lies behind `end`. An ordinary exit would wait for a compiling thread."""
    if _pressed or (isinstance(end, SystemExit) and end.code == INTERRUPTED):
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(INTERRUPTED)


def _interrupt(*_: object) -> None:
    global _pressed, _repeating
    repeated, _repeating = _repeating, False
    if not _pressed:
        _pressed = True
        _thread.start_new_thread(_repeat, ())  # Unlike `threading`, this takes no lock that the main thread may hold.
    elif repeated and _is_stopping():
        return
    raise KeyboardInterrupt


def _repeat() -> None:
    global _repeating
    while True:
        time.sleep(_AGAIN_SECONDS)
        _repeating = True
        _thread.interrupt_main()


def _is_stopping() -> bool:
    """Whether the main thread is clearing up after an earlier interrupt."""
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _show_unless_interrupt(lost: Any) -> None:
    """Python prints and drops an exception from a finaliser or a callback, of which importing runs many."""
    if not isinstance(lost.exc_value, KeyboardInterrupt):
        sys.__unraisablehook__(lost)
