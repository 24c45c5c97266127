"""Rough worths of steps and ongoing effects on an ordinary table, in VP, read from their verbs.

The heuristic falls back on these where it cannot look at the real table: for cards in hand, for abilities that will
trigger later, and for cards that have yet to be revealed. A verb, effect or trigger that is not named here is worth 0.
"""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.mechanics.verbs import VERBS, Picks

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
ANSWERS |= dict.fromkeys(("destroyed", "moved", "returned", "discarded", "affected", "would_be_destroyed"), 0.25)


def size(value: Any) -> float:
    if isinstance(value, dict):
        return float(TYPICAL_COUNT * value.get("times", 1) / value.get("per", 1) + value.get("plus", 0))
    return TYPICAL_COUNT if isinstance(value, str) else float(value)


def _picking(step: Data) -> float:
    do, cards = step["do"], step["cards"]
    picks = 1.0 if cards.get("is") in defaults.SINGLE_REFERENCES else size(step["pick"])
    limit = cards.get("max_power", 4 if "power_below" in cards else 6)
    reach = min(size(limit) + 1 if isinstance(limit, dict) else limit, 5) / 5
    own = cards["whose"] == "you" or cards.get("is") in ("this", "chosen", "revealed")
    if do in ("play", "extra"):
        each = 0.3 if cards["type"] == "action" else 3.3 * POWER * reach + CARD * (cards["zone"] != "hand")
        return each * picks * (0.5 if cards.get("is") == "revealed" else 1.0)
    if do in ("boost", "add_counters"):
        return POWER * abs(size(step["amount"])) * picks * (0.7 if do == "boost" else 1.0)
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
    do, amount = step["do"], size(step["amount"])
    if do == "either":
        worth = max(map(steps_guess, step["options"]))
    elif VERBS[do].picks == Picks.CARDS:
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
        return 0.4 * POWER * abs(size(modifier["amount"])) * several
    return ONGOING.get(modifier["effect"], 0.0)
