"""Random factions from the whole vocabulary.

Parts are drawn blindly and kept if the checker accepts them, so these factions probe whatever it lets through.
"""

import copy
import random

from simcore.smash_up.cards.faults import Fault
from simcore.smash_up.cards.reading import checked
from simcore.smash_up.cards.rulebook import nested_tables
from simcore.smash_up.cards.vocabulary import ABILITIES, KINDS, ONGOING, STEPS
from simcore.smash_up.mechanics import words
from simcore.smash_up.mechanics.keys import COMPARISONS, SELECTOR_KEYS, VALUE_KEYS, Form
from simcore.smash_up.mechanics.rows import written

TAGS = ("Red", "Blue")
HEADS = {kind.head: kind for kind in KINDS}
KEYS = {"selector": SELECTOR_KEYS, "value": VALUE_KEYS | COMPARISONS, **{kind.head: kind.keys for kind in KINDS}}
_PLAYERS = ("you", "others", "chosen", *written(words.PLAYERS))
_SELECTOR_KEYS = ("is", "zone", "type", "whose", "at") * 2
_SELECTOR_KEYS += tuple(name for name, key in SELECTOR_KEYS.items() if not key.requires)
_JUNK = (
    -1,
    100,
    10**30,
    1.5,
    float("nan"),
    True,
    "",
    "?",
    "x" * 5000,
    "\x1b[2J",
    [],
    [[]],
    {},
    [{}],
    {"do": 1},
    [1, "a"],
)


def accepts(entry):
    """Whether a card or base is valid."""
    filler = {"name": "Filler", "type": "action"}
    cards, bases = ([filler], [entry]) if "vp" in entry else ([{**entry, "copies": 1}], [])
    try:
        checked({"name": "Trial", "size": 1, "card": cards, "base": bases})
    except Fault:
        return False
    return True


class Inventor(random.Random):
    def number(self):
        return self.choice((1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 0, 99))

    def value(self):
        key = self.choice((*words.MEASURES, "count", "stat", "stat"))
        value = {key: self.part("stat", "value") if key == "stat" else self.selector()}
        for key in ("whose", "at", "highest"):
            if self.random() < 0.15:
                value[key] = self.part(key, "value")
        for key in ("per", "times", "plus"):
            if self.random() < 0.2:
                value[key] = self.number() * self.choice((1, 1, -1))
        return value

    def selector(self):
        if self.random() < 0.25:
            return self.part("is", "selector")
        cards = {key: self.part(key, "selector") for key in self.sample(_SELECTOR_KEYS, self.randint(1, 3))}
        if "rank" in cards:
            cards |= {"per": self.part("per", "selector"), "unless_all_equal": self.random() < 0.3}
        return cards

    def word(self, table):
        return self.choice(list(written(table)))

    def part(self, name, table):
        """Something for a key of one of the `KEYS`' tables to hold."""
        key = KEYS[table][name]
        match key.form:
            case Form.FLAG:
                return True
            case Form.TAG:
                return self.choice(TAGS)
            case Form.WORD:
                return self.choice(_PLAYERS if key.words is words.PLAYERS else key.choices)
            case Form.WORDS:
                return self.sample(key.choices, self.randint(1, min(4, len(key.choices))))
            case Form.CARDS:
                return self.selector()
            case Form.BASES:
                place = self.word(words.PLACES)
                return place if self.random() < 0.6 else {"place": place, "holding": self.word(words.HOLDINGS)}
            case Form.CONDITIONS:
                return [{**self.value(), self.choice(list(COMPARISONS)): self.part("equals", "value")}]
            case Form.STEPS:
                return [self.table("do") for _ in range(self.choice((1, 1, 2)))]
            case Form.OPTIONS:
                return [self.part("steps", "when") for _ in range(self.randint(1, 2))]
            case Form.PICKS if self.random() < 0.5:
                return self.choice(("any", "all"))
            case Form.PICKS | Form.QUANTITY | Form.AMOUNT if self.random() < 0.25:
                return self.value()
            case Form.AMOUNT | Form.SIGNED:
                return self.number() * self.choice((1, -1))
        return self.number()

    def table(self, head, word=None):
        """A step, an ability without its steps, or an ongoing effect."""
        table = {head: word or self.word(HEADS[head].rows)}
        for key in HEADS[head].keys_of(table[head]):
            chance = {
                "options": 1,
                "tag": 1,
                "steps": head == "do",
                "cards": 0.7,
                "amount": 0.6,
                "pick": 0.4,
                "of": 0.4,
            }
            if self.random() < chance.get(key, 0.2):
                table[key] = self.part(key, head)
        return table

    def grow(self, entry, items, head, word, **fixed):
        """Add one part that the checker accepts, if it comes up in a few tries."""
        for _ in range(8):
            items.append(self.table(head, word) | copy.deepcopy(fixed))
            if accepts(entry):
                return True
            items.pop()
        return False

    def entry(self, **entry):
        entry |= {"ability": [], "ongoing": []}
        if not accepts(entry):
            entry["attach"] = "minion"
        triggers = ["play"] * (self.random() < 0.7) + self.sample(list(ABILITIES.rows), self.randint(0, 2))
        for when in triggers:
            if self.grow(entry, entry["ability"], "when", when, steps=[{"do": "draw"}]):
                steps = entry["ability"][-1]["steps"]
                steps.clear()
                opening = self.sample(("choose", "reveal", "choose_base", "choose_player", *[None] * 4), 1)
                for do in opening + self.sample(list(STEPS.rows), self.randint(1, 3)):
                    self.grow(entry, steps, "do", do)
                if not steps:
                    entry["ability"].pop()
        for effect in self.sample(list(ONGOING.rows), self.choice((0, 0, 1, 2))):
            self.grow(entry, entry["ongoing"], "effect", effect)
        return entry

    def faction(self, name):
        cards = []
        for number in range(10):
            card = {"name": f"{name} {number}", "copies": 2, "tags": self.sample(TAGS, self.randint(0, 1))}
            if number < 5:
                card |= {"type": "minion", "power": self.choice((0, 1, 2, 3, 3, 4, 5))}
            else:
                hosts = (None, None, "base", "minion", self.selector(), {"holding": self.word(words.HOLDINGS)})
                card |= {"type": "action"} | ({"attach": host} if (host := self.choice(hosts)) else {})
            fussy = card | {"play_if": self.part("if", "do")}
            cards.append(self.entry(**fussy if self.random() < 0.1 and accepts(fussy) else card))
        bases = [
            self.entry(name=f"{name} base {number}", breakpoint=self.randint(5, 20), vp=[4, 2, 1])
            for number in range(3)
        ]
        return {"name": name, "card": cards, "base": bases}

    def damaged(self, faction):
        """A copy with one key removed, renamed or given an arbitrary value."""
        faction = copy.deepcopy(faction)
        table = self.choice([table for table in nested_tables(faction) if table])
        key, way = self.choice(list(table)), self.random()
        value = table.pop(key)
        if way < 0.3:
            table[self.choice((*STEPS.keys, *ABILITIES.keys, *SELECTOR_KEYS, "colour"))] = value
        elif way < 0.9:
            table[key] = self.choice((*_JUNK, self.selector(), self.table("do"), self.word(words.PLAYERS)))
        return faction
