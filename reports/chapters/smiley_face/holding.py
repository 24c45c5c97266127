"""The section on whether to hold a 5 back."""

import polars as pl

from analysis.smiley_face.experiments import RANKS, rule_of_thumb
from reports.chapters.smiley_face.cards import game_won_with
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import Chart, Table
from reports.wording.smiley_face.study import STUDY
from reports.wording.words import figure, listing, number

_FIVES = {"first": "a 5 of the first suit", "middle": "a 5 of a middle suit", "last": "a 5 of the last suit"}
_STAGES = {
    "earlier rounds": "before the last two rounds",
    "last but one": "in the last round but one",
    "last round": "in the last round",
}


def thumb_sentence(advice: pl.DataFrame) -> str:
    """One player count's rows of `rule_of_thumb`, in words. Empty if none gives advice."""
    verbs = {"hold": "hold {}", "play": "play {}", "either": "do as you like with {}"}
    parts = []
    for rank in RANKS:
        for action, verb in verbs.items():
            found = advice.filter(rank=rank, advice=action)["stage"].to_list()
            if stages := [words for stage, words in _STAGES.items() if stage in found]:
                when = "in every round" if len(stages) == len(_STAGES) else listing(stages)
                parts.append(f"{verb.format(_FIVES[rank])} {when}")
    return "; ".join(parts)


def _by_stage(advice: pl.DataFrame, title: str) -> list[Chart | Table]:
    ordered = advice.sort(pl.col("rank").cast(pl.Enum(RANKS)), "stage", "players")
    chart = charts.dots(
        "rule-of-thumb",
        title,
        ordered.with_columns(case=pl.format("{} suit, {}", "rank", "stage")),
        row="case",
        series="players",
        axis="Gain from holding",
        unit="pp",
        fair=0,
    )
    note = "Hold and play are corrected over a player count's rows. Either: surely within 1 pp of each other."
    return shown(chart, "The rule of thumb", advice, "pp", note)


def _by_round(gains: pl.DataFrame) -> list[Chart | Table]:
    """Without flags, since the rule of thumb judges the same play-outs."""
    ordered = gains.sort("players", pl.col("rank").cast(pl.Enum(RANKS)), "round").drop("flag")
    title = "Holding a 5 against playing it, by round"
    chart = charts.lines(
        "hold-five",
        title,
        ordered.with_columns(suit=pl.col("rank") + " suit"),
        x="round",
        x_axis="Round",
        axis="Gain from holding",
        unit="pp",
        series="suit",
        panel="players",
        fair=0,
    )
    return shown(chart, title, ordered, "pp")


def add_holding(scope: Scope) -> None:
    question = "Should I hold this 5 back?"
    if "hold-five" not in scope.studied:
        scope.section(question, f"A plain run cannot say. {STUDY} plays both choices out from the same positions.", [])
        return
    gains, advice = scope.studied["hold-five"], rule_of_thumb(scope.studied["hold-five-stages"])
    usual = advice.filter(players=scope.players)
    text = (
        "On its first turn of a round a player with a 5 either plays it, or keeps it through that round. Both games go "
        "on with the same cards to come. The last suit scores 0 now and ranks first next round, and a held card costs "
        "a draw: the play-outs include both. "
    )
    sure = usual.filter(pl.col("advice").is_in(["hold", "play"])).sort(pl.col("estimate").abs(), descending=True)
    title = "What holding a 5 through a round gains over playing it"
    if thumb := thumb_sentence(usual):
        text += f"Rule of thumb with {scope.players} players: {thumb}."
    if len(usual.filter(advice="unclear")) or not thumb:
        text += " Cases without advice need a larger study: four times the games halve the intervals."
    if row := scope.row(sure):
        case = f"holding {_FIVES[row['rank']]} {_STAGES[row['stage']]}"
        title = f"With {scope.players} players, {case} is worth {number(row['estimate'], 'pp')} pp"
        words = f"{thumb}. The largest sure effect is for {case}: {figure(row, 'pp')}"
        key = f"hold-five/{row['rank']}/{row['stage']}"
        scope.find(words, row["estimate"], "rule-of-thumb", game_won_with(scope, "emotion 5"), key)
    scope.section(question, text, [*_by_stage(advice, title), *_by_round(gains)])
