"""A comparison of rules, or a sweep, as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from analysis.workbench.plans import Sweep
from analysis.workbench.whatif import WhatIf
from reports.exports.rows import json_rows
from reports.wording.whatif import edits


def _as_data(result: WhatIf) -> dict[str, Any]:
    return {
        "game": result.after.game,
        "seed": result.after.seed,
        "games": result.games,
        "edits": edits(result.before, result.after),
        "unchanged": result.unchanged,
        "games_saved": result.games_saved,
        "changes": json_rows(result.figures),
        "withheld": json_rows(result.withheld),
        "swamped": [swamp._asdict() for swamp in result.swamps],
    }


def whatif_json(result: WhatIf) -> str:
    return json.dumps(_as_data(result), ensure_ascii=False)


def sweep_json(sweep: Sweep, results: Sequence[WhatIf]) -> str:
    values = [{"value": value, **_as_data(result)} for value, result in zip(sweep.values, results, strict=True)]
    return json.dumps({"name": sweep.name, "values": values}, ensure_ascii=False)
