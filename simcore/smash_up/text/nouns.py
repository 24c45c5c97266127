"""Players, piles and bases in English. `phrases.py` lists the forms."""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.mechanics.rows import Row
from simcore.smash_up.mechanics.words import HOLDINGS, PLACES, PLAYERS, ZONES
from simcore.smash_up.text.recall import Known


def joined(*parts: Any, by: str = " ") -> str:
    """Those of some parts that are not empty or false."""
    return by.join(part for part in parts if part)


def either(forms: str, first: bool) -> str:
    one, other = forms.split("|")
    return one if first else other


def plain(row: Row) -> str:
    assert isinstance(row.english, str)
    return row.english


def are_several(who: str) -> bool:
    return plain(PLAYERS[who]).startswith("each")


def players(who: str, known: Known, form: str = "") -> str:
    each = known.actor if who == "actor" else plain(PLAYERS[who])
    if "|" in form:
        return either(form, who == "you")
    if form in ZONES:
        return pile(each, form)
    anyone = each.replace("each other", "another").replace("each", "a")
    kind, several = each.removeprefix("each "), are_several(who)
    plural = kind.replace("player", "players").replace("winner", "winners").replace("runner", "runners")
    turn = {"you": "your turn", "everyone": "each turn"}.get(who, f"the turn of {each}")
    is_narrow = who != "everyone"
    forms = {
        "": each,
        "any": anyone,
        "any_one": f"any one {kind}" if several else each,
        "together": f"all {plural} together" if several else each,
        "counted": plural if several else f"players who are {each}",
        "cannot": f"no {kind} can" if several else f"{each} cannot",
        "turn": turn,
        "during": f"in {turn}" if is_narrow else "",
        "by": f"by {anyone}" if is_narrow else "",
    }
    return forms[form]


def pile(owner: str, zone: str) -> str:
    """`owner` is in English already."""
    name = plain(ZONES[zone])
    if ZONES[zone].of_bases:
        return f"the {name}"
    if owner == "you":
        return f"your {name}"
    is_short = len(owner.split()) <= 3
    return f"{owner}'s {name}" if is_short else f"the {name} of {owner}"


def bases(given: Any, known: Known, form: str = "") -> str:
    full = defaults.where(given)
    place, holding = PLACES[full["place"]], plain(HOLDINGS[full["holding"]])
    if holding and not place.each:
        holding = f"(if it is one {holding})"
    one = joined(plain(place), holding)
    is_anywhere, is_here = full == defaults.where(None), full == defaults.where("here")
    forms = {word: "" if is_anywhere else f"{word} {one}" for word in ("at", "on", "to")}
    if is_here:
        forms["at"] = "here"
    return {
        "": known.here if is_here else one,
        "each": joined(place.each or plain(place), holding),
        "another": joined("another base", holding) if full["place"] == "any" else one,
        **forms,
    }[form]
