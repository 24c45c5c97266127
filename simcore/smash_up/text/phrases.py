"""Cards, numbers and conditions in English, and filling the table's templates with them.

A template names a key, and may ask for one of its forms after a colon:

| key holds | forms |
| --- | --- |
| a number | `signed`; `bare`, without brackets; `a card|# cards`, for one and for more, without the sign |
| players | `any`; `any_one`; `together`; `counted`; `cannot`; `turn`; `during`; `by`; `hand` etc.; `have|has` |
| bases | `each`; `another`; `at`, `on` or `to`, which are empty where any base will do |
| cards | `each`; `all`; `counted`; `kind`; `extra`; `many`; `event`; `owners`; a pile; `it|them`. Plain: as picked |
| `supply` | none: it is no key, and stands for the name of the shared deck |
| the verb | `at|to`, for one that leaves its cards' bases alone and for one that picks a base for each |
"""

from collections.abc import Mapping
from string import Formatter
from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.cards.supply import built_in_supply
from simcore.smash_up.mechanics.keys import COMPARISONS, SELECTOR_KEYS, VALUE_KEYS, Form, Key
from simcore.smash_up.mechanics.rows import English
from simcore.smash_up.mechanics.verbs import VERBS, Fit
from simcore.smash_up.mechanics.words import GROUPINGS, PLACES, PLAYERS, REFERENCES, STATS, TYPES, ZONES
from simcore.smash_up.text.nouns import are_several, bases, either, joined, pile, plain, players
from simcore.smash_up.text.recall import Known, reference

# How a detail of a selector begins, and how it does when it is said of one card.
_PREDICATES = {
    "with ": "has ",
    "of ": "is of ",
    "played ": "was played ",
    "that you control": "is under your control",
    "that another player controls": "is under another player's control",
    "controlled by ": "is controlled by ",
    "attached ": "is attached ",
    "here": "is here",
    "at ": "is at ",
}


def _listed(parts: list[str]) -> str:
    return joined(", ".join(parts[:-1]), parts[-1], by=" or ")


def template_of(english: English | None, full: Data) -> str:
    assert english is not None
    return english if isinstance(english, str) else english(full)


def slots_of(template: str) -> set[str]:
    """The keys that a template names."""
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def fill(english: English | None, full: Data, keys: Mapping[str, Key], known: Known) -> str:
    """The English of a row or key, for a table that has its defaults."""
    parts = []
    for text, name, form, _ in Formatter().parse(template_of(english, full)):
        parts += [text, _slot(full, name, form or "", keys, known) if name else ""]
    return "".join(parts)


def notes(full: Data, keys: Mapping[str, Key], known: Known, told: set[str] | None = None) -> list[str]:
    """What each key that is given says for itself, unless it has been told already."""
    given = [name for name in keys if full.get(name, False) is not False and name not in (told or ())]
    said = [fill(keys[name].english, full, keys, known) for name in given if keys[name].english is not None]
    return list(filter(None, said))


def _slot(full: Data, name: str, form: str, keys: Mapping[str, Key], known: Known) -> str:
    if name == "do":
        verb = VERBS[full["do"]]
        return either(form, not (verb.moves or verb.plays))
    if name == "supply":
        return built_in_supply()["name"]
    key = keys[name]
    given = full.get(name, key.default)
    match key.form:
        case Form.WORD if key.words is PLAYERS:
            return players(given, known, form)
        case Form.WORD if key.words is PLACES:
            return bases(given, known, form)
        case Form.WORD if key.words is REFERENCES:
            return reference(given, known, is_one=True)
        case Form.WORD:
            return plain(key.row(given))
        case Form.WORDS:
            return _listed([plain(key.row(word)) for word in given])
        case Form.BASES:
            return bases(given, known, form)
        case Form.CARDS:
            return _cards_as(defaults.selector(given), form, full, known)
        case Form.COUNT | Form.DIVISOR | Form.SIGNED | Form.QUANTITY | Form.AMOUNT | Form.PICKS:
            return _number_as(given, form, known)
        case Form.OPTIONS:  # Steps are in English by now.
            return " or ".join(given)
        case Form.TAG | Form.STEPS:
            return str(given)
        case Form.CONDITIONS:
            return conditions(given, known)
    raise TypeError(f"A template cannot name '{name}': give that key English of its own.")


def _reading(given: Data, known: Known) -> str:
    """What a value reads, before any arithmetic."""
    stat, full, groups = defaults.stat_of(given), defaults.value(given), given.get("highest", [])
    if stat is STATS["done"]:
        return known.done
    if "count" in given and not groups and _is_single(counted := defaults.selector(given["count"]), known):
        return f"1 if {_fact_about(counted, known)}, or else 0"
    if stat.peak and groups == ["card"]:
        return fill(stat.peak, full, VALUE_KEYS, known)
    is_peak = bool(groups) and are_several(full["whose"])
    template = template_of(stat.english, full)
    if is_peak and template.startswith("the ") and "{whose}" in template:
        template = template.replace("the ", "the highest ", 1).replace("{whose}", "{whose:any_one}")
        return fill(template, full, VALUE_KEYS, known)
    text = fill(template.replace("{whose}", "{whose:together}"), full, VALUE_KEYS, known)
    shared = " and ".join(plain(GROUPINGS[word]) for word in groups)
    return f"{text} (counting only the best group with {shared})" if groups else text


def _number(given: Any, known: Known) -> str:
    if not isinstance(given, dict):
        return str(given)
    per, times, plus = given.get("per", 1), given.get("times", 1), given.get("plus", 0)
    return joined(
        _reading(given, known),
        per != 1 and f"divided by {per} and rounded down",
        times != 1 and f"times {times}",
        plus > 0 and f"plus {plus}",
        plus < 0 and f"minus {-plus}",
        by=", ",
    )


def _term(given: Any, known: Known) -> str:
    """A number within a longer phrase."""
    return f"({_number(given, known)})" if isinstance(given, dict) else str(given)


def _signed(given: Any, known: Known) -> str:
    if isinstance(given, int):
        return f"{given:+}"
    if given.get("times", 1) < 0 and not given.get("plus"):
        return f"-{_term(given | {'times': -given['times']}, known)}"
    return f"+{_term(given, known)}"


def _number_as(given: Any, form: str, known: Known) -> str:
    if "|" in form:
        size = abs(given) if isinstance(given, int) else given
        return either(form, size == 1).replace("#", _term(size, known))
    return {"": _term, "bare": _number, "signed": _signed}[form](given, known)


def conditions(given: list[Data], known: Known) -> str:
    return " and ".join(_condition(condition, known) for condition in given)


def _condition(given: Data, known: Known) -> str:
    if given.keys() == {"stat", "equals"} and given["equals"] in (0, 1):
        truth = STATS[given["stat"]].truth
        if truth:
            return truth[given["equals"]]
    limits = {name: given[name] for name in COMPARISONS if name in given}
    if given.keys() - limits.keys() == {"count"} and len(limits) == 1:
        ((comparison, limit),) = limits.items()
        if isinstance(limit, int) and (text := _presence(defaults.selector(given["count"]), comparison, limit, known)):
            return text
    least = limits.get("at_least")
    if len(limits) == 1 and isinstance(least, dict) and least.get("plus") == 1:
        return f"{_number(given, known)} is more than {_term(least | {'plus': 0}, known)}"
    if len(limits) == 2 and least == limits["at_most"]:
        return f"{_number(given, known)} is exactly {_term(least, known)}"
    return f"{_number(given, known)} is {' and '.join(notes(given, COMPARISONS, known))}"


def _presence(full: Data, comparison: str, limit: int, known: Known) -> str:
    """That there are so many cards, or nothing if that has no plainer English than a number has."""
    is_none = limit == 0 and comparison != "at_least"
    if _is_single(full, known):
        is_there = limit == 1 and comparison != "at_most"
        fact = _fact_about(full, known)
        return fact if is_there else f"it is not true that {fact}" if is_none else ""
    is_some = (comparison, limit) == ("at_least", 1)
    amounts = {"equals": f"exactly {limit}", "at_least": f"{limit} or more", "at_most": f"at most {limit}"}
    quantity = "no" if is_none else "a" if is_some else amounts[comparison]
    is_plural = limit > 1 or quantity == "0 or more"
    if full["whose"] == "you" and full["zone"] == "play":
        return f"you control {cards(full | {'whose': 'everyone'}, known, quantity, plural=is_plural, counted=True)}"
    return f"there {'are' if is_plural else 'is'} {cards(full, known, quantity, plural=is_plural, counted=True)}"


def _fact_about(full: Data, known: Known) -> str:
    """That the one card of a reference is there, and fits the rest of its selector."""
    name, zone = reference(full["is"], known, is_one=True), _zone(full, known, counted=True)
    predicate = joined(_predicate(full, known), zone and f"is {zone}", by=" and ")
    if not predicate and full["is"] == "host":
        return "this card has a host"
    return f"{name} {predicate or 'exists'}"


def _is_single(full: Data, known: Known) -> bool:
    found = known.found(full.get("is"))
    return found.is_one if found else full.get("is") in defaults.SINGLE_REFERENCES


def _takes_one_each(step: Data) -> bool:
    verb = VERBS[step["do"]]
    is_by_base = step.get("one_per_base") and not (verb.moves or verb.plays)
    return step["pick"] == "all" and bool(is_by_base or step.get("one_per_player"))


def _quantity(step: Data, known: Known) -> str:
    """How many cards a step picks."""
    pick, least = step["pick"], step.get("at_least")
    if _takes_one_each(step):
        return "one"
    if pick == "all":
        tables = nested_tables([step["cards"].get("where"), step["amount"]])
        is_card_by_card = any(word == "each" for table in tables for word in table.values())
        return "each" if is_card_by_card else "all"
    if pick == "any":
        return f"{least} or more" if least else "any number of"
    if least is not None:
        return f"from {least} to {_term(pick, known)}"
    if pick == 1:
        return "a"
    all_or_none = step["cost"] or step.get("random")
    return f"up to {_term(pick, known)}" if step["may"] and not all_or_none else _term(pick, known)


def _picked(full: Data, step: Data, known: Known) -> str:
    quantity = _quantity(step, known)
    if VERBS[step["do"]].fits == Fit.SUPPLIED:
        full = full | {"supplied": True}
    is_whole = "is" in full and quantity == ("all" if REFERENCES[full["is"]].whole else "a")
    is_plural = step["pick"] != 1 and quantity not in ("one", "each")
    return cards(full, known, quantity, plural=is_plural, as_one=is_whole or not known.found(full.get("is")))


def _owners(full: Data, table: Data, is_one: bool, known: Known) -> str:
    found = known.found(full.get("is"))
    takes_bases = any(ZONES[zone].of_bases for zone in VERBS[table["do"]].zones)
    if ZONES[full["zone"]].of_bases or (found and found.noun == "base" and takes_bases):
        return "the base"
    if (found and found.is_yours) or (full["whose"] == "you" and not defaults.may_be_in_play(full)):
        return "your"
    return "its owner's" if is_one else "their owner's"


def _cards_as(full: Data, form: str, table: Data, known: Known) -> str:
    """A selector in one of its forms. The `table` is the one that it is a key of."""
    is_one = _is_single(full, known) or ("pick" in table and _quantity(table, known) in ("a", "one", "each"))
    if "|" in form:
        return either(form, is_one)
    match form:
        case "":
            return _picked(full, table, known) if "pick" in table else cards(full, known)
        case "each":
            return cards(full, known, "each")
        case "all":
            return cards(full, known, "all", plural=True)
        case "counted":
            return cards(full, known, "", plural=True, counted=True, as_one=False)
        case "kind" if "is" in full:
            return cards(full, known)
        case "kind":
            return cards(full, known, "", plural=True, zoned=False)
        case "extra" | "many":
            times = table.get("pick", table["amount"])
            quantity = _number_as(times, "an extra|# extra" if form == "extra" else "a|#", known)
            return cards(full, known, quantity, plural=times != 1, zoned=False)
        case "event":
            return cards(full, known, zoned=False)
        case "owners":
            return _owners(full, table, is_one, known)
    return _pile_of(full, form, known)


def _pile_of(full: Data, zone: str, known: Known) -> str:
    if "is" in full and full["whose"] == "everyone":
        return f"the {plain(ZONES[zone])}"
    return pile(players(full["whose"], known, "any"), zone)


def _zone(full: Data, known: Known, counted: bool) -> str:
    """Where a selector's cards are, unless that goes without saying."""
    if not defaults.may_be_in_play(full):
        is_left = full.get("is") == "revealed" and ZONES[full["zone"]].is_hidden
        return f"{'still in' if is_left else 'in' if counted else 'from'} {_pile_of(full, full['zone'], known)}"
    is_placed = full["type"] == "minion" or "attached_to" in full or "at" in full
    is_plain = is_placed and "is" not in full
    return "" if is_plain or full["zone"] == "wherever" else "in play"


def _described(full: Data, known: Known) -> tuple[str, list[str]]:
    """A selector's noun, and the details that follow it."""
    supply, found = built_in_supply()["name"], known.found(full.get("is"))
    is_tagged = full.get("tag") == supply and "supplied" not in full
    is_base = ZONES[full["zone"]].of_bases or (found and found.noun == "base")
    noun = "base" if is_base and full["type"] == "any" else plain(TYPES[full["type"]])
    details = notes(full, SELECTOR_KEYS, known, told={"tag"} if is_tagged else None)
    return joined((is_tagged or "supplied" in full) and supply, noun), details


def _counted(quantity: str, noun: str, is_other: bool) -> str:
    if is_other:
        return joined("another" if quantity == "a" else joined(quantity, "other"), noun)
    return joined("an" if quantity == "a" and noun == "action" else quantity, noun)


def _predicate(full: Data, known: Known) -> str:
    """What a selector asks of the one card of its reference, as in "has a counter"."""
    noun, details = _described(full, known)
    if noun in ("card", "base") and not full.get("other"):
        starts = [next(filter(detail.startswith, _PREDICATES), None) for detail in details]
        if all(starts):
            said = zip(details, filter(None, starts), strict=True)
            return " and ".join(_PREDICATES[start] + detail.removeprefix(start) for detail, start in said)
    return joined("is", _counted("a", noun, full.get("other", False)), *details)


def cards(
    full: Data,
    known: Known,
    quantity: str = "a",
    *,
    plural: bool = False,
    counted: bool = False,
    zoned: bool = True,
    as_one: bool = True,
) -> str:
    """A selector that has its defaults.

    Without `zoned`, it does not say where the cards are. With `as_one`, a reference to one card is that card's name.
    """
    zone = _zone(full, known, counted) if zoned else ""
    noun, details = _described(full, known)
    kind = _counted(quantity, noun + ("s" if plural else ""), full.get("other", False))
    if "is" not in full:
        return joined(kind, *details, zone)
    is_one, predicate = as_one and _is_single(full, known), _predicate(full, known)
    if is_one and zone.startswith("still"):
        predicate, zone = joined(predicate, f"is {zone}", by=" and "), ""
    named = joined(reference(full["is"], known, is_one), zone)
    if is_one:
        return f"{named} (if it {predicate})" if predicate else named
    if not predicate and quantity in ("all", ""):
        return named.removeprefix("the ") if counted else named
    return joined(kind, *details, "among", named)
