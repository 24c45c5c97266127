"""`evenhand cards`: the built-in sets, factions, cards and bases."""

from typing import Annotated

from typer import Argument


def cards(
    words: Annotated[
        list[str] | None, Argument(metavar="[NAME]", help="A set, faction, card or base. Default: list the sets.")
    ] = None,
) -> None:
    """List Smash Up's sets and factions, or print one of them, a card or a base in English."""
    from reports.terminal.smash_up.cards import print_found, print_sets
    from simcore.smash_up.catalogue import look_up

    if words:
        print_found(look_up(" ".join(words)))
    else:
        print_sets()
