"""Rough worths of steps and ongoing effects on an ordinary table, in VP, read from their verbs.

The heuristic falls back on these where it cannot look at the real table: for cards in hand, for abilities that will
trigger later, and for cards that have yet to be revealed. A verb, effect or trigger that is not named here is worth 0.
"""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.heuristic.known import CARD_EVENTS, SIDES, can_guess_modifier, can_guess_step
from simcore.smash_up.mechanics.verbs import VERBS, Picks

TYPICAL_COUNT = 2.0  # Stands in for an amount that depends on the table.
POWER = 0.15
CARD = 0.22
STRONG = 5  # A limit on power that leaves out almost no minion.
CONDITION_HOLDS = 0.6  # How often.
# For each card that a verb picks, when that is a rival's.
AGAINST = {"destroy": 0.55, "return": 0.45, "deck_top": 0.45, "deck_bottom": 0.55, "shuffle_in": 0.55, "move": 0.35}
AGAINST |= {"take_control": 0.9, "cancel": 0.1, "discard": CARD}
PLAIN = {"breakpoint": 0.4, "set_breakpoint": 0.4, "ban": 0.25, "may_ignore_base": 0.05, "replace_base": 0.15}
PLAIN |= {"reattach": 0.2, "move_counters": 0.2, "arrange": 0.03}
PER_AMOUNT = {"draw": CARD, "draw_up_to": CARD / 2, "gain_vp": 1.0}
ONGOING = {"protect": 0.15, "ban": 0.3, "extra": 0.5, "play_from_discard": 0.4, "tag": 0.05, "cancel": 0.15}
ONGOING |= {"ignore_base": 0.05, "breakpoint": 0.1, "set_breakpoint": 0.1}
# How many times a card in play is likely to answer each event.
ANSWERS = {"talent": 2.0, "your_turn": 0.5, "turn_start": 1.5, "turn_end": 1.5, "played": 0.9, "before_scoring": 0.8}
ANSWERS |= {"on_scoring": 0.8, "after_scoring": 0.8, "base_replaced": 0.8}
ANSWERS |= dict.fromkeys(CARD_EVENTS, 0.25)


def size(value: Any) -> float:
    """What an amount, or a number of cards to pick, is likely to come to."""
    if isinstance(value, dict):
        return float(TYPICAL_COUNT * value.get("times", 1) / value.get("per", 1) + value.get("plus", 0))
    return TYPICAL_COUNT if isinstance(value, str) else float(value)


def _reach(cards: Data) -> float:
    """From 0 to 1: how strong the cards are that a selector allows."""
    limit = cards.get("max_power", STRONG - 1 if "power_below" in cards else STRONG)
    if isinstance(limit, dict):
        limit = size(limit) + 1
    return float(min(limit, STRONG) / STRONG)


def _playing(cards: Data, picks: float) -> float:
    if cards["type"] == "action":
        each = 0.3
    else:
        card_saved = 0.0 if cards["zone"] == "hand" else CARD
        each = 3.3 * POWER * _reach(cards) + card_saved
    fits = 0.5 if cards.get("is") == "revealed" else 1.0
    return each * picks * fits


def _harming(step: Data, picks: float) -> float:
    """Of a verb in AGAINST."""
    do, cards = step["do"], step["cards"]
    own = cards["whose"] == "you" or cards.get("is") in ("this", "chosen", "revealed")
    if not own:
        choice = 0.7 if "at" in cards else 1.0
        share = 0.4 if cards["type"] == "action" else choice
        return AGAINST[do] * picks * _reach(cards) * share
    if do == "move" or (do == "return" and not step["cost"]):
        return 0.3 * min(picks, 1.5)
    if cards["zone"] == "hand" or step["cost"]:
        return -CARD * picks
    return 0.03


def _picking(step: Data) -> float:
    do, cards = step["do"], step["cards"]
    picks = 1.0 if cards.get("is") in defaults.SINGLE_REFERENCES else size(step["pick"])
    if do in ("play", "extra"):
        return _playing(cards, picks)
    if do in ("boost", "add_counters"):
        lasts = 0.7 if do == "boost" else 1.0
        return POWER * abs(size(step["amount"])) * picks * lasts
    if do == "take":
        fits = 0.6 if cards.get("is") == "revealed" and step["pick"] == 1 else 1.0
        return 1.3 * CARD * picks * fits
    if do in AGAINST:
        return _harming(step, picks)
    return PLAIN.get(do, 0.0)


def step_guess(given: Data) -> float:
    """To the player who does it."""
    if not can_guess_step(given):
        return 0.0
    step = defaults.step(given)
    do = step["do"]
    if do == "either":
        worth = max(map(steps_guess, step["options"]))
    elif VERBS[do].picks == Picks.CARDS:
        worth = _picking(step)
    elif do in PER_AMOUNT:
        worth = PER_AMOUNT[do] * size(step["amount"])
    else:
        worth = PLAIN.get(do, 0.0)
    if step["may"] and not step["cost"]:
        worth = max(worth, 0.0)
    return worth * CONDITION_HOLDS if "if" in step else worth


def steps_guess(steps: list[Data]) -> float:
    """To the player whose ability it is."""
    return sum(step_guess(step) * SIDES[step.get("who", "you")] for step in steps if can_guess_step(step))


def sure_vp(steps: list[Data]) -> int:
    """The VP that some steps give to the player whose ability it is, whatever the table."""
    sure = [step for step in steps if step["do"] == "gain_vp" and "if" not in step and "who" not in step]
    gains = [step.get("amount", 1) for step in sure]
    return sum(gain for gain in gains if isinstance(gain, int))


def modifier_guess(modifier: Data) -> float:
    """To the player who controls its card."""
    if not can_guess_modifier(modifier):
        return 0.0
    if modifier["effect"] in ("power", "player_power"):
        several = 1.0 if "is" in modifier["cards"] else TYPICAL_COUNT
        return 0.4 * POWER * abs(size(modifier["amount"])) * several
    return ONGOING.get(modifier["effect"], 0.0)
