"""What is particular to a position of Smiley Face."""

from typing import Any

from simcore.stepping.moments import Moment

SCORE = "Points"
GAIN = "gain_points"


def bases(moment: Moment) -> list[dict[str, Any]]:
    """The game has none."""
    return []
