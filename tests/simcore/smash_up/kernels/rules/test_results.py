"""The tallies, the seats' columns and the narration, against the events of the same games."""

import re
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from tests.simcore.smash_up.games import GAME, HEURISTIC, engine_with, seatings
from tests.simcore.smash_up.printed import BASES, FACTION_OF, FACTIONS

FIRST_ID = 700
PLACES = ("first", "second", "third", "unplaced")
UNDOING = ("destroy", "return", "move", "deck_top", "deck_bottom", "shuffle_in")


class Game(NamedTuple):
    row: dict
    seats: list
    events: list

    def having(self, *verbs):
        return [event for event in self.events if event["verb"] in verbs]

    def factions(self, seat):
        return self.seats[seat]["faction_a"], self.seats[seat]["faction_b"]

    def scorings(self):
        """The events of each scoring, up to the base's replacement."""
        for start in self.having("score"):
            end = next(event for event in self.having("new_base") if event["step"] > start["step"])
            yield self.events[start["step"] : end["step"]]


def engine():
    return engine_with(mulligan="never")


@cache
def seated():
    return np.concatenate([seatings(20, 2), seatings(6, 3), seatings(6, 4)])


@cache
def tables():
    return engine().play(seated(), [HEURISTIC], FIRST_ID, logged=len(seated()))


@cache
def games():
    seats, events = (tables()[name].partition_by("game_id") for name in ("seats", "events"))
    return [
        Game(row, *(part.to_dicts() for part in parts))
        for row, *parts in zip(tables()["games"].to_dicts(), seats, events, strict=True)
    ]


def tally(name, *keys):
    """Each column of a tally table, as its sums by key."""
    table = tables()[name]
    assert set(table["chunk"]) == {FIRST_ID} and table.select("players", *keys).is_unique().all()
    labels = table.select("players", *keys).rows()
    return {
        column.name: Counter(dict(zip(labels, column, strict=True))) for column in table if column.dtype.is_numeric()
    }


def undoings(game):
    """Events in which a card takes another player's card from its place on the table."""
    return [e for e in game.having(*UNDOING) if e["source"] in FACTION_OF and e["place"] and e["other"] != e["actor"]]


def test_turns_and_rounds_are_counted():
    for game in games():
        turns, players = game.having("turn"), game.row["players"]
        assert [(turn["actor"], turn["round"]) for turn in turns] == [
            (n % players, n // players + 1) for n in range(len(turns))
        ]
        assert (game.row["turns"], game.row["rounds"]) == (len(turns), turns[-1]["round"])


def test_each_scoring_pays_the_printed_vp_by_rank():
    for scoring in (scoring for game in games() for scoring in game.scorings()):
        ranked = {event["actor"]: event for event in scoring if event["verb"] in PLACES}
        paid = Counter({e["actor"]: e["amount"] for e in scoring if e["verb"] == "gain_vp" and not e["source"]})
        places = {
            seat: sum(other["amount"] > event["amount"] for other in ranked.values()) for seat, event in ranked.items()
        }
        assert all(ranked[seat]["verb"] == PLACES[place] for seat, place in places.items())
        assert paid == Counter({seat: [*BASES[scoring[0]["place"]][2], 0][place] for seat, place in places.items()})


def test_the_seats_columns_split_the_score_by_its_source():
    for game in games():
        sums, place = defaultdict(Counter), {}
        for event in game.having("gain_vp", *PLACES):
            seat, source = event["actor"], event["source"]
            if event["verb"] in PLACES:
                place[seat] = "vp_first" if event["verb"] == "first" else "vp_lower"
            else:
                column = place[seat] if not source else "vp_bases" if source in BASES else f"vp {FACTION_OF[source]}"
                sums[seat].update({column: event["amount"], "score": event["amount"]})
        for event in undoings(game):
            sums[event["actor"]][f"undid {FACTION_OF[event['source']]}"] += 1
        for seat, row in enumerate(game.seats):
            assert all(row[column] == sums[seat][column] for column in ("score", "vp_first", "vp_lower", "vp_bases"))
            assert row["faction_a"] < row["faction_b"]
            for half, faction in zip("ab", game.factions(seat), strict=True):
                assert row[f"vp_cards_{half}"] == sums[seat][f"vp {faction}"]
                assert row[f"undid_{half}"] == sums[seat][f"undid {faction}"]


def test_half_score_is_the_score_after_the_turn_in_which_somebody_reached_8():
    for game in games():
        scores = [0] * len(game.seats)
        for event in game.having("gain_vp", "turn"):
            if event["verb"] == "gain_vp":
                scores[event["actor"]] += event["amount"]
            elif max(scores) >= 8:
                break
        assert [row["half_score"] for row in game.seats] == scores


def test_the_cards_table_counts_what_each_card_did():
    expected = defaultdict(Counter)
    for game in games():
        players = game.row["players"]
        expected["seats"].update(
            (players, card) for seat in range(players) for f in game.factions(seat) for card in FACTIONS[f]
        )
        expected["plays"].update((players, event["target"]) for event in game.having("play"))
        expected["undid"].update((players, event["source"]) for event in undoings(game))
        expected["fired"].update(
            (players, e["source"]) for e in game.events if e["source"] and e["verb"] != "unaffected"
        )
        for event in game.having("gain_vp"):
            expected["vp"][players, event["source"]] += event["amount"]
    found = tally("cards", "card")
    for column, counts in expected.items():
        assert found[column] == Counter({key: n for key, n in counts.items() if key[1] in FACTION_OF}), column
    assert all(FACTION_OF[card] == faction for faction, card in tables()["cards"].select("faction", "card").rows())


def own_plays(game):
    return {(event["actor"], event["target"]) for event in game.having("play") if event["actor"] == event["other"]}


def test_the_cards_table_counts_the_seats_that_played_their_card():
    played, wins = Counter(), Counter()
    for game in games():
        for seat, card in own_plays(game):
            played[game.row["players"], card] += 1
            wins[game.row["players"], card] += game.seats[seat]["win"]
    assert (tally("cards", "card")["did_play"], tally("cards", "card")["wins_if_played"]) == (played, wins)


def test_the_cards_table_counts_the_seats_that_could_have_played_their_card():
    states, topics = engine().deal(seated()), GAME.topics(engine().rules)
    offered = [own_plays(game) for game in games()]
    while states["n_options"].any():
        for found, seat, count, cards in zip(
            offered, states["seat"], states["n_options"], engine().cards(states), strict=True
        ):
            found.update((int(seat), topics[card]) for card in cards[:count] if card >= 0)
        engine().apply(states, engine().choose(states, HEURISTIC, seated()["seed"]))
    assert tally("cards", "card")["could_play"] == Counter(
        (game.row["players"], card)
        for game, found in zip(games(), offered, strict=True)
        for seat, card in found
        if FACTION_OF.get(card) in game.factions(seat)
    )


def test_the_draws_table_counts_copies_in_each_part_of_the_opening_shuffle():
    seats, wins = Counter(), Counter()
    for game, state in zip(games(), engine().deal(seated()), strict=True):
        for row, player in zip(game.seats, engine().save_position(state)["player"], strict=True):
            order = player["hand"] + player["deck"]
            for stage, cards in (("early", order[:11]), ("middle", order[11:21]), ("late", order[21:31])):
                for key in ((len(game.seats), card, stage, cards.count(card)) for card in set(order)):
                    seats[key] += 1
                    wins[key] += row["win"]
    found = tally("draws", "card", "stage", "copies")
    assert (found["seats"], found["wins"], found["wins_sq"]) == (seats, wins, wins)


def test_the_base_tables_sum_each_scoring():
    bases, factions = defaultdict(Counter), defaultdict(Counter)

    def add(sums, key, **values):
        for column, value in values.items():
            sums[column][key] += value

    for game in games():
        for score, *events in game.scorings():
            key = game.row["players"], score["place"]
            laid = max(e["step"] for e in game.having("new_base") if e["place"] == key[1] and e["step"] < score["step"])
            turns = sum(laid < turn["step"] < score["step"] for turn in game.having("turn"))
            gains = [e for e in events if e["verb"] == "gain_vp" and e["source"] in (None, key[1])]
            paid = [sum(e["amount"] for e in gains if e["actor"] == seat) for seat in range(key[0])]
            add(bases, key, scored=1, turns=turns, turns_sq=turns**2, vp=sum(paid), vp_sq=sum(paid) ** 2)
            for seat, vp in enumerate(paid):
                first = any((e["verb"], e["actor"]) == ("first", seat) for e in events)
                for faction in game.factions(seat):
                    add(factions, (*key, faction), scored=1, firsts=first, vp=vp, vp_sq=vp**2)
    for expected, found in ((bases, tally("bases", "base")), (factions, tally("base_factions", "base", "faction"))):
        assert expected and {column: found[column] for column in expected} == expected


def told(game_id):
    events, seats = (tables()[name].filter(pl.col("game_id") == game_id) for name in ("events", "seats"))
    return list(GAME.narrate(events, seats))


def test_the_narration_names_every_card_and_keeps_the_score():
    for game in games():
        lines, scores = dict(told(game.row["game_id"])), [0] * len(game.seats)
        line = ""
        for event in game.events:
            line = lines.get(event["step"], line)
            assert all(event[column] in line for column in ("source", "target") if event[column]), (event, line)
            if event["verb"] == "gain_vp":
                scores[event["actor"]] += event["amount"]
            if event["verb"] in ("gain_vp", "turn", "end"):
                assert line.endswith(f"[VP {' - '.join(map(str, scores))}]")
        winner = next(row["seat"] for row in game.seats if row["win"])
        assert scores == [row["score"] for row in game.seats] and line.startswith(f"Seat {winner} wins")
        assert not any(re.search(r"None|[{}]", line) for line in lines.values())


def test_every_verb_is_told_in_words_of_its_own():
    event = {"step": 0, "actor": 0, "source": "Howl", "target": "Zapbot", "place": "Tortuga", "other": 1, "amount": 2}
    seats = tables()["seats"].head(2)
    lines = [list(GAME.narrate(pl.DataFrame([event | {"verb": verb}]), seats))[-1][1] for verb in engine().verbs]
    assert len(set(lines)) == len(lines) and not any(re.search(r"None|[{}_]", line) for line in lines)
