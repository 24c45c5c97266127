"""What is particular to a position of Smash Up."""

from typing import Any, cast

from simcore.smash_up.positions.saving import standings
from simcore.stepping.moments import Moment

SCORE = "VP"
GAIN = "gain_vp"


def bases(moment: Moment) -> list[dict[str, Any]]:
    return standings(cast(Any, moment.engine), moment.states)
