"""Compiling steps, abilities and ongoing effects."""

from collections import defaultdict

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.marks import is_per_card, reads_power, rescues
from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.cards.term_rows import TermRows, set_of, where_of
from simcore.smash_up.kernels.codes import BASES, MAX_PLAYERS, NO_LIMIT, PLAY, Manner
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.keys import ABILITY_KEYS, NARROWING, ONGOING_KEYS, STEP_KEYS
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Do, Picks, Verb
from simcore.smash_up.mechanics.words import PLAYERS, ZONES

_SEATS = (1 << MAX_PLAYERS) - 1
_SPACES = {word: 1 << BASES if zone.of_bases else _SEATS for word, zone in ZONES.items()} | {"play": 1 << PLAY}
_IN_A_GRANT = ("zone", "whose", "type", "max_power", "power_below", "tag")
_MANNERS = {
    "any": (Manner.REGULAR, Manner.EXTRA, Manner.SPECIAL),
    "extra": (Manner.EXTRA, Manner.SPECIAL),
    "special": (Manner.SPECIAL,),
}


def _harming(harm: int | None) -> Data:
    return {"affects": harm is not None, "harm": harm or 0}


def _verb_flags(verb: Verb) -> Data:
    return {
        **verb.flags,
        **_harming(verb.harm),
        "do": verb.code,
        "spaces": sum({_SPACES[zone] for zone in verb.zones}),
        "only_lasts": verb.lasts is not None and not verb.has_kernel,
    }


def _manners(ban: Data) -> int:
    """A ban at all bases stops the play itself, so it need not stop the attaching."""
    which = ban.get("as", "any")
    manners = list(_MANNERS[which])
    if which == "any" and "at" in ban and ban["at"] != defaults.where(None):
        manners.append(Manner.ONTO_BASE)
        if ban["cards"].get("attaches") in ("minion", "anything"):
            manners.append(Manner.ONTO_MINION)
    return set_of(manners)


class AbilityRows(TermRows):
    def __init__(self) -> None:
        super().__init__()
        self.sources: dict[str, dict[int, Data]] = defaultdict(dict)  # What each of these rows was made from.
        self._special = False  # Of the ability that is being compiled,
        self._weighs = False  # and whether any of its steps reads power.

    def _picking(self, step: Data, verb: Verb) -> Data:
        pick = step["pick"]
        one_per_base, in_order = step.get("one_per_base", False), step.get("in_order", False)
        narrows = any(step.get(key, False) is not False for key in NARROWING)
        every = pick == "all" and not verb.ordered and not in_order and not narrows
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
            "singly": (verb.plays or verb.moves or in_order) and not every,
            "once_each": "is" in step["cards"] or in_order or (pick == "all" and not one_per_base),
            "narrows": narrows,
            "reaches": verb.reaches and step["cards"].get("is") in ("this", "it"),
            "banked": self._banked(step["cards"]) if verb == Do.EXTRA else 0,
        }

    def _banked(self, cards: Data) -> int:
        """What must be read again when an extra play is used. A name that it must have is fixed when it is gained."""
        fixed = _IN_A_GRANT if cards.get("name") == "different" else (*_IN_A_GRANT, "name")
        rest = {key: given for key, given in cards.items() if key not in fixed}
        return self._selector(defaults.selector(rest, "hand")) if rest else 0

    def _lasting(self, step: Data, verb: Verb) -> int:
        """The modifier that a step makes. The step itself will fix what that covers, and its amount."""
        unpicked = "cards" in step and verb.picks != Picks.CARDS
        cards = self._selector(step["cards"]) if unpicked else 0
        fields = self._fields(step, ONGOING_KEYS)
        return self._add("modifiers", effect=verb.lasts, cards=cards, manners=_manners({}), **fields)

    def _repeated(self, step: Data, row: int) -> Data:
        for given in step["steps"]:
            self._step(given)
        self._add("steps", do=Do.JUMP, target=row)
        return {"most": self._value(step.get("times", NO_LIMIT))}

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
            # A later step may ask what power a card had when this one sent it away.
            reads_power=branching or reads_power(given) or (self._weighs and (verb.harm is not None or verb.reaches)),
            **self._guard(step, "who_if"),
            per_card=is_per_card(step),
            at_once=self._special or step.get("now", False),
            manner=Manner.SPECIAL if self._special else Manner.EXTRA,
            **self._fields(step, STEP_KEYS),
            **_verb_flags(verb),
            **self._conditions(step),
        )
        self.sources["steps"][row] = given
        if verb.picks == Picks.CARDS:
            rows[row] |= self._picking(step, verb)
        if verb.lasts is not None:
            rows[row]["modifier"] = self._lasting(step, verb)
        if "counting" in step:
            rows[row] |= {"counting": True, "cards": self._selector(step["counting"])}
        if verb.picks == Picks.ROUND:
            rows[row] |= self._repeated(step, row)
        if branching:
            rows[row] |= self._branches(step["options"])
        rows[row]["target"] = len(rows)

    def _ability(self, full: Data, number: int) -> int:
        trigger = TRIGGERS[full["when"]]
        first = len(self.rows["steps"])
        self._special = full["from"] != "play" or trigger.special or full.get("special", False)
        self._weighs = any("power" in table for table in nested_tables(full["steps"]))
        for given in full["steps"]:
            self._step(given)
        row = self._add(
            "abilities",
            number=number,
            first_step=first,
            last_step=len(self.rows["steps"]),
            when=trigger.code,
            special=self._special,
            rescues=rescues(full),
            **trigger.flags,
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
            manners=_manners(full),
            per_card=is_per_card(full),
            **effect.flags,
            **_harming(effect.harm),
            **self._fields(full, ONGOING_KEYS),
            **self._conditions(full),
        )
        self.sources["modifiers"][row] = full
