"""The options that the rules of the core set allow, by card name and in the words of `describe_options`.

What has been picked so far, and which plays are left, is read from the state. Position tests check those.
"""

from simcore.jit.records import code_names
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import NO_BASE, NO_SLOT, PLAY, Phase, Stage
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Holding, Type, Until
from tests.simcore.smash_up.printed import FACTION_OF, POWER
from tests.simcore.smash_up.reading import members

MAY, MUST = True, False
VERBS = {Do.DECK_BOTTOM: "put under the deck", Do.ATTACH: "attach to", Do.SHUFFLE_IN: "shuffle in"}


def _any(card, a):
    return True


def _yours(card, a):
    return card.player == a.you


def _up_to(power):
    return lambda card, a: card.power <= power


def _here_up_to(power):
    return lambda card, a: card.at == a.here and card.power <= power


def _outnumbered(card, a):
    return card.at == a.here and card.power < a.table.count(player=a.you, at=a.here)


def _weakest(card, a):
    powers = {other.power for other in a.table.minions if other.at == card.at}
    return len(powers) > 1 and card.power == min(powers) and all(card.at != other.at for other in a.picked)


MINIONS_PICKED = {
    ("Supreme Overlord", Do.RETURN): (MAY, _any),
    ("Collector", Do.RETURN): (MAY, lambda card, a: _here_up_to(3)(card, a) and card.name != "Collector"),
    ("Abduction", Do.RETURN): (MUST, _any),
    ("Beam Up", Do.RETURN): (MUST, _any),
    ("Disintegrator", Do.DECK_BOTTOM): (MUST, _up_to(3)),
    ("Invasion", Do.MOVE): (MUST, _any),
    ("The Mothership", Do.RETURN): (MUST, lambda card, a: _yours(card, a) and _here_up_to(3)(card, a)),
    ("Laseratops", Do.DESTROY): (MUST, _here_up_to(2)),
    ("Augmentation", Do.BOOST): (MUST, _any),
    ("Natural Selection", Do.CHOOSE): (MUST, _yours),
    ("Natural Selection", Do.DESTROY): (MUST, lambda card, a: card.at == a.chosen.at and card.power < a.chosen.power),
    ("Rampage", Do.CHOOSE): (MUST, _yours),
    ("Survival of the Fittest", Do.DESTROY): (MUST, _weakest),
    ("Tooth and Claw... and Guns", Do.ATTACH): (MUST, _any),
    ("Upgrade", Do.ATTACH): (MUST, _any),
    ("Ninja Master", Do.DESTROY): (MAY, lambda card, a: card.at == a.here),
    ("Tiger Assassin", Do.DESTROY): (MAY, _here_up_to(3)),
    ("Assassination", Do.ATTACH): (MUST, _any),
    ("Disguise", Do.CHOOSE): (MUST, lambda card, a: _yours(card, a) and all(card.at == one.at for one in a.picked)),
    ("Poison", Do.ATTACH): (MUST, _any),
    ("Seeing Stars", Do.DESTROY): (MUST, _up_to(3)),
    ("Smoke Bomb", Do.ATTACH): (MUST, _yours),
    ("Way of Deception", Do.MOVE): (MUST, _yours),
    ("Ninja Dojo", Do.DESTROY): (MUST, _any),
    ("Saucy Wench", Do.DESTROY): (MAY, _here_up_to(2)),
    ("Cannon", Do.DESTROY): (MAY, _up_to(2)),
    ("Dinghy", Do.MOVE): (MAY, _yours),
    ("Full Sail", Do.MOVE): (MAY, _yours),
    ("Powderkeg", Do.CHOOSE): (MUST, _yours),
    ("Shanghai", Do.MOVE): (MUST, lambda card, a: card.player != a.you),
    ("The Grey Opal", Do.MOVE): (MAY, lambda card, a: _yours(card, a) and card.at == a.here),
    ("Tortuga", Do.MOVE): (MUST, _yours),
    ("Microbot Guard", Do.DESTROY): (MUST, _outnumbered),
    ("Gnome", Do.DESTROY): (MAY, _outnumbered),
    ("Mushroom Kingdom", Do.MOVE): (MUST, lambda card, a: card.player != a.you),
    ("Sacrifice", Do.CHOOSE): (MUST, _yours),
}
ACTIONS_DESTROYED = {
    "Disenchant": (MUST, _any),
    "Infiltrate": (MUST, lambda card, a: card.at == a.here and card.host == NO_SLOT and card.slot != a.slot),
    "Poison": (MAY, lambda card, a: card.host == a.table.state["host"][a.slot] and card.slot != a.slot),
}
# For each card: whether picking is optional, the pile, and which names in it qualify.
PILES_PICKED = {
    "": (MUST, "hand", lambda name, a: True),  # The hand limit.
    "Pay the Piper": (MUST, "hand", lambda name, a: True),
    "Microbot Reclaimer": (MAY, "discards", lambda name, a: "Microbot" in name),
    "Portal": (MAY, "revealed", lambda name, a: name in POWER),
    "Scry": (MUST, "in_deck", lambda name, a: name not in POWER),
    "Grave Digger": (MAY, "discards", lambda name, a: name in POWER),
    "Walker": (MAY, "revealed", lambda name, a: True),
    "Grave Robbing": (MUST, "discards", lambda name, a: True),
    "Lend a Hand": (MAY, "discards", lambda name, a: True),
    "Mall Crawl": (MAY, "in_deck", lambda name, a: set(a.taken) <= {name}),
    "Not Enough Bullets": (MAY, "discards", lambda name, a: name in POWER and set(a.taken) <= {name}),
}
EXTRA_ACTIONS = ("Chronomage", "Time Loop", "Winds of Change")
SMALL_EXTRAS = ("Zapbot", "The Homeworld", "Zombie Lord")


class Ability:
    """The ability that is asking."""

    def __init__(self, table):
        self.table, self.frame = table, table.state["frames"][table.state["depth"] - 1]
        frame, self.you, self.slot = self.frame, int(table.state["seat"]), int(self.frame["slot"])
        self.name, self.do = table.engine.names[frame["printed"]], table.engine.context["steps"][frame["step"]]["do"]
        self.here, self.chosen_base = (
            self._base(at) for at in (table.state["base_of"][self.slot], frame["chosen_base"])
        )
        self.picked = [card for card in table.cards if int(frame["picked"][PLAY] | frame["excluded"]) >> card.slot & 1]
        self.chosen = next((card for card in table.cards if int(frame["chosen"][PLAY]) >> card.slot & 1), None)
        self.taken = table.names(self.you, frame["picked"][self.you])
        self.stop = {"stop" if frame["picks"] else "decline"}

    def _base(self, place):
        return None if place == NO_BASE else self.table.bases[place]

    def pile(self, pile, owner):
        """The cards of a pile that have not been picked."""
        state = self.table.state
        cards = self.frame["revealed"][owner] & state["in_deck"][owner] if pile == "revealed" else state[pile][owner]
        return self.table.names(owner, cards & ~self.frame["picked"][owner])


def _open_to(table, seat, name, bases):
    """Those of some bases on which a seat may play a minion."""
    closed = {card.at for card in table.actions if card.name == "Overrun" and card.player != seat}
    closed |= {card.at for card in table.actions if card.name == "Block the Path" and card.named == FACTION_OF[name]}
    return [base for base in bases if base not in closed]


def _asleep(table, seat):
    bans = [one for one in table.lasting if one["effect"] == Effect.BAN and one["until"] == Until.END_OF_TURN]
    return seat == table.current and any(one["seats"] == 1 << seat for one in bans)


def _minion_plays(table, seat, names, bases, limit=99, source=""):
    names = [name for name in names if name in POWER and POWER[name] <= limit]
    return {f"play {name}{source} on {base}" for name in names for base in _open_to(table, seat, name, bases)}


def _action_plays(table, seat, names):
    return {f"play {name}" for name in names if name not in (*POWER, "Hidden Ninja") and not _asleep(table, seat)}


def _play_phase(table):
    state, seat, options = table.state, table.current, {"end the play phase"}
    hand, discards = table.pile("hand", seat), table.pile("discards", seat)
    for grant in state["grants"][: state["n_grants"]]:
        if grant["left"] and grant["type"] == Type.ACTION:
            options |= _action_plays(table, seat, hand)
        elif grant["left"]:
            bases = [table.bases[place] for place in members(grant["bases"])]
            if grant["holding"] == Holding.NO_MINION_OF_YOURS:
                bases = [base for base in bases if not table.count(player=seat, at=base)]
            graves = [base for base in bases if table.count("They're Coming to Get You", player=seat, at=base)]
            options |= _minion_plays(table, seat, hand, bases, grant["max_power"])
            options |= _minion_plays(table, seat, discards, graves, grant["max_power"], " from the discard pile")
    if not state["minions_played"][seat]:
        options |= {f"use {card}" for card in table.minions if (card.name, card.player) == ("Ninja Acolyte", seat)}
    rested = "Tenacious Z" not in table.names(seat, state["spent_names"][seat, seat])
    if "Tenacious Z" in discards and rested and _open_to(table, seat, "Tenacious Z", table.bases):
        options.add("use Tenacious Z from the discard pile")
    return options


def _played_at_once(table, a):
    seat, limit = a.you, 2 if a.name in SMALL_EXTRAS else 99
    stop = a.stop if a.do == Do.EXTRA or a.name in ("Hoverbot", "Zombie Lord") else set()
    if a.name in EXTRA_ACTIONS:
        return _action_plays(table, seat, table.pile("hand", seat)) | stop
    if a.name == "Mass Enchantment":
        tops = [(other, name) for other in table.seats if other != seat for name in a.pile("revealed", other)]
        return {f"play seat {other}'s {name}" for other, name in tops if name not in POWER}
    scoring = table.state["scoring"]
    bases = {
        "Ninja Acolyte": [a.here],
        "Disguise": [a.chosen_base],
        "Terraforming": [a.chosen_base],
        "Hidden Ninja": table.bases[scoring : scoring + 1],
        "Outbreak": [base for base in table.bases if not table.count(player=seat, at=base)],
        "Zombie Lord": [base for place, base in enumerate(table.bases) if a.frame["bases"] >> place & 1],
    }.get(a.name, table.bases)
    if a.name in ("Zombie Lord", "They Keep Coming", "Tenacious Z"):
        names = [a.name] if a.name == "Tenacious Z" else table.pile("discards", seat)
        return _minion_plays(table, seat, names, bases, limit, " from the discard pile") | stop
    return _minion_plays(table, seat, a.pile("revealed" if a.name == "Hoverbot" else "hand", seat), bases, limit) | stop


def _cards_in_play(table, a, verb):
    on_minions = (a.name, a.do) in MINIONS_PICKED
    may, fits = MINIONS_PICKED[a.name, a.do] if on_minions else ACTIONS_DESTROYED[a.name]
    cards = [
        card for card in (table.minions if on_minions else table.actions) if card not in a.picked and fits(card, a)
    ]
    stop = a.stop if may or (a.name == "Disguise" and a.picked) else set()
    if a.name == "Survival of the Fittest":
        cards = [card for card in cards if card.at == cards[0].at]  # One base at a time.
    if a.do != Do.MOVE:
        return {f"{verb} {card}" for card in cards} | stop
    bases = [a.here] if a.name in ("Tortuga", "Mushroom Kingdom") else table.bases
    return {f"move {card} to {base}" for card in cards for base in bases if base != card.at} | stop


def _choice(table, a):
    """The options of a step that picks no card."""
    if a.do == Do.CHOOSE_BASE:
        bases = [base for base in table.bases if a.name != "Broadside" or table.count(player=a.you, at=base)]
        return {f"choose {base}" for base in bases}
    if a.do == Do.ATTACH_TO_BASE:
        return {f"attach to {base}" for base in table.bases}
    if a.do == Do.CHOOSE_PLAYER:
        return {f"choose seat {seat}" for seat in table.seats if a.name != "Probe" or seat != a.you}
    if a.do == Do.CHOOSE_FACTION:
        return {
            f"name {table.engine.factions[number]}" for seat in table.seats for number in table.state["factions"][seat]
        }
    if a.name == "Neophyte":
        return {"option 1: take", "decline"} | (set() if _asleep(table, a.you) else {"option 2: play"})
    assert a.name == "The Great Library" and table.count(player=a.you, at=a.name)
    return {"yes: draw", "decline"}


def _step(table, a):
    verb = VERBS.get(a.do, code_names(Do)[a.do])
    if a.do >= Do.CHOOSE_BASE:
        return _choice(table, a)
    if a.do in (Do.PLAY, Do.EXTRA):
        return _played_at_once(table, a)
    if a.do == Do.REPLACE_BASE:
        return {f"bring in {name}" for name in table.base_deck()}
    if a.do == Do.ARRANGE:
        return {f"put next {name}" for name in a.pile("revealed", a.you if a.name == "Portal" else codes.BASES)}
    if a.name in ("Sea Dogs", "Buccaneer", "First Mate"):
        return {f"move to {base}" for base in table.bases if base != (a.chosen_base or a.here)}
    if a.name == "Probe":
        victim = int(a.frame["chosen_seat"])
        return {f"discard seat {victim}'s {name}" for name in table.pile("hand", victim) if name in POWER}
    if a.name not in PILES_PICKED:
        return _cards_in_play(table, a, verb)
    may, pile, fits = PILES_PICKED[a.name]
    source = " from the discard pile" if pile == "discards" else ""
    return {f"{verb} {name}{source}" for name in a.pile(pile, a.you) if fits(name, a)} | (a.stop if may else set())


def _optional_answers(table, seat):
    """All that a seat might use in this window, if it has used nothing yet."""
    state, own = table.state, [card for card in table.minions if card.player == seat]
    if state["phase"] == Phase.OPEN_PLAY:
        return {"use Mushroom Kingdom"} if seat == table.current and "Mushroom Kingdom" in table.bases else set()
    if state["scoring"] == NO_BASE:
        return {"use Tortuga"} if state["runners_up"] >> seat & 1 else set()
    base = table.bases[state["scoring"]]
    if state["phase"] == Phase.RANK:
        hand = set(table.pile("hand", seat))
        names = hand & {"Shinobi"} if _open_to(table, seat, "Shinobi", [base]) else set()
        names |= set() if _asleep(table, seat) else hand & {"Hidden Ninja", "Full Sail"}
        return {
            f"use {one}" for one in [*names, *(card for card in own if card.name == "Pirate King" and card.at != base)]
        }
    options = {f"use {card}" for card in own if card.name in ("Scout", "First Mate") and card.at == base}
    won = state["winners"] >> seat & 1 and not table.count("Jammed Signal", at=base)
    return options | ({f"use {base}"} if won and base in ("The Mothership", "Ninja Dojo") else set())


def check_options(table, words):
    """Assert that the options offered are the legal ones. For answers to an event, only that none is illegal."""
    state, seat = table.state, int(table.state["seat"])
    offered = {word.split(" (#")[0].split(" with the extra")[0] for word in words}
    stage = state["frames"][state["depth"] - 1]["stage"] if state["depth"] else None
    if stage is None and state["phase"] == Phase.MULLIGAN:
        assert not set(table.pile("hand", seat)) & set(POWER) and offered == {"redraw the hand", "keep the hand"}
    elif stage is None:
        legal = _play_phase(table) if state["phase"] == Phase.PLAY else {f"score {base}" for base in table.ready()}
        assert seat == table.current and offered == legal, offered ^ legal
    elif stage == Stage.COMPULSORY:
        assert seat == table.current and all(word.startswith("resolve ") for word in offered)
    elif stage == Stage.OPTIONAL:
        assert "pass" in offered and offered - {"pass"} <= _optional_answers(table, seat), offered
    elif "ignore the base" in offered:
        assert offered == {"ignore the base", "follow the base"}
        assert any(one["effect"] == Effect.MAY_IGNORE_BASE and one["seats"] == 1 << seat for one in table.lasting)
    elif words[0].startswith("spend "):
        shields = [card for card in table.actions if card.name in ("Hideout", "Tooth and Claw... and Guns")]
        assert seat == table.current and offered <= {f"spend {card}" for card in shields}
    else:
        ability = Ability(table)
        legal = _step(table, ability)
        assert offered == legal, (ability.name, offered ^ legal)
