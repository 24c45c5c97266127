"""Checking that each word for players, bases, cards or a number has something to mean where it stands."""

from collections.abc import Collection
from typing import Any, NamedTuple

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.vocabulary import COMPARISONS, MEASURES, POWER_LIMITS, Fault

# What a word needs, and how to say that it is missing.
_NEEDS = {
    "place": "this card is at no base then. Only a minion in play, an attached action or a base is",
    "this": "this is a base, or an action that is not attached, so there is no card to find",
    "host": 'this card is not attached to a minion then. An action needs attach = "minion"',
    "event": "no event triggers this",
    "event_base": "no event at a base triggers this",
    "it": "no event about a card triggers this",
    "scoring": 'no base has just scored. Use when = "on_scoring", "after_scoring" or "base_replaced"',
    "cards": 'no cards have been chosen. Put a step with do = "choose" before it',
    "base": 'no base has been chosen. Put a step with do = "choose_base" or "choose" before it',
    "player": 'no player has been chosen. Put a step with do = "choose_player" or "choose" before it',
    "faction": 'no faction has been chosen. Put a step with do = "choose_faction" before it',
    "revealed": 'no cards have been revealed. Put a step with do = "reveal" or "look" before it',
    "done": "no step comes before it",
}
_PLAYERS_NEED = {
    **{"chosen": "player", "actor": "event", "host_controller": "host", "present": "place"},
    **dict.fromkeys(("its_owner", "its_controller"), "it"),
    **dict.fromkeys(("winners", "first_winner", "runners_up", "losers"), "scoring"),
}
_PLACES_NEED = {"here": "place", "elsewhere": "place", "chosen": "base", "event": "event_base"}
_CARDS_NEED = {"this": "this", "it": "it", "host": "host", "chosen": "cards", "revealed": "revealed"}
_STATS_NEED = {"done": "done", "breakpoint": "place"}
_ONLY_IN_PLAY = ("at", "attached_to", "having", "per")


class Scope(NamedTuple):
    """A place in a faction, and what is known there: some of the keys of `_NEEDS`."""

    path: tuple[str | int, ...]
    known: frozenset[str] = frozenset()

    def at(self, *path: str | int) -> "Scope":
        return self._replace(path=(*self.path, *path))

    def knowing(self, *facts: str) -> "Scope":
        return self._replace(known=self.known.union(facts))

    def refuse(self, wrong: Any, message: str, *path: str | int) -> None:
        if wrong:
            raise Fault(message, *self.path, *path)

    def need(self, fact: str | None, word: str, *path: str | int) -> None:
        if fact is not None:
            self.refuse(fact not in self.known, f"'{word}' has nothing to go on here: {_NEEDS[fact]}.", *path)

    def only(self, given: Any, keys: Collection[str], what: str) -> None:
        """Refuse the keys that something would ignore."""
        for key in ["is"] if isinstance(given, str) else given:
            self.refuse(key not in keys, f"{what} takes no '{key}'. Its keys are: {', '.join(keys)}.", key)

    def without(self, given: Data, keys: Collection[str], reason: str) -> None:
        for key in keys:
            self.refuse(given.get(key, False) is not False, f"'{key}' does not go with {reason}. Remove one.", key)

    def players(self, table: Data, *keys: str) -> None:
        for key in keys:
            self.need(_PLAYERS_NEED.get(table.get(key, "")), table.get(key, ""), key)

    def bases(self, table: Data, key: str, default: str = "any") -> None:
        place = defaults.where(table.get(key), default)["place"]
        self.need(_PLACES_NEED.get(place), place, key)

    def numbers(self, table: Data, *keys: str) -> None:
        for key in keys:
            if isinstance(table.get(key), dict):
                self.at(key).value(table[key])

    def value(self, given: Data) -> None:
        sources = [key for key in (*MEASURES, "stat") if key in given]
        self.refuse(len(sources) != 1, "a value needs exactly one of count, power, counters and stat.")
        key = sources[0]
        if key == "stat":
            self.need(_STATS_NEED.get(given[key]), given[key], key)
            return
        full = defaults.selector(given[key])
        self.at(key).constant_limits(full, "within a value")
        self.at(key).selector(full)
        self.refuse(
            key == "counters" and full["zone"] not in ("play", "wherever"), "only minions in play have these.", key
        )
        self.refuse(key != "count" and full["type"] == "action", "only minions have these.", key)
        self.refuse(
            full["zone"] in ("hand", "deck")
            and "is" not in full
            and (key != "count" or set(given[key]) - {"zone", "whose"}),
            "a hand or deck is hidden, so it can only be counted whole. Reveal its cards in an earlier step, "
            'and measure those with is = "revealed".',
            key,
        )

    def conditions(self, table: Data) -> None:
        for number, given in enumerate(table.get("if", ())):
            scope = self.at("if", number)
            scope.value(given)
            scope.refuse(given.keys().isdisjoint(COMPARISONS), "a condition needs equals, at_least or at_most.")
            if "equals" in given:
                scope.without(given, ("at_least", "at_most"), "'equals'")
            scope.numbers(given, *COMPARISONS)

    def constant_limits(self, full: Data, where: str) -> None:
        for key in POWER_LIMITS:
            self.refuse(isinstance(full.get(key), dict), f"{where}, a limit on power must be a plain number.", key)

    def selector(self, full: Data) -> None:
        """Check a selector that has its defaults."""
        for key in ("is", "attached_to"):
            self.need(_CARDS_NEED.get(full.get(key, "")), full.get(key, ""), key)
        self.need("cards" if full.get("name") == "chosen" else None, "chosen", "name")
        self.need("faction" if "faction" in full else None, "chosen", "faction")
        self.players(full, "whose")
        self.bases(full, "at")
        self.numbers(full, *POWER_LIMITS)
        if full["zone"] not in ("play", "wherever") or full.get("is") == "revealed":
            self.without(full, _ONLY_IN_PLAY, "cards that are not in play")
        if full.get("is") == "revealed" and full["zone"] == "play":
            self.without(full, ["zone"], "revealed cards, which are never in play")
        if "power_below" in full:
            self.without(full, ["max_power"], "'power_below'")
        if full["type"] == "action":
            self.without(full, (*POWER_LIMITS, "rank", "having"), "actions")
        if full["type"] == "minion":
            self.without(full, ["attached_to"], 'type = "minion"')
        for key in ("per", "unless_all_equal"):
            self.refuse(key in full and "rank" not in full, f'\'{key}\' needs rank = "highest" or "lowest".', key)
