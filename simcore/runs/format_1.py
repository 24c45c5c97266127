"""A manifest of format 1 has no digest, so an edit shows only if it leaves a plan that no run can have had."""

from simcore.errors import InputError
from simcore.game import Change
from simcore.registry import definition
from simcore.runs.plan import Plan, check_plan


def impossibility(plan: Plan) -> str:
    """A sentence on why no run can have had this plan, or nothing."""
    try:
        _check_settings(plan)
        definition(plan.game).check_cards(plan.rules)
        _check_options(plan)
    except InputError as error:
        return str(error)
    except KeyError as error:
        return f"its rules lack {error}, or have it where it means nothing."
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return "its rules or options hold a value of the wrong kind."
    return ""


def _check_settings(plan: Plan) -> None:
    game = definition(plan.game)
    settings = plan.rules["settings"]
    changes = [Change("game", name, settings[name], "in its rules") for name in game.format_1_settings]
    accepted = game.rules(changes)["settings"]
    if any(accepted[name] != settings[name] for name in game.format_1_settings):
        raise TypeError


def _check_options(plan: Plan) -> None:
    check_plan(plan)
    counts = [plan.seed, plan.events, *plan.players, *(agent.simulations for agent in plan.agents)]
    weights = [weight for agent in plan.agents for weight in agent.weights.values()]
    known = all(agent.kind in ("random", "heuristic", "search") for agent in plan.agents)
    if not (known and all(type(n) is int for n in counts) and all(type(w) in (int, float) for w in weights)):
        raise TypeError
