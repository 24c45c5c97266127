"""A card's marks: what the engine must work out again while the card is in play, and when."""

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, measured, nested_tables
from simcore.smash_up.kernels.codes import Mark
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.words import Harm

_COMPUTED = {"min_power", "max_power", "power_below", "rank", "power", "tag", "stat"}
_ONGOING_HARMS = {effect.harm for effect in EFFECTS.values()}


def reads_power(part: Data) -> bool:
    """Whether a step or an ongoing effect reads anything that ongoing effects can change."""
    return any(_COMPUTED & set(table) for table in nested_tables(part))


def _is_volatile(given: Data) -> bool:
    tables = nested_tables(given)
    return any(table.get("zone", "play") != "play" or table.get("stat", "your_turn") != "your_turn" for table in tables)


def _has_rules(given: Data) -> bool:
    effect = EFFECTS[given["effect"]]
    return effect.about_rules or (effect.about_plays and reads_power(given))


def _wards(modifier: Data) -> bool:
    if modifier["effect"] != "protect" or modifier.get("spent"):
        return False
    return any(getattr(Harm, word.upper()) in _ONGOING_HARMS for word in modifier.get("against", ["power"]))


def _is_layered_on(modifier: Data, key: str) -> bool:
    """Whether it is part of working out the table, for some "cards" or for the players in "who"."""
    effect = EFFECTS[modifier["effect"]]
    return effect.layer is not None and key in effect.keys


def _asks_holding(modifier: Data) -> bool:
    return any(table.get("holding", "anything") != "anything" for table in nested_tables(modifier))


def _is_turn_bound(modifier: Data, on_base: bool) -> bool:
    """On a base, "you" is the player whose turn it is."""
    tables = list(nested_tables(modifier))
    players = {table.get("whose") for table in tables}
    if _asks_holding(modifier):
        players.add("you")
    if _is_layered_on(modifier, "who"):
        players.add(modifier["who"])
    turning = {"current", "you", "others"} if on_base else {"current"}
    return bool(players & turning) or any("stat" in table for table in tables)


def _auras(modifier: Data) -> set[int]:
    if not _wards(modifier) and EFFECTS[modifier["effect"]].layer is None:
        return set()
    if _asks_holding(modifier) or any(table.get("who") == "present" for table in nested_tables(modifier)):
        return {Mark.AURA}
    # Another card of the same name has this effect too, and its arrival is noticed for that reason.
    watched = [cards for cards in map(defaults.selector, measured(modifier)) if cards.get("name") != "same"]
    covers = _is_layered_on(modifier, "cards") or _wards(modifier)
    if covers and modifier["cards"].get("is") not in ("this", "host"):
        watched.append(modifier["cards"])
    return {Mark.LOCAL_AURA if cards.get("at") == "here" else Mark.AURA for cards in watched}


def marks_of(card: Data) -> set[int]:
    """Of a card or a base."""
    marks = set()
    awaited = [full["of"] for full in defaults.abilities(card) if "of" in full]
    if awaited and all(cards.get("is") == "this" for cards in awaited):
        marks.add(Mark.SELF_CENTRED)
    for given in card.get("ongoing", ()):
        modifier = defaults.modifier(given)
        tests = {
            Mark.VOLATILE: _is_volatile(given),
            Mark.HAS_RULES: _has_rules(given),
            Mark.WARDS: _wards(modifier),
            Mark.TURN_BOUND: _is_turn_bound(modifier, "breakpoint" in card),
        }
        marks |= {mark for mark, applies in tests.items() if applies} | _auras(modifier)
    return marks
