"""What the heuristic knows of a card or base before a game: the fields of its sketch, which are read from its steps.

`kernels/heuristic/layout.py` describes the fields. Below, `steps` are those of a card's ability when played, and
`standing` its ongoing effects.
"""

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, measured, nested_tables
from simcore.smash_up.heuristic.guesses import ANSWERS, modifier_guess, size, step_guess, steps_guess, sure_vp
from simcore.smash_up.heuristic.known import LEAVING, SCORED, SHAPING, known_part, knows_step

ANY_POWER = 99
MOST_SURGE = 20
USUAL_POWER = 3  # What a lower breakpoint, or a minion that a special brings, is taken to add.
MANY_MINIONS = 6
# The most power that one use of a verb or effect is likely to add to a base. Several uses can add ANY_POWER.
SWINGS = {"play": 7, "move": 7, "breakpoint": 7, "power": 4, "player_power": 6, "tag": 4, "cancel": 4, "ignore_base": 4}
SWINGS |= {"move_counters": 7, "reattach": 4, "set_breakpoint": ANY_POWER, "replace_base": ANY_POWER}
REMOVING = {"destroy", "return", "deck_top", "deck_bottom", "shuffle_in", "may_ignore_base", "protect", "take_control"}
ENABLING = {"draw", "draw_up_to", "take", "extra", "play", "play_from_discard"}
BOOSTING = {"boost", "add_counters"}
ALWAYS_LOCAL = {"play", "choose", "choose_base", "choose_player", "choose_faction"}
# The places at a base, from 0, whose players get an ability.
PLACES = {"winners": [0], "first_winner": [0], "runners_up": [1], "losers": [1, 2], "present": [0, 1, 2]}


def sketch_step(given: Data) -> Data:
    if not knows_step(given):
        return {"guess": 0.0, "known": False, "removes": False, "shapes": False}
    do = given["do"]
    return {"guess": step_guess(given), "known": True, "removes": do in LEAVING, "shapes": do in SHAPING}


def _with_branches(steps: list[Data]) -> list[Data]:
    return [table for table in nested_tables(steps) if "do" in table]


def sketch_ability(full: Data) -> Data:
    steps = full["steps"]
    known = all(map(knows_step, _with_branches(steps)))
    return {"worth": steps_guess(steps), "vp": sure_vp(steps), "partly_known": not known}


def _steps(card: Data, when: str) -> list[Data]:
    abilities = [full for full in defaults.abilities(card) if full["when"] == when]
    return [defaults.step(step) for full in abilities for step in full["steps"]]


def _worths(card: Data, standing: list[Data]) -> Data:
    found: Data = {"worth": 0.0, "watching": 0.0, "parting": 0.0, "toll": 0.0, "afterlife": 0.0}
    for full in defaults.abilities(card):
        when, worth = full["when"], steps_guess(full["steps"])
        if full["from"] == "discard":
            found["afterlife"] += worth
        elif when == "play" or full["from"] == "hand":
            found["worth"] = max(found["worth"], worth)
        else:
            worth *= ANSWERS[when]
            found["watching"] += worth
            if when == "after_scoring":
                found["parting"] += worth
            if when == "played" and full["at"] == "here" and full["by"] != "you":
                found["toll"] += worth
    return found | {"presence": found["watching"] + sum(map(modifier_guess, standing))}


def _largest(amounts: list[float], limit: int) -> int:
    return int(min(max([0.0, *amounts]), limit))


def _revival(card: Data) -> int:
    buried = [full for full in defaults.abilities(card) if full["from"] == "discard" and full["when"] == "your_turn"]
    steps = [step for full in buried for step in full["steps"]]
    revives = any(step["do"] == "play" and step.get("cards") == "this" for step in steps)
    return min(card.get("power", 0), MOST_SURGE) if revives else 0


def _ambush(card: Data) -> int:
    early = _steps(card, "before_scoring")
    arriving = [step["cards"] for step in early if step["do"] in ("play", "move") and step["to"]["place"] == "event"]
    powers = [card.get("power", 0) if cards.get("is") == "this" else USUAL_POWER for cards in arriving]
    return max(powers, default=0)


def _added_power(card: Data, steps: list[Data], standing: list[Data]) -> Data:
    """The power that a card can bring besides its own."""
    powers = [full for full in standing if full["effect"] == "power"]
    boosting = [step for step in steps if step["do"] in BOOSTING]
    surges = [size(step["amount"]) * min(size(step["pick"]), 2) for step in boosting if step["pick"] != "all"]
    surges += [USUAL_POWER for step in steps if step["do"] == "breakpoint"]
    if "attach" in card:
        surges += [size(full["amount"]) for full in powers]
    moving = [step for step in steps if step["do"] == "move" and step["cards"]["whose"] in ("you", "everyone")]
    on_host = sum(size(full["amount"]) for full in powers if full["cards"].get("is") == "host")
    return {
        "surge": _largest(surges, MOST_SURGE),
        "surge_each": _largest([size(step["amount"]) for step in boosting if step["pick"] == "all"], MOST_SURGE),
        "pulls": _largest([size(step["pick"]) for step in moving], 2),
        "revival": _revival(card),
        "ambush": _ambush(card),
        "host_power": int(max(-ANY_POWER, min(on_host, ANY_POWER))),
    }


def _further_plays(steps: list[Data], standing: list[Data]) -> Data:
    """The plays and cards that a card leads to."""
    extras = [step for step in steps if step["do"] == "extra"]
    standing_extras = [full for full in standing if full["effect"] == "extra"]
    digging = [full for full in standing if full["effect"] == "play_from_discard"]
    given = [part["cards"] for part in extras + standing_extras]
    limits = [size(cards.get("max_power", ANY_POWER)) for cards in given if cards["type"] == "minion"]
    fetches = any(step["do"] in ("play", "take") and step["cards"]["zone"] == "discard" for step in steps)
    brought_here = [full["cards"] for full in standing_extras + digging if full["at"]["place"] == "here"]
    return {
        "feeds": any(cards["type"] != "action" for cards in brought_here),
        "spreads": any(step["to"]["holding"] == "no_minion_of_yours" for step in extras),
        "follow_up": int(min(max([-1.0, *limits]), ANY_POWER)),
        "sure_follow_up": not any("if" in step for step in extras),
        "digs": fetches or bool(digging),
    }


def _looks_at_table(step: Data) -> bool:
    if step["do"] in ALWAYS_LOCAL or step["to"] != defaults.where(None):
        return True
    selectors = [defaults.selector(given) for given in measured(step)]
    if "cards" in step:
        selectors.append(step["cards"])
    return any(cards["zone"] in ("play", "wherever") and cards.get("is") != "revealed" for cards in selectors)


def _swing(part: Data) -> int:
    """Of a step or an ongoing effect."""
    word = part["do"] if "do" in part else part["effect"]
    once = part.get("pick", 1) == 1
    if word in BOOSTING or (word == "power" and "is" in part["cards"]):
        if not isinstance(part["amount"], int):
            return ANY_POWER
        return abs(part["amount"]) * (1 if once else MANY_MINIONS)
    return SWINGS.get(word, 0) * (1 if once else ANY_POWER)


def _short_cuts(card: Data, steps: list[Data], standing: list[Data]) -> Data:
    """What tells the heuristic when a play needs a closer look."""
    steps = [defaults.step(step) for step in _with_branches(steps)]
    words = {step["do"] for step in steps} | {full["effect"] for full in standing}
    reaches_out = any(map(_swing, steps)) or any(full["cards"].get("is") != "this" for full in standing)
    moves = [step for step in steps + _steps(card, "before_scoring") if step["do"] == "move"]
    return {
        "local": any(map(_looks_at_table, steps)) or bool(words & {"breakpoint", "set_breakpoint"}),
        "enables": bool(words & ENABLING) and "choose" not in words,
        "swing": min(sum(map(_swing, steps + standing)), ANY_POWER),
        "swings_afar": card["type"] != "minion" or reaches_out or "tag" in words,
        "gains_vp": "gain_vp" in words,
        "removes": bool(words & REMOVING or _steps(card, "turn_end")),
        "gathers": any(step["pick"] not in (1, "all") for step in moves),
    }


def sketch_card(given: Data) -> Data:
    card = known_part(given)
    steps = _steps(card, "play")
    standing = [defaults.modifier(modifier) for modifier in card["ongoing"]]
    return {
        **_worths(card, standing),
        **_added_power(card, steps, standing),
        **_further_plays(steps, standing),
        **_short_cuts(card, steps, standing),
    }


def sketch_base(base: Data) -> Data:
    """What a base's abilities add to its places."""
    found: Data = {"per_minion": 0.0, "per_power": 0.0, "perks": [0.0, 0.0, 0.0]}
    at_scoring = [full for full in defaults.abilities(known_part(base)) if full["when"] in SCORED]
    for full in at_scoring:
        for step in full["steps"]:
            amount = step.get("amount")
            counts_vp = step["do"] == "gain_vp" and isinstance(amount, dict)
            if counts_vp and ("count" in amount or "power" in amount):
                field = "per_minion" if "count" in amount else "per_power"
                found[field] += amount.get("times", 1) / amount.get("per", 1)
            else:
                for place in PLACES.get(full["who"], ()):
                    found["perks"][place] += step_guess(step)
    return found
