"""Turning checked rules into the integer tables that the interpreter runs."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from simcore.errors import InputError
from simcore.game import Rules
from simcore.jit.records import code_names
from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.labels import card_topics, labels
from simcore.smash_up.cards.marks import marks_of, reads_power
from simcore.smash_up.cards.rulebook import BLANK, Data, base_list, deck_list
from simcore.smash_up.kernels.codes import BASES, MAX_PLAYERS, MAX_ROWS, MAX_TAGS, NO_FACTION, NO_LIMIT, NO_TAG, PLAY
from simcore.smash_up.mechanics import words
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Do, Picks, Verb
from simcore.smash_up.mechanics.words import Harm, Stat

_SEATS = (1 << MAX_PLAYERS) - 1
_SPACES = {"play": 1 << PLAY, "hand": _SEATS, "deck": _SEATS, "discard": _SEATS, "base_deck": 1 << BASES}
_DETAILS = ("other", "name", "tag", "faction", "attached_to", "having")


def _set_of(members: Iterable[int]) -> int:
    return sum({1 << member for member in members})


def _verb_flags(verb: Verb) -> Data:
    copied = ("picks", "fits", "moves", "plays", "ordered", "sends", "shuffles", "raises", "instead", "logs")
    return {
        **{column: getattr(verb, column) for column in copied},
        "do": verb.code,
        "spaces": sum({_SPACES[zone] for zone in verb.zones}),
        "affects": verb.harm is not None,
        "harm": verb.harm or 0,
        "only_lasts": verb.lasts is not None and not verb.has_kernel,
    }


def _code(namespace: type, word: str) -> int:
    code: int = getattr(namespace, word.upper())
    return code


def _where(full: Data) -> tuple[int, int]:
    return _code(words.Place, full["place"]), _code(words.Holding, full["holding"])


class Tables:
    """Rules as rows, each a dict of the fields of a record in `kernels/printed.py`."""

    def __init__(self, rules: Rules) -> None:
        self.rows: dict[str, list[Data]] = defaultdict(list)
        self.printed: list[Data] = [{"name": ""}]  # What each row of `cards` was made from.
        self.sources: dict[str, dict[int, Data]] = defaultdict(dict)  # The same for steps, abilities and modifiers.
        self.labels = [""]  # What each is called.
        self.bases: list[str] = []  # The labels of the bases, by their `kind`.
        self._topics = {label: number for number, label in enumerate(card_topics(rules))}
        called = labels(rules)
        self._names: dict[str, int] = {}
        self.tags: dict[str, int] = {}
        self._add("values")
        self._add("selectors", type=words.Type.ANY, ref=words.Ref.REVEALED)
        self._add("abilities")
        for effect in sorted(EFFECTS.values()):
            self._add("modifiers", effect=effect.code)
        self._add("cards", type=words.Type.BLANK, name=-1, topic=-1, faction=NO_FACTION)
        excess = {"count": {"zone": "hand"}, "plus": -rules["settings"]["hand_limit"]}
        discarding = {"when": "play", "steps": [{"do": "discard", "pick": excess}]}
        self.hand_limit = self._ability(defaults.ability(discarding, {}), 0)
        for number, faction in enumerate(rules["factions"]):
            first_card = len(self.printed)
            for card in deck_list(faction, spare_blank="blanking" in rules):
                label = called.get((faction["name"], card["name"]), BLANK)
                self._card(card, label, number, type=_code(words.Type, card["type"]))
            first_base = len(self.printed)
            for base in base_list(faction):
                facts = {"breakpoint": base["breakpoint"], "vp": base["vp"], "kind": len(self.bases)}
                label = called[faction["name"], base["name"]]
                self._card(base, label, number, type=words.Type.BASE, **facts)
                self.bases.append(label)
            self._add(
                "factions",
                first_card=first_card,
                first_base=first_base,
                last_base=len(self.printed),
                bases_always=faction.get("core", False),
                bases_if_playing=rules["settings"]["added_bases"],
            )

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
        if self.tags.setdefault(name.casefold(), len(self.tags)) >= MAX_TAGS:
            raise InputError(f"These factions have more than {MAX_TAGS} tags between them. Load fewer at once.")
        return self.tags[name.casefold()]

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
        zone, host = full["zone"], full.get("attached_to", "anything")
        return self._add(
            "selectors",
            at=_where(defaults.where(full.get("at"))),
            min_power=0 if isinstance(least, dict) else least,
            max_power=NO_LIMIT if isinstance(most, dict) else most + below,
            min_value=self._value(least) if isinstance(least, dict) else 0,
            max_value=self._value(most, below) if isinstance(most, dict) else 0,
            ref=_code(words.Ref, full.get("is", "none")),
            zone=_code(words.Zone, zone),
            in_hand=zone in ("hand", "wherever"),
            in_deck=zone not in ("hand", "discard"),
            in_discards=zone == "discard" or (zone == "wherever" and full.get("is") != "revealed"),
            type=_code(words.Type, full["type"]),
            whose=_code(words.Who, full["whose"]),
            bare=full == defaults.selector(full.get("is", "")),
            bounded=any(isinstance(full.get(word), int) for word in ("min_power", "max_power", "power_below")),
            detailed=any(word in full for word in _DETAILS),
            other=full.get("other", False),
            name=_code(words.Name, full.get("name", "any")),
            tag=self._tag(full["tag"]) if "tag" in full else NO_TAG,
            chosen_faction="faction" in full,
            attached_to=_code(words.AttachedTo, host),
            host_ref=getattr(words.Ref, host.upper(), words.Ref.NONE),
            having=_code(words.Having, full.get("having", "anything")),
            rank=_code(words.Rank, full.get("rank", "none")),
            per=_code(words.Per, full.get("per", "all")),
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

    def _picking(self, step: Data, verb: Verb) -> Data:
        pick, one_per_base = step["pick"], step.get("one_per_base", False)
        every = pick == "all" and not verb.ordered and not one_per_base
        if pick == "all" and step["cards"].get("is") in defaults.SINGLE_REFERENCES:
            pick = 1
        as_a_whole = every or step["cost"] or step.get("random", False)
        optional = pick == "any" or verb == Do.EXTRA or (step["may"] and not as_a_whole)
        return {
            "cards": self._selector(step["cards"]),
            "most": self._value(NO_LIMIT if isinstance(pick, str) else pick),
            "least": step.get("at_least", 0 if optional else NO_LIMIT),
            "every": every,
            "confirm": step["may"] and as_a_whole,
            "singly": (verb.plays or verb.moves) and not every,
            "once_each": "is" in step["cards"] or (pick == "all" and not one_per_base),
            "random": step.get("random", False),
            "same": _code(words.Same, step.get("same", "nothing")),
            "one_per_base": one_per_base,
        }

    def _lasting(self, step: Data, verb: Verb) -> int:
        """The modifier that a step makes. The step itself will fix what that covers, and its amount."""
        unpicked = "cards" in step and verb.picks != Picks.CARDS
        cards = self._selector(step["cards"]) if unpicked else 0
        return self._add("modifiers", effect=verb.lasts, cards=cards, **self._particulars(step))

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
        rows, step, verb = self.rows["steps"], defaults.step(given), VERBS[given["do"]]
        branching = verb.picks == Picks.BRANCH
        row = self._add(
            "steps",
            row=len(rows),
            who=_code(words.Who, step["who"]),
            whom=_code(words.Who, step["whom"]),
            to=_where(step["to"]),
            amount=self._value(step["amount"]),
            until=_code(words.Until, step["until"]),
            zone=_code(words.Zone, step.get("zone", "deck")),
            cost=step["cost"],
            confirm=step["may"] and not branching,
            least=not step["may"],
            reads_power=branching or reads_power(given),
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
        first, trigger = len(self.rows["steps"]), TRIGGERS[full["when"]]
        for given in full["steps"]:
            self._step(given)
        row = self._add(
            "abilities",
            number=number,
            first_step=first,
            last_step=len(self.rows["steps"]),
            of=self._selector(full["of"]) if "of" in full else 0,
            when=trigger.code,
            by_choice=trigger.by_choice,
            instead=trigger.instead,
            outlasts=trigger.outlasts,
            zone=_code(words.Zone, full["from"]),
            by=_code(words.Who, full["by"]),
            at=_code(words.Place, full["at"]),
            cause=_code(words.Cause, full["cause"]),
            who=_code(words.Who, full["who"]),
            optional=full["may"],
            special=full["from"] != "play" or full["when"] == "your_turn",
            limit=_code(words.Limit, full["limit"]),
            **self._conditions(full),
        )
        self.sources["abilities"][row] = full
        return row

    def _particulars(self, given: Data) -> Data:
        """The fields of a modifier that only some effects read."""
        harms = given.get("against", code_names(Harm).values())
        return {
            "against": _set_of(_code(Harm, word) for word in harms),
            "source": _code(words.Source, given.get("from", "anything")),
            "spent": given.get("spent", False),
            "sheds": given.get("sheds", False),
            "tag": self._tag(given["tag"]) if "tag" in given else NO_TAG,
        }

    def _modifier(self, full: Data) -> None:
        effect = EFFECTS[full["effect"]]
        row = self._add(
            "modifiers",
            effect=effect.code,
            affects=effect.harm is not None,
            harm=effect.harm or 0,
            at=_where(full["at"]),
            cards=self._selector(full["cards"]),
            amount=self._value(full["amount"]),
            who=_code(words.Who, full["who"]),
            **self._particulars(full),
            **self._conditions(full),
        )
        self.sources["modifiers"][row] = full

    def _text(self, card: Data) -> Data:
        abilities, ongoing = defaults.abilities(card), card.get("ongoing", ())
        first_ability = len(self.rows["abilities"])
        rows = {full["when"]: self._ability(full, number) for number, full in enumerate(abilities)}
        first_modifier = len(self.rows["modifiers"])
        for given in ongoing:
            self._modifier(defaults.modifier(given))
        answers = [full for full in abilities if full["when"] != "play"]
        return {
            "triggers": _set_of(TRIGGERS[full["when"]] for full in answers if full["from"] == "play"),
            "specials": _set_of(TRIGGERS[full["when"]] for full in answers if full["from"] != "play"),
            "effects": _set_of(EFFECTS[given["effect"]] for given in ongoing),
            "marks": _set_of(marks_of(card)),
            "first_ability": first_ability,
            "last_ability": len(self.rows["abilities"]),
            "on_play": rows.get("play", 0),
            "first_modifier": first_modifier,
            "last_modifier": len(self.rows["modifiers"]),
        }

    def _card(self, card: Data, label: str, faction: int, **fields: Any) -> None:
        text = self._text(card)
        self.printed.append(card)
        self.labels.append(label)
        self._add(
            "cards",
            tags=_set_of(self._tag(tag) for tag in card.get("tags", ())),
            power=card.get("power", 0),
            name=self._names.setdefault(card["name"], len(self._names)),
            topic=self._topics[label],
            faction=faction,
            copies=card.get("copies", 1),
            playable=card.get("type") == "minion" or text["on_play"] != 0 or not text["specials"],
            **text,
            **fields,
        )
