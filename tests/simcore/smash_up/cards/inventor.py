"""Random factions from the whole vocabulary.

Parts are drawn blindly and kept if the checker accepts them, so these factions probe whatever it lets through.
"""

import copy
import random

from simcore.smash_up.cards import vocabulary as words
from simcore.smash_up.cards.reading import checked
from simcore.smash_up.cards.rulebook import nested_tables

TAGS = ("Red", "Blue")
_WORDS = {
    **dict.fromkeys(("who", "whom", "whose", "by"), ("you", "others", "chosen", *words.PLAYERS)),
    **{"is": words.REFERENCES, "type": words.TYPES, "name": words.NAMES, "tag": TAGS, "faction": ("chosen",)},
    **{"attached_to": words.HOSTS, "having": words.HAVINGS, "rank": words.RANKS, "same": words.LIKENESSES},
    **{"until": words.DURATIONS, "cause": words.CAUSES, "limit": words.LIMITS},
    **dict.fromkeys(("may", "random", "cost", "one_per_base", "other", "spent", "sheds"), (True,)),
}
_SELECTOR_KEYS = ("is", "zone", "type", "whose", "at") * 3 + (*words.POWER_LIMITS, "other", "name", "tag", "faction")
_SELECTOR_KEYS += ("attached_to", "having", "rank")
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
    except words.Fault:
        return False
    return True


class Inventor(random.Random):
    def number(self):
        return self.choice((1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 0, 99))

    def value(self):
        key = self.choice((*words.MEASURES, "count", "stat", "stat"))
        value = {key: self.choice(words.STATS) if key == "stat" else self.selector()}
        for key in ("per", "times", "plus"):
            if self.random() < 0.2:
                value[key] = self.number() * self.choice((1, 1, -1))
        return value

    def selector(self):
        if self.random() < 0.25:
            return self.choice(words.REFERENCES)
        cards = {key: self.part(key, "selector") for key in self.sample(_SELECTOR_KEYS, self.randint(1, 3))}
        if "rank" in cards:
            cards |= {"per": self.choice(words.GROUPS), "unless_all_equal": self.random() < 0.3}
        return cards

    def part(self, key, table):
        if key in _WORDS:
            return self.choice(_WORDS[key])
        if key in ("cards", "of"):
            return self.selector()
        if key in ("at", "to"):
            place = self.choice(words.PLACES)
            plain = table == "when" or self.random() < 0.6
            return place if plain else {"place": place, "holding": self.choice(words.HOLDINGS)}
        if key == "if":
            return [{**self.value(), self.choice(words.COMPARISONS): self.part("min_power", table)}]
        if key == "options":
            return [[self.table("do") for _ in range(self.choice((1, 1, 2)))] for _ in range(self.randint(1, 2))]
        if key == "against":
            return self.sample(words.HARMS, self.randint(1, 4))
        if key == "from":
            return self.choice(words.SOURCES if table == "effect" else ("play", "hand", "discard"))
        if key == "zone":
            return self.choice(words.ZONES if table == "selector" else ("deck", "hand", "base_deck"))
        if key == "pick" and self.random() < 0.5:
            return self.choice(("any", "all"))
        return (
            self.value() if self.random() < 0.25 else self.number() * self.choice((1, -1) if key == "amount" else (1,))
        )

    def table(self, head, word=None):
        """A step, an ability without its steps, or an ongoing effect."""
        keys = {"do": words.VERB_KEYS, "when": words.TRIGGER_KEYS, "effect": words.EFFECT_KEYS}[head]
        table = {head: word or self.choice(list(keys))}
        for key in (*keys[table[head]], *words.COMMON_KEYS[head]):
            chance = {"options": 1, "tag": 1, "steps": 0, "cards": 0.7, "amount": 0.6, "pick": 0.4, "of": 0.4}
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
        triggers = ["play"] * (self.random() < 0.7) + self.sample(list(words.TRIGGER_KEYS), self.randint(0, 2))
        for when in triggers:
            if self.grow(entry, entry["ability"], "when", when, steps=[{"do": "draw"}]):
                steps = entry["ability"][-1]["steps"]
                steps.clear()
                opening = self.sample(("choose", "reveal", "choose_base", "choose_player", *[None] * 4), 1)
                for do in opening + self.sample(list(words.VERB_KEYS), self.randint(1, 3)):
                    self.grow(entry, steps, "do", do)
                if not steps:
                    entry["ability"].pop()
        for effect in self.sample(list(words.EFFECT_KEYS), self.choice((0, 0, 1, 2))):
            self.grow(entry, entry["ongoing"], "effect", effect)
        return entry

    def faction(self, name):
        cards = []
        for number in range(10):
            card = {"name": f"{name} {number}", "copies": 2, "tags": self.sample(TAGS, self.randint(0, 1))}
            if number < 5:
                card |= {"type": "minion", "power": self.choice((0, 1, 2, 3, 3, 4, 5))}
            else:
                hosts = (None, None, "base", "minion", self.selector(), {"holding": self.choice(words.HOLDINGS)})
                card |= {"type": "action"} | ({"attach": host} if (host := self.choice(hosts)) else {})
            cards.append(self.entry(**card))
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
            table[self.choice((*_WORDS, *_SELECTOR_KEYS, "colour"))] = value
        elif way < 0.9:
            table[key] = self.choice((*_JUNK, self.selector(), self.table("do"), self.choice(words.PLAYERS)))
        return faction
