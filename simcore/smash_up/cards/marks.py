"""A card's marks and needs: the work that the engine can skip unless the card is in play, or in the game."""

from collections.abc import Mapping
from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.kernels.codes import Mark
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.keys import SELECTOR_KEYS
from simcore.smash_up.mechanics.rows import Need, Row
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS
from simcore.smash_up.mechanics.words import ARRIVALS, HARMS, MEASURES, PLAYERS, PLAYS, STATS

_COMPUTED = {
    "stat",
    *(word for word in MEASURES if STATS[word].computed),
    *(name for name, key in SELECTOR_KEYS.items() if key.computed),
}
_ONGOING_HARMS = {effect.harm for effect in EFFECTS.values()}
_WORDS_WITH_WORK: dict[str, Mapping[str, Row]] = {
    "do": VERBS,
    "effect": EFFECTS,
    "stat": STATS,
    "played": ARRIVALS,
    "as": PLAYS,
}


def reads_power(part: Any) -> bool:
    """Whether a step or an ongoing effect reads anything that ongoing effects can change."""
    return any(_COMPUTED & set(table) for table in nested_tables(part))


def _values_of(part: Any, *keys: str) -> list[Any]:
    """What some keys hold, at any depth."""
    return [table[key] for table in nested_tables(part) for key in keys if key in table]


def is_per_card(full: Data) -> bool:
    """Whether the amount of a step or an ongoing effect differs from card to card."""
    words = [word for table in nested_tables(full["amount"]) for word in table.values()]
    return "each" in words or "each_controller" in words


def rescues(ability: Data) -> bool:
    """Whether it takes the place of an event only by choice, at a cost or within a limit."""
    is_unsure = ability["may"] or "if" in ability or ability["limit"] != "none" or any(_values_of(ability, "cost"))
    return TRIGGERS[ability["when"]].instead and is_unsure


def _is_volatile(given: Data) -> bool:
    reads_pile = any(zone != "play" for zone in _values_of(given, "zone")) or bool(_values_of(given, "played"))
    stats = [*_values_of(given, "stat"), *(word for word in MEASURES if _values_of(given, word))]
    return reads_pile or not all(STATS[word].steady for word in stats)


def _has_rules(given: Data) -> bool:
    effect = EFFECTS[given["effect"]]
    return effect.about_rules or (effect.about_plays and reads_power(given))


def _wards(modifier: Data) -> bool:
    """Whether it is a protection that works against ongoing effects."""
    if "against" not in EFFECTS[modifier["effect"]].keys or modifier.get("spent"):
        return False
    return any(HARMS[word] in _ONGOING_HARMS for word in modifier.get("against", HARMS))


def _is_layered_on(modifier: Data, key: str) -> bool:
    """Whether it is part of working out the table, for some "cards" or for the players in "who"."""
    effect = EFFECTS[modifier["effect"]]
    return effect.layer is not None and key in effect.keys


def _asks_holding(modifier: Data) -> bool:
    return any(holding != "anything" for holding in _values_of(modifier, "holding"))


def _is_turn_bound(modifier: Data, on_base: bool) -> bool:
    """On a base, "you" is the player whose turn it is."""
    named = _values_of(modifier, "whose", "owner")
    if _asks_holding(modifier) or modifier.get("rivals_of") == "you":
        named.append("you")
    if _is_layered_on(modifier, "who"):
        named.append(modifier["who"])
    players = [PLAYERS[word] for word in named]
    turns = any(row.turning or (on_base and row.relative) for row in players)
    return turns or bool(_values_of(modifier, "stat"))


def _auras(modifier: Data, has_namesake: bool) -> set[int]:
    if not _wards(modifier) and EFFECTS[modifier["effect"]].layer is None:
        return set()
    if _asks_holding(modifier) or PLAYERS[modifier["who"]].seated:
        return {Mark.AURA}
    measured = map(defaults.selector, _values_of(modifier, *MEASURES))
    watched = [cards for cards in measured if cards["type"] != "action"]
    if not has_namesake:  # Another copy has this effect too, and its arrival is noticed for that reason.
        watched = [cards for cards in watched if cards.get("name") != "same"]
    covers = _is_layered_on(modifier, "cards") or _wards(modifier)
    if covers and modifier["cards"].get("is") not in ("this", "host"):
        watched.append(modifier["cards"])
    return {Mark.LOCAL_AURA if cards.get("at") == "here" else Mark.AURA for cards in watched}


def marks_of(card: Data, has_namesake: bool) -> set[int]:
    """Of a card or a base. A namesake is another faction's card of the same name."""
    marks = set()
    awaited = [full["of"] for full in defaults.abilities(card) if "of" in full]
    if awaited and all(cards.get("is") == "this" for cards in awaited):
        marks.add(Mark.SELF_CENTRED)
    for given in card.get("ongoing", ()):
        if defaults.revives(given):
            continue
        modifier = defaults.modifier(given)
        tests = {
            Mark.VOLATILE: _is_volatile(given) and not EFFECTS[given["effect"]].about_plays,
            Mark.WEIGHS: _wards(modifier) and reads_power(given),
            Mark.HAS_RULES: _has_rules(given),
            Mark.WARDS: _wards(modifier),
            Mark.TURN_BOUND: _is_turn_bound(modifier, "breakpoint" in card),
        }
        marks |= {mark for mark, applies in tests.items() if applies} | _auras(modifier, has_namesake)
    return marks


def _sheds_unsteadily(given: Data) -> bool:
    """Whether it may begin to shed without a card being moved, attached, taken over or given counters."""
    return given.get("sheds", False) and ("if" in given or _is_volatile(given) or reads_power(given))


def needs_of(card: Data) -> set[int]:
    tables = list(nested_tables([card.get(key) for key in ("attach", "play_if", "ability", "ongoing")]))
    words = (rows[table[key]] for table in tables for key, rows in _WORDS_WITH_WORK.items() if key in table)
    needs = {need for word in words for need in word.work}
    plays = [table for table in tables if table.get("stat") == "minions_played"]
    extras = [table for table in tables if table.get("do") == "extra"]
    revivals = [given for given in card.get("ongoing", ()) if defaults.revives(given)]
    tests = {
        Need.HISTORY: any(table.get("at", "any") != "any" for table in plays),
        Need.FRESH_TABLE: reads_power([card.get("play_if"), revivals, _values_of(extras, "where")]),
        Need.SETTLING: any(map(_sheds_unsteadily, card.get("ongoing", ()))),
        Need.RESCUES: any(map(rescues, defaults.abilities(card))),
    }
    return needs | {need for need, applies in tests.items() if applies}
