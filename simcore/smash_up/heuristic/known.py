"""The words of a faction file that the heuristic understands. It is taught no more.

A step, ability or ongoing effect that rests on any other word is left out of the sketches, and so is worth 0. Another
stat counts as any amount that depends on the table does, and another key of a selector changes no guess. On a real
table the rules' own kernels say what those two come to, and whom another word for players means.
"""

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data

LEAVING = {"destroy", "return", "deck_top", "deck_bottom", "shuffle_in", "play"}  # They take a card out of play.
SHAPING = {"choose", "attach", "choose_base", "attach_to_base", "choose_player", "choose_faction", "either"}
_VERBS = LEAVING | SHAPING | {"move", "boost", "add_counters", "move_counters", "reattach", "take_control", "cancel"}
_VERBS |= {"extra", "take", "discard", "arrange", "replace_base", "draw", "draw_up_to", "gain_vp", "reveal", "look"}
_VERBS |= {"breakpoint", "set_breakpoint", "ban", "may_ignore_base"}

_EFFECTS = {"power", "player_power", "breakpoint", "set_breakpoint", "protect", "ban", "extra", "play_from_discard"}
_EFFECTS |= {"tag", "ignore_base", "cancel"}

CARD_EVENTS = {"destroyed", "moved", "returned", "discarded", "affected", "would_be_destroyed"}
SCORED = {"on_scoring", "after_scoring", "base_replaced"}
_TRIGGERS = CARD_EVENTS | SCORED | {"play", "your_turn", "talent", "turn_start", "turn_end", "played", "before_scoring"}

# What the deed of each kind of player is worth to the player whose ability it is, as a share of its worth to them.
SIDES = {"you": 1.0, "everyone": 0.0, "present": 0.0, "current": 0.0}
SIDES |= dict.fromkeys(("others", "chosen", "actor", "its_owner", "its_controller", "host_controller"), -1.0)
SIDES |= dict.fromkeys(("winners", "first_winner", "runners_up", "losers"), -1.0)

_REFERENCES = {None, "this", "it", "host", "chosen", "revealed"}
_ZONES = {"play", "hand", "deck", "discard", "base_deck", "wherever"}
_ABILITY_ZONES = {"play", "hand", "discard"}
_TYPES = {"minion", "action", "any"}


def _knows_cards(given: Data) -> bool:
    cards = defaults.selector(given.get("cards"))
    return cards.get("is") in _REFERENCES and cards["zone"] in _ZONES and cards["type"] in _TYPES


def _knows_players(given: Data) -> bool:
    whose = defaults.selector(given.get("cards"))["whose"]
    return given.get("who", "you") in SIDES and whose in SIDES


def knows_step(given: Data) -> bool:
    """Whether it can weigh a step on a real table."""
    return given["do"] in _VERBS and _knows_cards(given)


def can_guess_step(given: Data) -> bool:
    """Whether it can do so without one, for which it must know whom the step means."""
    return knows_step(given) and _knows_players(given)


def can_guess_modifier(given: Data) -> bool:
    return given["effect"] in _EFFECTS and _knows_cards(given) and _knows_players(given)


def _can_guess_ability(given: Data) -> bool:
    return given["when"] in _TRIGGERS and given.get("from", "play") in _ABILITY_ZONES and _knows_players(given)


def _known_steps(steps: list[Data]) -> list[Data]:
    kept = [dict(step) for step in steps if can_guess_step(step)]
    for step in kept:
        if step["do"] == "either":
            step["options"] = [_known_steps(branch) for branch in step["options"]]
    return kept


def known_part(card: Data) -> Data:
    """A card or base without the abilities, steps and ongoing effects whose worth the heuristic cannot guess."""
    abilities = filter(_can_guess_ability, card.get("ability", ()))
    return card | {
        "ability": [given | {"steps": _known_steps(given["steps"])} for given in abilities],
        "ongoing": list(filter(can_guess_modifier, card.get("ongoing", ()))),
    }
