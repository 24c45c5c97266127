"""What to take against some decks, as JSON."""

import json

import polars as pl

from reports.exports.rows import json_rows


def against_json(found: pl.DataFrame) -> str:
    return json.dumps({"decks": json_rows(found)}, indent=2)
