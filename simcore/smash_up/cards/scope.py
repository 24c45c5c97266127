"""Checking that each word for players, bases, cards or a number has something to mean where it stands."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.faults import Fault
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.vocabulary import Kind
from simcore.smash_up.mechanics.checks import Fact, Use
from simcore.smash_up.mechanics.keys import COMPARISONS, POWER_LIMITS, SELECTOR_KEYS, Form, Key
from simcore.smash_up.mechanics.rows import Mechanic, Row
from simcore.smash_up.mechanics.words import HOLDINGS, MEASURES, PLACES, PLAYERS, STATS, ZONES

_HIDDEN = (
    "a hand or deck is hidden, so it can only be counted whole. Reveal its cards in an earlier step, "
    'and measure those with is = "revealed".'
)
_CHECKED_BY_ROW = ("cards", "of", "counting")  # The selectors whose defaults depend on the word that heads their table.


class Scope(NamedTuple):
    """A place in a faction, and what is known there."""

    path: tuple[str | int, ...]
    known: frozenset[Fact] = frozenset()
    per_card: bool = False  # An amount here is read for each card.
    summing: bool = False  # What is read here goes into working out the players' totals.

    def at(self, *path: str | int) -> "Scope":
        return self._replace(path=(*self.path, *path))

    def knowing(self, *facts: Fact) -> "Scope":
        return self._replace(known=self.known.union(facts))

    def knows(self, fact: Fact) -> bool:
        is_in_play = not self.known.isdisjoint({Fact.PLACE, Fact.RESOLVING})
        return is_in_play if fact == Fact.IN_PLAY else fact in self.known

    def refuse(self, wrong: Any, message: str, *path: str | int) -> None:
        if wrong:
            raise Fault(message, *self.path, *path)

    def only(self, given: Any, keys: Collection[str], what: str) -> None:
        """Refuse the keys that something would ignore."""
        for key in ["is"] if isinstance(given, str) else given:
            self.refuse(key not in keys, f"{what} takes no '{key}'. Its keys are: {', '.join(keys)}.", key)

    def without(self, given: Data, keys: Collection[str], reason: str) -> None:
        """Refuse some keys, unless they are false."""
        for key in keys:
            self.refuse(given.get(key, False) is not False, f"'{key}' does not go with {reason}. Remove one.", key)

    def constant_limits(self, full: Data, where: str) -> None:
        """Refuse a selector's computed limits on power."""
        for key in POWER_LIMITS:
            self.refuse(isinstance(full.get(key), dict), f"{where}, a limit on power must be a plain number.", key)

    def need(self, row: Row, word: str, key: str) -> None:
        for fact in row.needs:
            self.refuse(not self.knows(fact), f"'{word}' has nothing to go on here: {fact.value}.", key)

    def taken(self, keys: Collection[str], word: str, kind: Kind) -> None:
        """Refuse the keys that a verb, trigger or effect does not take."""
        for key, advice in kind.rows[word].refuses.items():
            self.refuse(key in keys, advice, key)
        self.only([key for key in keys if key != kind.head], kind.keys_of(word), f'{kind.head} = "{word}"')

    def headed(self, given: Data, kind: Kind) -> None:
        """Check that a step, ability or ongoing effect has the keys that its word takes."""
        word = given[kind.head]
        row = kind.rows[word]
        self.taken(given, word, kind)
        for key, advice in row.requires.items():
            self.refuse(key not in given, advice)
        amount = given.get("amount")
        is_negative = isinstance(amount, int) and amount < 0
        self.refuse(is_negative and not row.signed, f"'{word}' needs an amount of 0 or more.", "amount")

    def always_optional(self, given: Data) -> None:
        self.refuse(given.get("may") is False, "this is always the player's choice. Remove it.", "may")

    def mechanic(self, row: Mechanic, head: str, given: Data, full: Data) -> None:
        """Check what a verb, trigger or effect asks for itself."""
        self.need(row, given[head], head)
        if row.selects:
            self.at("cards").narrowed(given.get("cards", {}), row.selects)
        for check in row.checks:
            check(self, given, full)

    def keys(self, table: Data, keys: Mapping[str, Key]) -> None:
        """Check each key of a table by its form."""
        for name, key in keys.items():
            if name in table:
                self.without(table, key.excludes, f"'{name}'")
                self._key(table, name, key)
                if key.requires and key.requires not in table:
                    choices = " or ".join(f'"{word}"' for word in keys[key.requires].choices)
                    self.refuse(True, f"'{name}' needs {key.requires} = {choices or '...'}.", name)

    def _key(self, table: Data, name: str, key: Key) -> None:
        given = table[name]
        if key.form in (Form.WORD, Form.WORDS):
            for word in given if key.form == Form.WORDS else [given]:
                self.need(key.row(word), word, name)
                for check in key.row(word).checks:
                    check(self, table, table)
        elif key.form == Form.BASES:
            self.bases(defaults.where(given), name)
        elif key.form == Form.CONDITIONS:
            inner = self.knowing(Fact.EACH) if name == "where" else self
            for number, condition in enumerate(given):
                inner.at(name, number).condition(condition)
        elif key.form == Form.CARDS:
            if name not in _CHECKED_BY_ROW:
                self.at(name).selector(defaults.selector(given))
        elif isinstance(given, dict):
            inner = self.knowing(Fact.EACH) if name == "amount" and self.per_card else self
            inner.at(name).value(given)

    def bases(self, where: Data, key: str) -> None:
        self.need(PLACES[where["place"]], where["place"], key)
        self.need(HOLDINGS[where["holding"]], where["holding"], key)

    def value(self, given: Data) -> None:
        sources = [key for key in (*MEASURES, "stat") if key in given]
        self.refuse(len(sources) != 1, f"a value needs exactly one of {', '.join(MEASURES)} and stat.")
        (key,) = sources
        word = given["stat"] if key == "stat" else key
        self.need(STATS[word], word, key)
        for check in STATS[word].checks:
            check(self, given, given)
        self._over(given, word)
        if key != "stat":
            self.at(key)._measured(given[key], word, "name" in given.get("highest", ()))

    def _over(self, given: Data, word: str) -> None:
        """Check the players and bases over which a value is added up."""
        stat, full = STATS[word], defaults.value(given)
        advice = "Put it within the selector." if stat.measures else "Remove it."
        for key in ("whose", "at"):
            self.refuse(key in given and key not in stat.keys, f"'{word}' takes no '{key}'. {advice}", key)
        self.need(PLAYERS[full["whose"]], full["whose"], "whose")
        if "at" in stat.keys:
            self.need(PLACES[full["at"]], full["at"] if "at" in given else word, "at" if "at" in given else "stat")
        if not stat.measures and "highest" in given:
            by_player = given["highest"] == ["player"] and "whose" in given
            self.refuse(not by_player, "a stat takes only highest = [\"player\"], together with 'whose'.", "highest")
        message = f"'{word}' is not known yet when this effect is worked out. Measure the minions' power instead."
        self.refuse(stat.summed and self.summing, message, "stat")

    def _measured(self, given: Any, word: str, is_split: bool) -> None:
        stat, full = STATS[word], defaults.selector(given)
        self.constant_limits(full, "within a value")
        self.refuse("where" in full, "within a value, a selector takes no 'where'.", "where")
        self.selector(full)
        self.refuse(stat.in_play and not defaults.may_be_in_play(full), "only minions in play have these.")
        self.refuse(stat.of_minions and full["type"] == "action", "only minions have these.")
        if ZONES[full["zone"]].is_hidden and "is" not in full:
            is_whole = set(given) <= {"zone", "whose", "other"}
            self.refuse(not (stat.public and is_whole) or is_split, _HIDDEN)

    def condition(self, given: Data) -> None:
        self.value(given)
        self.refuse(given.keys().isdisjoint(COMPARISONS), "a condition needs equals, at_least or at_most.")
        self.keys(given, COMPARISONS)

    def narrowed(self, given: Any, use: Use) -> None:
        """Check that a selector has only the keys for some use."""
        self.only(given, [name for name, key in SELECTOR_KEYS.items() if use in key.uses], use.value)

    def selector(self, full: Data) -> None:
        """Check a selector that has its defaults."""
        self.keys(full, SELECTOR_KEYS)
        is_revealed = full.get("is") == "revealed"
        if is_revealed or not defaults.may_be_in_play(full):
            self.without(
                full, [name for name, key in SELECTOR_KEYS.items() if key.in_play], "cards that are not in play"
            )
        if is_revealed and full["zone"] == "play":
            self.without(full, ["zone"], "revealed cards, which are never in play")
        if ZONES[full["zone"]].of_bases:
            self.only({key: 0 for key in full if key not in ("type", "whose")}, ("zone", "is"), "a pile of bases")
            self.refuse(full["type"] != "any", "a base is neither a minion nor an action. Remove it.", "type")
        if full["type"] != "any":
            misfits = [name for name, key in SELECTOR_KEYS.items() if key.of_type not in ("any", full["type"])]
            self.without(full, misfits, "actions" if full["type"] == "action" else f'type = "{full["type"]}"')
