"""Checking a list of steps, each of which may refer to what the earlier ones have found."""

from typing import NamedTuple

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.scope import Scope
from simcore.smash_up.cards.vocabulary import MAX_DEPTH, STEPS
from simcore.smash_up.mechanics.checks import Fact
from simcore.smash_up.mechanics.verbs import VERBS, Verb
from simcore.smash_up.mechanics.words import REFERENCES


class Whereabouts(NamedTuple):
    """Where an ability's references are when it starts."""

    gone: dict[str, str]  # Those whose card is not in play, and its pile.
    left_play: bool  # The event took it there, so only a selector that names the pile finds it.

    def check(self, scope: Scope, cards: Data, zones: tuple[str, ...]) -> None:
        reference, zone = cards.get("is", ""), cards["zone"]
        if zone == "wherever":
            zone = self.gone.get(reference, REFERENCES[reference].zone)
            fix = f'Write cards = {{ is = "{reference}", zone = "{zone}" }}.'
            scope.refuse(reference in self.gone and self.left_play, f"that card has left play by now. {fix}")
        listed = " or ".join(f'"{word}"' for word in zones)
        scope.refuse(zone not in (*zones, "wherever"), f'this works on cards whose zone is {listed}, not "{zone}".')


def check_steps(scope: Scope, steps: list[Data], cards: Whereabouts, depth: int = 0) -> frozenset[Fact]:
    """Check a list of steps, and return what is known after it."""
    for number, given in enumerate(steps):
        here, full = scope.at(number), defaults.step(given)
        _step(here, given, full, cards)
        scope = scope.knowing(*_found_by(full))
        for place, option in enumerate(given.get("options", ())):
            here.refuse(depth == MAX_DEPTH, f"choices can be nested only {MAX_DEPTH} deep.")
            scope = scope.knowing(*check_steps(here.at("options", place), option, cards, depth + 1))
    return scope.known


def _found_by(step: Data) -> list[Fact]:
    found = [Fact.DONE, *VERBS[step["do"]].finds]
    if Fact.CARDS in found and "cards" in step and defaults.may_be_in_play(step["cards"]):
        found += [Fact.BASE, Fact.PLAYER]
    return found


def _step(scope: Scope, given: Data, full: Data, cards: Whereabouts) -> None:
    verb = VERBS[given["do"]]
    scope.headed(given, STEPS)
    scope.keys(given, STEPS.keys)
    scope.bases(full["to"], "at")  # The verb's default may need something too.
    if verb.optional:
        scope.always_optional(given)
    scope.mechanic(verb, "do", given, full)
    if "cards" not in verb.keys:
        if full["cost"]:
            scope.without(given, ["may"], f"'cost' on {given['do']}")
        return
    if not verb.selects:
        cards.check(scope.at("cards"), full["cards"], verb.zones)
        _how_many(scope, verb, given, full)
        _from_where(scope, verb, given, full["cards"])
    scope.at("cards").selector(full["cards"])


def _how_many(scope: Scope, verb: Verb, given: Data, full: Data) -> None:
    if full["cards"].get("is") in defaults.SINGLE_REFERENCES:
        scope.without(given, ("pick", "at_least", "random", "same", "one_per_base"), "a single card")
    elif full["pick"] == "all":
        scope.without(given, ("at_least", "random", "same"), "picking all the cards")
        if verb.ordered or given.get("one_per_base"):
            scope.without(given, ["cost"], "picking all the cards one at a time")
    elif full["pick"] == "any":
        scope.without(given, ("random", "cost"), 'pick = "any"')
    if "at_least" in given:
        scope.without(given, ("may", "random", "cost"), "'at_least'")


def _from_where(scope: Scope, verb: Verb, given: Data, cards: Data) -> None:
    at_one_base = given.get("same") == "base"
    if at_one_base:
        scope.without(given, ["one_per_base"], 'same = "base"')
    if cards.get("is") == "revealed" or not defaults.may_be_in_play(cards):
        scope.refuse(at_one_base, "only cards in play are at a base.", "same")
        if not verb.plays:
            scope.without(given, ["one_per_base"], "cards that are not in play")
    is_hidden = cards["zone"] in ("hand", "deck") and "is" not in cards
    if is_hidden and cards["whose"] != "you":
        scope.without(given, ["cost"], "another player's hidden cards")
