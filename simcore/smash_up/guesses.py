"""Rough worths of steps and cards on an ordinary table, in VP, read from their verbs.

The heuristic falls back on these where it cannot look at the real table: for cards in hand, for abilities that will
trigger later, and for cards that have yet to be revealed.
"""

from typing import Any

from simcore.smash_up import defaults
from simcore.smash_up.rulebook import Data, nested_tables

TYPICAL_COUNT = 2.0  # Stands in for an amount that depends on the table.
POWER = 0.15
CARD = 0.22
# For each card that a verb picks, when that is a rival's.
AGAINST = {"destroy": 0.55, "return": 0.45, "deck_top": 0.45, "deck_bottom": 0.55, "shuffle_in": 0.55, "move": 0.35}
AGAINST |= {"take_control": 0.9, "cancel": 0.1, "discard": CARD}
PLAIN = {"breakpoint": 0.4, "set_breakpoint": 0.4, "ban": 0.25, "may_ignore_base": 0.05, "replace_base": 0.15}
PLAIN |= {"reattach": 0.2, "move_counters": 0.2, "arrange": 0.03}
ONGOING = {"protect": 0.15, "ban": 0.3, "extra": 0.5, "play_from_discard": 0.4, "tag": 0.05, "cancel": 0.15}
ONGOING |= {"ignore_base": 0.05, "breakpoint": 0.1, "set_breakpoint": 0.1}
# How many times a card in play is likely to answer each event.
ANSWERS = {"talent": 2.0, "your_turn": 0.5, "turn_start": 1.5, "turn_end": 1.5, "played": 0.9, "before_scoring": 0.8}
ANSWERS |= {"on_scoring": 0.8, "after_scoring": 0.8, "base_replaced": 0.8}
OTHER_ANSWERS = 0.25
# The most power that one use of a verb or effect is likely to add to a base. Several uses can add ANY_SWING.
SWINGS = {"play": 7, "move": 7, "breakpoint": 7, "power": 4, "player_power": 6, "tag": 4, "cancel": 4, "ignore_base": 4}
SWINGS |= {"move_counters": 7, "reattach": 4, "take_control": 0, "set_breakpoint": 99, "replace_base": 99}
ANY_SWING = 99
REMOVING = {"destroy", "return", "deck_top", "deck_bottom", "shuffle_in", "may_ignore_base", "protect", "take_control"}


def _size(value: Any) -> float:
    if isinstance(value, dict):
        return float(TYPICAL_COUNT * value.get("times", 1) / value.get("per", 1) + value.get("plus", 0))
    return TYPICAL_COUNT if isinstance(value, str) else float(value)


def _picking(step: Data) -> float:
    do, cards = step["do"], step["cards"]
    picks = 1.0 if cards.get("is") in defaults.SINGLE_REFERENCES else _size(step["pick"])
    limit = cards.get("max_power", 4 if "power_below" in cards else 6)
    reach = min(_size(limit) + 1 if isinstance(limit, dict) else limit, 5) / 5
    own = cards["whose"] == "you" or cards.get("is") in ("this", "chosen", "revealed")
    if do in ("play", "extra"):
        each = 0.3 if cards["type"] == "action" else 3.3 * POWER * reach + CARD * (cards["zone"] != "hand")
        return each * picks * (0.5 if cards.get("is") == "revealed" else 1.0)
    if do in ("boost", "add_counters"):
        return POWER * abs(_size(step["amount"])) * picks * (0.7 if do == "boost" else 1.0)
    if do == "take":
        return 1.3 * CARD * picks * (0.6 if cards.get("is") == "revealed" and step["pick"] == 1 else 1.0)
    if do not in AGAINST:
        return PLAIN.get(do, 0.0)
    if not own:
        return AGAINST[do] * picks * reach * (0.4 if cards["type"] == "action" else 0.7 if "at" in cards else 1.0)
    if do == "move" or (do == "return" and not step["cost"]):
        return 0.3 * min(picks, 1.5)
    return -CARD * picks if cards["zone"] == "hand" or step["cost"] else 0.03


def step_guess(given: Data) -> float:
    """To the player who does it."""
    step = defaults.step(given)
    do, amount = step["do"], _size(step["amount"])
    if do == "either":
        worth = max(map(steps_guess, step["options"]))
    elif do in defaults.PICKS_FROM:
        worth = _picking(step)
    else:
        worth = {"draw": CARD * amount, "draw_up_to": CARD * amount / 2, "gain_vp": amount}.get(do, PLAIN.get(do, 0.0))
    return (max(worth, 0.0) if step["may"] and not step["cost"] else worth) * (0.6 if "if" in step else 1.0)


def steps_guess(steps: list[Data]) -> float:
    """To the player whose ability it is."""
    side = {"you": 1.0, "everyone": 0.0, "present": 0.0, "current": 0.0}
    return sum(step_guess(step) * side.get(step.get("who", "you"), -1.0) for step in steps)


def sure_vp(steps: list[Data]) -> int:
    gains = [step.get("amount", 1) for step in steps if step["do"] == "gain_vp" and not step.keys() & {"if", "who"}]
    return sum(gain for gain in gains if isinstance(gain, int))


def modifier_guess(modifier: Data) -> float:
    if modifier["effect"] in ("power", "player_power"):
        several = 1.0 if "is" in modifier["cards"] else TYPICAL_COUNT
        return 0.4 * POWER * abs(_size(modifier["amount"])) * several
    return ONGOING[modifier["effect"]]


def _steps(card: Data, when: str) -> list[Data]:
    return [defaults.step(step) for full in defaults.abilities(card) if full["when"] == when for step in full["steps"]]


def _selectors(steps: list[Data]) -> list[Data]:
    """All that some steps pick or measure."""
    tables = list(nested_tables(steps))
    measured = [table[word] for table in tables for word in ("count", "power", "counters") if word in table]
    places: list[Data] = [{} for step in steps if step["do"] == "play" or step["to"] != defaults.where(None)]
    return (
        [step["cards"] for step in steps if "cards" in step] + [defaults.selector(given) for given in measured] + places
    )


def _swing(part: Data) -> int:
    """Of a step or an ongoing effect."""
    verb, amount, pick = part["do" if "do" in part else "effect"], part["amount"], part.get("pick", 1)
    if verb in ("boost", "add_counters") or (verb == "power" and "is" in part["cards"]):
        return abs(amount) * (1 if pick == 1 else 6) if isinstance(amount, int) else ANY_SWING
    return SWINGS.get(verb, 0) * (1 if pick == 1 else ANY_SWING)


def card_guesses(card: Data) -> Data:
    """The fields of `Printed` that agents read."""
    found: Data = {"worth": 0.0, "watching": 0.0, "afterlife": 0.0}
    for full in defaults.abilities(card):
        worth = steps_guess(full["steps"])
        if full["from"] == "discard":
            found["afterlife"] += worth
        elif full["when"] == "play" or full["from"] == "hand":
            found["worth"] = max(found["worth"], worth)
        else:
            found["watching"] += worth * ANSWERS.get(full["when"], OTHER_ANSWERS)
    standing = [defaults.modifier(given) for given in card.get("ongoing", ())]
    found["presence"] = found["watching"] + sum(map(modifier_guess, standing))
    steps = _steps(card, "play")
    boosts = [
        _size(step["amount"]) * min(_size(step["pick"]), 2) for step in steps if step["do"] in ("boost", "add_counters")
    ]
    boosts += [3.0 for step in steps if step["do"] in ("breakpoint", "move")]
    boosts += [_size(full["amount"]) for full in standing if full["effect"] == "power" and "attach" in card]
    found["surge"] = int(min(max([0.0, *boosts]), 20))
    extras = [step["cards"] for step in steps if step["do"] == "extra"]
    extras += [full["cards"] for full in standing if full["effect"] == "extra"]
    limits = [_size(cards.get("max_power", 99)) for cards in extras if cards["type"] == "minion"]
    found["follow_up"] = int(min(max([-1.0, *limits]), 99))
    within = [defaults.step(table) for table in nested_tables(steps) if "do" in table]
    verbs = {step["do"] for step in within} | {full["effect"] for full in standing}
    found["local"] = any("choose" in verb or "breakpoint" in verb for verb in verbs) or any(
        table.get("zone", "play") in ("play", "wherever") and table.get("is") != "revealed"
        for table in _selectors(within)
    )
    found["enables"] = (
        bool(verbs & {"draw", "draw_up_to", "take", "extra", "play", "play_from_discard"}) and "choose" not in verbs
    )
    found["swing"] = min(sum(map(_swing, within + standing)), ANY_SWING)
    found["swings_afar"] = (
        card["type"] != "minion"
        or any(_swing(step) for step in within)
        or "tag" in verbs
        or any(full["cards"].get("is") != "this" for full in standing)
    )
    found["gains_vp"] = "gain_vp" in verbs
    found["removes"] = bool(verbs & REMOVING or _steps(card, "turn_end"))
    early = _steps(card, "before_scoring")
    found["gathers"] = any(step["do"] == "move" and step["pick"] not in (1, "all") for step in within + early)
    arriving = [step["cards"] for step in early if step["do"] in ("play", "move") and step["to"]["place"] == "event"]
    found["ambush"] = max([0, *(card.get("power", 0) if cards.get("is") == "this" else 3 for cards in arriving)])
    found["sure_follow_up"] = not any("if" in step for step in steps if step["do"] == "extra")
    on_host = [full["amount"] for full in standing if full["effect"] == "power" and full["cards"].get("is") == "host"]
    found["host_power"] = int(max(-99, min(sum(map(_size, on_host)), 99)))
    found["digs"] = any(full["effect"] == "play_from_discard" for full in standing) or any(
        step["do"] in ("play", "take") and step["cards"]["zone"] == "discard" for step in steps
    )
    return found


def base_guesses(base: Data) -> Data:
    """The same for a base: what its abilities add to its places."""
    found: Data = {"per_minion": 0.0, "per_power": 0.0, "perks": [0.0, 0.0, 0.0]}
    places = {"winners": [0], "first_winner": [0], "runners_up": [1], "losers": [1, 2], "present": [0, 1, 2]}
    for full in defaults.abilities(base):
        for step in full["steps"] if full["when"] in ("on_scoring", "after_scoring", "base_replaced") else ():
            amount = step.get("amount")
            if step["do"] == "gain_vp" and isinstance(amount, dict) and ("count" in amount or "power" in amount):
                found["per_minion" if "count" in amount else "per_power"] += amount.get("times", 1) / amount.get(
                    "per", 1
                )
            else:
                for place in places.get(full["who"], ()):
                    found["perks"][place] += step_guess(step)
    return found
