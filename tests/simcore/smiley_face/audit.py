"""A plain reading of the rules, written apart from the kernels, to check any state against."""

from collections import Counter

import numpy as np

from simcore.smiley_face.cards import CARD_NAMES, MISCHIEF_NAMES, SUIT_NAMES


def parts(piece):
    """The suit, printed value and boosts of "Anger 3+1"."""
    suit, number = piece.split()
    value, _, boosts = number.partition("+")
    return suit, int(value), int(boosts or 0)


def area_scores(position, settings):
    ranks, scores = position["ranks"], []
    for seat in position["seat"]:
        suits = dict.fromkeys(ranks, 0)
        for suit, value, boosts in map(parts, seat["area"]):
            if suit != ranks[-1] and not (value == 5 and position["fives_void"]):
                suits[suit] += value + boosts + (settings["first_suit_bonus"] if suit == ranks[0] else 0)
        scores.append(max(suits.values()))
    return scores


def legal_options(position, settings):
    me, seats, pending = position["turn"], position["seat"], position.get("pending", {"decision": "turn"})
    mine, to = seats[me], pending.get("seat")
    others = {number: seat for number, seat in enumerate(seats) if number != me}
    allies = {n: seat for n, seat in others.items() if settings["mutual_support"] or mine.get("supporter") != n}
    pieces = [(number, piece) for number, seat in enumerate(seats) for piece in seat["area"]]
    match pending["decision"]:
        case "turn":
            assert not mine["out"]
            free = [n for n, s in allies.items() if "supporter" not in s]
            free = [n for n in free if settings["support_out_players"] or not seats[n]["out"]]
            free = free if mine["area"] or not settings["support_needs_gift"] else []
            plays = {f"play {card}" for card in mine["hand"] if card != "swap_rewards"}
            return plays | {"pass"} | {f"support seat {n}" for n in free}
        case "gift":
            gifts = {f"give {piece} to seat {to}" for piece in mine["area"]}
            return gifts if gifts and settings["support_needs_gift"] else gifts | {"give nothing"}
        case "peek_tokens":
            return {f"look at the tokens of seat {n}" for n, seat in others.items() if seat["tokens"]}
        case "peek_hand":
            return {f"look at the hand of seat {n}" for n, seat in others.items() if seat["hand"]}
        case "boost":
            return {f"boost {piece}" for piece in mine["area"]}
        case "steal_three" | "steal_four" as kind:
            value = 3 if kind == "steal_three" else 4
            return {f"steal {piece} from seat {n}" for n, piece in pieces if n != me and parts(piece)[1] == value}
        case "trade_hand":
            return {f"trade with seat {n}" for n, seat in others.items() if seat["hand"]}
        case "return_card":
            return {f"hand {card} to seat {to}" for card in mine["hand"]}
        case "swap_played":
            return {f"swap {piece} of seat {n}" for n, piece in pieces if n < pieces[-1][0]}
        case "swap_with":
            return {f"swap it with {piece} of seat {n}" for n, piece in pieces if n > to}
        case "promote_suit":
            return {f"promote {suit}" for suit in SUIT_NAMES}
        case "take_back":
            return {f"take back {piece}" for piece in mine["area"]} | {"take back no more"}
        case "oust_supporter":
            return {f"oust the supporter of seat {n}" for n, seat in allies.items() if "supporter" in seat}
        case "swap_rewards":
            scores = area_scores(position, settings)
            assert scores.count(max(scores)) == 1 and "supporter" in seats[scores.index(max(scores))]
            assert all(seat["out"] for seat in seats) and "swap_rewards" in mine["hand"]
            return {"play swap_rewards", "leave the rewards"}


def _bits(counts):
    return sum(1 << int(card) for card in np.flatnonzero(counts))


def _audit_cards(state, position, settings):
    box = Counter(dict(zip(MISCHIEF_NAMES, settings["mischief_copies"], strict=True)))
    box.update(
        {f"{suit} {n + 1}": copies for suit in SUIT_NAMES for n, copies in enumerate(settings["emotion_copies"])}
    )
    found = Counter(position["discards"]) + Counter(CARD_NAMES[card] for card in state["deck"][: state["n_deck"]])
    for seat in position["seat"]:
        found.update(seat["hand"] + [piece.partition("+")[0] for piece in seat["area"]])
    assert found == +box
    boosts = sum(parts(piece)[2] for seat in position["seat"] for piece in seat["area"])
    assert boosts <= position["discards"].count("boost")
    players, known = int(state["players"]), state["known"]
    for holder, hand in enumerate(state["hand"][:players]):
        assert state["hand_size"][holder] == hand.sum() and state["hand_set"][holder] == _bits(hand)
        assert state["watched"][holder] == _bits(known[:, holder].sum(axis=0))
        assert (known[holder, holder] >= 0).all()
        assert (known[holder, holder] <= known[:players, holder]).all() and (known[:, holder] <= hand).all()


def _audit_table(state, position):
    supporters = [seat["supporter"] for seat in position["seat"] if "supporter" in seat]
    assert len(set(supporters)) == len(supporters) and all(position["seat"][seat]["out"] for seat in supporters)
    assert sorted(position["ranks"]) == sorted(SUIT_NAMES)
    for number, seat in enumerate(position["seat"]):
        assert seat.get("supporter") != number
        live = [piece for piece in map(parts, seat["area"]) if not (piece[1] == 5 and position["fives_void"])]
        by_suit = [[value + boosts for suit, value, boosts in live if suit == name] for name in SUIT_NAMES]
        assert state["table"]["total"][:, number].tolist() == list(map(sum, by_suit))
        assert state["table"]["counted"][:, number].tolist() == list(map(len, by_suit))


def _audit_points(state, position, settings):
    over, seats = state["n_options"] == 0, position["seat"]
    paid = settings["round_points"][: position["round"] - (0 if over else 1)]
    held = [token for seat in seats for token in seat["tokens"]]
    assert sorted(held + state["tokens"][len(held) : len(settings["tokens"])].tolist()) == sorted(settings["tokens"])
    assert state["tokens_held"][: len(seats)].tolist() == [len(seat["tokens"]) for seat in seats]
    assert len(held) == state["n_tokens"] <= len(paid)
    totals = {0}
    for points in paid:
        totals |= {total + points for total in totals}
    assert sum(seat["points"] for seat in seats) in totals
    if over:
        finals = np.array([seat["points"] + sum(seat["tokens"]) for seat in seats])
        best = finals == finals.max()
        assert state["win"][: len(seats)].tolist() == (best / best.sum()).tolist()


def audit(engine, state):
    """Assert that each card is in exactly one place, that the options are the legal ones, and that points add up."""
    settings, position = engine.rules["settings"], engine.save_position(state)
    _audit_cards(state, position, settings)
    _audit_table(state, position)
    _audit_points(state, position, settings)
    if state["n_options"]:
        offered = engine.describe_options(state)
        assert len(offered) >= 2 and sorted(offered) == sorted(legal_options(position, settings))


def rearrange(engine, states, rng):
    """Rearrange all that the deciding seat cannot know: cards, tokens, what others have seen, and future draws."""
    state = states[0]
    me, players, known = int(state["seat"]), int(state["players"]), state["known"]
    rivals, cards = [seat for seat in range(players) if seat != me], np.arange(len(CARD_NAMES))
    hidden = {seat: np.repeat(cards, state["hand"][seat] - known[me, seat]) for seat in rivals}
    pool = rng.permutation(np.concatenate([state["deck"][: state["n_deck"]], *hidden.values()]))
    for seat in rivals:
        dealt, pool = pool[: len(hidden[seat])], pool[len(hidden[seat]) :]
        state["hand"][seat] = known[me, seat] + np.bincount(dealt, minlength=len(cards))
        for viewer in set(rivals) - {seat}:
            known[viewer, seat] = state["hand"][seat] if rng.random() < 0.2 else known[seat, seat]
        state["hand_set"][seat] = _bits(state["hand"][seat])
        state["watched"][seat] = _bits(known[:, seat].sum(axis=0))
    state["deck"][: len(pool)] = pool
    state["deck"][len(pool) :] = rng.choice(cards, len(state["deck"]) - len(pool))
    state["options"][state["n_options"] :] = rng.choice(cards)
    unseen = [n for n in range(len(engine.rules["settings"]["tokens"])) if not state["tokens_seen"][me] >> n & 1]
    state["tokens"][unseen] = rng.permutation(state["tokens"][unseen])
    state["streams"][:] = rng.integers(2**62, size=len(state["streams"]))
