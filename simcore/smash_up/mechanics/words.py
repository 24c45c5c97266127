"""The words for cards, players, bases, numbers and times."""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics.checks import Data, Fact, only_for_bans
from simcore.smash_up.mechanics.rows import English, Need, Row, by_word


class _Types:
    MINION = Row(0, "minion")
    ACTION = Row(1, "action")
    ANY = Row(2, "card")
    BASE = Row(3, written=False)
    BLANK = Row(4, written=False)


TYPES = by_word(_Types, Row)
Type = codes(_Types)


@dataclass(frozen=True, eq=False, kw_only=True)
class Area(Row):
    piles: tuple[str, ...] = ()  # Those that it takes in, of "hand", "deck" and "discard".
    of_bases: bool = False

    @property
    def is_hidden(self) -> bool:
        return "hand" in self.piles or "deck" in self.piles


class _Zones:
    PLAY = Area(0, "play")
    HAND = Area(1, "hand", piles=("hand",))
    DECK = Area(2, "deck", piles=("deck",))
    DISCARD = Area(3, "discard pile", piles=("discard",))
    # Only the `zone` of a step can name it.
    BASE_DECK = Area(4, "base deck", written=False, piles=("deck",), of_bases=True)
    WHEREVER = Area(5, written=False, piles=("hand", "deck", "discard"))  # Only with a reference.
    HAND_OR_DISCARD = Area(6, "hand or discard pile", piles=("hand", "discard"))
    BASE_DISCARD = Area(7, "base discard pile", piles=("discard",), of_bases=True)


ZONES = by_word(_Zones, Area)
Zone = codes(_Zones)


@dataclass(frozen=True, eq=False, kw_only=True)
class Reference(Row):
    single: bool = False  # It is one card.
    whole: bool = True  # A step takes all its cards, unless `pick` says otherwise.
    zone: str = "play"  # Where its cards are, unless the ability's event has moved them.


class _References:
    NONE = Reference(0, written=False)
    THIS = Reference(1, "this card", needs=(Fact.THIS,), single=True)
    IT = Reference(2, "that card", "the event's card", needs=(Fact.IT,), single=True)
    HOST = Reference(3, "this card's host", needs=(Fact.HOST,), single=True)
    CHOSEN = Reference(4, "the chosen cards", needs=(Fact.CARDS,), zone="wherever")
    REVEALED = Reference(5, "the revealed cards", needs=(Fact.REVEALED,), whole=False, zone="deck")
    EACH = Reference(6, "it", "in `where` or an amount", needs=(Fact.EACH,), single=True)


REFERENCES = by_word(_References, Reference)
Ref = codes(_References)


@dataclass(frozen=True, eq=False, kw_only=True)
class Players(Row):
    """English for several players begins with "each"."""

    turning: bool = False  # Who they are changes with the turn,
    relative: bool = False  # or with who "you" is,
    seated: bool = False  # or as minions come and go.


class _Players:
    YOU = Players(0, "you", relative=True)
    OTHERS = Players(1, "each other player", relative=True)
    EVERYONE = Players(2, "each player")
    CHOSEN = Players(3, "the chosen player", "or the chosen card's controller", needs=(Fact.PLAYER,))
    CURRENT = Players(4, "the player whose turn it is", turning=True)
    ACTOR = Players(5, "the player who caused it", "who caused the event", needs=(Fact.EVENT,))
    ITS_OWNER = Players(6, "that card's owner", "of the event's card", needs=(Fact.IT,))
    ITS_CONTROLLER = Players(7, "that card's controller", "of the event's card", needs=(Fact.IT,))
    HOST_CONTROLLER = Players(8, "the controller of this card's host", needs=(Fact.HOST,))
    WINNERS = Players(9, "each winner", "of the base just scored, ties included", needs=(Fact.SCORING,))
    FIRST_WINNER = Players(10, "the first winner in turn order", "from the current player on", needs=(Fact.SCORING,))
    RUNNERS_UP = Players(11, "each runner-up", "ties included", needs=(Fact.SCORING,))
    LOSERS = Players(12, "each player who did not win", "all but the winners, present or not", needs=(Fact.SCORING,))
    PRESENT = Players(13, "each player with a minion here", "with a minion here", needs=(Fact.PLACE,), seated=True)
    CHOSEN_OWNER = Players(14, "the chosen card's owner", needs=(Fact.CARDS,))
    EACH_CONTROLLER = Players(15, "its controller", "of `each`", needs=(Fact.EACH,))
    DOERS = Players(16, "each player who did so", "who did something in the last step with `who`", needs=(Fact.DOERS,))
    ABSTAINERS = Players(17, "each player who did not do so", "the rest of its players", needs=(Fact.DOERS,))
    THAT_PLAYER = Players(18, "that player", "who would play, in a ban or the like", needs=(Fact.PLAYING,))


PLAYERS = by_word(_Players, Players)
Who = codes(_Players)


@dataclass(frozen=True, eq=False, kw_only=True)
class Bases(Row):
    each: str = ""  # The English for all of them, if they can be several.


class _Places:
    ANY = Bases(0, "a base", each="each base")
    HERE = Bases(1, "this base", "this card's base", needs=(Fact.PLACE,))
    ELSEWHERE = Bases(2, "a base other than this one", each="each other base", needs=(Fact.PLACE,))
    CHOSEN = Bases(3, "the chosen base", needs=(Fact.BASE,))
    EVENT = Bases(4, "that base", "where the event happened", needs=(Fact.EVENT_BASE,))
    EACH = Bases(5, "its base", "that of `each`", needs=(Fact.EACH,))


PLACES = by_word(_Places, Bases)
Place = codes(_Places)


class _Holdings:
    ANYTHING = Row(0, "")
    YOUR_MINION = Row(1, "where you have a minion")
    NO_MINION_OF_YOURS = Row(2, "where you have no minion")
    YOUR_ACTION = Row(3, "where you have an action on the base", "on the base itself")
    OTHERS_MINION = Row(4, "where another player has a minion")


HOLDINGS = by_word(_Holdings, Row)
Holding = codes(_Holdings)


class _Names:
    ANY = Row(0, "")
    SAME = Row(1, "with this card's name", "as this card's")
    DIFFERENT = Row(2, "without this card's name")
    CHOSEN = Row(3, "with the chosen card's name", "the chosen card's", needs=(Fact.CARDS,))
    IT = Row(4, "with that card's name", "that of the event's card", needs=(Fact.IT,))
    EACH = Row(5, "with the same name", "that of `each`", needs=(Fact.EACH,))


NAMES = by_word(_Names, Row)
Name = codes(_Names)


class _Factions:
    ANY = Row(0, written=False)
    CHOSEN = Row(1, "of the chosen faction", needs=(Fact.FACTION,))


FACTIONS = by_word(_Factions, Row)


class _Hosts:
    """One that has the name of a reference means that reference."""

    ANYTHING = Row(0, written=False)
    BASE = Row(1, "a base")
    MINION = Row(2, "a minion")
    THIS = Row(3, "this card", needs=(Fact.THIS,))
    IT = Row(4, "that card", needs=(Fact.IT,))
    HOST = Row(5, "this card's host", needs=(Fact.HOST,))
    CHOSEN = Row(6, "a chosen minion", needs=(Fact.CARDS,))
    EACH = Row(7, "it", needs=(Fact.EACH,))
    NOTHING = Row(8, "nothing", "an action that is being played, in `of`")


HOSTS = by_word(_Hosts, Row)
AttachedTo = codes(_Hosts)


class _Attachings:
    """What a card's own `attach` says."""

    WHATEVER = Row(0, written=False)
    NOTHING = Row(1, "does not attach")
    BASE = Row(2, "attaches to a base")
    MINION = Row(3, "attaches to a minion")
    ANYTHING = Row(4, "attaches to a base or a minion", "either")


ATTACHINGS = by_word(_Attachings, Row)
Attaches = codes(_Attachings)


class _Arrivals:
    EVER = Row(0, written=False)
    THIS_TURN = Row(1, "played this turn", work=(Need.HISTORY,))
    EARLIER = Row(2, "played before this turn", work=(Need.HISTORY,))
    HERE = Row(3, "played by you on this base this turn", "by you this turn", needs=(Fact.PLACE,), work=(Need.HISTORY,))


ARRIVALS = by_word(_Arrivals, Row)
Played = codes(_Arrivals)


class _Destinations:
    BASE = Row(0, "another base")
    HAND = Row(1, "a hand")
    DECK = Row(2, "a deck")
    DISCARD = Row(3, "a discard pile")


DESTINATIONS = by_word(_Destinations, Row)
Went = codes(_Destinations)


class _Groupings:
    CARD = Row(0, "one card")
    BASE = Row(1, "one base")
    PLAYER = Row(2, "one player")
    NAME = Row(3, "one name")


GROUPINGS = by_word(_Groupings, Row)
Group = codes(_Groupings)


class _Plays:
    """Which plays a ban stops."""

    ANY = Row(0, "")
    EXTRA = Row(1, "as extras", "any but a regular play", work=(Need.EXTRA_BANS,))
    SPECIAL = Row(2, "as specials")


PLAYS = by_word(_Plays, Row)


class _Protectors:
    ITS_CONTROLLER = Row(0, "", "the protected card's")
    YOU = Row(1, "whoever controls it")


PROTECTORS = by_word(_Protectors, Row)


class _Havings:
    ANYTHING = Row(0, written=False)
    COUNTERS = Row(1, "with a counter")
    ACTION = Row(2, "with an action attached")


HAVINGS = by_word(_Havings, Row)
Having = codes(_Havings)


class _Ranks:
    NONE = Row(0, written=False)
    HIGHEST = Row(1, "with the highest power")
    LOWEST = Row(2, "with the lowest power")


RANKS = by_word(_Ranks, Row)
Rank = codes(_Ranks)


class _Groups:
    ALL = Row(0, "")
    BASE = Row(1, "at its base")
    PLAYER = Row(2, "among its controller's minions")


GROUPS = by_word(_Groups, Row)
Per = codes(_Groups)


class _Likenesses:
    NOTHING = Row(0, written=False)
    NAME = Row(1, "all with one name")
    BASE = Row(2, "all at one base")


LIKENESSES = by_word(_Likenesses, Row)
Same = codes(_Likenesses)


@dataclass(frozen=True, eq=False, kw_only=True)
class Quantity(Row):
    """What a value reads: `stat = "word"`, or for one that measures cards, `word = selector`."""

    example: str = ""  # A value, in TOML.
    measures: bool = False
    keys: tuple[str, ...] = ()  # Whether a stat takes `whose`, and `at`,
    at: str = "here"  # and the default of that.
    summed: bool = False  # It is known only once all power has been added up.
    of_minions: bool = False  # What it measures, only minions have,
    in_play: bool = False  # and only while they are in play.
    public: bool = False  # It can be told of a whole hand or deck.
    computed: bool = True  # Ongoing effects can change it.
    steady: bool = False  # It changes only with the table or the turn, so what depends on it need not be read again.
    peak: str = ""  # The English of its highest for one card.
    truth: tuple[str, str] | None = None  # If it is 0 or 1, the English of a condition that it is each.

    def lacks(self) -> list[str]:
        return [column for column in ("english", "manual", "example") if not getattr(self, column)]


def _power(value: Data) -> str:
    cards = value["power"]
    if cards == "each":
        return "its power"
    is_named = isinstance(cards, str) or "is" in cards
    return "the power of {power:all}" if is_named else "the total power of {power:all}"


def _printed_power(value: Data) -> str:
    return "its printed power" if value["printed_power"] == "each" else "the printed power of {printed_power:all}"


def _whose(own: str, others: str) -> English:
    return lambda value: own if value["whose"] == "you" else others


def _this_turn(cards: str) -> English:
    def english(value: Data) -> str:
        when = "{at:on} this turn" if cards == "minions" and value["at"] != "any" else "this turn"
        if value["whose"] == "you":
            return f"the number of {cards} that you have played {when}"
        return f"the number of {cards} played {when} by {{whose}}"

    return english


class _Stats:
    NUMBER = Quantity(0, written=False)
    COUNT = Quantity(
        1,
        english="the number of {count:counted}",
        manual="How many cards fit a selector.",
        example='count = { zone = "hand" }, per = 2',
        measures=True,
        public=True,
        computed=False,
        steady=True,
    )
    POWER = Quantity(
        2,
        english=_power,
        peak="the highest power among {power:counted}",
        manual="Their total power. With `is`, a card that has left play counts as it was.",
        example='power = "chosen", times = -1',
        measures=True,
        of_minions=True,
        steady=True,
    )
    COUNTERS = Quantity(
        3,
        english="the number of counters on {counters:all}",
        peak="the most counters on one card among {counters:counted}",
        manual="Their total of counters.",
        example='counters = "this", plus = 1',
        measures=True,
        of_minions=True,
        in_play=True,
        computed=False,
        steady=True,
    )
    VP = Quantity(
        4, english=_whose("your VP", "the VP of {whose}"), manual="VP.", example='stat = "vp"', keys=("whose",)
    )
    YOUR_TURN = Quantity(
        5,
        english="(1 in your turn, or else 0)",
        manual="1 in your turn, or else 0.",
        example='stat = "your_turn"',
        steady=True,
        truth=("it is not your turn", "it is your turn"),
    )
    MINIONS_PLAYED = Quantity(
        6,
        english=_this_turn("minions"),
        manual="This turn, this card included.",
        example='stat = "minions_played"',
        keys=("whose", "at"),
        at="any",
    )
    ACTIONS_PLAYED = Quantity(
        7,
        english=_this_turn("actions"),
        manual="This turn, this card included.",
        example='stat = "actions_played"',
        keys=("whose",),
    )
    DONE = Quantity(
        8,
        english="the number of cards or rounds in the step before",
        manual="How many cards the step before acted on, or how many rounds a `repeat` completed.",
        example='stat = "done"',
        needs=(Fact.DONE,),
    )
    BREAKPOINT = Quantity(
        9,
        english=lambda value: "this base's breakpoint" if value["at"] == "here" else "the breakpoint of {at:each}",
        manual="A base's.",
        example='stat = "breakpoint"',
        keys=("at",),
    )
    PRINTED_POWER = Quantity(
        10,
        english=_printed_power,
        peak="the highest printed power among {printed_power:counted}",
        manual="Their total of printed power.",
        example='printed_power = { type = "minion" }, highest = ["card"]',
        measures=True,
        of_minions=True,
        computed=False,
        steady=True,
    )
    TOTAL_POWER = Quantity(
        11,
        english=_whose("your total power at {at:each}", "the total power of {whose} at {at:each}"),
        manual="A player's total at a base, as it would be scored.",
        example='stat = "total_power", whose = "others", highest = ["player"]',
        keys=("whose", "at"),
        summed=True,
    )
    EXTRAS_PLAYED = Quantity(
        12,
        english=_this_turn("extra cards"),
        manual="Cards played this turn without a regular play, specials included.",
        example='stat = "extras_played"',
        keys=("whose",),
    )
    MINIONS_DESTROYED = Quantity(
        13,
        english="the number of minions lost to destruction at {at:each} this turn by {whose}",
        manual="Minions that a player controlled, destroyed this turn by anybody.",
        example='stat = "minions_destroyed", whose = "others"',
        keys=("whose", "at"),
        work=(Need.HISTORY,),
    )
    SCORING = Quantity(
        14,
        english="(1 if {at} is being scored, or else 0)",
        manual="1 from when a base is picked to score until it is replaced.",
        example='stat = "scoring"',
        keys=("at",),
        truth=("this base is not being scored", "this base is being scored"),
    )
    WON = Quantity(
        15,
        english="the number of winners of the base among {whose}",
        manual="1 for a winner of the base just scored, alone or tied.",
        example='stat = "won"',
        keys=("whose",),
        needs=(Fact.SCORING,),
        truth=("you did not win the base", "you won the base"),
    )
    PLAYERS = Quantity(
        16,
        english="the number of {whose:counted}",
        manual="How many players `whose` means.",
        example='stat = "players", whose = "others"',
        keys=("whose",),
    )
    NOTED = Quantity(
        17,
        english="the number that this card has noted",
        manual="What this card's `note` step last gave it, or 0.",
        example='stat = "noted"',
        needs=(Fact.IN_PLAY,),
        steady=True,
    )
    PRINTED_BREAKPOINT = Quantity(
        18,
        english="the printed breakpoint of {at:each}",
        manual="A base's, before any change.",
        example='stat = "printed_breakpoint"',
        keys=("at",),
        steady=True,
    )


STATS = by_word(_Stats, Quantity)
Stat = codes(_Stats)
MEASURES = tuple(word for word, row in STATS.items() if row.measures)


class _Causes:
    ANYTHING = Row(0, "")
    PLAYED_CARD = Row(1, "through playing a card", "as it resolves")
    ACTION = Row(2, "through an action", "any ability of one")
    MINION = Row(3, "through a minion")
    BASE = Row(4, "through a base")


CAUSES = by_word(_Causes, Row)
Cause = codes(_Causes)


class _Limits:
    NONE = Row(0, "")
    TURN = Row(1, "once a turn", "once a turn for this copy in play, or from a pile for all your copies")
    NAME_PER_TURN = Row(
        2, "once a turn for all your cards of this name", "once for all your copies and their abilities"
    )
    NAME_PER_EVENT = Row(3, "once each time for all your cards of this name", needs=(Fact.EVENT,))


LIMITS = by_word(_Limits, Row)
Limit = codes(_Limits)


class _Durations:
    END_OF_TURN = Row(0, "until the end of the turn")
    END_OF_YOUR_TURN = Row(1, "until the end of your turn")
    YOUR_NEXT_TURN = Row(2, "until the start of your next turn", "its start")
    THEIR_NEXT_TURN = Row(3, "during their next turn", "during it, for a ban", checks=(only_for_bans,))
    FOREVER = Row(4, "for good")
    THIS_LEAVES_PLAY = Row(5, "until this card leaves play", needs=(Fact.PLACE,))


DURATIONS = by_word(_Durations, Row)
Until = codes(_Durations)


class _Harms:
    """The ways of being affected that a protection can name."""

    DESTROY = Row(0, "destroyed")
    RETURN = Row(1, "returned")
    MOVE = Row(2, "moved")
    DECK = Row(3, "put in a deck")
    ATTACH = Row(4, "given an action")
    POWER = Row(5, "changed in power")
    CONTROL = Row(6, "taken over")
    CANCEL = Row(7, "cancelled")


HARMS = by_word(_Harms, Row)
Harm = codes(_Harms)


class _Sources:
    """Whose abilities a protection stops."""

    ANYTHING = Row(0, "")
    OTHERS_CARDS = Row(1, "by other players' cards")
    OTHERS_ACTIONS = Row(2, "by other players' actions")
    OTHERS_MINIONS = Row(3, "by other players' minions")


SOURCES = by_word(_Sources, Row)
Source = codes(_Sources)
