"""A moment at the table, in few words.

    t = Table(seat(hand="Collector"), seat(a="Gremlin + 0:Poison, Gnome (9)"))
    t.do("play Collector on A", "return Gremlin")
    assert t.hand(1) == "Gremlin"

The bases are A, B, C and so on. "+" attaches an action, "0:" names a seat, and "(9)" boosts a minion to that power for
this turn. "*2" gives a card two counters, and "{owner = 1}" any other keys of a position. A list may stand for names
between commas. Expansions' cards and bases are loaded as they are named.

A phrase means the options that hold its words in order. The engine takes forced choices by itself.
"""

import re
import tomllib
from functools import cache

from simcore.game import Change, Selection
from simcore.smash_up.cards.labels import unexplained
from simcore.smash_up.cards.sets import CORE, every_faction
from tests.simcore.smash_up.audit import audit, audit_core_rules
from tests.simcore.smash_up.games import GAME
from tests.simcore.smash_up.reading import members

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
_BOXED = every_faction()
_CARDS = {card["name"]: (name, card) for name, faction in _BOXED.items() for card in faction.data["card"]}
_BASES = {base["name"]: name for name, faction in _BOXED.items() for base in faction.data["base"]}
_NAME_WORDS = {*_LETTERS, "Madness", *" ".join([*_CARDS, *_BASES, *_BOXED]).replace(":", " ").split()}


@cache
def _engine(pausing, expansions, guests, **settings):
    """`guests` are the bases that join the game although their factions do not."""
    changes = [Change("game", name, value, "test") for name, value in settings.items()]
    rules = GAME.rules(changes, selection=Selection(expansions))
    for faction in rules["factions"][1:]:
        rules["factions"][0]["base"] += [base for base in faction["base"] if base["name"] in guests]
        faction["base"] = [base for base in faction["base"] if base["name"] not in guests]
    for faction in rules["factions"] if pausing else ():
        for base in faction["base"]:
            # An option that does nothing and is never shown, so that the engine stops in every Play phase.
            base["ability"] = [*base.get("ability", ()), {"when": "your_turn", "steps": [{"do": "draw", "amount": 0}]}]
    return GAME.engine(rules)


def _engine_for(position, pausing, settings):
    playing = {name for player in position["player"] for name in player["factions"]}
    bases = [*(base["name"] for base in position["base"]), *position["base_deck"], *position.get("base_discard", ())]
    guests = {base for base in bases if _BOXED[_BASES[base]].set != CORE and _BASES[base] not in playing}
    expansions = {name for name in playing | {_BASES[base] for base in guests} if _BOXED[name].set != CORE}
    return _engine(pausing, tuple(sorted(expansions)), frozenset(guests), **settings)


def _split(text):
    if isinstance(text, list):
        return text
    return text.split(", ") if text else []


def _listed(names):
    return ", ".join(sorted(names))


def _words(phrase):
    return re.findall(r"\d:|[^\s:]+", phrase)


def seat(hand="", deck="", discard="", *, vp=0, rest="deck", factions="", more=None, **bases):
    """A player. `deck` gives its top cards, and `a`, `b`... the cards at each base. Factions follow from these.

    `more` holds any other keys of a position's player.
    """
    piles = {"hand": _split(hand), "deck": _split(deck), "discard": _split(discard)}
    return {**piles, "vp": vp, "rest": rest, "factions": _split(factions), **(more or {})}, bases


def _card(text, player, players):
    text, *attached = text.split(" + ")
    pattern = r"(?:(\d):)?(.*?)(?: ?\*(\d+))?(?: \((\d+)\))?(?: (\{.*\}))?"
    other, name, counters, power, more = re.fullmatch(pattern, text).groups()
    card = {"name": name, "player": int(other or player), "attached": [_card(one, player, players) for one in attached]}
    card |= tomllib.loads(f"more = {more or {}}")["more"] | ({"counters": int(counters)} if counters else {})
    faction, printed = _CARDS[name]
    players[card.get("owner", card["player"])]["factions"].append(faction)
    return card | ({"boost": int(power) - printed["power"]} if power else {})


def _position(seats, names, count):
    players = [player | {"factions": list(player["factions"])} for player, _ in seats]
    names = [*names, *(name for name in QUIET_BASES if name not in names)][:count]
    bases = [{"name": name, "cards": []} for name in names]
    for number, (_, placed) in enumerate(seats):
        for letter, cards in placed.items():
            bases[_LETTERS.index(letter.upper())]["cards"] += [_card(text, number, players) for text in _split(cards)]
    for player in players:
        held = [name for pile in ("hand", "deck", "discard") for name in player[pile] if name not in ("?", "Madness")]
        factions = list(dict.fromkeys([*player["factions"], *(_CARDS[name][0] for name in held)]))
        assert len(factions) <= 2, factions
        player["factions"] = list(dict.fromkeys([*factions, "Dinosaurs", "Robots"]))[:2]
    return {"player": players, "base": bases}


class Table:
    """Seat 0's Play phase, unless `position` says otherwise. Turns end with no draw, unless `draw` is set."""

    def __init__(self, *seats, bases="", base_deck="", position=None, seed=0, pausing=True, **settings):
        seats = [*seats, seat()] if len(seats) == 1 else seats
        given = _position(seats, _split(bases), len(seats) + 1) | {"base_deck": _split(base_deck), **(position or {})}
        self.engine = _engine_for(given, pausing, {"overlap": True, "draw": 0, **settings})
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
        described = map(unexplained, self.engine.describe_options(self.state))
        words = {word: n for n, word in enumerate(described) if word not in pauses}
        if words and not GAME.expansions(self.engine.rules):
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
        return len(self.saved["player"][seat]["hand"])

    def discard(self, seat=0):
        return _listed(self.saved["player"][seat].get("discard", ()))

    def deck(self, seat=0):
        """From the top down."""
        return self.saved["player"][seat].get("deck", [])

    def at(self, letter):
        """Each seat's cards at a base, in alphabetical order."""

        def written(card, seat):
            name = card["name"] if card["player"] == seat else f"{card['player']}:{card['name']}"
            name += f"*{card['counters']}" if card["counters"] else ""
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
        (power,) = self.powers(name)
        return power

    def powers(self, name):
        """Those of all the minions of a name, from the lowest."""
        state = self._fresh()
        slots = [slot for slot in members(state["minions"]) if self.engine.names[state["slot_printed"][slot]] == name]
        return sorted(int(state["power"][slot]) for slot in slots)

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


def vp_paid(base, power):
    """The VP of three seats, strongest first, after a turn ends with so much power at a base."""
    rivals = seat(a="Invader, Jammed Signal"), seat(a="Zapbot")  # With 5 power between them.
    return Table(seat(a=f"King Rex ({power - 5})"), *rivals, bases=base).do(END).vp
