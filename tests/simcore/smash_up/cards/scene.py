"""One invented card, X, at a table of plain ones.

Both players have the minions One to Five of that power, a Hat (+1 power on a minion), a Flag (played on a base) and a
Dud (an action that does nothing). The bases are A, B and C, with a breakpoint of 30. Nobody draws at the end of a turn.
"""

import re
import tomllib

import tomli_w

from simcore.game import Change
from simcore.inputs.userfiles import parse_toml
from simcore.registry import definition
from simcore.smash_up.cards.labels import unexplained

GAME = definition("smash-up")
END = "end the play phase"
_PLAIN = [
    *(
        {"name": name, "type": "minion", "power": n}
        for n, name in enumerate(("One", "Two", "Three", "Four", "Five"), 1)
    ),
    {"name": "Hat", "type": "action", "attach": "minion", "ongoing": {"effect": "power", "cards": "host"}},
    {"name": "Flag", "type": "action", "attach": "base"},
    {"name": "Dud", "type": "action"},
]
# A choice that is never taken, so that the engine stops in every Play phase.
_PAUSE = {"when": "your_turn", "steps": {"do": "draw", "amount": 0}}


def lab(card="", base="", pausing=False):
    """A faction file. `card` and `base` are TOML for X and for A. X is a minion if it has a power."""
    x = tomllib.loads(card)
    cards = [{"name": "X", "type": "minion" if "power" in x else "action", **x}, *_PLAIN]
    bases = [{"name": name, "breakpoint": 30, "vp": [3, 2, 1]} for name in "ABC"]
    bases[0] |= tomllib.loads(base)
    bases[2] |= {"ability": _PAUSE} if pausing else {}
    faction = {"name": "Lab", "size": 27, "card": [{**each, "copies": 3} for each in cards], "base": bases}
    return parse_toml(tomli_w.dumps(faction), "lab.toml")


def action(steps):
    return f'ability = [{{ when = "play", steps = [{steps}] }}]'


def _placed(text, player):
    """As "Two*3+1:Hat": a Two with three counters, and seat 1's Hat on it."""
    own, *attached = text.split("+")
    seat, name, counters = re.fullmatch(r"(?:(\d):)?(\w+)(?:\*(\d+))?", own).groups()
    card = {"name": name, "player": int(seat or player)} | ({"counters": int(counters)} if counters else {})
    return card | ({"attached": [_placed(each, card["player"]) for each in attached]} if attached else {})


def _written(card, player=0):
    own = f"{card['player']}:" * (card["player"] != player) + card["name"]
    counters = f"*{card['counters']}" if card.get("counters") else ""
    return "+".join([own + counters, *sorted(_written(each, card["player"]) for each in card.get("attached", ()))])


class Scene:
    """Seat 0's Play phase. Piles and bases are names between spaces, and "1:" before a card gives it to seat 1."""

    def __init__(
        self, card="", *, base="", hand="X", theirs="", deck="", discard="", a="", b="", c="", vp=0, players=2
    ):
        settings = {"overlap": True, "draw": 0, "extra_bases": 1 if players == 2 else 0}
        changes = [Change("game", name, value, "test") for name, value in settings.items()]
        self.engine = GAME.engine(GAME.rules(changes, [lab(card, base, pausing=True)]))
        seats = [{"hand": hand.split(), "deck": deck.split(), "discard": discard.split(), "vp": vp}]
        seats += [{"hand": theirs.split()}] * (players - 1)
        position = {
            "player": [{"factions": ["Dinosaurs", "Lab"], **seat} for seat in seats],
            "base": [
                {"name": name, "cards": [_placed(text, 0) for text in cards.split()]}
                for name, cards in zip("ABC", (a, b, c), strict=True)
            ],
        }
        self.states = self.engine.load_position(position, logging=True)

    @property
    def options(self):
        return [word for word in self._described() if word != "use C"]

    def _described(self):
        return list(map(unexplained, self.engine.describe_options(self.states[0])))

    def meant(self, phrase):
        """The options that hold a phrase's words, in order."""
        pattern = r"\b.*\b".join(map(re.escape, phrase.split()))
        return [word for word in self.options if re.search(rf"\b{pattern}\b", word)]

    def do(self, *phrases):
        for phrase in phrases:
            meant = self.meant(phrase)
            assert len(meant) == 1, f"'{phrase}' among {self.options}"
            self.engine.apply(self.states, self._described().index(meant[0]))
        return self

    @property
    def seat(self):
        return int(self.states["seat"][0])

    @property
    def vp(self):
        return self.states["score"][0, : self.states["players"][0]].tolist()

    def _names(self, seat, cards):
        return [self.engine.names[self.states["printed"][0, seat, index]] for index in cards]

    def _pile(self, field, seat):
        cards = int(self.states[field][0, seat])
        return " ".join(sorted(self._names(seat, [index for index in range(62) if cards >> index & 1])))

    def hand(self, seat=0):
        return self._pile("hand", seat)

    def held(self, seat=0):
        return int(self.states["hand"][0, seat]).bit_count()

    def discard(self, seat=0):
        return self._pile("discards", seat)

    def deck(self, seat=0):
        """From the top down."""
        return self._names(seat, self.states["deck"][0, seat, : self.states["deck_size"][0, seat]][::-1])

    def at(self, base):
        cards = self.engine.save_position(self.states[0])["base"]["ABC".index(base)].get("cards", ())
        return " ".join(sorted(map(_written, cards)))

    def _fresh(self, field, base):
        states = self.states.copy()
        self.engine.observe(states, 0)  # This brings powers up to date.
        return states[field][0, "ABC".index(base)]

    def power(self, base):
        return self._fresh("totals", base)[: len(self.vp)].tolist()

    def breakpoint(self, base):
        return int(self._fresh("breakpoints", base))
