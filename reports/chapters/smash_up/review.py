"""The page of one faction's review."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from analysis.runs.headline import game_counts, holds
from analysis.runs.loops import stored_loops
from analysis.smash_up import GAME
from analysis.smash_up.cards import card_use, card_values
from analysis.smash_up.one_faction import by_opponent, by_partner
from analysis.smash_up.review import Gain, Review
from analysis.smash_up.strength import counters, ranked_factions, ranked_pairs, synergies
from analysis.statistics.capped import swamped
from analysis.statistics.estimates import COLUMNS, Estimate
from analysis.statistics.practice import practice_curve, practice_curves
from reports.chapters.whatif import change_sections
from reports.page import charts
from reports.page.parts import Answer, Chapter, Chart, Finding, Section, Table
from reports.page.writing import write_page
from reports.wording.about import setting
from reports.wording.capped import capped_answer, capped_caveat
from reports.wording.ranking import leading
from reports.wording.smash_up.trial import trial_warnings
from reports.wording.whatif import capped_notes, edits, pairing
from reports.wording.words import count, figure, listing, number
from simcore.networks.files import last_movement
from simcore.saving import write_over
from simcore.smash_up.text.listing import card_texts

UNPLAYED = 0.5  # A card that is played in fewer of the games in which it could be is called out.
WEIGHTS_FILE, NETWORK_FILE = "tuned.toml", "practised.npz"
_SURE = pl.col("flag") != 0
_JUDGED = {1: "is too strong", 0: "is not shown to be off balance", -1: "is too weak"}  # By flag.


def _strength(review: Review, chapter: Chapter) -> None:
    name, factions = review.faction, ranked_factions(review.run, review.players)
    row = factions.filter(faction=name).row(0, named=True)
    fair = 1 / row["players"]
    judged = _JUDGED[row["flag"]]
    beaten = row["surely_beats"]
    rank = f", and surely more often than {beaten} of the {len(factions) - 1} other factions" if beaten else ""
    sentence = f"{name} {judged}: it wins {figure(row, 'share')} of its games{rank}."
    chapter.findings.append(Finding(sentence, 2, "strength"))
    rates = f"It wins {number(row['estimate'], 'share')} of its games, where {number(fair, 'share')} is fair."
    chapter.answers.append(Answer([f"{name} {judged}.", rates], "strength"))
    chart = charts.dots(
        "strength", f"{name} {judged}", factions, row="faction", axis="win rate", unit="share", fair=fair
    )
    table = Table("strength", "Every faction", factions.select("faction", *COLUMNS, "flag"), "share")
    chapter.sections.append(Section("Strength", "With every partner, opponent and seat alike.", [chart, table]))


def _partners(review: Review, chapter: Chapter) -> None:
    name, pairs = review.faction, ranked_pairs(review.run, review.players)
    own = by_partner(pairs, name)
    rest = pairs.filter(~holds(name))
    if own.is_empty() or rest.is_empty():
        return
    best, worst, top = own.row(0, named=True), own.row(-1, named=True), rest.row(0, named=True)
    verb, close = leading(own, best, pl.col("partner"))
    sentence = (
        f"Its best partner {verb} {best['partner']}, at {figure(best, 'share')}.{close} It won least with "
        f"{worst['partner']}, at {figure(worst, 'share')}. Without it, {top['pair']} won most, at "
        f"{figure(top, 'share')}."
    )
    chapter.findings.append(Finding(sentence, 1.5, "partners"))
    extra = by_partner(synergies(review.run), name)
    for row in extra.filter(pl.col("flag") > 0).head(2).to_dicts():
        sentence = f"With {row['partner']} it beats the sum of the two by {figure(row, 'pp')}."
        chapter.findings.append(Finding(sentence, row["estimate"], "synergy"))
    items: list[Chart | Table] = [
        charts.dots(
            "partners",
            f"Its best partner {verb} {best['partner']}",
            own,
            row="partner",
            axis="win rate",
            unit="share",
            fair=1 / best["players"],
        ),
        Table("partners", "Win rate by partner", own.select("partner", *COLUMNS, "flag"), "share"),
        Table("synergy", "Beyond the sum of the two factions", extra.select("partner", *COLUMNS, "flag"), "pp"),
    ]
    chapter.sections.append(Section("Partners", items=items))


def _counters(review: Review, chapter: Chapter) -> None:
    name = review.faction
    own = by_opponent(counters(review.run), name).select("against", *COLUMNS, "flag")
    if own.is_empty():
        return
    for row in own.filter(_SURE).to_dicts():
        verb = f"It counters {row['against']}" if row["flag"] > 0 else f"It is countered by {row['against']}"
        sentence = f"{verb}: {figure(row, 'pp')} beyond what their strengths predict."
        chapter.findings.append(Finding(sentence, abs(row["estimate"]), "counters"))
    worst = own.filter(pl.col("flag") < 0)["against"]
    if len(worst):
        title = f"{name} is countered by {listing(worst, 3)}"
    else:
        title = f"No faction surely counters {name}"
        chapter.findings.append(Finding(f"{title}.", 0, "counters"))
    chart = charts.dots("counters", title, own, row="against", axis="edge", unit="pp", fair=0)
    text = "How much better it does against each faction than the two strengths predict."
    chapter.sections.append(Section("Counters", text, [chart, Table("counters", "Edge by opponent", own, "pp")]))


def _against_blanks(values: pl.DataFrame, chapter: Chapter) -> list[Chart | Table]:
    if values.is_empty():
        chapter.limits.append("There are too few games to measure its cards against a blank. Give more --games.")
        return []
    best = values.row(0, named=True)
    verb, close = leading(values, best, pl.col("card"))
    sentence = f"Its strongest card {verb} {best['card']}: one copy is worth {figure(best, 'pp')} against a blank."
    chapter.findings.append(Finding(sentence + close, 1, "cards"))
    title = "What one copy of each card is worth"
    note = "Against a blank, which can be drawn but never played."
    return [
        charts.dots("cards", title, values, row="card", axis="worth", unit="pp", fair=0, note=note),
        Table("cards", title, values.select("card", *COLUMNS, "flag", "tier", "surely_beats"), "pp", note),
    ]


def _cards(review: Review, chapter: Chapter) -> None:
    name = review.faction
    timing = card_values(review.run).filter(faction=name, stage="early").sort("estimate", descending=True)
    use = card_use(review.run).filter(faction=name).sort("estimate")
    faction = next(one for one in review.run.plan(GAME).rules["factions"] if one["name"] == name)
    items = _against_blanks(review.cards, chapter)
    if len(timing):
        title = "What each card gains from being drawn early"
        note = "This is its timing, not its strength."
        items.append(Table("timing", title, timing.select("card", *COLUMNS, "flag"), "pp", note))
    idle = [f"{row['card']}, in {figure(row, 'share')}" for row in use.filter(pl.col("high") < UNPLAYED).to_dicts()]
    never = [card["name"] for card in faction["card"] if card["name"] not in use["card"] and not card.get("banned")]
    if idle:
        sentence = f"Of the games in which they could be, these cards are played in under half: {'; '.join(idle)}."
        chapter.findings.append(Finding(sentence, 0.9, "use"))
    if never:
        chapter.findings.append(Finding(f"There was never a chance to play {listing(never)}.", 0.9, "use"))
    if not idle and not never:
        chapter.findings.append(Finding("No card is shown to go unplayed.", 0, "use"))
    texts = [(heading, text) for _, heading, text in card_texts(review.run.plan(GAME).rules, name)]
    items += [
        Table("use", "How often a card that could be played was", use.select("card", *COLUMNS, "plays"), "share"),
        Table("texts", "The cards as the engine reads them", pl.DataFrame(texts, ["card", "text"], orient="row")),
    ]
    chapter.sections.append(Section("Cards", items=items))


def _gain_rows(label: str, gain: Gain) -> list[tuple[str, str, *tuple[float, ...]]]:
    figures: dict[str, Estimate] = {
        "with the faction": gain.own,
        "with other decks": gain.others,
        "excess": gain.excess,
    }
    return [(label, name, *estimate) for name, estimate in figures.items()]


def _skill(review: Review, chapter: Chapter) -> None:
    name, rows = review.faction, []
    retuning = {} if review.run.plan(GAME).networks else {"Retuning": review.retuned}
    for label, gain in (retuning | {"Search": review.searched}).items():
        if gain is None:
            chapter.limits.append(
                f"{label} was left out, so a faction that the agent misplays would go unnoticed by it."
            )
            continue
        rows += _gain_rows(label.lower(), gain)
        who = f"{label} ({gain.agent})" if gain is review.searched else label
        sentence = (
            f"{who} adds {figure(gain.own, 'pp')} with {name}, "
            f"which then wins {figure(gain.rate, 'share')}, and {figure(gain.others, 'pp')} with other decks."
        )
        chapter.findings.append(Finding(sentence, 0.8, "skill"))
        if gain.unusual:
            chapter.notes.append(
                f"The usual agent misplays {name}, so it is stronger than it looks here. {label} gains "
                f"{figure(gain.excess, 'pp')} more with it than with other decks."
            )
    if rows:
        frame = pl.DataFrame(rows, ["by", "gain", *COLUMNS], orient="row")
        text = (
            "An agent may misplay a new idea. Better play should gain about as much "
            "with this faction as with the decks that it meets: the excess is the difference, for an even game."
        )
        if review.tuning:
            text += f" The retuned weights are in {WEIGHTS_FILE}, for --agents."
        chart = charts.dots(
            "skill", "What better play adds", frame, row="gain", series="by", axis="gain", unit="pp", fair=0
        )
        chapter.sections.append(Section("Is it played well?", text, [chart, Table("skill", "The gains", frame, "pp")]))


def _practice(review: Review, chapter: Chapter) -> None:
    name, plan = review.faction, review.run.plan(GAME)
    curve = practice_curve(plan, name)
    if curve.is_empty():
        return
    first, last = curve.row(0, named=True), curve.row(-1, named=True)
    moved = last_movement(practice_curves(plan)[name])
    sentence = (
        f"The agent practised {name} for {count(last['practised'], 'game')}, which took it from "
        f"{figure(first, 'share')} to {figure(last, 'share')} without looking ahead. "
        f"It moved by {100 * moved:.1f} pp late in practice, and its win rates' intervals allow for that."
    )
    chapter.findings.append(Finding(sentence, 0.8, "practice"))
    title = f"How {name} fared as the agent practised"
    chart = charts.lines(
        "practice", title, curve, x="practised", x_axis="games practised", axis="win rate", unit="share"
    )
    text = f"Every seat practises. The network that came of it is in {NETWORK_FILE}, for --agents."
    chapter.sections.append(Section("Practice", text, [chart, Table("practice", title, curve, "share")]))


def _changes(review: Review, chapter: Chapter) -> None:
    if (result := review.changes) is None:
        return
    name = review.faction
    chapter.notes += capped_notes(result)
    partners = [other for other in result.changes.filter(group="faction")["measure"] if other != name]
    own = [name, *("+".join(sorted((name, other))) for other in partners)]
    kept = result.changes.filter(pl.col("measure").is_in(own) | ~pl.col("group").is_in(["faction", "pair"]))
    for row in kept.filter(group="faction").to_dicts():
        sentence = f"Since the earlier version, its win rate has changed by {figure(row, 'pp')}."
        chapter.findings.append(Finding(sentence, 1.8, "faction"))
    shown = replace(result, changes=kept)
    items = [item for section in change_sections(shown) for item in section.items]
    items = [item for item in items if isinstance(item, Table) or item.name.startswith(("faction", "pair"))]
    text = f"Changed: {'; '.join(edits(result.before, result.after)[:40]) or 'nothing'}. {pairing(result)}"
    chapter.sections.append(Section("Since the earlier version", text, items))


def review_chapter(review: Review) -> Chapter:
    about = f"{count(review.run.count(GAME), 'game')} among all the factions: {setting(review.run.plan(GAME))}."
    chapter = Chapter("review", review.faction, about, notes=trial_warnings(review.trial))
    if not chapter.notes:
        chapter.about += " In a trial, every ability had an effect and none looped."
    games, capped = review.own_games
    if swamped(capped, games):
        chapter.notes.append(capped_answer(capped, games, stored_loops(review.run, GAME)))
        return chapter
    if game_counts(review.run, GAME)["capped"].sum():
        chapter.notes.append(capped_caveat(stored_loops(review.run, GAME)))
    for add in (_strength, _partners, _counters, _cards, _practice, _skill, _changes):
        add(review, chapter)
    return chapter


def write_review(review: Review, chapter: Chapter, folder: Path) -> Path:
    """Write the page, and the retuned weights or the practised network that it names."""
    plan = review.run.plan(GAME)
    if practice_curves(plan):
        write_over(folder / NETWORK_FILE, plan.networks[0].content)
    if review.tuning:
        review.tuning.save(folder / WEIGHTS_FILE)
    return write_page(folder, f"Review of {review.faction}", [chapter])
