"""Turning checked rules into the integer tables that the interpreter runs."""

from collections import defaultdict
from typing import Any

from simcore.errors import InputError
from simcore.game import Rules
from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.labels import card_topics, labels
from simcore.smash_up.cards.rulebook import BLANK, Data, base_list, deck_list
from simcore.smash_up.cards.traits import reads_power, traits_of
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import BASES, MAX_ROWS, NO_LIMIT, NO_TAG, PLAY, Do, Effect, Harm, Stat, When

_SEATS, _IN_PLAY = (1 << BASES) - 1, 1 << PLAY
_SPACES = {
    **dict.fromkeys(("deck_top", "deck_bottom", "shuffle_in", "play", "choose"), _SEATS | _IN_PLAY),
    **dict.fromkeys(("extra", "take", "discard"), _SEATS),
    "arrange": _SEATS | 1 << BASES,
    "replace_base": 1 << BASES,
}
_HARMS = {
    **dict.fromkeys(("deck_top", "deck_bottom", "shuffle_in"), Harm.DECK),
    **dict.fromkeys(("boost", "add_counters", "move_counters"), Harm.POWER),
    **{"return": Harm.RETURN, "play": Harm.RETURN, "move": Harm.MOVE, "reattach": Harm.MOVE},
    **{"attach": Harm.ATTACH, "take_control": Harm.CONTROL, "cancel": Harm.CANCEL},
}
_DETAILS = ("other", "name", "tag", "faction", "attached_to", "having")


def _code(namespace: type, word: str) -> int:
    code: int = getattr(namespace, word.upper())
    return code


def _where(full: Data) -> tuple[int, int]:
    return _code(codes.Place, full["place"]), _code(codes.Holding, full["holding"])


class Tables:
    """Rules as rows, each a dict of the fields of a record in `kernels/layout.py`."""

    def __init__(self, rules: Rules) -> None:
        self.rows: dict[str, list[Data]] = defaultdict(list)
        self.printed: list[Data] = [{"name": ""}]  # What each row of `cards` was made from.
        self.sources: dict[str, dict[int, Data]] = defaultdict(dict)  # The same for steps, abilities and modifiers.
        self.labels = [""]  # What each is called.
        self.bases: list[str] = []  # The labels of the bases, by their `kind`.
        self._topics = {label: number for number, label in enumerate(card_topics(rules))}
        called = labels(rules)
        self._names: dict[str, int] = {}
        self._tags: dict[str, int] = {}
        self._add("values")
        self._add("selectors", type=codes.Type.ANY, ref=codes.Ref.REVEALED)
        self._add("abilities")
        self._add("cards", type=codes.Type.BLANK, name=-1, topic=-1, faction=codes.NO_FACTION)
        excess = {"count": {"zone": "hand"}, "plus": -rules["settings"]["hand_limit"]}
        self.hand_limit = self._ability(
            defaults.ability({"when": "play", "steps": [{"do": "discard", "pick": excess}]}, {})
        )
        for number, faction in enumerate(rules["factions"]):
            first_card = len(self.printed)
            for card in deck_list(faction, spare_blank="blanking" in rules):
                label = called.get((faction["name"], card["name"]), BLANK)
                self._card(card, label, number, type=_code(codes.Type, card["type"]))
            first_base = len(self.printed)
            for base in base_list(faction):
                facts = {"breakpoint": base["breakpoint"], "vp": base["vp"], "kind": len(self.bases)}
                label = called[faction["name"], base["name"]]
                self._card(base, label, number, type=codes.Type.BASE, **facts)
                self.bases.append(label)
            self._add(
                "factions", first_card=first_card, first_base=first_base, last_base=len(self.printed),
                bases_always=faction.get("core", False), bases_if_playing=rules["settings"]["added_bases"],
            )  # fmt: skip

    def write(self, context: Any) -> None:
        for table, rows in self.rows.items():
            for field in {field for row in rows for field in row}:
                given = [number for number, row in enumerate(rows) if field in row]
                context[table][field][given] = [rows[number][field] for number in given]

    def _add(self, table: str, /, **fields: Any) -> int:
        if len(self.rows[table]) == MAX_ROWS:
            raise InputError(f"These factions have more than {MAX_ROWS:,} {table} between them. Load fewer at once.")
        self.rows[table].append(fields)
        return len(self.rows[table]) - 1

    def _tag(self, name: str) -> int:
        if self._tags.setdefault(name.casefold(), len(self._tags)) >= codes.MAX_TAGS:
            raise InputError(f"These factions have more than {codes.MAX_TAGS} tags between them. Load fewer at once.")
        return self._tags[name.casefold()]

    def _value(self, given: Any, plus: int = 0) -> int:
        if not isinstance(given, dict):
            return self._add("values", stat=Stat.NUMBER, plus=given + plus)
        stat = next((word for word in ("count", "power", "counters") if word in given), None)
        return self._add(
            "values",
            stat=_code(Stat, stat or given["stat"]),
            cards=self._selector(defaults.selector(given[stat])) if stat else 0,
            per=given.get("per", 1),
            times=given.get("times", 1),
            plus=given.get("plus", 0) + plus,
        )

    def _selector(self, full: Data) -> int:
        least: Any = full.get("min_power", 0)
        most: Any = full.get("power_below", full.get("max_power", NO_LIMIT))
        below = -1 if "power_below" in full else 0
        return self._add(
            "selectors",
            at=_where(defaults.where(full.get("at"))),
            min_power=0 if isinstance(least, dict) else least,
            max_power=NO_LIMIT if isinstance(most, dict) else most + below,
            min_value=self._value(least) if isinstance(least, dict) else 0,
            max_value=self._value(most, below) if isinstance(most, dict) else 0,
            ref=_code(codes.Ref, full.get("is", "none")),
            zone=_code(codes.Zone, full["zone"]),
            type=_code(codes.Type, full["type"]),
            whose=_code(codes.Who, full["whose"]),
            bare=full == defaults.selector(full.get("is", "")),
            bounded=any(isinstance(full.get(word), int) for word in ("min_power", "max_power", "power_below")),
            detailed=any(word in full for word in _DETAILS),
            other=full.get("other", False),
            name=_code(codes.Name, full.get("name", "any")),
            tag=self._tag(full["tag"]) if "tag" in full else NO_TAG,
            chosen_faction="faction" in full,
            attached_to=_code(codes.AttachedTo, full.get("attached_to", "anything")),
            having=_code(codes.Having, full.get("having", "anything")),
            rank=_code(codes.Rank, full.get("rank", "none")),
            per=_code(codes.Per, full.get("per", "all")),
            unless_all_equal=full.get("unless_all_equal", False),
        )

    def _conditions(self, full: Data) -> Data:
        first = len(self.rows["conditions"])
        for given in full.get("if", ()):
            self._add(
                "conditions",
                value=self._value(given),
                at_least=self._value(given.get("equals", given.get("at_least", -NO_LIMIT))),
                at_most=self._value(given.get("equals", given.get("at_most", NO_LIMIT))),
            )
        return {"first_condition": first, "last_condition": len(self.rows["conditions"])}

    def _picking(self, step: Data) -> Data:
        do, pick, cost = step["do"], step["pick"], step["cost"]
        one_at_a_time = do in ("play", "extra", "arrange") or step.get("one_per_base", False)
        every = pick == "all" and not one_at_a_time
        if pick == "all" and step["cards"].get("is") in defaults.SINGLE_REFERENCES:
            pick = 1
        as_a_whole = every or cost or step.get("random", False)
        optional = pick == "any" or do == "extra" or (step["may"] and not as_a_whole)
        return {
            "cards": self._selector(step["cards"]),
            "most": self._value(NO_LIMIT if isinstance(pick, str) else pick),
            "least": step.get("at_least", 0 if optional else NO_LIMIT),
            "every": every,
            "confirm": step["may"] and as_a_whole,
            "singly": do in ("play", "extra", "move") and not every,
            "once_each": "is" in step["cards"] or (pick == "all" and not step.get("one_per_base")),
            "plays": do in ("play", "extra"),
            "spaces": _SPACES.get(do, _IN_PLAY),
            "harm": _HARMS.get(do, Harm.DESTROY),
            "random": step.get("random", False),
            "same": _code(codes.Same, step.get("same", "nothing")),
            "one_per_base": step.get("one_per_base", False),
        }

    def _steps(self, steps: list[Data]) -> None:
        rows = self.rows["steps"]
        for given in steps:
            step = defaults.step(given)
            do = step["do"]
            own = {word: value for word, value in given.items() if word != "options"}
            row = self._add(
                "steps", do=_code(Do, do), who=_code(codes.Who, step["who"]), whom=_code(codes.Who, step["whom"]),
                to=_where(step["to"]), amount=self._value(step["amount"]), until=_code(codes.Until, step["until"]),
                zone=_code(codes.Zone, step.get("zone", "deck")), cost=step["cost"], row=len(rows),
                confirm=step["may"] and do != "either", least=not step["may"], **self._conditions(step),
                reads_power=do == "either" or reads_power(own),
            )  # fmt: skip
            self.sources["steps"][row] = given
            if do in defaults.PICKS_FROM:
                rows[row] |= self._picking(step)
            elif do == "ban":
                rows[row]["cards"] = self._selector(step["cards"])
            elif do == "either":
                entries, exits = [self._add("steps", do=Do.JUMP) for _ in step["options"]], []
                for entry, branch in zip(entries, step["options"], strict=True):
                    rows[entry]["target"] = len(rows)
                    self._steps(branch)
                    exits.append(self._add("steps", do=Do.JUMP))
                rows[row] |= {"first_jump": entries[0], "branches": len(entries)}
                for jump in exits:
                    rows[jump]["target"] = len(rows)
            rows[row]["target"] = len(rows)

    def _ability(self, full: Data) -> int:
        first = len(self.rows["steps"])
        self._steps(full["steps"])
        self.sources["abilities"][len(self.rows["abilities"])] = full
        return self._add(
            "abilities",
            first_step=first,
            last_step=len(self.rows["steps"]),
            of=self._selector(full["of"]) if "of" in full else 0,
            when=_code(When, full["when"]),
            zone=_code(codes.Zone, full["from"]),
            by=_code(codes.Who, full["by"]),
            at=_code(codes.Place, full["at"]),
            cause=_code(codes.Cause, full["cause"]),
            who=_code(codes.Who, full["who"]),
            optional=full["may"],
            special=full["from"] != "play" or full["when"] == "your_turn",
            limit=_code(codes.Limit, full["limit"]),
            **self._conditions(full),
        )

    def _modifier(self, full: Data) -> None:
        harms = [_code(Harm, word) for word in full["against"]] if "against" in full else range(Harm.CANCEL + 1)
        self.sources["modifiers"][len(self.rows["modifiers"])] = full
        self._add(
            "modifiers",
            at=_where(full["at"]),
            cards=self._selector(full["cards"]),
            amount=self._value(full["amount"]),
            against=sum({1 << harm for harm in harms}),
            effect=_code(Effect, full["effect"]),
            who=_code(codes.Who, full["who"]),
            source=_code(codes.Source, full["from"]),
            spent=full.get("spent", False),
            sheds=full.get("sheds", False),
            tag=self._tag(full["tag"]) if "tag" in full else NO_TAG,
            **self._conditions(full),
        )

    def _card(self, card: Data, label: str, faction: int, **fields: Any) -> None:
        first_ability, first_modifier = len(self.rows["abilities"]), len(self.rows["modifiers"])
        abilities = defaults.abilities(card)
        rows = {full["when"]: self._ability(full) for full in abilities}
        specials = {_code(When, full["when"]) for full in abilities if full["from"] != "play"}
        for given in card.get("ongoing", ()):
            self._modifier(defaults.modifier(given))
        self.printed.append(card)
        self.labels.append(label)
        self._add(
            "cards",
            tags=sum({1 << self._tag(tag) for tag in card.get("tags", ())}),
            traits=sum(1 << trait for trait in traits_of(card)),
            specials=sum(1 << when for when in specials),
            first_ability=first_ability,
            last_ability=len(self.rows["abilities"]),
            on_play=rows.get("play", 0),
            first_modifier=first_modifier,
            last_modifier=len(self.rows["modifiers"]),
            power=card.get("power", 0),
            name=self._names.setdefault(card["name"], len(self._names)),
            topic=self._topics[label],
            faction=faction,
            copies=card.get("copies", 1),
            playable=card.get("type") == "minion" or "play" in rows or not specials,
            **fields,
        )
