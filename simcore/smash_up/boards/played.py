"""The whole table at each decision, from playing a game again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from simcore.smash_up.boards.bases import payouts
from simcore.smash_up.kernels.codes import NO_SLOT
from simcore.smash_up.positions.reading import members
from simcore.stepping.boards import Board, Place, Player, Side
from simcore.stepping.decisions import decisions

if TYPE_CHECKING:
    from simcore.engine import Engine
    from simcore.runs.plan import Plan
    from simcore.stepping.replay import Replay

_TELLING = ["verb", "actor", "amount"]  # Columns that every format has in the same words.


class _Reader:
    def __init__(self, engine: Engine) -> None:
        self.names, self.payouts = engine.names, payouts(engine.rules)

    def _name(self, s: Any, slot: int) -> str:
        return self.names[s["slot_printed"][slot]]

    def _minion(self, s: Any, slot: int) -> str:
        """Such as "King Rex (9) with Upgrade"."""
        attached = [self._name(s, action) for action in members(s["actions"]) if s["host"][action] == slot]
        wearing = f" with {' and '.join(attached)}" if attached else ""
        return f"{self._name(s, slot)} ({s['power'][slot]}){wearing}"

    def _place(self, s: Any, base: int) -> Place:
        name, here = self._name(s, s["base_slot"][base]), s["at"][base]
        minions = members(here & s["minions"])
        sides = [
            Side(int(total), [self._minion(s, slot) for slot in minions if s["controller"][slot] == seat])
            for seat, total in enumerate(s["totals"][base, : s["players"]])
        ]
        on_base = [slot for slot in members(here & s["actions"]) if s["host"][slot] == NO_SLOT]
        actions = [f"{self._name(s, slot)} (seat {s['controller'][slot]})" for slot in on_base]
        return Place(name, self.payouts[name][1], int(s["breakpoints"][base]), sides, actions)

    def _player(self, s: Any, seat: int) -> Player:
        hand = sorted(self.names[s["printed"][seat, index]] for index in members(s["hand"][seat]))
        return Player(int(s["score"][seat]), hand, f"{s['deck_size'][seat]} in deck")

    def board(self, s: Any, step: int) -> Board:
        players = [self._player(s, seat) for seat in range(s["players"])]
        return Board(step, int(s["turn"]), players, [self._place(s, base) for base in range(s["n_bases"])])


def played_boards(replay: Replay, plan: Plan, engine: Engine) -> list[Board]:
    """Empty if the game now goes otherwise than it was stored, as it may on another kind of machine."""
    reader = _Reader(engine)
    by_step: dict[int, Board] = {}
    for states, _ in decisions(engine, plan, replay.game_id):
        seen = states.copy()
        seen["logging"] = 0
        engine.observe(seen, 0)  # This works out the current power.
        step = int(engine.context.n_events) - 1
        by_step[step] = reader.board(seen[0], step)
    is_same = engine.logged_events().select(_TELLING).equals(replay.events.sort("step").select(_TELLING))
    return list(by_step.values()) if is_same else []
