"""Writing a state down as a position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from simcore.kernels.layout import Outcome
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels.codes import BASES, MAX_ABILITIES, NO_FACTION, NO_SLOT, Phase
from simcore.smash_up.positions.dealer import Dealer
from simcore.smash_up.positions.effects import Effects
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.reading import BASE_DECK, members

if TYPE_CHECKING:
    from simcore.engine import States

PHASES = {"setup": Phase.MULLIGAN, "start": Phase.START, "play": Phase.PLAY, "score": Phase.SCORE}


def _present(**values: Any) -> Data:
    return {key: value for key, value in values.items() if value}


class _Saver:
    def __init__(self, engine: Dealer, state: Any) -> None:
        self.engine, self.s, self.names = engine, state, Names(engine, state)
        self.effects = Effects(engine, state, self.names)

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
        history = _present(used=used, effects=self.effects.on(slot=slot))
        if int(s["granted"]) >> slot & 1 and s["phase"] == Phase.PLAY:
            history["plays"] = self.effects.plays(slot)
        return self.names.of(s["slot_owner"][slot], s["slot_index"][slot]), history

    def slots(self, base: int, host: int = NO_SLOT) -> list[int]:
        s = self.s
        return [slot for slot in members(s["at"][base] & (s["minions"] | s["actions"])) if s["host"][slot] == host]

    def card(self, slot: int) -> Data:
        s, (name, history) = self.s, self._in_slot(slot)
        return {
            "name": name,
            "player": int(s["controller"][slot]),
            "owner": int(s["slot_owner"][slot]),
            "counters": int(s["counters"][slot]),
            "attached": [self.card(action) for action in self.slots(s["base_of"][slot], slot)],
            **_present(named=s["named"][slot] != NO_FACTION and self.engine.factions[s["named"][slot]]),
            **history,
        }

    def base(self, base: int) -> Data:
        name, history = self._in_slot(int(self.s["base_slot"][base]))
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
                effects=self.effects.on(seat=seat),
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
    return {"phase": phase} | ({"plays": saver.effects.plays()} if phase == "play" else {})


def save(engine: Dealer, s: Any) -> Data:
    saver = _Saver(engine, s)
    return {
        "game": "smash-up",
        "round": int(s["round_no"]),
        "current": int(s["current"]),
        **_turn(saver),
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
