"""Writing measured figures into the manual, between the lines `<!-- NAME -->` and `<!-- end of NAME -->`."""

import platform
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from llvmlite.binding import get_host_cpu_name

from simcore.runs.pool import cores
from simcore.version import VERSION

ROOT = Path(__file__).parents[1]


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def machine() -> str:
    processor = f"{platform.machine()}, {get_host_cpu_name()}"
    return f"{cores()} cores ({processor}), {platform.system()} and Python {platform.python_version()}"


def source(arguments: Sequence[str] | None = None) -> str:
    """A sentence that names the running script, its arguments and this machine."""
    script = f"benchmarks/{Path(sys.argv[0]).name}"
    command = shlex.join(["python", script, *(sys.argv[1:] if arguments is None else arguments)])
    return f"Measured by `{command}`, with Evenhand {VERSION} on {machine()}."


def write_block(page: str, name: str, *paragraphs: str) -> None:
    """Replace a block of a page, and print it. The page's path starts at the top of the repository."""
    path, text = ROOT / page, "\n\n".join(paragraphs)
    print(text, end="\n\n", flush=True)
    opening, closing = f"<!-- {name} -->\n", f"<!-- end of {name} -->"
    old = path.read_text("utf-8")
    start, stop = old.index(opening) + len(opening), old.index(closing)
    path.write_text(f"{old[:start]}{text}\n{old[stop:]}", "utf-8")
