"""What a row can ask of the checker: facts that must be known, and refusals of its own.

A check is given the place in the file, a table as it was written, and that table with its defaults.
"""

from collections.abc import Callable, Collection
from enum import Enum
from typing import Any, Protocol, Self

Data = dict[str, Any]


class Fact(Enum):
    """What can be known at a place in a card, and how to say that it is not."""

    PLACE = "this card is at no base then. Only a minion in play, an attached action or a base is"
    IN_PLAY = "this card is not in play then"
    THIS = "this is a base, or an action that is not attached, so there is no card to find"
    HOST = 'this card is not attached to a minion then. An action needs attach = "minion"'
    EVENT = "no event triggers this"
    EVENT_BASE = "no event at a base triggers this"
    IT = "no event about a card triggers this"
    SCORING = 'no base has just scored. Use when = "on_scoring", "after_scoring" or "base_replaced"'
    CARDS = 'no cards have been chosen. Put a step with do = "choose" before it'
    BASE = 'no base has been chosen. Put a step with do = "choose_base" or "choose" before it'
    PLAYER = 'no player has been chosen. Put a step with do = "choose_player" or "choose" before it'
    FACTION = 'no faction has been chosen. Put a step with do = "choose_faction" before it'
    REVEALED = 'no cards have been revealed. Put a step with do = "reveal" or "look" before it'
    BASES_REVEALED = 'no bases have been revealed. Put a "reveal" or "look" with zone = "base_deck" before it'
    DONE = "no step comes before it"
    DOERS = "no earlier step has a 'who'"
    EACH = "it has a meaning only within 'where', or in an amount of power or counters"
    PLAYING = "only an effect on what may be played has such a player"
    RESOLVING = "this is no action that is being played"
    REPEATING = "this step is not within a repeat"


class Use(Enum):
    """The selectors that take only some keys, each as a message calls it."""

    EXTRA = "an extra play"
    ONGOING_EXTRA = "an ongoing extra play"
    LASTING_BAN = "a ban that a step makes"
    UNPLAYED = "a selector of cards that are yet to be played"
    EVENT = "'of'"
    HOST = "attach"


class Checker(Protocol):
    """A place in a faction file. `cards/scope.py` has the methods' meanings."""

    def at(self, *path: str | int) -> Self: ...
    def knows(self, fact: Fact) -> bool: ...
    def refuse(self, wrong: Any, message: str, *path: str | int) -> None: ...
    def without(self, given: Data, keys: Collection[str], reason: str) -> None: ...
    def narrowed(self, given: Any, use: Use) -> None: ...
    def constant_limits(self, full: Data, where: str) -> None: ...


Check = Callable[[Checker, Data, Data], None]


def only_minions(scope: Checker, given: Data, full: Data) -> None:
    word = full.get("do") or full["effect"]
    scope.refuse(full["cards"]["type"] == "action", f"'{word}' works only on minions.", "cards")


def only_hosted_actions(scope: Checker, given: Data, full: Data) -> None:
    cards = full["cards"]
    wrong = cards["type"] == "minion" or cards.get("attached_to") == "base"
    scope.refuse(wrong, f'{full["do"]} moves actions. Add attached_to = "minion" to its cards.', "cards")


def only_bases(scope: Checker, given: Data, full: Data) -> None:
    cards = given.get("cards", {})
    is_revealed = cards in ("revealed", {"is": "revealed"})
    is_pile = "is" not in full["cards"] and full["cards"]["zone"] in ("base_deck", "base_discard")
    choices = 'Write cards = "revealed" or { zone = "base_discard" }, or leave it out to search the base deck.'
    scope.refuse(not is_revealed and not is_pile, f"only a base can replace a base. {choices}", "cards")
    scope.refuse(is_revealed and not scope.knows(Fact.BASES_REVEALED), f"{Fact.BASES_REVEALED.value}.", "cards")


def not_again(scope: Checker, given: Data, full: Data) -> None:
    is_itself = full["cards"].get("is") == "this" and scope.knows(Fact.RESOLVING)
    message = (
        "this action is already being played, so it cannot play itself. One that is used with 'from' is never attached."
    )
    scope.refuse(is_itself, message, "cards")


def constant_limits(scope: Checker, given: Data, full: Data) -> None:
    where = f"in a {full['do']} that a step makes" if "do" in full else f"in {full['effect']}"
    scope.at("cards").constant_limits(full["cards"], where)


def extra_play(scope: Checker, given: Data, full: Data) -> None:
    kind = given.get("cards", {}).get("type")
    scope.refuse(kind == "any", 'an extra play is of type "minion" or "action".', "cards", "type")
    scope.refuse(isinstance(given.get("pick"), str), "give a number of extra plays.", "pick")
    if kind == "action":
        scope.without(given, ("to", "at"), "an extra action")
    scope.refuse(given.get("same") == "base", 'extra plays can share only a "name".', "same")
    scope.refuse(given.get("choose") and not given.get("now"), "only an extra with now = true can be chosen.", "choose")
    scope.refuse(given.get("cards", {}).get("name") == "each", "an extra play has no such card.", "cards", "name")


def onto_a_minion(scope: Checker, given: Data, full: Data) -> None:
    is_action = full["cards"]["type"] == "action"
    scope.refuse("onto" in given and not is_action, 'only cards of type = "action" go onto a minion.', "onto")


def own_permit(scope: Checker, given: Data, full: Data) -> None:
    """With `cards = "this"`, the effect works from the discard pile."""
    if "is" in full["cards"]:
        scope.refuse(given["cards"] != "this", 'to let a card itself be played, write cards = "this".', "cards")
        scope.without(given, ["who"], "a card's own leave to be played")
    else:
        scope.at("cards").narrowed(given.get("cards", {}), Use.UNPLAYED)


def repeats(scope: Checker, given: Data, full: Data) -> None:
    scope.refuse(scope.knows(Fact.REPEATING), "one repeat cannot stand within another.")
    can_end = full["may"] or "times" in given or any(step.get("cost") for step in given["steps"])
    scope.refuse(not can_end, "this would never end. Give it 'times' or 'may', or give a step 'cost'.")


def actions_go_anywhere(scope: Checker, given: Data, full: Data) -> None:
    if full["cards"]["type"] == "action":
        reason = "playing an action, whose own 'attach' says where it goes"
        scope.without(given, ("to", "at", "one_per_base"), reason)


def shown_pile(scope: Checker, given: Data, full: Data) -> None:
    """A hand is shown whole, and the base deck is nobody's."""
    if given.get("zone") == "hand":
        scope.without(given, ["amount", "counting", "bottom"], 'zone = "hand"')
    if given.get("zone") == "base_deck":
        scope.without(given, ["whose", "counting"], 'zone = "base_deck"')
    scope.at("counting").narrowed(given.get("counting", {}), Use.UNPLAYED)


def protection(scope: Checker, given: Data, full: Data) -> None:
    if given.get("spent"):
        scope.refuse(not scope.knows(Fact.THIS), "a base cannot be destroyed, so it cannot be spent.", "spent")
        scope.without(given, ["sheds"], "'spent'")
    stops_attaching = "attach" in given.get("against", ["attach"]) and given.get("from") != "others_minions"
    if not stops_attaching:
        scope.without(given, ["sheds"], "a protection that lets actions be attached")


def another_card(scope: Checker, given: Data, full: Data) -> None:
    scope.at("of").refuse(full["of"].get("is") == "this", 'for this card\'s own play, write when = "play".')


def leaves_play(scope: Checker, given: Data, full: Data) -> None:
    scope.refuse("base" in given.get("to", ()), 'for a move, write when = "left_base".', "to")


def only_for_bans(scope: Checker, given: Data, full: Data) -> None:
    scope.refuse(full["do"] != "ban", "only a ban can last until then.", "until")
