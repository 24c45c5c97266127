"""What is worth pointing out in a faction, in changes to the cards, and in a run's stored factions. Loads no numba."""

from collections.abc import Iterator

from simcore.errors import InputError
from simcore.game import Rules
from simcore.inputs.names import fold
from simcore.smash_up.cards.changes import numbers
from simcore.smash_up.cards.labels import labels
from simcore.smash_up.cards.rulebook import FACTION_SIZE, Data, nested_tables
from simcore.smash_up.cards.supply import built_in_supply, card_holders
from simcore.smash_up.cards.tables import Tables


def entries(faction: Data) -> list[Data]:
    return [*faction["card"], *faction.get("base", ())]


def remarks(rules: Rules, faction: Data) -> Iterator[str]:
    """What is valid in a faction, but probably not meant."""
    others = [each for each in rules["factions"] if each is not faction]
    given = {
        tag.casefold()
        for table in nested_tables([rules["factions"], built_in_supply()])
        for tag in ([table["tag"]] if table.get("effect") == "tag" else table.get("tags", ()))
    }
    for entry in entries(faction):
        for tag in dict.fromkeys(table["tag"] for table in nested_tables(entry) if "tag" in table):
            if tag.casefold() not in given:
                yield f"{entry['name']} looks for the tag {tag}, which no card has."
        for other in others:
            if fold(entry["name"]) in (fold(each["name"]) for each in entries(other)):
                label = f"{faction['name']}/{entry['name']}"
                yield f"{entry['name']} is also a name in {other['name']}. Tables and replays call it {label}."


def changed_sizes(old: Rules, new: Rules) -> Iterator[tuple[str, object, object]]:
    """Each faction size or target that differs, with both values."""
    for before, after in zip(old["factions"], new["factions"], strict=True):
        sizes = before.get("size", FACTION_SIZE), after.get("size", FACTION_SIZE)
        if sizes[0] != sizes[1]:
            yield f"{after['name']}.size", *sizes
        if before.get("target_vp") != after.get("target_vp"):
            was = before.get("target_vp", old["settings"]["target_vp"])
            yield f"{after['name']}.target_vp", was, after["target_vp"]


def changed_entries(old: Rules, new: Rules) -> Iterator[Data]:
    """The cards and bases that differ, as they now are."""
    for before, after in zip(card_holders(old), card_holders(new), strict=True):
        changed = (now for was, now in zip(entries(before), entries(after), strict=True) if now != was)
        yield from (now | {"name": labels(new)[after["name"], now["name"]]} for now in changed)


def check_stored_factions(rules: Rules) -> None:
    """Raise some error if the factions in a run's manifest cannot be played."""
    if not rules["factions"]:
        raise InputError("its rules have no factions.")
    for number in numbers(rules):
        if type(number.value) is not int:
            raise InputError(f"{number.owner}.{number.setting} is not a whole number.")
    Tables(rules)
