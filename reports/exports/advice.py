"""A position and the advice on it, as JSON."""

import json
from typing import Any

from analysis.agents.advice import Advice
from reports.exports.rows import json_rows
from reports.wording.position import summary
from simcore.stepping.moments import Moment


def advice_json(moment: Moment, advice: Advice | None) -> str:
    options = [{"option": words} for words in moment.engine.describe_options(moment.states[0])]
    found: dict[str, Any] = {"options": options}
    if advice:
        how = {"seed": advice.seed, "games": advice.playouts, "capped": advice.capped, "agents": advice.agents}
        found = {"options": json_rows(advice.options), "loops": advice.loops, **how}
    return json.dumps(summary(moment) | found, indent=2, ensure_ascii=False)
