"""What a faction file means by what it leaves out. Each function gives one of its tables in full."""

from typing import Any

from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Picks

SINGLE_REFERENCES = ("this", "it", "host")


def selector(given: Any, zone: str = "play") -> Data:
    """A selector. A reference finds its card wherever that is; otherwise cards in play are anybody's minions."""
    given = {"is": given} if isinstance(given, str) else dict(given or {})
    zone = given.get("zone", "wherever" if "is" in given else zone)
    kind = "any" if "is" in given or zone != "play" else "action" if "attached_to" in given else "minion"
    return {"zone": zone, "type": kind, "whose": "everyone" if "is" in given or zone == "play" else "you", **given}


def where(given: Any, place: str = "any") -> Data:
    if isinstance(given, str):
        return {"place": given, "holding": "anything"}
    return {"place": "any" if given else place, "holding": "anything", **(given or {})}


def step(given: Data) -> Data:
    verb = VERBS[given["do"]]
    full = {"who": "you", "may": False, "cost": False, "until": verb.until, "amount": 1, **given}
    full.setdefault("whom", given.get("whose", verb.whom))
    full["to"] = where(given.get("to", given.get("at")), verb.at)
    if verb.picks == Picks.CARDS or "cards" in verb.keys:
        full["cards"] = selector(given.get("cards", verb.cards), verb.zones[0])
        _default_extra(given["do"], full["cards"])
        named = full["cards"].get("is") in (*SINGLE_REFERENCES, "chosen")
        full.setdefault("pick", "all" if named else verb.pick)
    return full


def _default_extra(word: str, cards: Data) -> None:
    if word == "extra" and cards["type"] == "any":
        cards["type"] = "minion"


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
    full["may"] = given.get("may", False) or zone != "play"
    if "of" in trigger.keys:
        whose = selector(given.get("of"))["whose"]  # Anybody's, even in a pile.
        full["of"] = selector(given.get("of"), trigger.zone) | {"whose": whose}
    return full


def modifier(given: Data) -> Data:
    effect = EFFECTS[given["effect"]]
    full: Data = {"who": effect.who, "amount": 1, "from": "anything", **given}
    full["at"] = where(given.get("at"), effect.at)
    full["cards"] = selector(given.get("cards"), "hand" if effect.about_plays else "play")
    _default_extra(given["effect"], full["cards"])
    return full


def abilities(card: Data) -> list[Data]:
    """A card's abilities. Attaching it, and any "may" or "if" on its play, become steps of its ability when played."""
    found = [ability(given, card) for given in card.get("ability", ())]
    if "attach" in card and not any(given["when"] == "play" for given in found):
        found.insert(0, ability({"when": "play", "steps": []}, card))
    for full in found:
        if full["when"] != "play":
            continue
        if full["may"]:
            full["may"], full["steps"] = False, [{"do": "either", "may": True, "options": [full["steps"]]}]
        if "attach" in card:
            if conditions := full.pop("if", None):
                full["steps"] = [{"do": "either", "if": conditions, "options": [full["steps"]]}]
            full["steps"] = [_attaching(card["attach"]), *full["steps"]]
    return found


def attaches_to_base(target: Any) -> bool:
    return target == "base" or (isinstance(target, dict) and "holding" in target)


def _attaching(target: Any) -> Data:
    if attaches_to_base(target):
        return {"do": "attach_to_base", "at": None if target == "base" else target}
    return {"do": "attach", "cards": None if target == "minion" else target}
