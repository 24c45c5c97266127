"""A position as a file."""

from pathlib import Path
from typing import Any

import tomli_w

from simcore.saving import write_new


def write_position(position: dict[str, Any], path: Path) -> None:
    write_new(path, tomli_w.dumps(position))
