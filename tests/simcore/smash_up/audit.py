"""The invariants of one state, and a redeal of what a seat cannot know, written apart from the kernels."""

from collections import Counter
from functools import cache

import numpy as np

from simcore.kernels.layout import Outcome
from simcore.smash_up.cards.labels import unexplained
from simcore.smash_up.cards.rulebook import built_in
from simcore.smash_up.kernels.codes import BASES, INDEX_BIT, NO_SLOT, PLAY, SPACE_BIT
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.words import Until
from tests.simcore.smash_up.legal import check_options
from tests.simcore.smash_up.reading import Reading, members

_core = cache(built_in)


def _bits(indexes):
    return sum(1 << int(index) for index in indexes)


def _owners(state):
    return [*range(state["players"]), BASES]


def _deck(state, owner):
    return state["deck"][owner, : state["deck_size"][owner]].tolist()


def _counts(state, owner, cards):
    return Counter(state["printed"][owner, members(cards)].tolist())


def _audit_cards(state):
    live = members(state["live"])
    on_table = list(zip(state["slot_owner"][live].tolist(), state["slot_index"][live].tolist(), strict=True))
    for owner in _owners(state):
        deck, played = _deck(state, owner), [index for whose, index in on_table if whose == owner]
        everywhere = [*deck, *played, *members(state["hand"][owner]), *members(state["discards"][owner])]
        owned = [*range(state["n_cards"][owner]), *members(state["lent"][owner])]
        assert sorted(everywhere) == owned, "a card is lost, or in two places"
        assert _bits(deck) == state["in_deck"][owner]
    bases = state["base_slot"][: state["n_bases"]].tolist()
    resolving = [int(frame["slot"]) for frame in state["frames"][: state["depth"]] if frame["played"]]
    placed = members(state["minions"] | state["actions"])
    assert {*bases, *placed} <= set(live) <= {*bases, *placed, *resolving} and len(set(bases)) == len(bases)
    for slot in placed:
        base, host = state["base_of"][slot], state["host"][slot]
        assert [place for place in range(len(bases)) if int(state["at"][place]) >> slot & 1] == [base]
        assert state["controller"][slot] < state["players"]
        assert host == NO_SLOT or (int(state["minions"]) >> int(host) & 1 and state["base_of"][host] == base)


def _audit_supply(engine, state):
    lent = sum(len(members(cards)) for cards in state["lent"])
    copies = engine.context["cards"]["copies"][engine.context["supply_card"]] if state["lendable"].any() else 0
    assert state["supply"] >= 0 and state["supply"] + lent == copies, "a card of the supply is lost, or doubled"
    assert not (state["lent"] & ~state["lendable"]).any()


def _audit_control(state):
    placed = members(state["minions"] | state["actions"])
    for slot in placed:
        filed_under = [seat for seat, slots in enumerate(state["controlled"].tolist()) if slots >> slot & 1]
        assert filed_under == [state["controller"][slot]]
        assert (slot in members(state["hosted"])) == (state["host"][slot] != NO_SLOT)
        assert (slot in members(state["countered"])) == (state["counters"][slot] > 0)
    if not state["depth"]:
        hosts = {int(state["host"][slot]) for slot in members(state["captors"] & state["live"])}
        assert hosts == set(members(state["captives"] & state["live"])), "a minion is held by no action"


def _audit_lasting(state):
    borrowed, copying = [], []
    for lasting in state["lasting"][: state["n_lasting"]]:
        slots = members(lasting["slots"] & state["live"])
        assert int(lasting["effect"]) in members(state["lasting_effects"])
        if lasting["until"] == Until.THIS_LEAVES_PLAY:
            assert int(lasting["source"]) in members(state["tethers"] & state["live"]), "an effect outlasts its card"
        borrowed += slots * int(lasting["effect"] == Effect.LOAN)
        copying += slots * int(lasting["effect"] == Effect.COPY)
    assert len(set(borrowed)) == len(borrowed), "a card is to go back twice"
    assert len(set(copying)) == len(copying), "a copy is to end twice"


def _audit_index(engine, state):
    """Each card in play is filed under the abilities that it has now, which may be copied."""
    live, cards = members(state["live"]), engine.context["cards"]
    authors = np.where(state["copied"][live], state["copied"][live], state["slot_printed"][live])
    for index, column in (("answering", "triggers"), ("having", "effects"), ("marked", "marks")):
        filed = state[index][:, None] >> np.array(live) & 1
        assert (filed == cards[column][authors] >> np.arange(len(filed))[:, None] & 1).all(), f"`{index}` is wrong"


def _bundles(state, owner):
    return [] if owner == BASES else [bundle for bundle in state["bundles"][owner].tolist() if bundle]


def _audit_bundles(state, owner):
    bundles, hand, deck = _bundles(state, owner), int(state["hand"][owner]), int(state["in_deck"][owner])
    assert sorted(index for bundle in bundles for index in members(bundle)) == members(state["bundled"][owner])
    assert all(bundle & deck and not bundle & ~(hand | deck) for bundle in bundles), "a bundle has a stray card"
    for viewer in range(state["players"]):
        glimpsed = int(state["glimpsed"][viewer, owner])
        assert not glimpsed & ~int(state["bundled"][owner]), "a seat has glimpsed a card of no bundle"
        followed = sum(bundle for bundle in bundles if bundle & glimpsed)
        if viewer == owner:
            assert not glimpsed & hand
        elif followed & hand:
            others = _counts(state, owner, hand & ~followed)
            assert _counts(state, owner, state["known"][viewer, owner]) <= others, "a seat counts a card twice"


def _audit_knowledge(state):
    for owner in _owners(state):
        _audit_bundles(state, owner)
        hand = _counts(state, owner, state["hand"][owner])
        for viewer in range(state["players"]):
            known, seen = state["known"][viewer, owner], state["seen"][viewer, owner]
            assert not known or _counts(state, owner, known) <= hand, "a seat knows of a card that is not in the hand"
            assert seen & ~state["in_deck"][owner] == 0, "a seat knows the place of a card that is not in the deck"


def _audit_points(engine, state):
    scores = state["score"][: state["players"]]
    if state["logging"]:
        log = engine.context["log"][: engine.context["n_events"]]
        gains = log[np.isin(log["verb"], (Log.GAIN_VP, Log.PENALTY))]
        assert scores.tolist() == np.bincount(gains["actor"], gains["amount"], len(scores)).tolist(), "VP went astray"
    if state["outcome"] == Outcome.FINISHED:
        held = np.array([len(members(cards)) for cards in state["lent"][: len(scores)]])
        past_target = scores - state["handicap"][: len(scores)]
        unpenalised = past_target + held // 2
        assert unpenalised.max() >= engine.rules["settings"]["target_vp"]
        assert (unpenalised == unpenalised.max()).sum() == 1
        ranks = list(zip(past_target, -held, strict=True))
        winners = np.array([rank == max(ranks) for rank in ranks])
        assert state["win"][: len(scores)].tolist() == (winners / winners.sum()).tolist()
    else:
        assert not state["win"].any()


def _audit_table(engine, table):
    states = np.array([table.state])
    engine.observe(states, 0)  # This brings the copy's powers up to date.
    fresh = states[0]
    for minion in table.minions:
        assert fresh["power"][minion.slot] == minion.power, f"the power of {minion}"
    for place, base in enumerate(table.bases):
        assert fresh["breakpoints"][place] == table.breakpoint(base)
        assert all(fresh["totals"][place, seat] == table.total(base, seat) for seat in table.seats)
    for action, host in table.hosted():
        smoked = any(card.name == "Smoke Bomb" and card.host == host.slot for card in table.actions)
        sheltered = smoked or table.count("Wildlife Preserve", player=host.player, at=host.at)
        assert action.player == host.player or not sheltered, f"{action} should have been destroyed"


def audit_core_rules(engine, state, words):
    """Assert that powers, and the options that `words` describe, are as the core set's rules have them."""
    table = Reading(engine, state)
    _audit_table(engine, table)
    check_options(table, words)


def audit(engine, state):
    """Assert that each card is in one place and rightly filed, that knowledge is true and that VP add up.

    With the core set's cards, also that powers and options are those of the rules. A state with `logging` must be the
    engine's logged game, begun at 0 VP.
    """
    _audit_cards(state)
    _audit_supply(engine, state)
    _audit_control(state)
    _audit_lasting(state)
    _audit_index(engine, state)
    _audit_knowledge(state)
    _audit_points(engine, state)
    if state["outcome"] != Outcome.PLAYING:
        assert state["n_options"] == 0
        return
    words = list(map(unexplained, engine.describe_options(state)))
    assert len(set(words)) == len(words) >= 2
    if engine.rules["factions"] == _core()["factions"]:
        audit_core_rules(engine, state, words)


def _exchange(state, me, owner, rng):
    """A random map from each card that `me` cannot place to the card that takes its place. Glimpses are kept true."""
    printed, hand = state["printed"][owner], [] if owner == me else members(state["hand"][owner])
    places = [*hand, *members(state["in_deck"][owner] & ~state["seen"][me, owner])]
    free, exchange = rng.permutation(places).tolist(), {}

    def put(place, card):
        """The seat knows that a copy is there, but not which one."""
        exchange[place] = next(index for index in free if printed[index] == card)
        free.remove(exchange[place])

    glimpsed, followed = int(state["glimpsed"][me, owner] & ~state["seen"][me, owner]), 0
    for bundle in _bundles(state, owner):
        within = rng.permutation([place for place in places if bundle >> place & 1]).tolist()
        for place, card in zip(within, printed[members(bundle & glimpsed)], strict=False):
            put(place, card)
        followed |= bundle if bundle & glimpsed else 0
    state["glimpsed"][me, owner] = _bits(exchange.values())
    for card in printed[members(state["known"][me, owner] if hand else 0)]:
        put(
            next(index for index in members(_bits(hand) & ~followed & ~_bits(exchange)) if printed[index] == card), card
        )
    return exchange | dict(zip([index for index in places if index not in exchange], free, strict=True))


def _invent_knowledge(state, me, owner, rng):
    """The others keep what they share with `me` about a hand, and may know any of the rest."""
    mine, hand = int(state["known"][me, owner]), members(state["hand"][owner])
    for viewer in set(range(state["players"])) - {me}:
        known = int(state["known"][viewer, owner]) & mine
        unknown = {int(state["first_copy"][owner, index]) for index in hand} - set(members(mine))
        state["known"][viewer, owner] = known | _bits(first for first in sorted(unknown) if rng.random() < 0.3)


def _invent_glimpses(state, me, owner, rng):
    """The others may have seen any cards of the bundles that are still whole."""
    whole = [
        index for bundle in _bundles(state, owner) if not bundle & state["hand"][owner] for index in members(bundle)
    ]
    for viewer in set(range(state["players"])) - {me}:
        state["glimpsed"][viewer, owner] = _bits(index for index in whole if rng.random() < 0.5)


def _redeal(state, me, owner, rng):
    exchange = _exchange(state, me, owner, rng)

    def moved(cards):
        return _bits(exchange.get(index, index) for index in members(cards))

    deck = [exchange.get(index, index) for index in _deck(state, owner)]
    state["deck"][owner] = [*deck, *rng.integers(state["n_cards"][owner], size=len(state["deck"][owner]) - len(deck))]
    state["hand"][owner], state["in_deck"][owner] = moved(state["hand"][owner]), _bits(deck)
    for viewer in range(state["players"]):
        state["seen"][viewer, owner] = moved(state["seen"][viewer, owner])
    if _bundles(state, owner):
        state["bundles"][owner] = [moved(bundle) for bundle in state["bundles"][owner]]
        state["bundled"][owner] = moved(state["bundled"][owner])
        _invent_glimpses(state, me, owner, rng)
    for depth, frame in enumerate(state["frames"][: state["depth"]], 1):
        if not (depth == state["depth"] and frame["searched"] >> owner & 1):  # A search shows cards, but no places.
            for field in ("chosen", "revealed", "picked", "lifted")[: 3 if owner == BASES else 4]:
                frame[field][owner] = moved(frame[field][owner])
    if owner not in (me, BASES):
        _invent_knowledge(state, me, owner, rng)
        for number, option in enumerate(state["options"][: state["n_options"]].tolist()):
            index = option >> INDEX_BIT & 63
            if option >> SPACE_BIT & 7 == owner:
                state["options"][number] = option & ~(63 << INDEX_BIT) | exchange.get(index, index) << INDEX_BIT


def rearrange(engine, states, rng):
    """Rearrange all that the deciding seat cannot know, and scramble whatever could remember the old deal."""
    state = states[0]
    me = int(state["seat"])
    for owner in _owners(state):
        _redeal(state, me, owner, rng)
    for seat in range(state["players"]):
        state["opening"][seat] = rng.integers(1 << int(state["n_cards"][seat]), size=len(state["opening"][seat]))
        if seat != me:
            state["could_play"][seat] = rng.integers(1 << int(state["n_cards"][seat]))
    state["options"][state["n_options"] :] = rng.integers(1 << 16)
    for field in ("chosen", "revealed", "picked"):
        state["frames"][field][state["depth"] :, :PLAY] = rng.integers(1 << 16)
    state["streams"][:] = rng.integers(2**62, size=len(state["streams"]))
