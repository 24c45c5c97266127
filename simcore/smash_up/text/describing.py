"""The options of a decision in plain words."""

from collections.abc import Sequence
from typing import Any

from simcore.jit.records import code_names
from simcore.smash_up.cards.labels import numbered
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_LIMIT, NO_SLOT, PLAY, Choice, Phase, Stage
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.mechanics.verbs import Do

_unpack = getattr(unpack, "py_func", unpack)  # With the compiler switched off, a kernel is a plain function.
_VERBS = {
    **{code: name.replace("_", " ") for code, name in code_names(Do).items()},
    Do.DECK_TOP: "put on top of the deck",
    Do.DECK_BOTTOM: "put under the deck",
    Do.ATTACH: "attach to",
    Do.ATTACH_TO_BASE: "attach to",
    Do.ADD_COUNTERS: "put counters on",
    Do.MOVE_COUNTERS: "move counters from",
    Do.TAKE_CONTROL: "take control of",
    Do.EXTRA: "play",
    Do.ARRANGE: "put next",
    Do.REPLACE_BASE: "bring in",
    Do.CHOOSE_BASE: "choose",
}


class Describer:
    """Words for one state. `names` are the labels of the printed cards, and then the factions."""

    def __init__(self, state: Any, context: Any, names: Sequence[str]) -> None:
        self.s, self.cx, self.names = state, context, names
        self.frame = state["frames"][state["depth"] - 1] if state["depth"] else None

    def options(self) -> list[str]:
        return numbered([self._option(int(option)) for option in self.s["options"][: self.s["n_options"]]])

    def _base(self, base: int) -> str:
        return self.names[self.s["slot_printed"][self.s["base_slot"][base]]]

    def _card(self, space: int, index: int) -> str:
        s = self.s
        if space != PLAY:
            name = self.names[s["printed"][space, index]]
            name = name if space in (s["seat"], BASES) else f"seat {space}'s {name}"
            return f"{name} from the discard pile" if int(s["discards"][space]) >> index & 1 else name
        name, base = self.names[s["slot_printed"][index]], s["base_of"][index]
        if s["slot_owner"][index] == BASES:
            return name
        return f"seat {s['controller'][index]}'s {name}" + ("" if base == NO_BASE else f" at {self._base(base)}")

    def _grant(self, option: int) -> str:
        """Which play is used up, where there is a choice."""
        play = _unpack(option)
        if sum(_unpack(int(other))[:-1] == play[:-1] for other in self.s["options"][: self.s["n_options"]]) == 1:
            return ""
        grant = self.s["grants"][play[-1]]
        if grant["slot"] != NO_SLOT:
            return f" with the extra from {self.names[self.s['slot_printed'][grant['slot']]]}"
        if grant["max_power"] < NO_LIMIT // 100:
            return f" with the extra of power {grant['max_power']} or less"
        return " with the extra for this base"

    def _stop(self) -> str:
        if self.frame is None:
            return "keep the hand" if self.s["phase"] == Phase.MULLIGAN else "end the play phase"
        return "pass" if self.frame["stage"] == Stage.OPTIONAL else "stop" if self.frame["picks"] else "decline"

    def _option(self, option: int) -> str:
        kind, space, index, base, extra = _unpack(option)
        if kind == Choice.STOP:
            return self._stop()
        if kind == Choice.PLAY:
            where = "" if base == NO_BASE else f" on {self._base(base)}"
            return f"play {self._card(space, index)}{where}{self._grant(option)}"
        if kind == Choice.USE:
            return f"use {self._card(space, index)}"
        if kind == Choice.TRIGGER:
            trigger = self.s["triggers"][extra]
            about = trigger["it_space"] == PLAY and trigger["it"] not in (NO_SLOT, index)
            verb = "use" if self.frame is not None and self.frame["stage"] == Stage.OPTIONAL else "resolve"
            return f"{verb} {self._card(PLAY, index)}" + (f" for {self._card(PLAY, trigger['it'])}" if about else "")
        if kind == Choice.SCORE:
            return f"score {self._base(base)}"
        if kind == Choice.MULLIGAN or self.frame is None:
            return "redraw the hand"
        return self._in_step(self.cx["steps"][self.frame["step"]], kind, space, index, base, extra)

    def _in_step(self, step: Any, kind: int, space: int, index: int, base: int, extra: int) -> str:
        verb = _VERBS[step["do"]]
        if kind == Choice.CARD:
            where = "" if base == NO_BASE else f" {'to' if step['do'] == Do.MOVE else 'on'} {self._base(base)}"
            return f"{verb} {self._card(space, index)}{where}"
        if kind == Choice.BASE:
            return f"{'move to' if step['do'] == Do.MOVE else verb} {self._base(base)}"
        if kind == Choice.BRANCH:
            first = self.cx["steps"][self.cx["steps"][step["first_jump"] + extra]["target"]]
            return f"option {extra + 1}: {_VERBS[first['do']]}"
        if kind == Choice.FACTION:
            return f"name {self.names[self.cx['n_printed'] + extra]}"
        if kind == Choice.SPEND:
            return f"spend {self._card(space, index)}"
        words = {Choice.YES: f"yes: {verb}", Choice.IGNORE: "ignore the base", Choice.FOLLOW: "follow the base"}
        return words.get(kind, f"choose seat {extra}")
