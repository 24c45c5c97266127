"""Players, bases, cards, numbers and conditions in English, and filling the table's templates with them.

A template names a key, and may ask for one of its forms after a colon:

| key holds | forms |
| --- | --- |
| a number | `signed`; `bare`, without brackets; `a card|# cards`, for one and for more, without the sign |
| players | `any` one of them; `turn`; `during`; `by`; `hand`, `deck` or `discard`; `have|has`, for you and for others |
| bases | `each`; `at`, `on` or `to`, which are empty where any base will do |
| cards | `each`; `all`; `counted`; `kind`; `extra`; `event`; `owners`; a pile, as `hand`; `it|them`. Plain: as picked |
| `supply` | none: it is no key, and stands for the name of the shared deck |
| the verb | `at|to`, for one that leaves its cards' bases alone and for one that picks a base for each |
"""

from collections.abc import Mapping
from string import Formatter
from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.supply import built_in_supply
from simcore.smash_up.mechanics.keys import COMPARISONS, SELECTOR_KEYS, VALUE_KEYS, Form, Key
from simcore.smash_up.mechanics.rows import English, Row
from simcore.smash_up.mechanics.verbs import VERBS
from simcore.smash_up.mechanics.words import GROUPINGS, HOLDINGS, PLACES, PLAYERS, REFERENCES, STATS, TYPES, ZONES


def joined(*parts: Any, by: str = " ") -> str:
    """Those of some parts that are not empty or false."""
    return by.join(part for part in parts if part)


def _listed(parts: list[str]) -> str:
    return joined(", ".join(parts[:-1]), parts[-1], by=" or ")


def _either(forms: str, first: bool) -> str:
    one, other = forms.split("|")
    return one if first else other


def _plain(row: Row) -> str:
    assert isinstance(row.english, str)
    return row.english


def template_of(english: English | None, full: Data) -> str:
    assert english is not None
    return english if isinstance(english, str) else english(full)


def slots_of(template: str) -> set[str]:
    """The keys that a template names."""
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def fill(english: English | None, full: Data, keys: Mapping[str, Key]) -> str:
    """The English of a row or key, for a table that has its defaults."""
    parts = []
    for text, name, form, _ in Formatter().parse(template_of(english, full)):
        parts += [text, _slot(full, name, form or "", keys) if name else ""]
    return "".join(parts)


def notes(full: Data, keys: Mapping[str, Key], told: set[str] | None = None) -> list[str]:
    """What each key that is given says for itself, unless it has been told already."""
    given = [name for name in keys if full.get(name, False) is not False and name not in (told or ())]
    return [fill(keys[name].english, full, keys) for name in given if keys[name].english is not None]


def _slot(full: Data, name: str, form: str, keys: Mapping[str, Key]) -> str:
    if name == "do":
        verb = VERBS[full["do"]]
        return _either(form, not (verb.moves or verb.plays))
    if name == "supply":
        return built_in_supply()["name"]
    key = keys[name]
    given = full.get(name, key.default)
    match key.form:
        case Form.WORD if key.words is PLAYERS:
            return players(given, form)
        case Form.WORD if key.words is PLACES:
            return bases(given, form)
        case Form.WORD:
            return _plain(key.row(given))
        case Form.WORDS:
            return _listed([_plain(key.row(word)) for word in given])
        case Form.BASES:
            return bases(given, form)
        case Form.CARDS:
            return _cards_as(defaults.selector(given), form, full)
        case Form.COUNT | Form.DIVISOR | Form.SIGNED | Form.QUANTITY | Form.AMOUNT | Form.PICKS:
            return _number_as(given, form)
        case Form.TAG | Form.OPTIONS | Form.STEPS:  # Steps are in English by now.
            return str(given)
        case Form.CONDITIONS:
            return conditions(given)
    raise TypeError(f"A template cannot name '{name}': give that key English of its own.")


def players(who: str, form: str = "") -> str:
    each = _plain(PLAYERS[who])
    if "|" in form:
        return _either(form, who == "you")
    if form in ZONES:
        return pile(each, form)
    anyone = each.replace("each other", "another").replace("each", "a")
    turn = {"you": "your turn", "everyone": "each turn"}.get(who, f"the turn of {each}")
    is_narrow = who != "everyone"
    forms = {
        "": each,
        "any": anyone,
        "turn": turn,
        "during": f"in {turn}" if is_narrow else "",
        "by": f"by {anyone}" if is_narrow else "",
    }
    return forms[form]


def pile(owner: str, zone: str) -> str:
    """`owner` is in English already."""
    name = _plain(ZONES[zone])
    if ZONES[zone].of_bases:
        return f"the {name}"
    if owner == "you":
        return f"your {name}"
    is_short = len(owner.split()) <= 3
    return f"{owner}'s {name}" if is_short else f"the {name} of {owner}"


def bases(given: Any, form: str = "") -> str:
    full = defaults.where(given)
    place, holding = PLACES[full["place"]], _plain(HOLDINGS[full["holding"]])
    if holding and not place.each:
        holding = f"(if it is one {holding})"
    one = joined(_plain(place), holding)
    is_anywhere = full == defaults.where(None)
    forms = {word: "" if is_anywhere else f"{word} {one}" for word in ("at", "on", "to")}
    if full == defaults.where("here"):
        forms["at"] = "here"
    return {"": one, "each": joined(place.each or _plain(place), holding), **forms}[form]


def _number(given: Any) -> str:
    if not isinstance(given, dict):
        return str(given)
    stat, full = defaults.stat_of(given), defaults.value(given)
    groups = " and ".join(_plain(GROUPINGS[word]) for word in given.get("highest", ()))
    is_sum = not groups and _plain(PLAYERS[full["whose"]]).startswith("each")
    per, times, plus = given.get("per", 1), given.get("times", 1), given.get("plus", 0)
    return joined(
        fill(stat.english, full, VALUE_KEYS),
        groups and f"at its highest for {groups}",
        is_sum and "added up",
        per != 1 and f"divided by {per} and rounded down",
        times != 1 and f"times {times}",
        plus > 0 and f"plus {plus}",
        plus < 0 and f"minus {-plus}",
        by=", ",
    )


def _term(given: Any) -> str:
    """A number within a longer phrase."""
    return f"({_number(given)})" if isinstance(given, dict) else str(given)


def _number_as(given: Any, form: str) -> str:
    is_plain = isinstance(given, int)
    if "|" in form:
        size = abs(given) if is_plain else given
        return _either(form, size == 1).replace("#", _term(size))
    signed = f"{given:+}" if is_plain else f"+{_term(given)}"
    return {"": _term(given), "bare": _number(given), "signed": signed}[form]


def conditions(given: list[Data]) -> str:
    return " and ".join(map(_condition, given))


def _condition(given: Data) -> str:
    if given.keys() == {"stat", "equals"} and given["equals"] in (0, 1):
        truth = STATS[given["stat"]].truth
        if truth:
            return truth[given["equals"]]
    return f"{_number(given)} is {' and '.join(notes(given, COMPARISONS))}"


def _quantity(step: Data) -> str:
    """How many cards a step picks."""
    pick, least = step["pick"], step.get("at_least")
    if pick == "all":
        return "all"
    if pick == "any":
        return f"{least} or more" if least else "any number of"
    if least is not None:
        return f"from {least} to {_term(pick)}"
    if pick == 1:
        return "a"
    all_or_none = step["cost"] or step.get("random")
    return f"up to {_term(pick)}" if step["may"] and not all_or_none else _term(pick)


def _cards_as(full: Data, form: str, table: Data) -> str:
    """A selector in one of its forms. The `table` is the one that it is a key of."""
    is_one = table.get("pick") == 1 or full.get("is") in defaults.SINGLE_REFERENCES
    if "|" in form:
        return _either(form, is_one)
    match form:
        case "":
            return cards(full, _quantity(table), plural=table["pick"] != 1) if "pick" in table else cards(full)
        case "each":
            return cards(full, "each")
        case "all":
            return cards(full, "all", plural=True)
        case "counted":
            return cards(full, "", plural=True, counted=True)
        case "kind" if "is" in full:
            return cards(full)
        case "kind":
            return cards(full, "", plural=True, zoned=False)
        case "extra":
            times = table.get("pick", table["amount"])
            return cards(full, _number_as(times, "an extra|# extra"), plural=times != 1, zoned=False)
        case "event":
            return cards(full, zoned=False)
        case "owners" if ZONES[full["zone"]].of_bases:
            return "the base"
        case "owners" if full["whose"] == "you" and not defaults.may_be_in_play(full):
            return "your"
        case "owners":
            return "its owner's" if is_one else "their owner's"
    return _pile_of(full, form)


def _pile_of(full: Data, zone: str) -> str:
    is_own = "is" in full and full["whose"] == "everyone"
    return pile("its owner" if is_own else players(full["whose"], "any"), zone)


def _zone(full: Data, counted: bool) -> str:
    """Where a selector's cards are, unless that goes without saying."""
    if not defaults.may_be_in_play(full):
        return f"{'in' if counted else 'from'} {_pile_of(full, full['zone'])}"
    is_placed = full["type"] == "minion" or "attached_to" in full or "at" in full
    is_plain = is_placed and "is" not in full
    return "" if is_plain or full["zone"] == "wherever" else "in play"


def cards(full: Data, quantity: str = "a", *, plural: bool = False, counted: bool = False, zoned: bool = True) -> str:
    """A selector that has its defaults. Without `zoned`, it does not say where the cards are."""
    details = joined(*notes(full, SELECTOR_KEYS))
    zone = _zone(full, counted) if zoned else ""
    among = ""
    if "is" in full:
        reference = REFERENCES[full["is"]]
        named = joined(_plain(reference), zone)
        is_bare = full["type"] == "any" and not details and not full.get("other")
        if reference.single and not counted:
            rest = {key: value for key, value in full.items() if key != "is"}
            return named if is_bare else f"{named} (if it is {cards(rest, zoned=False)})"
        if is_bare and quantity in ("all", ""):
            return named.removeprefix("the ") if counted else named
        among = f"among {_plain(reference)}"
    noun = _plain(TYPES[full["type"]]) + ("s" if plural else "")
    if full.get("other"):
        quantity = "another" if quantity == "a" else joined(quantity, "other")
    elif quantity == "a" and noun == "action":
        quantity = "an"
    return joined(quantity, noun, details, zone, among)
