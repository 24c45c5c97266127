"""What a faction file means by what it leaves out. Each function gives one of its tables in full."""

from typing import Any

from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.rows import Mechanic
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Picks
from simcore.smash_up.mechanics.words import MEASURES, REFERENCES, STATS, Quantity

SINGLE_REFERENCES = tuple(word for word, row in REFERENCES.items() if row.single)
_ADDING_POWER = ("boost", "add_counters", "power")


def selector(given: Any, zone: str = "play") -> Data:
    """A selector. A reference finds its card wherever that is; otherwise cards in play are anybody's minions."""
    given = {"is": given} if isinstance(given, str) else dict(given or {})
    if "is" in given:
        return {"zone": "wherever", "type": "any", "whose": "everyone", **given}
    if given.get("zone", zone) != "play":
        return {"zone": zone, "type": "action" if "attaches" in given else "any", "whose": "you", **given}
    kind = "action" if "attached_to" in given or "attaches" in given else "minion"
    return {"zone": "play", "type": kind, "whose": "everyone", **given}


def may_be_in_play(cards: Data) -> bool:
    """Of a selector that has its defaults."""
    return cards["zone"] in ("play", "wherever")


def where(given: Any, place: str = "any") -> Data:
    if isinstance(given, str):
        return {"place": given, "holding": "anything"}
    return {"place": "any" if given else place, "holding": "anything", **(given or {})}


def value(given: Data) -> Data:
    return {"whose": "you", "at": stat_of(given).at, **given}


def stat_of(given: Data) -> Quantity:
    """What a value reads."""
    return STATS[next((word for word in MEASURES if word in given), None) or given["stat"]]


def _cards_of(row: Mechanic, given: Any, zone: str) -> Data:
    cards = selector(given, zone)
    if cards["type"] == "any":
        cards["type"] = row.card_type
    return cards


def step(given: Data) -> Data:
    verb = VERBS[given["do"]]
    full = {"who": "you", "may": False, "cost": False, "until": verb.until, "amount": 1, **given}
    full.setdefault("whom", given.get("whose", verb.whom))
    full["to"] = where(given.get("to", given.get("at")), verb.at)
    if "counting" in given:
        full["counting"] = selector(given["counting"], "deck")
    if verb.picks == Picks.CARDS or "cards" in verb.keys:
        cards = full["cards"] = _cards_of(verb, given.get("cards", verb.cards), verb.zones[0])
        takes_all = "is" in cards and REFERENCES[cards["is"]].whole
        full.setdefault("pick", "all" if takes_all else verb.pick)
    return full


def ability(given: Data, card: Data) -> Data:
    """An ability of a card or base. One from the hand or the discard pile is always optional."""
    trigger, zone = TRIGGERS[given["when"]], given.get("from", "play")
    at = "here" if "breakpoint" in card and "at" in trigger.keys else "any"
    full = {
        "from": zone,
        "by": "everyone",
        "at": at,
        "cause": "anything",
        "who": "you",
        "limit": trigger.limit,
        **given,
    }
    is_optional = given.get("may", False) and not trigger.by_choice  # There, "may" adds nothing.
    full["may"] = is_optional or zone != "play"
    if "of" in trigger.keys:
        whose = selector(given.get("of"))["whose"]  # Anybody's, even in a pile.
        full["of"] = selector(given.get("of"), trigger.zone) | {"whose": whose}
    return full


def modifier(given: Data) -> Data:
    effect = EFFECTS[given["effect"]]
    full: Data = {"who": effect.who, "amount": 1, "from": "anything", **given}
    full["at"] = where(given.get("at"), effect.at)
    full["cards"] = _cards_of(effect, given.get("cards"), "hand" if effect.about_plays else "play")
    return full


def revives(ongoing: Data) -> bool:
    """Whether an effect lets its own card be played from the discard pile, and so does nothing in play."""
    return EFFECTS[ongoing["effect"]].about_plays and ongoing.get("cards") == "this"


def raises_power(card: Data) -> bool:
    parts = [table for table in nested_tables(card) if table.get("do", table.get("effect")) in _ADDING_POWER]
    amounts = [part.get("amount", 1) for part in parts]
    return any((amount.get("times", 1) if isinstance(amount, dict) else amount) > 0 for amount in amounts)


def attaches(card: Data) -> str:
    if "attach" not in card:
        return "nothing"
    return "base" if attaches_to_base(card["attach"]) else "minion"


def abilities(card: Data) -> list[Data]:
    """A card's abilities. Attaching it, and any "may" or "if" on its play, become steps of its ability when played."""
    found = [ability(given, card) for given in card.get("ability", ())]
    if "attach" in card and not any(given["when"] == "play" for given in found):
        found.insert(0, ability({"when": "play", "steps": []}, card))
    for full in found:
        if full["when"] != "play":
            continue
        if full["may"]:
            full["may"] = False
            full["steps"] = [{"do": "either", "may": True, "options": [full["steps"]]}]
        if "attach" in card:
            if "if" in full:
                full["steps"] = [{"do": "either", "if": full.pop("if"), "options": [full["steps"]]}]
            full["steps"] = [_attaching(card["attach"]), *full["steps"]]
    return found


def attaches_to_base(target: Any) -> bool:
    return target == "base" or (isinstance(target, dict) and "holding" in target)


def _attaching(target: Any) -> Data:
    if attaches_to_base(target):
        return {"do": "attach_to_base", "at": None if target == "base" else target}
    return {"do": "attach", "cards": None if target == "minion" else target}
