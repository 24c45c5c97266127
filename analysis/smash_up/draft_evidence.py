"""What a draft's figures rest on."""

from analysis.smash_up.draft import Draft


def even_misfit(draft: Draft) -> float:
    """How far an even matchup's chance is allowed to lie from the model's, as a standard deviation."""
    return (draft.judge.residuals.misfit / 4) ** 0.5


def fresh_games(draft: Draft) -> int:
    """How many games were played to race its lines."""
    return sum(played.games for played in draft.judge.fresh.values())


def rests_on_games(draft: Draft) -> bool:
    """Whether the best line's own games weigh at least as much as the model in its chance."""
    return draft.options()["measured"][0] >= 0.5


def capped_games(draft: Draft) -> tuple[int, int]:
    """How many games were capped, and of how many: the best line's if it was raced, and otherwise the run's."""
    line = draft.options().row(0, named=True)
    if line["fresh"]:
        return round(line["capped"] * line["fresh"]), line["fresh"]
    field = draft.judge.model.field
    return field.capped, field.capped + field.games
