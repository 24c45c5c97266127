"""The sections on the cards in a hand: what each is worth, and whether to hold a 5 back."""

import polars as pl

from analysis.runs.examples import typical
from analysis.smiley_face.experiments import RANKS, rule_of_thumb
from analysis.smiley_face.figures import hand_card_values
from analysis.smiley_face.totals import GAME
from analysis.statistics.estimates import flagged
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import Chart, Table
from reports.wording.about import precision_note
from reports.wording.smiley_face.study import STUDY
from reports.wording.words import figure, listing, number

_FIVES = {"first": "a 5 of the first suit", "middle": "a 5 of a middle suit", "last": "a 5 of the last suit"}
_STAGES = {
    "earlier rounds": "before the last two rounds",
    "last but one": "in the last round but one",
    "last round": "in the last round",
}


def _game_won_with(scope: Scope, card: str) -> int | None:
    value = card.removeprefix("emotion")
    plays = scope.logged("events").filter(pl.col("source").str.ends_with(value), verb="play")
    winners = scope.logged("seats").filter(win=1)
    return typical(scope.run, GAME, plays.join(winners, left_on=["game_id", "actor"], right_on=["game_id", "seat"]))


def add_hand_cards(scope: Scope) -> None:
    overall = flagged(hand_card_values(scope.run, False), matters=0.01)
    by_round = flagged(hand_card_values(scope.run), matters=0.01)
    if note := precision_note(scope.run, GAME, by_round, "each card's value in each round", 0.01):
        scope.chapter.notes.append(note)
    mischief = ~pl.col("card").str.starts_with("emotion")
    for kind, cards in (("emotion", overall.filter(~mischief)), ("mischief", overall.filter(mischief))):
        if row := scope.foremost(cards):
            words = f"of the {kind} cards, drawing {row['card']} measures highest: {figure(row, 'pp')} on winning"
            words += scope.too_close(cards, row, "card")
            scope.find(words, row["estimate"], "cards", _game_won_with(scope, row["card"]), f"card/{row['card']}")
    title = scope.title(
        scope.foremost(overall),
        lambda row: f"drawing {row['card']} measures highest, at {number(row['estimate'], 'pp')} pp",
        "What drawing each card is worth",
    )
    chart = charts.dots(
        "cards", title, overall, row="card", series="players", axis="Effect of a draw on winning", unit="pp", fair=0
    )
    note = "Flags need 1 point, and are corrected over all rows. A card drawn fewer than 30 times has no row."
    items = shown(chart, "What drawing each card is worth, over all rounds", overall, "pp", note)
    # A card that is seldom drawn for some round would set the colour scale by its noise.
    reach = pl.col("high") - pl.col("low")
    usual = by_round.filter(players=scope.players).filter(reach <= 20 * reach.median())
    title = scope.title(
        scope.foremost(usual),
        lambda row: f"{row['card']} for round {row['round']} measures highest, at {number(row['estimate'], 'pp')} pp",
        f"What drawing each card for each round is worth, with {scope.players} players",
    )
    if len(usual):
        items.append(
            charts.heat_map(
                "cards-by-round",
                title,
                usual,
                row="card",
                column="round",
                row_axis="Card",
                column_axis="Drawn for round",
                axis="Effect on winning",
                unit="pp",
                note="A cell with too few draws is hatched. The table has every cell, and every player count.",
            )
        )
    items.append(Table("cards-by-round", "What drawing each card for each round is worth", by_round, "pp", note))
    text = (
        "Who gets which card of a refill is pure chance, so comparing those players shows what a card causes. Each "
        "figure is against the other cards of the same refill, and includes keeping the card for a later round."
    )
    scope.section("Cards in hand", text, items)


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
    note = "Hold and play are corrected over a player count's rows. Either: surely within a point of each other."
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
        scope.find(words, row["estimate"], "rule-of-thumb", _game_won_with(scope, "emotion 5"), key)
    scope.section(question, text, [*_by_stage(advice, title), *_by_round(gains)])
