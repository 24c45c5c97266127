"""Compiling steps, abilities and ongoing effects."""

from collections import defaultdict

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.marks import reads_power
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.term_rows import TermRows, where_of
from simcore.smash_up.kernels.codes import BASES, MAX_PLAYERS, NO_LIMIT, PLAY
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.keys import ABILITY_KEYS, ONGOING_KEYS, STEP_KEYS
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Do, Picks, Verb
from simcore.smash_up.mechanics.words import PLAYERS

_SEATS = (1 << MAX_PLAYERS) - 1
_SPACES = {"play": 1 << PLAY, "hand": _SEATS, "deck": _SEATS, "discard": _SEATS, "base_deck": 1 << BASES}


def _harming(harm: int | None) -> Data:
    return {"affects": harm is not None, "harm": harm or 0}


def _verb_flags(verb: Verb) -> Data:
    return {
        **verb.flags(),
        **_harming(verb.harm),
        "do": verb.code,
        "spaces": sum({_SPACES[zone] for zone in verb.zones}),
        "only_lasts": verb.lasts is not None and not verb.has_kernel,
    }


class AbilityRows(TermRows):
    def __init__(self) -> None:
        super().__init__()
        self.sources: dict[str, dict[int, Data]] = defaultdict(dict)  # What each of these rows was made from.

    def _picking(self, step: Data, verb: Verb) -> Data:
        pick = step["pick"]
        one_per_base = step.get("one_per_base", False)
        every = pick == "all" and not verb.ordered and not one_per_base
        if pick == "all" and step["cards"].get("is") in defaults.SINGLE_REFERENCES:
            pick = 1
        as_a_whole = every or step["cost"] or step.get("random", False)
        optional = pick == "any" or verb.optional or (step["may"] and not as_a_whole)
        return {
            "cards": self._selector(step["cards"]),
            "most": self._value(NO_LIMIT if isinstance(pick, str) else pick),
            "least": step.get("at_least", 0 if optional else NO_LIMIT),
            "every": every,
            "confirm": step["may"] and as_a_whole,
            "singly": (verb.plays or verb.moves) and not every,
            "once_each": "is" in step["cards"] or (pick == "all" and not one_per_base),
        }

    def _lasting(self, step: Data, verb: Verb) -> int:
        """The modifier that a step makes. The step itself will fix what that covers, and its amount."""
        unpicked = "cards" in step and verb.picks != Picks.CARDS
        cards = self._selector(step["cards"]) if unpicked else 0
        return self._add("modifiers", effect=verb.lasts, cards=cards, **self._fields(step, ONGOING_KEYS))

    def _branches(self, options: list[list[Data]]) -> Data:
        rows = self.rows["steps"]
        entries = [self._add("steps", do=Do.JUMP) for _ in options]
        exits = []
        for entry, branch in zip(entries, options, strict=True):
            rows[entry]["target"] = len(rows)
            for given in branch:
                self._step(given)
            exits.append(self._add("steps", do=Do.JUMP))
        for jump in exits:
            rows[jump]["target"] = len(rows)
        return {"first_jump": entries[0], "branches": len(entries)}

    def _step(self, given: Data) -> None:
        rows = self.rows["steps"]
        step, verb = defaults.step(given), VERBS[given["do"]]
        branching = verb.picks == Picks.BRANCH
        row = self._add(
            "steps",
            row=len(rows),
            confirm=step["may"] and not branching,
            least=not step["may"],
            reads_power=branching or reads_power(given),
            **self._fields(step, STEP_KEYS),
            **_verb_flags(verb),
            **self._conditions(step),
        )
        self.sources["steps"][row] = given
        if verb.picks == Picks.CARDS:
            rows[row] |= self._picking(step, verb)
        if verb.lasts is not None:
            rows[row]["modifier"] = self._lasting(step, verb)
        if branching:
            rows[row] |= self._branches(step["options"])
        rows[row]["target"] = len(rows)

    def _ability(self, full: Data, number: int) -> int:
        trigger = TRIGGERS[full["when"]]
        first = len(self.rows["steps"])
        for given in full["steps"]:
            self._step(given)
        row = self._add(
            "abilities",
            number=number,
            first_step=first,
            last_step=len(self.rows["steps"]),
            when=trigger.code,
            special=full["from"] != "play" or trigger.special,
            **trigger.flags(),
            **self._fields(full, ABILITY_KEYS),
            **self._conditions(full),
        )
        self.sources["abilities"][row] = full
        return row

    def _modifier(self, full: Data) -> None:
        effect = EFFECTS[full["effect"]]
        row = self._add(
            "modifiers",
            effect=effect.code,
            at=where_of(full["at"]),
            cards=self._selector(full["cards"]),
            amount=self._value(full["amount"]),
            who=PLAYERS[full["who"]].code,
            **effect.flags(),
            **_harming(effect.harm),
            **self._fields(full, ONGOING_KEYS),
            **self._conditions(full),
        )
        self.sources["modifiers"][row] = full
