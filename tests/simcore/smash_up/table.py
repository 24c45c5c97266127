"""A moment at the table, in few words.

    t = Table(seat(hand="Collector"), seat(a="Gremlin + 0:Poison, Gnome (9)"))
    t.do("play Collector on A", "return Gremlin")
    assert t.hand(1) == "Gremlin"

The bases are A, B, C and so on. "+" attaches an action, "0:" names a seat, and "(9)" boosts a minion to that power for
this turn. A phrase means the options that hold its words in order. The engine takes forced choices by itself.
"""

import re
from functools import cache

from simcore.game import Change
from tests.simcore.smash_up.audit import audit, audit_core_rules
from tests.simcore.smash_up.games import GAME
from tests.simcore.smash_up.printed import BASES, FACTION_OF, FACTIONS, POWER
from tests.simcore.smash_up.reading import Reading, members

# These do nothing until they score, and are far from scoring.
QUIET_BASES = (
    "Factory 436-1337",
    "Rhodes Plaza Mall",
    "The Great Library",
    "Tortuga",
    "Evans City Cemetery",
    "Ninja Dojo",
)
LADDER = "Collector, Invader, Laseratops, Supreme Overlord"  # Of power 2, 3, 4 and 5. In play they do nothing.
TOOTH = "Tooth and Claw... and Guns"
COMING = "They're Coming to Get You"
END = "end the play phase"
_LETTERS = "ABCDEF"
_NAME_WORDS = {*_LETTERS, *" ".join([*FACTION_OF, *BASES, *FACTIONS]).split()}


@cache
def _engine(pausing, **settings):
    rules = GAME.rules([Change("game", name, value, "test") for name, value in settings.items()])
    for faction in rules["factions"] if pausing else ():
        for base in faction["base"]:
            # An option that does nothing and is never shown, so that the engine stops in every Play phase.
            base["ability"] = [*base.get("ability", ()), {"when": "your_turn", "steps": [{"do": "draw", "amount": 0}]}]
    return GAME.engine(rules)


def _split(text):
    return text.split(", ") if text else []


def _listed(names):
    return ", ".join(sorted(names))


def _words(phrase):
    return re.findall(r"\d:|[^\s:]+", phrase)


def seat(hand="", deck="", discard="", *, vp=0, rest="deck", factions="", **bases):
    """A player. `deck` gives its top cards, and `a`, `b`... the cards at each base. Factions follow from these."""
    piles = {"hand": _split(hand), "deck": _split(deck), "discard": _split(discard)}
    return {**piles, "vp": vp, "rest": rest, "factions": _split(factions)}, bases


def _card(text, player, players):
    text, *attached = text.split(" + ")
    other, name, power = re.fullmatch(r"(?:(\d):)?(.*?)(?: \((\d+)\))?", text).groups()
    card = {"name": name, "player": int(other or player), "attached": [_card(one, player, players) for one in attached]}
    players[card["player"]]["factions"].append(FACTION_OF[name])
    return card | ({"boost": int(power) - POWER[name]} if power else {})


def _position(seats, names, count):
    players = [player | {"factions": list(player["factions"])} for player, _ in seats]
    names = [*names, *(name for name in QUIET_BASES if name not in names)][:count]
    bases = [{"name": name, "cards": []} for name in names]
    for number, (_, placed) in enumerate(seats):
        for letter, cards in placed.items():
            bases[_LETTERS.index(letter.upper())]["cards"] += [_card(text, number, players) for text in _split(cards)]
    for player in players:
        held = [name for pile in ("hand", "deck", "discard") for name in player[pile] if name != "?"]
        factions = list(dict.fromkeys([*player["factions"], *(FACTION_OF[name] for name in held)]))
        assert len(factions) <= 2, factions
        player["factions"] = list(dict.fromkeys([*factions, "Dinosaurs", "Robots"]))[:2]
    return {"player": players, "base": bases}


class Table:
    """Seat 0's Play phase, unless `position` says otherwise. Turns end with no draw, unless `draw` is set."""

    def __init__(self, *seats, bases="", base_deck="", position=None, seed=0, pausing=True, **settings):
        seats = [*seats, seat()] if len(seats) == 1 else seats
        self.engine = _engine(pausing, **{"overlap": True, "draw": 0, **settings})
        given = _position(seats, _split(bases), len(seats) + 1) | {"base_deck": _split(base_deck), **(position or {})}
        self.states = self.engine.load_position(given, seed, logging=True)
        self._look()

    def _look(self):
        """Audit the state, and put its options in short words."""
        self.state, self._options = self.states[0], {}
        self.saved = self.engine.save_position(self.state)
        self.bases = [base["name"] for base in self.saved["base"]]
        unlogged = self.states.copy()
        unlogged["logging"] = False
        audit(self.engine, unlogged[0])
        pauses = [f"use {base}" for base in self.bases] if self.settled else []
        words = {word: n for n, word in enumerate(self.engine.describe_options(self.state)) if word not in pauses}
        if words:
            audit_core_rules(self.engine, self.state, list(words))
        for word, number in words.items():
            for letter, base in zip(_LETTERS, self.bases, strict=False):
                word = word.replace(base, letter)
            self._options[re.sub(r"seat (\d)'s ", r"\1:", word)] = number

    def _meant(self, phrase):
        wanted = _words(phrase)
        assert all(word in _NAME_WORDS for word in wanted if word[0].isupper()), f"no such name in '{phrase}'"
        if phrase in self._options:
            return [phrase]
        return [one for one in self._options for rest in [iter(_words(one))] if all(word in rest for word in wanted)]

    def do(self, *phrases):
        """Take options. They are the current player's to take, unless they start with a seat, as in "1> pass"."""
        for phrase in phrases:
            who, _, phrase = phrase.rpartition("> ")
            meant = self._meant(phrase)
            assert len(meant) == 1, f"'{phrase}' among {list(self._options)}"
            assert self.seat == int(who or self.current), f"'{phrase}' is for seat {self.seat} to choose"
            self.take(self._options[meant[0]])
        return self

    def resolve(self):
        """Resolve compulsory abilities, where their order does not matter."""
        while self.can("resolve"):
            self.take(0)
        return self

    def take(self, option):
        self.engine.apply(self.states, option)
        self._look()

    def can(self, phrase):
        return bool(self._meant(phrase))

    def offers(self, *phrases):
        """Assert that these phrases are all on offer, and cover all that is."""
        meant = [self._meant(phrase) for phrase in phrases]
        assert all(meant) and set().union(*meant) == set(self._options), list(self._options)
        return self

    @property
    def seat(self):
        return int(self.state["seat"])

    @property
    def current(self):
        return int(self.state["current"])

    @property
    def settled(self):
        """Whether a Play phase is waiting, with nothing left to resolve."""
        return self.engine.describe_options(self.state)[-1:] == [END]

    @property
    def vp(self):
        return self.state["score"][: self.state["players"]].tolist()

    @property
    def winner(self):
        return int(self.state["win"].argmax()) if self.state["win"].any() else None

    def hand(self, seat=0):
        return _listed(self.saved["player"][seat].get("hand", ()))

    def held(self, seat=0):
        return len(_split(self.hand(seat)))

    def discard(self, seat=0):
        return _listed(self.saved["player"][seat].get("discard", ()))

    def deck(self, seat=0):
        """From the top down."""
        return self.saved["player"][seat].get("deck", [])

    def at(self, letter):
        """Each seat's cards at a base, in alphabetical order."""

        def written(card, seat):
            name = card["name"] if card["player"] == seat else f"{card['player']}:{card['name']}"
            return " + ".join([name, *sorted(written(action, seat) for action in card.get("attached", ()))])

        cards = self.saved["base"][_LETTERS.index(letter)].get("cards", ())
        return [_listed(written(card, n) for card in cards if card["player"] == n) for n in range(len(self.vp))]

    def _fresh(self):
        states = self.states.copy()
        self.engine.observe(states, 0)  # This brings powers up to date.
        return states[0]

    def totals(self, letter):
        """Each seat's power at a base."""
        return self._fresh()["totals"][_LETTERS.index(letter), : len(self.vp)].tolist()

    def power(self, name):
        (slot,) = [card.slot for card in Reading(self.engine, self.state).minions if card.name == name]
        return int(self._fresh()["power"][slot])

    def breakpoint(self, letter):
        return int(self._fresh()["breakpoints"][_LETTERS.index(letter)])

    def known(self, viewer, owner):
        """The cards that one seat knows to be in another's hand."""
        printed = self.state["printed"][owner]
        return _listed(self.engine.names[printed[index]] for index in members(self.state["known"][viewer, owner]))

    def seen(self, viewer, owner):
        """The cards of a deck whose places a seat knows, by their places from the top, counted from 1."""
        deck, seen = (
            self.state["deck"][owner, : self.state["deck_size"][owner]][::-1],
            self.state["seen"][viewer, owner],
        )
        names = [self.engine.names[printed] for printed in self.state["printed"][owner]]
        return {place: names[index] for place, index in enumerate(deck.tolist(), 1) if index in members(seen)}
