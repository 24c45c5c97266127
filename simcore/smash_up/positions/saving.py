"""Writing a state down as a position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from simcore.kernels.layout import Outcome
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels.codes import BASES, MAX_ABILITIES, NO_BASE, NO_FACTION, NO_SLOT, Phase
from simcore.smash_up.mechanics.words import Until
from simcore.smash_up.positions.bundles import written_bundles
from simcore.smash_up.positions.dealer import Dealer
from simcore.smash_up.positions.effects import Effects
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.plays import Plays
from simcore.smash_up.positions.reading import BASE_DECK, bits, members

if TYPE_CHECKING:
    from simcore.engine import States

PHASES = {"setup": Phase.MULLIGAN, "start": Phase.START, "play": Phase.PLAY, "score": Phase.SCORE}


def _present(**values: Any) -> Data:
    return {key: value for key, value in values.items() if value}


class _Saver:
    def __init__(self, engine: Dealer, state: Any) -> None:
        self.engine, self.s, self.names = engine, state, Names(engine, state)
        self.effects = Effects(engine, state, self.names)
        self.plays = Plays(engine, state, self.names)
        self._meant = self._meant_slots()

    def _meant_slots(self) -> list[int]:
        """Those that an effect or a play means, in the order in which they are written."""
        s = self.s
        meant = bits(slot for grant in self.plays.left() for slot in members(grant["hosts"]))
        for lasting in s["lasting"][: s["n_lasting"]]:
            if lasting["until"] == Until.THIS_LEAVES_PLAY and (lasting["on_seats"] or lasting["slots"] & s["live"]):
                meant |= 1 << int(lasting["source"])
        in_order = []
        for base in range(s["n_bases"]):
            in_order.append(int(s["base_slot"][base]))
            in_order += [each for slot in self.slots(base) for each in (slot, *self.slots(base, slot))]
        return [slot for slot in in_order if meant >> slot & 1]

    def id_of(self, slot: int) -> str:
        return f"card {self._meant.index(slot) + 1}" if slot in self._meant else ""

    def pile(self, owner: int, cards: Any) -> list[str]:
        return [self.names.of(owner, index) for index in members(cards)]

    def _stacked(self, owner: int) -> list[int]:
        return [int(index) for index in self.s["deck"][owner, : self.s["deck_size"][owner]][::-1]]

    def deck(self, owner: int) -> list[str]:
        return [self.names.of(owner, index) for index in self._stacked(owner)]

    def _in_slot(self, slot: int) -> tuple[str, Data]:
        """The name of a card or base, and what has been done to it or by it."""
        s = self.s
        used = [number + 1 for number in range(MAX_ABILITIES) if int(s["spent"][number]) >> slot & 1]
        history = _present(
            id=self.id_of(slot), used=used, noted=int(s["noted"][slot]), effects=self.effects.on(self.id_of, slot=slot)
        )
        if int(s["granted"]) >> slot & 1 and s["phase"] == Phase.PLAY:
            history["plays"] = self.plays.written(self.id_of, slot)
        return self.names.of(s["slot_owner"][slot], s["slot_index"][slot]), history

    def slots(self, base: int, host: int = NO_SLOT) -> list[int]:
        s = self.s
        return [slot for slot in members(s["at"][base] & (s["minions"] | s["actions"])) if s["host"][slot] == host]

    def _changes(self, slot: int) -> Data:
        """Whether a card was played this turn, is copying another, or is held by an action."""
        s, found = self.s, {}
        if slot in members(s["fresh"]):
            base = int(s["played_on"][slot])
            found["played"] = {"player": int(s["played_by"][slot]), **_present(base=base != NO_BASE and base + 1)}
        if slot in members(s["captives"]):
            found["held"] = {"by": int(s["captor"][slot]), "back_to": int(s["released_to"][slot])}
        copied = int(s["copied"][slot])
        return found | _present(copying=copied and self.names.written(copied, self.names.everything))

    def card(self, slot: int) -> Data:
        s, (name, history) = self.s, self._in_slot(slot)
        return {
            "name": name,
            "player": int(s["controller"][slot]),
            "owner": int(s["slot_owner"][slot]),
            "counters": int(s["counters"][slot]),
            "attached": [self.card(action) for action in self.slots(s["base_of"][slot], slot)],
            **_present(named=s["named"][slot] != NO_FACTION and self.engine.factions[s["named"][slot]]),
            **self._changes(slot),
            **history,
        }

    def base(self, base: int) -> Data:
        name, history = self._in_slot(int(self.s["base_slot"][base]))
        for key, field in (("minions_played", "played_at"), ("minions_destroyed", "destroyed_at")):
            if self.s[field][base].any():
                history[key] = self.s[field][base, : self.s["players"]].tolist()
        return {"name": name, "cards": [self.card(slot) for slot in self.slots(base)], **history}

    def _shown(self, holder: int) -> int:
        """The cards of a hand that every other seat knows."""
        shown = -1
        for viewer in range(self.s["players"]):
            if viewer != holder:
                shown &= int(self.s["known"][viewer, holder])
        return shown

    def player(self, seat: int) -> Data:
        s, names = self.s, self.names
        rivals = [holder for holder in range(s["players"]) if holder != seat]
        knows = {str(h): self.pile(h, s["known"][seat, h]) for h in rivals if s["known"][seat, h] != self._shown(h)}
        seen = {
            BASE_DECK if owner == BASES else str(owner): [
                place for place, index in enumerate(self._stacked(owner), 1) if int(s["seen"][seat, owner]) >> index & 1
            ]
            for owner in names.printed
        }
        used = {
            owned[index] for owner, owned in names.printed.items() for index in members(s["spent_names"][seat, owner])
        }
        return {
            "factions": [self.engine.factions[number] for number in s["factions"][seat]],
            "vp": int(s["score"][seat]),
            "hand": self.pile(seat, s["hand"][seat]),
            "deck": self.deck(seat),
            "discard": self.pile(seat, s["discards"][seat]),
            **_present(
                shown=self.pile(seat, self._shown(seat)),
                knows=knows,
                knows_deck=_present(**seen),
                minions_played=int(s["minions_played"][seat]),
                actions_played=int(s["actions_played"][seat]),
                used=[names.written(printed, names.everything) for printed in sorted(used)],
                extras_played=int(s["extras_played"][seat]),
                extra_turns=int(s["extra_turns"][seat]),
                bundles=written_bundles(s, seat, names),
                effects=self.effects.on(self.id_of, seat=seat),
            ),
        }


def _turn(saver: _Saver) -> Data:
    """How far the turn has got. `unfinished` marks a moment that the table alone does not describe."""
    s = saver.s
    if s["outcome"] != Outcome.PLAYING:
        return {"phase": "score"}
    if s["depth"]:
        printed = next((printed for printed in s["frames"]["printed"][: s["depth"]][::-1] if printed), 0)
        return {"unfinished": f"the effect of {saver.engine.tables.labels[printed]}" if printed else "a phase"}
    phase = next(name for name, code in PHASES.items() if code == s["phase"])
    return {"phase": phase} | ({"plays": saver.plays.written(saver.id_of)} if phase == "play" else {})


def _detours(saver: _Saver) -> Data:
    """What departs from the usual order of turns and bases."""
    s, found = saver.s, dict[str, Any]()
    usual_turn = (int(s["round_no"]) - 1) * int(s["players"]) + int(s["current"]) + 1
    if s["turn"] and s["turn"] != usual_turn:
        found["turn"] = int(s["turn"])
    if s["in_extra_turn"]:
        found["due"] = int(s["due"])
    if s["next_base"]:
        (found["next_base"],) = saver.pile(BASES, s["next_base"])
    return found


def save(engine: Dealer, s: Any) -> Data:
    saver = _Saver(engine, s)
    return {
        "game": "smash-up",
        "round": int(s["round_no"]),
        "current": int(s["current"]),
        **_turn(saver),
        **_detours(saver),
        "base_deck": saver.deck(BASES),
        "base_discard": saver.pile(BASES, s["discards"][BASES]),
        "player": [saver.player(seat) for seat in range(s["players"])],
        "base": [saver.base(base) for base in range(s["n_bases"])],
    }


def standings(engine: Dealer, states: States) -> list[Data]:
    """For each base of one game: its breakpoint, each seat's power and each minion's, with all effects counted."""
    states = states.copy()
    engine.observe(states, 0)  # Brings the computed fields up to date.
    s, saver = states[0], _Saver(engine, states[0])
    return [
        {
            "base": saver.base(base)["name"],
            "breakpoint": int(s["breakpoints"][base]),
            "power": [int(power) for power in s["totals"][base, : s["players"]]],
            "minions": [
                {"name": saver.card(slot)["name"], "player": int(s["controller"][slot]), "power": int(s["power"][slot])}
                for slot in members(s["at"][base] & s["minions"])
            ],
        }
        for base in range(s["n_bases"])
    ]
