"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


def option(flag: str, metavar: str, text: str) -> Any:
    """An option that takes a value."""
    return Option(flag, metavar=metavar, help=text)


GameOption = Annotated[str | None, option("--game", "GAME", "smiley-face, smash-up or both.")]
PlayersOption = Annotated[
    str | None, option("--players", "N", "As 4, 4,6 or 4-8. Default: 2 for Smash Up, 4-8 for Smiley Face.")
]
OneCountOption = Annotated[
    str | None, option("--players", "N", "One count. Default: 2 for Smash Up, 6 for Smiley Face.")
]
_AGENTS = (
    "learned, instinct, search:N, heuristic, heuristic-search:N, random, a built-in strategy, or a strategy or "
    "network file; add :never=NAME to forbid a card or move. A list is rotated through the seats, and a short one "
    "repeats its last entry. Default: learned."
)
AgentsOption = Annotated[str | None, option("--agents", "LIST", _AGENTS)]
PracticeOption = Annotated[
    str | None,
    option(
        "--practice", "N", "Games of self-play for a network first, or 0. Default: 100k or more if it meets new cards."
    ),
]
DecksOption = Annotated[
    str | None, option("--decks", "LIST", "As Aliens+Ninjas,Robots+Zombies. Default: every legal matchup.")
]
SeedOption = Annotated[str | None, option("--seed", "N", "Equal seeds give equal games. Default: one is drawn.")]
WorkersOption = Annotated[
    int | None, Option("--workers", metavar="N", min=1, max=1024, help="Threads to play on. Default: one a core.")
]
SchedulerOption = Annotated[str | None, option("--scheduler", "ADDRESS", "Play on this Dask scheduler's workers.")]
RulesOption = Annotated[Path | None, option("--rules", "FILE", "A TOML file of changes to the rules.")]
SetOption = Annotated[list[str] | None, option("--set", "CHANGE", 'One change, as "Zapbot.power=1". Repeatable.')]
FactionOption = Annotated[list[Path] | None, option("--faction", "FILE", "A TOML file of a faction. Repeatable.")]
ExpansionsOption = Annotated[
    str | None, option("--expansions", "LIST", "Smash Up's sets or factions beyond the core, or all. Default: none.")
]
PoolOption = Annotated[
    str | None, option("--pool", "LIST", "Play only these factions, as Aliens,Ghosts,Ninjas,Robots.")
]
OutOption = Annotated[Path | None, option("--out", "DIR", "Where to write. Default: a new dated folder in ./runs.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
JsonLinesOption = Annotated[bool, Option("--json", help="Print JSON, a line for each game.")]
RunOption = Annotated[Path | None, option("--run", "DIR", "Take the rules and factions from this run.")]
RunArgument = Annotated[Path, Argument(metavar="DIR", help="A folder that `simulate` wrote.")]
