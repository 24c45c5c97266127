"""What a page carries inside itself: its data, its scripts and the chart library."""

import base64
import gzip
import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import vl_convert


def packed(data: Any) -> str:
    """JSON, compressed and in base 64. No text in it can close a tag. `scripts/data.js` unpacks it."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


@cache
def chart_library() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script, from the installed package."""
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


def _scripts(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _scripts(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith(".js"):
            yield prefix + entry.name, entry.read_bytes()


def import_map() -> dict[str, Any]:
    """Each module in `scripts/` as an address that holds it, so that they import each other within one file."""
    modules = _scripts(files("reports.page") / "scripts", "page/")
    return {
        "imports": {name: f"data:text/javascript;base64,{base64.b64encode(code).decode()}" for name, code in modules}
    }
