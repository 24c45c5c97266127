"""Messages on standard error. Loads no library, so that a refusal is quick."""

import re
import sys


def plain(text: str) -> str:
    """Text without the control characters that could steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def note(text: str) -> None:
    """Tell the user something that is not a result."""
    print(plain(text), file=sys.stderr, flush=True)
