"""What the heuristic knows of a card or base before a game: the fields of its sketch, which are read from its steps."""

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, measured, nested_tables
from simcore.smash_up.heuristic.guesses import ANSWERS, modifier_guess, size, step_guess, steps_guess

# The most power that one use of a verb or effect is likely to add to a base. Several uses can add ANY_SWING.
SWINGS = {"play": 7, "move": 7, "breakpoint": 7, "power": 4, "player_power": 6, "tag": 4, "cancel": 4, "ignore_base": 4}
SWINGS |= {"move_counters": 7, "reattach": 4, "take_control": 0, "set_breakpoint": 99, "replace_base": 99}
ANY_SWING = 99
REMOVING = {"destroy", "return", "deck_top", "deck_bottom", "shuffle_in", "may_ignore_base", "protect", "take_control"}

ENABLING = {"draw", "draw_up_to", "take", "extra", "play", "play_from_discard"}

LEAVING = {"destroy", "return", "deck_top", "deck_bottom", "shuffle_in", "play"}
SHAPING = {"choose", "attach", "choose_base", "attach_to_base", "choose_player", "choose_faction", "either"}
# All the verbs that it understands. It is taught no more: a step with any other is worth nothing to it.
KNOWN = LEAVING | SHAPING | {"move", "boost", "add_counters", "move_counters", "reattach", "take_control", "cancel"}
KNOWN |= {"extra", "take", "discard", "arrange", "replace_base", "draw", "draw_up_to", "gain_vp", "reveal", "look"}
KNOWN |= {"breakpoint", "set_breakpoint", "ban", "may_ignore_base"}


def sketch_step(given: Data) -> Data:
    do = given["do"]
    return {"guess": step_guess(given), "known": do in KNOWN, "removes": do in LEAVING, "shapes": do in SHAPING}


def _steps(card: Data, when: str) -> list[Data]:
    return [defaults.step(step) for full in defaults.abilities(card) if full["when"] == when for step in full["steps"]]


def _worths(card: Data, standing: list[Data]) -> Data:
    found: Data = {"worth": 0.0, "watching": 0.0, "parting": 0.0, "toll": 0.0, "afterlife": 0.0}
    for full in defaults.abilities(card):
        worth = steps_guess(full["steps"])
        if full["from"] == "discard":
            found["afterlife"] += worth
        elif full["when"] == "play" or full["from"] == "hand":
            found["worth"] = max(found["worth"], worth)
        else:
            worth *= ANSWERS.get(full["when"], 0.0)
            found["watching"] += worth
            found["parting"] += worth * (full["when"] == "after_scoring")
            found["toll"] += worth * (full["when"] == "played" and full["at"] == "here" and full["by"] != "you")
    return found | {"presence": found["watching"] + sum(map(modifier_guess, standing))}


def _largest(amounts: list[float], limit: int) -> int:
    return int(min(max([0.0, *amounts]), limit))


def _added_power(card: Data, steps: list[Data], standing: list[Data]) -> Data:
    """The power that a card can bring besides its own."""
    powers = [full for full in standing if full["effect"] == "power"]
    boosting = [step for step in steps if step["do"] in ("boost", "add_counters")]
    surges = [size(step["amount"]) * min(size(step["pick"]), 2) for step in boosting if step["pick"] != "all"]
    surges += [3.0 for step in steps if step["do"] == "breakpoint"]
    surges += [size(full["amount"]) for full in powers if "attach" in card]
    moving = [step for step in steps if step["do"] == "move" and step["cards"]["whose"] in ("you", "everyone")]
    buried = [full for full in defaults.abilities(card) if full["from"] == "discard" and full["when"] == "your_turn"]
    revives = any(step["do"] == "play" and step.get("cards") == "this" for full in buried for step in full["steps"])
    early = _steps(card, "before_scoring")
    arriving = [step["cards"] for step in early if step["do"] in ("play", "move") and step["to"]["place"] == "event"]
    on_host = sum(size(full["amount"]) for full in powers if full["cards"].get("is") == "host")
    return {
        "surge": _largest(surges, 20),
        "surge_each": _largest([size(step["amount"]) for step in boosting if step["pick"] == "all"], 20),
        "pulls": _largest([size(step["pick"]) for step in moving], 2),
        "revival": _largest([card.get("power", 0) * revives], 20),
        "ambush": max([0, *(card.get("power", 0) if cards.get("is") == "this" else 3 for cards in arriving)]),
        "host_power": int(max(-99, min(on_host, 99))),
    }


def _further_plays(steps: list[Data], standing: list[Data]) -> Data:
    """The plays and cards that a card leads to."""
    extras = [step for step in steps if step["do"] == "extra"]
    given = [part["cards"] for part in extras + [full for full in standing if full["effect"] == "extra"]]
    limits = [size(cards.get("max_power", 99)) for cards in given if cards["type"] == "minion"]
    fetches = any(step["do"] in ("play", "take") and step["cards"]["zone"] == "discard" for step in steps)
    bringing = [full for full in standing if full["effect"] in ("extra", "play_from_discard")]
    return {
        "feeds": any(full["at"]["place"] == "here" and full["cards"]["type"] != "action" for full in bringing),
        "spreads": any(step["to"]["holding"] == "no_minion_of_yours" for step in extras),
        "follow_up": int(min(max([-1.0, *limits]), 99)),
        "sure_follow_up": not any("if" in step for step in extras),
        "digs": fetches or any(full["effect"] == "play_from_discard" for full in standing),
    }


def _looks_at_table(step: Data) -> bool:
    if step["do"] == "play" or "choose" in step["do"] or step["to"] != defaults.where(None):
        return True
    selectors = [defaults.selector(given) for given in measured(step)] + ([step["cards"]] if "cards" in step else [])
    return any(cards["zone"] in ("play", "wherever") and cards.get("is") != "revealed" for cards in selectors)


def _swing(part: Data) -> int:
    """Of a step or an ongoing effect."""
    verb, amount, pick = part["do" if "do" in part else "effect"], part["amount"], part.get("pick", 1)
    if verb in ("boost", "add_counters") or (verb == "power" and "is" in part["cards"]):
        return abs(amount) * (1 if pick == 1 else 6) if isinstance(amount, int) else ANY_SWING
    return SWINGS.get(verb, 0) * (1 if pick == 1 else ANY_SWING)


def _short_cuts(card: Data, steps: list[Data], standing: list[Data]) -> Data:
    """What tells the heuristic when a play needs a closer look."""
    steps = [defaults.step(table) for table in nested_tables(steps) if "do" in table]  # With those of each branch.
    verbs = {step["do"] for step in steps} | {full["effect"] for full in standing}
    reaches_out = any(map(_swing, steps)) or any(full["cards"].get("is") != "this" for full in standing)
    moves = [step for step in steps + _steps(card, "before_scoring") if step["do"] == "move"]
    return {
        "local": any(map(_looks_at_table, steps)) or any("breakpoint" in verb for verb in verbs),
        "enables": bool(verbs & ENABLING) and "choose" not in verbs,
        "swing": min(sum(map(_swing, steps + standing)), ANY_SWING),
        "swings_afar": card["type"] != "minion" or reaches_out or "tag" in verbs,
        "gains_vp": "gain_vp" in verbs,
        "removes": bool(verbs & REMOVING or _steps(card, "turn_end")),
        "gathers": any(step["pick"] not in (1, "all") for step in moves),
    }


def sketch_card(card: Data) -> Data:
    steps, standing = _steps(card, "play"), [defaults.modifier(given) for given in card.get("ongoing", ())]
    found = _worths(card, standing) | _added_power(card, steps, standing)
    return found | _further_plays(steps, standing) | _short_cuts(card, steps, standing)


def sketch_base(base: Data) -> Data:
    """What a base's abilities add to its places."""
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
