"""What a faction file means by what it leaves out. Each function gives one of its tables in full."""

from typing import Any

from simcore.smash_up.cards.rulebook import Data

SINGLE_REFERENCES = ("this", "it", "host")
# The zone in which each verb looks for its cards, unless it is told.
PICKS_FROM = {
    **dict.fromkeys(("destroy", "return", "deck_top", "deck_bottom", "shuffle_in", "move", "attach"), "play"),
    **dict.fromkeys(("boost", "add_counters", "move_counters", "reattach", "take_control", "cancel", "choose"), "play"),
    **dict.fromkeys(("play", "extra", "discard"), "hand"),
    "take": "discard",
    "arrange": "deck",
    "replace_base": "base_deck",
}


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
    do = given["do"]
    full = {"who": "you", "may": False, "cost": False, **given}
    full.setdefault("until", {"take_control": "forever", "may_ignore_base": "your_next_turn"}.get(do, "end_of_turn"))
    full.setdefault("amount", 1)
    full.setdefault("whom", given.get("whose", "you" if do in ("reveal", "look") else "others"))
    full["to"] = where(given.get("to", given.get("at")), "here" if do.endswith("breakpoint") else "any")
    if do in PICKS_FROM or do == "ban":
        cards = given.get("cards", {"arrange": "revealed", "reattach": {"attached_to": "minion"}}.get(do))
        full["cards"] = selector(cards, PICKS_FROM.get(do, "hand"))
        if do == "extra" and full["cards"]["type"] == "any":
            full["cards"]["type"] = "minion"
        whole = do == "arrange" or full["cards"].get("is") in (*SINGLE_REFERENCES, "chosen")
        full.setdefault("pick", "all" if whole else 1)
    return full


def ability(given: Data, card: Data) -> Data:
    """An ability of a card or base. One from the hand or the discard pile is always optional."""
    when, zone = given["when"], given.get("from", "play")
    local = "breakpoint" in card and when not in ("turn_start", "turn_end", "your_turn", "talent", "discarded")
    full = {
        "from": zone,
        "by": "everyone",
        "at": "here" if local else "any",
        "cause": "anything",
        "who": "you",
        **given,
    }
    full["may"] = given.get("may", False) or zone != "play"
    full.setdefault("limit", "turn" if when == "talent" else "none")
    if when in ("played", "destroyed", "moved", "returned", "affected", "would_be_destroyed"):
        full["of"] = selector(given.get("of"))
    elif when == "discarded":
        full["of"] = {**selector(given.get("of"), "discard"), "whose": selector(given.get("of"))["whose"]}
    return full


def modifier(given: Data) -> Data:
    effect = given["effect"]
    full: Data = {"who": "everyone" if effect == "ignore_base" else "others" if effect == "ban" else "you", "amount": 1}
    full |= {"from": "anything", **given}
    full["at"] = where(given.get("at"), "any" if effect in ("ban", "extra", "play_from_discard") else "here")
    full["cards"] = cards = selector(
        given.get("cards"), "hand" if effect in ("ban", "extra", "play_from_discard") else "play"
    )
    if effect == "extra" and cards["type"] == "any":
        cards["type"] = "minion"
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
