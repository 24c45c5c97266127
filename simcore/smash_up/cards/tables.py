"""Turning checked rules into the integer tables that the interpreter runs."""

import json
from functools import lru_cache
from typing import Any

from simcore.game import Rules
from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.ability_rows import AbilityRows
from simcore.smash_up.cards.labels import card_topics, labels
from simcore.smash_up.cards.marks import marks_of, needs_of
from simcore.smash_up.cards.rulebook import BLANK, Data, base_list, bases_always, deck_list
from simcore.smash_up.cards.term_rows import set_of
from simcore.smash_up.kernels.codes import NO_FACTION
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.words import ATTACHINGS, TYPES, Ref, Type


class Tables(AbilityRows):
    """Rules as rows: factions, their cards and bases, and all that those do."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.printed: list[Data] = [{"name": ""}]  # What each row of `cards` was made from.
        self.labels = [""]  # What each is called.
        self.bases: list[str] = []  # The labels of the bases, by their `kind`.
        self._topics = {label: number for number, label in enumerate(card_topics(rules))}
        self._called = labels(rules)
        self._names: dict[str, int] = {}
        self._first_rows()
        excess = {"count": {"zone": "hand"}, "plus": -rules["settings"]["hand_limit"]}
        discarding = {"when": "play", "steps": [{"do": "discard", "pick": excess}]}
        self.hand_limit = self._ability(defaults.ability(discarding, {}), 0)
        for number, faction in enumerate(rules["factions"]):
            self._faction(faction, number, rules)
        self.supply = len(self.printed) if "supply" in rules else 0  # Its row of `cards`.
        if self.supply:
            (card,) = rules["supply"]["card"]
            self._card(card, self._called[rules["supply"]["name"], card["name"]], NO_FACTION, type=Type.ACTION)

    def write(self, context: Any) -> None:
        for table, rows in self.rows.items():
            for field in set().union(*rows):
                given = [number for number, row in enumerate(rows) if field in row]
                context[table][field][given] = [rows[number][field] for number in given]

    def _first_rows(self) -> None:
        """Those that stand for nothing, and a bare modifier for each effect."""
        self._add("values")
        self._add("selectors", type=Type.ANY, ref=Ref.REVEALED)
        self._add("abilities")
        for effect in sorted(EFFECTS.values()):
            self._add("modifiers", effect=effect.code)
        self._add("cards", type=Type.BLANK, name=-1, topic=-1, faction=NO_FACTION)

    def _faction(self, faction: Data, number: int, rules: Rules) -> None:
        first_card = len(self.printed)
        for card in deck_list(faction, spare_blank="blanking" in rules):
            label = self._called.get((faction["name"], card["name"]), BLANK)
            self._card(card, label, number, type=TYPES[card["type"]].code)
        first_base = len(self.printed)
        for base in base_list(faction):
            facts = {"breakpoint": base["breakpoint"], "vp": base["vp"], "kind": len(self.bases)}
            label = self._called[faction["name"], base["name"]]
            self._card(base, label, number, type=Type.BASE, **facts)
            self.bases.append(label)
        self._add(
            "factions",
            first_card=first_card,
            first_base=first_base,
            last_base=len(self.printed),
            target_vp=faction.get("target_vp", 0),
            bases_always=bases_always(rules, faction),
            bases_if_playing=rules["settings"]["added_bases"],
        )

    def _text(self, card: Data) -> Data:
        abilities, ongoing = defaults.abilities(card), card.get("ongoing", ())
        first_ability = len(self.rows["abilities"])
        rows = {full["when"]: self._ability(full, number) for number, full in enumerate(abilities)}
        first_modifier = len(self.rows["modifiers"])
        for given in ongoing:
            self._modifier(defaults.modifier(given))
        answers = [full for full in abilities if full["when"] != "play"]
        return {
            "triggers": set_of(TRIGGERS[full["when"]] for full in answers if full["from"] == "play"),
            "specials": set_of(TRIGGERS[full["when"]] for full in answers if full["from"] != "play"),
            "effects": set_of(EFFECTS[given["effect"]] for given in ongoing if not defaults.revives(given)),
            "attaches": ATTACHINGS[defaults.attaches(card)].code,
            "first_ability": first_ability,
            "last_ability": len(self.rows["abilities"]),
            "on_play": rows.get("play", 0),
            "first_modifier": first_modifier,
            "last_modifier": len(self.rows["modifiers"]),
        }

    def _card(self, card: Data, label: str, faction: int, **fields: Any) -> None:
        self._own_name = self._names.setdefault(card["name"], len(self._names) + 1)
        text = self._text(card)
        self.printed.append(card)
        self.labels.append(label)
        self._add(
            "cards",
            tags=set_of(self._tag(tag) for tag in card.get("tags", ())),
            power=card.get("power", 0),
            name=self._own_name,
            **self._guard(card, "play_if"),
            boosts=defaults.raises_power(card),
            marks=set_of(marks_of(card, has_namesake=label != card["name"])),
            revives=any(map(defaults.revives, card.get("ongoing", ()))),
            needs=set_of(needs_of(card)),
            topic=self._topics[label],
            faction=faction,
            copies=card.get("copies", 1),
            playable=card.get("type") == "minion" or text["on_play"] != 0 or not text["specials"],
            **text,
            **fields,
        )


@lru_cache(maxsize=4)
def _tables_of(rules: str) -> Tables:
    return Tables(json.loads(rules))


def tables_of(rules: Rules) -> Tables:
    """Made once for all the threads that play by the same rules, so it must not be changed."""
    return _tables_of(json.dumps(rules))
