"""A manifest of format 1 has no digest, so an edit shows only if it leaves a plan that no run can have had."""

from simcore.errors import InputError
from simcore.game import Change, Rules, definition
from simcore.runs.plan import Plan, check_plan
from simcore.smash_up.cards.changes import numbers
from simcore.smash_up.cards.tables import Tables

_SETTINGS = {  # Those that the games had in that format.
    "smiley-face": (
        "hand_sizes", "emotion_copies", "mischief_copies", "round_points", "tokens", "first_suit_bonus",
        "support_out_players", "support_needs_gift", "mutual_support",
    ),
    "smash-up": (
        "target_vp", "opening_hand", "draw", "hand_limit", "extra_bases", "minions_per_turn", "actions_per_turn",
        "score_above_breakpoint", "mulligan", "added_bases", "overlap", "max_turns", "max_turn_decisions",
    ),
}  # fmt: skip


def impossibility(plan: Plan) -> str:
    """A sentence on why no run can have had this plan, or nothing."""
    try:
        _check_settings(plan)
        if plan.game == "smash-up":
            _check_factions(plan.rules)
        _check_options(plan)
    except InputError as error:
        return str(error)
    except KeyError as error:
        return f"its rules lack {error}, or have it where it means nothing."
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return "its rules or options hold a value of the wrong kind."
    return ""


def _check_settings(plan: Plan) -> None:
    game, settings = definition(plan.game), plan.rules["settings"]
    changes = [Change("game", name, settings[name], "in its rules") for name in _SETTINGS[plan.game]]
    accepted = game.rules(changes)["settings"]
    if any(accepted[name] != settings[name] for name in _SETTINGS[plan.game]):
        raise TypeError


def _check_factions(rules: Rules) -> None:
    if not rules["factions"]:
        raise InputError("its rules have no factions.")
    for number in numbers(rules):
        if type(number.value) is not int:
            raise InputError(f"{number.owner}.{number.setting} is not a whole number.")
    Tables(rules)


def _check_options(plan: Plan) -> None:
    check_plan(plan)
    counts = [plan.seed, plan.events, *plan.players, *(agent.simulations for agent in plan.agents)]
    weights = [weight for agent in plan.agents for weight in agent.weights.values()]
    known = all(agent.kind in ("random", "heuristic", "search") for agent in plan.agents)
    if not (known and all(type(n) is int for n in counts) and all(type(w) in (int, float) for w in weights)):
        raise TypeError
