"""The options of a decision in plain words."""

from collections.abc import Mapping, Sequence
from typing import Any

from simcore.smash_up.cards.labels import numbered
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_LIMIT, NO_SLOT, PLAY, Choice, Phase, Stage
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.mechanics.verbs import VERBS, Picks
from simcore.smash_up.text.wording import steps_text

_unpack = getattr(unpack, "py_func", unpack)  # With the compiler switched off, a kernel is a plain function.
_VERBS = {verb.code: verb.option for verb in VERBS.values()}
_LESSENING = {verb.code: verb.lessening or verb.option for verb in VERBS.values()}
_FIXED = {Choice.MULLIGAN: "redraw the hand", Choice.IGNORE: "ignore the base", Choice.FOLLOW: "follow the base"}


class Describer:
    """Words for one state. `names` are the labels of the printed cards, and then the factions.

    `written` holds each row of the steps as its file has it.
    """

    def __init__(self, state: Any, context: Any, names: Sequence[str], written: Mapping[int, Data]) -> None:
        self.s, self.cx, self.names, self.written = state, context, names, written
        self.frame = state["frames"][state["depth"] - 1] if state["depth"] else None

    def options(self) -> list[str]:
        return numbered([self._option(option) for option in self._offered()])

    def _offered(self) -> list[int]:
        return [int(option) for option in self.s["options"][: self.s["n_options"]]]

    def _base(self, base: int) -> str:
        return self.names[self.s["slot_printed"][self.s["base_slot"][base]]]

    def _card(self, space: int, index: int) -> str:
        return self._in_play(index) if space == PLAY else self._in_pile(space, index)

    def _in_pile(self, owner: int, index: int) -> str:
        name = self.names[self.s["printed"][owner, index]]
        if owner not in (self.s["seat"], BASES):
            name = f"seat {owner}'s {name}"
        is_discarded = int(self.s["discards"][owner]) >> index & 1
        return f"{name} from the discard pile" if is_discarded else name

    def _in_play(self, slot: int) -> str:
        name = self.names[self.s["slot_printed"][slot]]
        if self.s["slot_owner"][slot] == BASES:
            return name
        return f"seat {self.s['controller'][slot]}'s {name}{self._place('at', self.s['base_of'][slot])}"

    def _place(self, word: str, base: int) -> str:
        return "" if base == NO_BASE else f" {word} {self._base(base)}"

    def _grant(self, option: int) -> str:
        """Which play is used up, where there is a choice."""
        play = _unpack(option)
        alike = [other for other in self._offered() if _unpack(other)[:-1] == play[:-1]]
        if len(alike) == 1:
            return ""
        grant = self.s["grants"][play[-1]]
        if grant["slot"] != NO_SLOT:
            return f" with the extra from {self.names[self.s['slot_printed'][grant['slot']]]}"
        if grant["regular"]:
            return " as the regular play"
        if grant["hosts"]:
            return f" with the extra for {self._in_play(int(grant['hosts']).bit_length() - 1)}"
        if grant["naming"] or grant["name"]:
            return " with an extra for one name"
        if grant["max_power"] < NO_LIMIT // 100:
            return f" with the extra of power {grant['max_power']} or less"
        is_anywhere = grant["bases"] == (1 << int(self.s["n_bases"])) - 1 and not grant["holding"]
        return " with an extra" if is_anywhere else " with the extra for this base"

    def _stop(self) -> str:
        if self.frame is None:
            return "keep the hand" if self.s["phase"] == Phase.MULLIGAN else "end the play phase"
        if self.frame["stage"] == Stage.OPTIONAL:
            return "pass"
        return "stop" if self.frame["picks"] or self.frame["rounds"] else "decline"

    def _trigger(self, slot: int, trigger: Any) -> str:
        is_optional = self.frame is not None and self.frame["stage"] == Stage.OPTIONAL
        text = f"{'use' if is_optional else 'resolve'} {self._in_play(slot)}"
        is_about_another = trigger["it_space"] == PLAY and trigger["it"] not in (NO_SLOT, slot)
        return f"{text} for {self._in_play(trigger['it'])}" if is_about_another else text

    def _option(self, option: int) -> str:
        kind, space, index, base, extra = _unpack(option)
        match kind:
            case Choice.STOP:
                return self._stop()
            case Choice.PLAY:
                return f"play {self._card(space, index)}{self._place('on', base)}{self._grant(option)}"
            case Choice.USE:
                return f"use {self._card(space, index)}"
            case Choice.TRIGGER:
                return self._trigger(index, self.s["triggers"][extra])
            case Choice.SCORE:
                return f"score {self._base(base)}"
            case Choice.PLAYER:
                return f"choose seat {extra}"
            case Choice.FACTION:
                return f"name {self.names[self.cx['n_printed'] + extra]}"
            case Choice.SPEND:
                return f"spend {self._card(space, index)}"
        return _FIXED.get(kind) or self._in_step(kind, space, index, base, extra)

    def _verb(self, step: Any) -> str:
        is_negative = self.cx["values"]["plus"][step["amount"]] < 0
        return (_LESSENING if is_negative else _VERBS)[step["do"]]

    def _branch(self, step: Any, number: int) -> str:
        """Its first verb, and then all that it does."""
        jump = self.cx["steps"][step["first_jump"] + number]
        verb = self._verb(self.cx["steps"][jump["target"]])
        english = steps_text(self.written[int(step["row"])]["options"][number])
        return f"option {number + 1}: {verb} [{english.removesuffix('.')}]"

    def _in_step(self, kind: int, space: int, index: int, base: int, extra: int) -> str:
        assert self.frame is not None
        steps = self.cx["steps"]
        step = steps[self.frame["step"]]
        verb = self._verb(step)
        match kind:
            case Choice.CARD:
                return f"{verb} {self._card(space, index)}{self._place('to' if step['moves'] else 'on', base)}"
            case Choice.BASE if step["moves"]:
                return f"{verb} to {self._base(base)}"
            case Choice.BASE:
                return f"{verb} {self._base(base)}"
            case Choice.BRANCH:
                return self._branch(step, extra)
            case Choice.YES if step["picks"] == Picks.ROUND:
                return f"yes: {self._verb(steps[step['row'] + 1])}"
            case Choice.YES:
                return f"yes: {verb}"
        raise ValueError(f"Options of kind {kind} have no words.")
