"""Players, bases, cards, numbers and conditions in English."""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.vocabulary import COMPARISONS

PLAYERS = {
    "you": "you",
    "others": "each other player",
    "everyone": "each player",
    "chosen": "the chosen player",
    "current": "the player whose turn it is",
    "actor": "the player who caused it",
    "its_owner": "that card's owner",
    "its_controller": "that card's controller",
    "host_controller": "the controller of this card's host",
    "winners": "each winner",
    "first_winner": "the first winner in turn order",
    "runners_up": "each runner-up",
    "losers": "each player who did not win",
    "present": "each player with a minion here",
}
REFERENCES = {
    "this": "this card",
    "it": "that card",
    "host": "this card's host",
    "chosen": "the chosen cards",
    "revealed": "the revealed cards",
}
PILES = {"hand": "hand", "deck": "deck", "discard": "discard pile"}
_PLACES = {"here": "this base", "chosen": "the chosen base", "event": "that base"}
_HOLDINGS = {
    "anything": "",
    "your_minion": " where you have a minion",
    "no_minion_of_yours": " where you have no minion",
    "your_action": " where you have an action on the base",
    "others_minion": " where another player has a minion",
}
_NAMES = {"same": "with this card's name", "different": "without this card's name"}
_NAMES |= {"chosen": "with the chosen card's name", "any": ""}
_HOSTS = {"base": "a base", "minion": "a minion", **REFERENCES, "chosen": "a chosen minion"}
_STATS = {
    "vp": "your VP",
    "your_turn": "(1 in your turn, or else 0)",
    "minions_played": "the number of minions that you have played this turn",
    "actions_played": "the number of actions that you have played this turn",
    "done": "the number of cards in the step before",
    "breakpoint": "this base's breakpoint",
}


def joined(*parts: Any) -> str:
    return " ".join(part for part in parts if part)


def listed(parts: list[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def anyone(who: str) -> str:
    """One of some players."""
    return PLAYERS[who].replace("each other", "another").replace("each", "a")


def pile(owner: str, zone: str) -> str:
    """`owner` is in English already."""
    if owner == "you":
        return f"your {PILES[zone]}"
    return f"{owner}'s {PILES[zone]}" if owner.count(" ") <= 2 else f"the {PILES[zone]} of {owner}"


def bases(full: Data, every: bool = False) -> str:
    place, holding = full["place"], _HOLDINGS[full["holding"]]
    if place in _PLACES:
        return _PLACES[place] + (f" (if it is one{holding})" if holding else "")
    return {"any": ("any base", "each base"), "elsewhere": ("another base", "each other base")}[place][every] + holding


def at(full: Data, word: str = "at") -> str:
    """Such as "here". Nothing where any base will do."""
    text = f"{word} {bases(full)}"
    return {"at this base": "here", f"{word} any base": ""}.get(text, text)


def number(given: Any) -> str:
    if not isinstance(given, dict):
        return str(given)
    if "stat" in given:
        text = _STATS[given["stat"]]
    elif "count" in given:
        full = defaults.selector(given["count"])
        text = f"the number of {cards(full, '', plural=True, counted=True)}"
    else:
        key = "power" if "power" in given else "counters"
        full = defaults.selector(given[key])
        what = (
            "the number of counters on"
            if key == "counters"
            else "the power of"
            if "is" in full
            else "the total power of"
        )
        text = f"{what} {cards(full, 'all', plural=True)}"
    per, times, plus = given.get("per", 1), given.get("times", 1), given.get("plus", 0)
    sums = [f", divided by {per} and rounded down" * (per != 1), f", times {times}" * (times != 1)]
    return text + "".join(sums) + f", {'plus' if plus > 0 else 'minus'} {abs(plus)}" * (plus != 0)


def term(given: Any) -> str:
    """A number within a longer phrase."""
    return f"({number(given)})" if isinstance(given, dict) else str(given)


def conditions(table: Data) -> str:
    return " and ".join(map(_condition, table.get("if", ())))


def _condition(given: Data) -> str:
    if given.keys() == {"stat", "equals"} and given["stat"] == "your_turn" and given["equals"] in (0, 1):
        return "it is your turn" if given["equals"] else "it is not your turn"
    forms = {"equals": "{}", "at_least": "{} or more", "at_most": "{} or less"}
    wanted = [forms[key].format(term(given[key])) for key in COMPARISONS if key in given]
    return f"{number(given)} is {' and '.join(wanted)}"


def _details(full: Data) -> str:
    in_play, whose = full["zone"] not in PILES, full["whose"]
    powers = {"min_power": "{} or more", "max_power": "{} or less", "power_below": "less than {}"}
    power = " and ".join(form.format(term(full[key])) for key, form in powers.items() if key in full)
    owner = "that you control" if whose == "you" else f"that {anyone(whose)} controls"
    per = {"all": "", "base": " of those at its base", "player": " of those with its controller"}[
        full.get("per", "all")
    ]
    return joined(
        power and f"of power {power}",
        "tag" in full and f"with the tag {full['tag']}",
        _NAMES[full.get("name", "any")],
        "faction" in full and "of the chosen faction",
        "having" in full and {"counters": "with a counter", "action": "with an action attached"}[full["having"]],
        "attached_to" in full and f"attached to {_HOSTS[full['attached_to']]}",
        at(defaults.where(full.get("at"))),
        in_play and whose != "everyone" and owner,
        "rank" in full and f"with the {full['rank']} power{per}",
        full.get("unless_all_equal") and "(unless all are equal)",
    )


def cards(full: Data, quantity: str = "a", *, plural: bool = False, counted: bool = False, zoned: bool = True) -> str:
    """A selector that has its defaults. Without `zoned`, it does not say where the cards are."""
    reference, zone, details = full.get("is"), full["zone"], _details(full)
    noun = ("card" if full["type"] == "any" else full["type"]) + "s" * plural
    place = ""
    if zone in PILES and zoned:
        owner = "its owner" if reference and full["whose"] == "everyone" else anyone(full["whose"])
        place = f"{'in' if counted else 'from'} {pile(owner, zone)}"
    elif zone == "play" and zoned and (full["type"] != "minion" or reference) and not {"attached_to", "at"} & set(full):
        place = "in play"
    bare = full["type"] == "any" and not details and not full.get("other")
    if reference in defaults.SINGLE_REFERENCES and not counted:
        named = joined(REFERENCES[reference], place)
        return named if bare else f"{named} (if it is {cards(_without_reference(full), zoned=False)})"
    if reference and bare and quantity in ("all", ""):
        return joined(REFERENCES[reference].removeprefix("the " * counted), place)
    if full.get("other"):
        quantity = "another" if quantity == "a" else joined(quantity, "other")
    elif quantity == "a" and noun == "action":
        quantity = "an"
    return joined(quantity, noun, details, place, reference and f"among {REFERENCES[reference]}")


def _without_reference(full: Data) -> Data:
    return {key: value for key, value in full.items() if key != "is"}
