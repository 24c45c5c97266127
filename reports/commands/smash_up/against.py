"""`evenhand against`: what to take against some decks."""

from typing import Annotated

from typer import Argument

from reports.commands.options import JsonOption, RunArgument, option


def against(
    folder: RunArgument,
    decks: Annotated[list[str], Argument(metavar="DECKS", help="One to three decks such as Aliens+Ninjas.")],
    own: Annotated[str, option("--own", "LIST", "The factions that you can choose from. Default: all.")] = "",
    players: Annotated[
        int | None, option("--players", "N", "Default: the run's lowest count with a seat left.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the Smash Up decks that you could take against some others, from a run of all the pairs."""
    from simcore.inputs.options import parse_decks
    from simcore.runs.store import open_run

    named = ["+".join(deck) for deck in parse_decks(",".join(decks))]
    run = open_run(folder)
    from analysis.smash_up.against import decks_against
    from reports.exports.smash_up.against import against_json
    from reports.terminal.smash_up.against import print_against

    found = decks_against(run, named, players, own)
    if as_json:
        print(against_json(found))
    else:
        print_against(run, named, found)
