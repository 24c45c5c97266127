"""Changing the settings, and the numbers on cards and bases."""

import copy
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from simcore.errors import InputError, nearest, read_each
from simcore.game import Change, Rules
from simcore.inputs.names import candidates, fold, match
from simcore.inputs.options import lists_expansions
from simcore.smash_up.cards.faults import shown
from simcore.smash_up.cards.rulebook import (
    FACTION_SIZE,
    SPARSE_SETTINGS,
    Data,
    as_stored,
    base_list,
    bases_always,
    faction_names,
    nested_tables,
)
from simcore.smash_up.cards.sets import expansion_factions, how_to_load
from simcore.smash_up.cards.supply import built_in_supply, card_holders, with_supply
from simcore.smash_up.kernels.codes import MAX_BASE_KINDS, MAX_BASES, MAX_FACTIONS, MAX_PILE, MAX_PLAYERS, MAX_PRINTED
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.verbs import VERBS

MAX_NUMBER = 99
MAX_FACTION_SIZE = MAX_PILE // 2
SETTING_RANGES = {
    "target_vp": (1, 500),
    "opening_hand": (0, 30),
    "draw": (0, 30),
    "hand_limit": (0, MAX_PILE),
    "extra_bases": (0, MAX_BASES - MAX_PLAYERS),
    "minions_per_turn": (0, 20),
    "actions_per_turn": (0, 20),
    "max_turns": (1, 5000),
    "max_turn_decisions": (10, 5000),
}
FACTION_FIELDS = ("size", "target_vp")
MULLIGANS = ("optional", "compulsory", "never")
SIGNED_AMOUNTS = {word for table in (VERBS, EFFECTS) for word, row in table.items() if row.signed}
_ABILITY_NUMBERS = ("amount", "pick", "min_power", "max_power", "power_below", "at_least", "at_most", "equals")
_VALUE_NUMBERS = ("times", "per", "plus", "total_power")

_Owners = dict[str, list[tuple[str, Data]]]  # By each way to name a faction, card or base: its full name and its data.


class Number(NamedTuple):
    """A number that a change can set."""

    owner: str  # "Faction/Card".
    setting: str
    value: int
    least: int
    most: int


class _Field(NamedTuple):
    """Where a value is kept, and what it may be."""

    holder: Any
    key: str | int
    default: Any
    limits: tuple[int, int] = (0, MAX_NUMBER)


def _entry_fields(entry: Data) -> dict[str, _Field]:
    """The fields of a card or base. Numbers in its abilities go by their key: `amount`, then `amount_2` and so on."""
    fields = {"banned": _Field(entry, "banned", False)}
    if "breakpoint" in entry:
        fields["breakpoint"] = _Field(entry, "breakpoint", 0, (1, MAX_NUMBER))
        fields |= {name: _Field(entry["vp"], place, 0) for place, name in enumerate(("first", "second", "third"))}
    else:
        fields |= {"power": _Field(entry, "power", 0)} if entry["type"] == "minion" else {}
        fields |= {name: _Field(entry, name, 0, (0, MAX_FACTION_SIZE)) for name in ("copies", "blanks")}
    seen: Counter[str] = Counter()
    for table in nested_tables([entry.get("attach"), entry.get("ability"), entry.get("ongoing"), entry.get("play_if")]):
        for key in (*_ABILITY_NUMBERS, *_VALUE_NUMBERS):
            if type(table.get(key)) is int:
                seen[key] += 1
                name = key if seen[key] == 1 else f"{key}_{seen[key]}"
                signed = key == "amount" and table.get("do", table.get("effect")) in SIGNED_AMOUNTS
                least = 1 if key == "per" else -MAX_NUMBER if signed or key in ("times", "plus") else 0
                fields[name] = _Field(table, key, 0, (least, MAX_NUMBER))
    return fields


def _entries(rules: Rules) -> Iterator[tuple[Data, Data]]:
    for faction in card_holders(rules):
        yield from ((faction, entry) for entry in (*faction["card"], *faction.get("base", ())))


def _value(field: _Field) -> Any:
    return field.holder[field.key] if isinstance(field.key, int) else field.holder.get(field.key, field.default)


def numbers(rules: Rules) -> list[Number]:
    """Every number on a card or base."""
    return [
        Number(f"{faction['name']}/{entry['name']}", setting, _value(field), *field.limits)
        for faction, entry in _entries(rules)
        for setting, field in _entry_fields(entry).items()
        if setting not in ("banned", "blanks")
    ]


def _owners(rules: Rules) -> _Owners:
    owners: _Owners = {faction["name"]: [(faction["name"], faction)] for faction in rules["factions"]}
    for faction, entry in _entries(rules):
        owners.setdefault(entry["name"], []).append((f"{faction['name']}/{entry['name']}", entry))
    for faction, entry in _entries(rules):  # A full name means its own card, even if another is printed with it.
        full = f"{faction['name']}/{entry['name']}"
        owners[full] = [(full, entry)]
    return owners


def _how_to_add(owner: str, rules: Rules) -> str:
    """For a name that the rules lack, the option that may bring it in. Nothing if it seems to be misspelt."""
    if advice := how_to_load(owner, faction_names(rules)):
        return advice
    supply = built_in_supply()
    if candidates(owner, [card["name"] for card in supply["card"]]):
        return f'No faction of these rules uses {supply["name"]}. Add --expansions "{supply["set"]}".'
    faction, slash, _ = owner.partition("/")
    if slash and not nearest(faction, [*faction_names(rules), *expansion_factions()]):
        return f"These rules have no faction '{faction}'. If it is your own, add its file with --faction."
    return ""


def _owner_fields(rules: Rules, owners: _Owners, owner: str, setting: str, place: str) -> tuple[str, dict[str, _Field]]:
    if fold(owner) == "game":
        settings = rules["settings"]
        values = SPARSE_SETTINGS | settings
        return "game", {name: _Field(settings, name, values[name], SETTING_RANGES.get(name, (0, 0))) for name in values}
    if not candidates(owner, owners) and (advice := _how_to_add(owner, rules)):
        raise InputError(f"{place}: {advice}", near_miss=True)
    names = candidates(owner, owners) or [match(owner, owners, "card, base or faction", place)]
    found = [pair for name in names for pair in owners[name]]
    # A card may have a faction's name. Only a faction has a size and a target.
    found = [pair for pair in found if ("card" in pair[1]) == bool(candidates(setting, FACTION_FIELDS))] or found
    if len(found) > 1:
        raise InputError(f"{place}: '{owner}' could mean {' or '.join(full for full, _ in found)}. Write one of those.")
    name, entry = found[0]
    if "card" in entry:
        return name, {
            "size": _Field(entry, "size", FACTION_SIZE, (1, MAX_FACTION_SIZE)),
            "target_vp": _Field(entry, "target_vp", rules["settings"]["target_vp"], SETTING_RANGES["target_vp"]),
        }
    if entry in rules.get("supply", {}).get("card", ()):  # It is in no deck, so nothing can stand in for it.
        return name, {key: field for key, field in _entry_fields(entry).items() if key not in ("banned", "blanks")}
    return name, _entry_fields(entry)


def _checked(field: _Field, value: Any, what: str, place: str) -> Any:
    old = _value(field)
    if isinstance(old, str):
        return match(value if isinstance(value, str) else shown(value), MULLIGANS, f"{what} called", place)
    if isinstance(old, bool):
        if not isinstance(value, bool):
            raise InputError(f"{place}: {what} must be true or false, not {shown(value)}.")
        return value
    least, most = field.limits
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most or value % 1:
        raise InputError(f"{place}: {what} must be a whole number from {least} to {most}, not {shown(value)}.")
    return int(value)


def _change(rules: Rules, owners: _Owners, change: Change) -> None:
    if lists_expansions(change):
        raise InputError(f"{change.place}: the expansions cannot vary, since both sides must play the same decks.")
    owner, fields = _owner_fields(rules, owners, change.owner, change.setting, change.place)
    if "first" in fields and fold(change.setting) == "vp":
        if not isinstance(change.value, list) or len(change.value) != 3:
            raise InputError(f"{change.place}: {owner}.vp must be three numbers, as in [4, 2, 1].")
        for setting, value in zip(("first", "second", "third"), change.value, strict=True):
            _change(rules, owners, change._replace(setting=setting, value=value))
        return
    setting = match(change.setting, fields, "setting" if owner == "game" else f"field of {owner} called", change.place)
    field = fields[setting]
    field.holder[field.key] = _checked(field, change.value, f"{owner}.{setting}", change.place)


def full_owner(rules: Rules, change: Change) -> str:
    """What a change is made to: "game", a faction or "Faction/Card"."""
    return _owner_fields(rules, _owners(rules), change.owner, change.setting, change.place)[0]


def knows(rules: Rules, owner: str, setting: str) -> bool:
    try:
        name, fields = _owner_fields(rules, _owners(rules), owner, setting, "")
    except InputError:
        return False
    return name != "game" or bool(candidates(setting, fields))


def amend(rules: Rules, changes: Sequence[Change]) -> Rules:
    rules = copy.deepcopy(with_supply(rules))
    read_each(partial(_change, rules, _owners(rules)), changes)
    rules["settings"] = as_stored(rules["settings"])
    check_whole(rules, f"{changes[-1].place}: " if changes else "")
    return rules


def _check_size(faction: Data, place: str) -> None:
    name, size, cards = faction["name"], faction.get("size", FACTION_SIZE), faction["card"]
    allowed = sum(card["copies"] for card in cards if not card.get("banned"))
    if not allowed <= size <= sum(card["copies"] for card in cards):
        raise InputError(
            f"{place}{name} would have {allowed} cards instead of {size}. "
            f"Change the copies of another card to match, or also set {name}.size={allowed}."
        )
    for card in cards:
        if card.get("blanks", 0) > card["copies"]:
            raise InputError(
                f"{place}{name}/{card['name']} has {card['copies']} copies, so it cannot have more blanks."
            )


def check_whole(rules: Rules, place: str) -> None:
    """Check what no single value decides."""
    factions = rules["factions"]
    for faction in factions:
        _check_size(faction, place)
    always = sum(len(base_list(faction)) for faction in factions if bases_always(rules, faction))
    added = sorted((len(base_list(faction)) for faction in factions if not bases_always(rules, faction)), reverse=True)
    needed = MAX_PLAYERS + rules["settings"]["extra_bases"]
    if always < needed:
        raise InputError(f"{place}Only {always} core bases are left, and the table needs {needed}. Ban fewer.")
    for what, total, limit in (
        ("factions", len(factions), MAX_FACTIONS),
        ("different cards and bases", sum(1 for _ in _entries(rules)) + len(factions), MAX_PRINTED - 1),
        ("bases", always + sum(added), MAX_BASE_KINDS),
        ("bases in one game", always + sum(added[: 2 * MAX_PLAYERS]), MAX_PILE),
    ):
        if total > limit:
            raise InputError(f"{place}These rules have {total} {what}, and the limit is {limit}. Load fewer factions.")
