"""Checking a list of steps, each of which may refer to what the earlier ones have found."""

from typing import NamedTuple

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.scope import Scope
from simcore.smash_up.cards.vocabulary import MAX_DEPTH, STEPS
from simcore.smash_up.mechanics.checks import Fact
from simcore.smash_up.mechanics.keys import NARROWING, SELECTOR_KEYS
from simcore.smash_up.mechanics.verbs import VERBS, Do, Verb
from simcore.smash_up.mechanics.words import REFERENCES, ZONES


class Whereabouts(NamedTuple):
    """Where an ability's references are when it starts."""

    gone: dict[str, str]  # Those whose card is not in play, and its pile.
    left_play: bool  # The event took it there, so only a selector that names the pile finds it.

    def check(self, scope: Scope, cards: Data, zones: tuple[str, ...]) -> None:
        reference, zone = cards.get("is", ""), cards["zone"]
        if zone == "wherever":
            zone = self.gone.get(reference, REFERENCES[reference].zone)
            fix = f'Write cards = {{ is = "{reference}", zone = "{zone}" }}.'
            if zone not in zones:
                fix = f'Its zone is "{zone}", where this verb does not work.'
            scope.refuse(reference in self.gone and self.left_play, f"that card has left play by now. {fix}")
        if reference == "revealed" and "base_deck" in zones:
            return
        listed = " or ".join(f'"{word}"' for word in zones if ZONES[word].written)
        scope.refuse(zone not in (*zones, "wherever"), f'this works on cards whose zone is {listed}, not "{zone}".')


def check_steps(scope: Scope, steps: list[Data], cards: Whereabouts, depth: int = 0) -> frozenset[Fact]:
    """Check a list of steps, and return what is known after it."""
    for number, given in enumerate(steps):
        here, full = scope.at(number), defaults.step(given)
        _step(here, given, full, cards)
        if "steps" in given:
            here.refuse(depth == MAX_DEPTH, f"choices can be nested only {MAX_DEPTH} deep.")
            found = check_steps(here.at("steps").knowing(Fact.REPEATING), given["steps"], cards, depth + 1)
            scope = scope.knowing(*found - {Fact.REPEATING})
        scope = scope.knowing(*_found_by(full))
        for place, option in enumerate(given.get("options", ())):
            here.refuse(depth == MAX_DEPTH, f"choices can be nested only {MAX_DEPTH} deep.")
            scope = scope.knowing(*check_steps(here.at("options", place), option, cards, depth + 1))
    return scope.known


def _found_by(step: Data) -> list[Fact]:
    found = [Fact.DONE, *VERBS[step["do"]].finds]
    if Fact.CARDS in found and "cards" in step and defaults.may_be_in_play(step["cards"]):
        found += [Fact.BASE, Fact.PLAYER]
    if step.get("zone") == "base_deck":
        found.append(Fact.BASES_REVEALED)
    if step.get("choose"):
        found += [Fact.CARDS, Fact.BASE, Fact.PLAYER]
    if step["who"] != "you":
        found.append(Fact.DOERS)
    return found


def _step(scope: Scope, given: Data, full: Data, cards: Whereabouts) -> None:
    verb = VERBS[given["do"]]
    scope.headed(given, STEPS)
    scope._replace(per_card=verb.per_card).keys(given, STEPS.keys)
    scope.refuse("who_if" in given and full["who"] == "you", "for yourself alone, write 'if'.", "who_if")
    scope.bases(full["to"], "at")  # The verb's default may need something too.
    if verb.optional:
        scope.always_optional(given)
    scope.mechanic(verb, "do", given, full)
    if "counting" in full:
        scope.at("counting").selector(full["counting"])
    if "cards" not in verb.keys:
        if full["cost"]:
            scope.without(given, ["may"], f"'cost' on {given['do']}")
        return
    if not verb.selects:
        cards.check(scope.at("cards"), full["cards"], verb.zones)
        _how_many(scope, verb, given, full)
        _from_where(scope, verb, given, full["cards"])
    if verb.reaches and scope.knows(Fact.RESOLVING):
        scope = scope.knowing(Fact.THIS)
    scope.at("cards").selector(full["cards"])
    if verb == Do.EXTRA and "where" in full["cards"]:  # It is read when the extra is used, after the ability has ended.
        later = scope._replace(known=scope.known & {Fact.PLACE})
        later.at("cards").keys({"where": full["cards"]["where"]}, SELECTOR_KEYS)


def _how_many(scope: Scope, verb: Verb, given: Data, full: Data) -> None:
    if full["cards"].get("is") in defaults.SINGLE_REFERENCES:
        scope.without(given, ("pick", "at_least", "random", "in_order", *NARROWING), "a single card")
    elif full["pick"] == "all":
        scope.without(given, ("at_least", "random", "same", "total_power"), "picking all the cards")
        if verb.ordered or any(map(given.get, ("one_per_base", "one_per_player", "in_order"))):
            scope.without(given, ["cost"], "picking all the cards one at a time")
    elif full["pick"] == "any":
        scope.without(given, ("random", "cost"), 'pick = "any"')
    if given.get("in_order"):
        scope.without(given, NARROWING, "'in_order'")
    if given.get("one_per_player") or "total_power" in given:
        scope.without(given, ["cost"], "a limit that depends on the cards picked")
    if "at_least" in given:
        scope.without(given, ("may", "random", "cost"), "'at_least'")


def _from_where(scope: Scope, verb: Verb, given: Data, cards: Data) -> None:
    at_one_base = given.get("same") == "base"
    if at_one_base:
        scope.without(given, ["one_per_base"], 'same = "base"')
    if cards.get("is") == "revealed" or not defaults.may_be_in_play(cards):
        scope.refuse(at_one_base, "only cards in play are at a base.", "same")
        if not verb.plays:
            scope.without(given, ["one_per_base", "one_per_player"], "cards that are not in play")
    is_anothers = verb == Do.GIVE_SUPPLY and "is" not in cards and cards["whose"] != "you"
    scope.refuse(is_anothers, "a player gives only their own cards. Write 'who' on the step.", "cards", "whose")
    is_hidden = ZONES[cards["zone"]].is_hidden and "is" not in cards
    if is_hidden and cards["whose"] != "you":
        scope.without(given, ["cost"], "another player's hidden cards")
