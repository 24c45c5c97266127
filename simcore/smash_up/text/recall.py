"""What the English of a step can take from its ability and from the steps before it."""

from typing import NamedTuple

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.mechanics.checks import Fact
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Do
from simcore.smash_up.mechanics.words import PLAYERS, REFERENCES, STATS, TYPES, ZONES

GO_ON = "Go on only if that was done in full."
_GO_ROUND = "If that is not done in full, stop repeating."
_UNKNOWN_COUNT = str(STATS["done"].english)


class Found(NamedTuple):
    """The cards that `chosen` or `revealed` means. The defaults fit any cards."""

    noun: str = "card"
    is_one: bool = False
    is_private: bool = False  # They were looked at.
    is_yours: bool = False  # They come from a pile of yours.
    is_in_pile: bool = False
    is_thinned: bool = False  # Some may have been put back, and no longer count.

    def either(self, other: "Found | None") -> "Found":
        """What holds of both."""
        if other is None:
            return self
        noun = self.noun if self.noun == other.noun else "card"
        return Found(noun, *(bool(mine and theirs) for mine, theirs in zip(self[1:], other[1:], strict=True)))

    def named(self, reference: str, is_one: bool) -> str:
        noun = self.noun if is_one else f"{self.noun}s"
        the = "the remaining" if self.is_thinned else "the"
        return f"{the} {noun} looked at" if self.is_private else f"{the} {reference} {noun}"


class Known(NamedTuple):
    chosen: Found | None = None
    revealed: Found | None = None
    done: str = _UNKNOWN_COUNT
    actor: str = str(PLAYERS["actor"].english)
    here: str = "this base"
    unpaid: str = GO_ON  # What follows a step with a cost.
    is_at_once: bool = False  # An extra play cannot be kept.
    is_from_pile: bool = False  # The ability's own card is not in play.

    def found(self, reference: str | None) -> Found | None:
        return {"chosen": self.chosen, "revealed": self.revealed}.get(reference or "")

    def may_be_in_play(self, cards: Data) -> bool:
        found = self.found(cards.get("is"))
        is_in_pile = found.is_in_pile if found else cards.get("is") == "this" and self.is_from_pile
        return defaults.may_be_in_play(cards) and not is_in_pile

    def for_others(self) -> "Known":
        """Within a step in which "you" is somebody else."""
        chosen, revealed = (found and found._replace(is_yours=False) for found in (self.chosen, self.revealed))
        return self._replace(chosen=chosen, revealed=revealed)

    def within(self, steps: list[Data]) -> "Known":
        """At the start of any round of a repeat."""
        return _any_of([self, self.after_all(steps)])._replace(unpaid=_GO_ROUND)

    def after_all(self, steps: list[Data]) -> "Known":
        known = self
        for given in steps:
            known = known.after(given)
        return known

    def after(self, given: Data) -> "Known":
        step, verb = defaults.step(given), VERBS[given["do"]]
        if "steps" in step:
            return self.within(step["steps"])._replace(unpaid=self.unpaid, done="the number of rounds completed")
        if "options" in step:
            return _any_of([self, *map(self.after_all, step["options"])])
        known = self
        if Fact.CARDS in verb.finds or step.get("choose"):
            known = known._replace(chosen=self._chosen(step))
        if Fact.REVEALED in verb.finds:
            known = known._replace(revealed=self._revealed(step))
        if self.revealed and verb in (Do.DECK_TOP, Do.DECK_BOTTOM) and step["cards"].get("is") == "revealed":
            is_thinned = self.revealed.noun != "base"  # Bases stay revealed when they are put back.
            known = known._replace(revealed=self.revealed._replace(is_thinned=is_thinned))
        if "if" in step:
            known = _any_of([self, known])
        return known._replace(done=f"the number of cards {verb.done}")

    def _chosen(self, step: Data) -> Found:
        cards = step["cards"]
        source = self.found(cards.get("is")) or Found(is_one=cards.get("is") in defaults.SINGLE_REFERENCES)
        is_in_pile = not step.get("choose") and not self.may_be_in_play(cards)
        return Found(
            noun=source.noun if cards["type"] == "any" else str(TYPES[cards["type"]].english),
            is_one=step["pick"] == 1 or source.is_one,
            is_in_pile=is_in_pile,
        )

    def _revealed(self, step: Data) -> Found:
        zone = step.get("zone", "deck")
        is_one_pile = step["who"] == "you" and not str(PLAYERS[step["whom"]].english).startswith("each")
        found = Found(
            noun="base" if ZONES[zone].of_bases else "card",
            is_one=is_one_pile and zone != "hand" and "counting" not in step and step["amount"] == 1,
            is_private=VERBS[step["do"]] == Do.LOOK,
            is_yours=step["who"] == step["whom"] == "you" and not ZONES[zone].of_bases,
            is_in_pile=True,
        )
        return found.either(self.revealed and self.revealed._replace(is_one=False))


def _any_of(ways: list[Known]) -> Known:
    """What is known whichever way the steps have gone."""
    chosen = revealed = None
    for way in ways:
        chosen = way.chosen.either(chosen) if way.chosen else chosen
        revealed = way.revealed.either(revealed) if way.revealed else revealed
    return ways[0]._replace(chosen=chosen, revealed=revealed, done=_UNKNOWN_COUNT)


def at_start(ability: Data) -> Known:
    """Of an ability that has its defaults."""
    trigger, is_from_pile = TRIGGERS[ability["when"]], ability["from"] != "play"
    return Known(
        actor=trigger.actor or Known().actor,
        unpaid=trigger.unpaid or GO_ON,
        is_at_once=is_from_pile or trigger.special or trigger.off_phase or ability.get("special", False),
        is_from_pile=is_from_pile,
    )


def reference(word: str, known: Known, is_one: bool) -> str:
    found = known.found(word)
    return found.named(word, is_one and found.is_one) if found else str(REFERENCES[word].english)
