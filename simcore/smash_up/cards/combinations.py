"""Refusing what has the right shape, but would be ignored or is beyond the interpreter."""

from simcore.inputs.names import fold
from simcore.smash_up.cards import defaults
from simcore.smash_up.cards import vocabulary as words
from simcore.smash_up.cards.changes import SIGNED_AMOUNTS
from simcore.smash_up.cards.rulebook import BLANK, FACTION_SIZE, Data, nested_tables
from simcore.smash_up.cards.scope import Scope
from simcore.smash_up.cards.vocabulary import Fault, Faults, noted
from simcore.smash_up.mechanics.verbs import VERBS

_PRINTED = ("type", *words.POWER_LIMITS, "tag")
_UNPLACED = (*_PRINTED, "name", "faction")
_IN_PLAY = (*_UNPLACED, "whose", "at", "other", "attached_to", "having")
_EXTRA = ("type", "max_power", "power_below", "tag")
_HOSTS = (*words.POWER_LIMITS, "tag", "whose", "at", "having", "rank", "per", "unless_all_equal")
_ON_MINIONS = ("boost", "add_counters", "move_counters", "power")
# What later steps can use once a verb is done.
_FINDS = {"choose_base": ("base",), "choose_player": ("player",), "choose_faction": ("faction",)}
_FINDS |= {"reveal": ("revealed",), "look": ("revealed",), "choose": ("cards",)}
_LEFT_FOR = {"destroyed": "discard", "returned": "hand"}
_RESERVED = {fold(BLANK): "a card that cannot be played", "?": "an unknown card in a position"}


def check(faction: Data) -> None:
    """Raises Faults."""
    top, names, faults = Scope(()), set(), list[Fault]()
    for kind in ("card", "base"):
        for number, entry in enumerate(faction.get(kind, ())):
            scope, name = top.at(kind, number), fold(entry["name"])
            with noted(faults):
                scope.refuse(name in names, "the faction already has this name. Rename one, or raise copies.", "name")
            names.add(name)
            faults += entry_faults(entry, kind, number)
    total, size = sum(card["copies"] for card in faction["card"]), faction.get("size", FACTION_SIZE)
    fix = f"Change the copies, or write size = {total} under the faction's name."
    with noted(faults):
        top.refuse(total != size, f"the copies add up to {total} cards instead of {size}. {fix}", "size")
    if faults:
        raise Faults(faults)


def entry_faults(entry: Data, *path: str | int) -> list[Fault]:
    """What is wrong with a card or base itself, or else the first fault of each ability and ongoing effect."""
    scope, name, faults = Scope(path), fold(entry["name"]), list[Fault]()
    with noted(faults):
        scope.refuse(name in _RESERVED, f"this name stands for {_RESERVED.get(name)}. Choose another.", "name")
    with noted(faults):
        _entry(scope, entry, faults)
    return faults


def _entry(scope: Scope, entry: Data, faults: list[Fault]) -> None:
    kind, attach = entry.get("type", "base"), entry.get("attach")
    scope.refuse(kind == "minion" and "power" not in entry, "a minion needs a power, as in power = 2.")
    scope.refuse(kind == "action" and "power" in entry, "only a minion has power. Remove it.", "power")
    scope.refuse(kind == "minion" and attach is not None, "only an action can be attached. Remove it.", "attach")
    stays = scope
    if kind != "action" or attach is not None:
        stays = scope.knowing("place") if kind == "base" else scope.knowing("place", "this")
    if attach is not None and not defaults.attaches_to_base(attach):
        stays = stays.knowing("host")
        if isinstance(attach, dict):
            scope.at("attach").only(attach, _HOSTS, "attach")
            scope.at("attach").selector(defaults.selector(attach))
    # A card in play remembers the faction that it named.
    names_faction = any(table.get("do") == "choose_faction" for table in nested_tables(entry))
    later = stays.knowing("faction") if names_faction else stays
    for number, ability in enumerate(entry.get("ability", ())):
        with noted(faults):
            _ability(_start(scope.at("ability", number), entry, number, stays, later), ability, entry)
    for number, effect in enumerate(entry.get("ongoing", ())):
        fix = 'Give it attach = "base" or "minion".'
        scope.refuse("place" not in stays.known, f"this action is discarded once it is played. {fix}", "ongoing")
        with noted(faults):
            _ongoing(later.at("ongoing", number), effect)


def _start(scope: Scope, entry: Data, number: int, stays: Scope, later: Scope) -> Scope:
    """What an ability knows as it starts: `stays` as its card enters play, and `later` from then on."""
    kind, ability = entry.get("type", "base"), entry["ability"][number]
    if ability["when"] == "play":
        again = any(earlier["when"] == "play" for earlier in entry["ability"][:number])
        scope.refuse(kind == "base", "a base is never played. Choose another trigger.", "when")
        scope.refuse(again, 'a card has only one ability with when = "play". Join their steps.', "when")
        if "attach" in entry:
            scope.without(ability, ["who"], "'attach'")
        return scope.knowing(*stays.known)
    if ability.get("from", "play") != "play":
        scope.refuse(kind == "base", "a base's abilities work only in play. Remove it.", "from")
        scope.without(ability, ["who"], "an ability from the hand or discard pile, which is its owner's")
        return scope.knowing("this") if kind == "minion" else scope
    fix = 'Give it attach = "base" or "minion", or give this ability from = "hand" or "discard".'
    scope.refuse("place" not in stays.known, f"this action is discarded once it is played. {fix}", "when")
    return scope.knowing(*later.known)


def _keys(scope: Scope, given: Data, head: str, keys: dict[str, tuple[str, ...]]) -> None:
    word = given[head]
    others = {key: value for key, value in given.items() if key != head}
    scope.only(others, (*keys[word], *words.COMMON_KEYS[head]), f'{head} = "{word}"')
    amount = given.get("amount")
    negative = isinstance(amount, int) and amount < 0
    scope.refuse(negative and word not in SIGNED_AMOUNTS, f"'{word}' needs an amount of 0 or more.", "amount")


def _always_optional(scope: Scope, given: Data) -> None:
    scope.refuse(given.get("may") is False, "this is always the player's choice. Remove it.", "may")


def _ability(scope: Scope, given: Data, entry: Data) -> None:
    when, zone = given["when"], given.get("from", "play")
    _keys(scope, given, "when", words.TRIGGER_KEYS)
    if zone != "play" or when in ("your_turn", "talent"):
        _always_optional(scope, given)
    facts = {
        "event": when not in words.OWN_MOMENTS,
        "event_base": "at" in words.TRIGGER_KEYS[when],
        "scoring": when in words.SCORED,
        "it": when in words.CARD_EVENTS,
    }
    scope = scope.knowing(*(fact for fact, holds in facts.items() if holds))
    scope.need("event" if given.get("limit") == "name_per_event" else None, "name_per_event", "limit")
    scope.players(given, "who", "by")
    scope.bases(given, "at")
    scope.conditions(given)
    gone = {}  # The references whose card is not in play, and where it is.
    if zone != "play":
        gone["this"] = zone
    if when in words.CARD_EVENTS:
        of = defaults.ability(given, entry)["of"]
        _event_card(scope.at("of").knowing(*["this"] * (zone != "play")), given, of)
        if where := "discard" if when == "discarded" else _LEFT_FOR.get(when):
            gone |= {"it": where} | ({"this": where} if of.get("is") == "this" else {})
    _steps(scope.at("steps"), given["steps"], _Whereabouts(gone, when in _LEFT_FOR and zone == "play"), 0)


def _event_card(scope: Scope, given: Data, of: Data) -> None:
    when, zone, reference = given["when"], given.get("from", "play"), of.get("is")
    scope.only(given.get("of", {}), (*_IN_PLAY, "is"), "'of'")
    scope.refuse(reference not in (None, "this", "host"), 'an event can be of "this" or "host", or of a selector.')
    scope.refuse(reference == "this" and when == "played", 'for this card\'s own play, write when = "play".')
    if when == "discarded":
        message = 'a card answers only its own discarding, with of = "this" and from = "discard".'
        scope.refuse(reference and (reference, zone) != ("this", "discard"), message)
    else:
        scope.refuse(reference and zone != "play", "that happens to a card in play, so remove 'from'.")
    scope.selector(of)


class _Whereabouts:
    """Where an ability's references are when it starts."""

    def __init__(self, gone: dict[str, str], left_play: bool) -> None:
        self.gone, self.left_play = gone, left_play

    def check(self, scope: Scope, full: Data, zones: tuple[str, ...]) -> None:
        reference, zone = full.get("is", ""), full["zone"]
        if zone == "wherever" and reference in self.gone and self.left_play:
            fix = f'Write cards = {{ is = "{reference}", zone = "{self.gone[reference]}" }}.'
            scope.refuse(True, f"that card has left play by now. {fix}")
        if zone == "wherever" and reference in defaults.SINGLE_REFERENCES:
            zone = self.gone.get(reference, "play")
        elif zone == "wherever" and reference == "revealed":
            zone = "deck"
        listed = " or ".join(f'"{word}"' for word in zones)
        scope.refuse(zone not in (*zones, "wherever"), f'this works on cards whose zone is {listed}, not "{zone}".')


def _steps(scope: Scope, steps: list[Data], cards: _Whereabouts, depth: int) -> frozenset[str]:
    """Check a list of steps, and return what is known after it."""
    for number, given in enumerate(steps):
        here, do = scope.at(number), given["do"]
        _step(here, given, cards)
        scope = scope.knowing("done", *_FINDS.get(do, ()))
        if do == "choose" and defaults.step(given)["cards"]["zone"] in ("play", "wherever"):
            scope = scope.knowing("base", "player")
        if do == "either":
            here.refuse("options" not in given, 'either needs options, as in options = [[{ do = "draw" }], [...]].')
            here.refuse(depth == words.MAX_DEPTH, f"choices can be nested only {words.MAX_DEPTH} deep.")
            for place, option in enumerate(given["options"]):
                scope = scope.knowing(*_steps(here.at("options", place), option, cards, depth + 1))
    return scope.known


def _step(scope: Scope, given: Data, cards: _Whereabouts) -> None:
    do = given["do"]
    scope.refuse(do == "either" and "who" in given, "to have others choose, put 'who' on the ability.", "who")
    _keys(scope, given, "do", words.VERB_KEYS)
    scope.players(given, "who", "whom", "whose")
    scope.bases(given, "to")
    scope.bases(given, "at", "here" if do.endswith("breakpoint") else "any")
    scope.numbers(given, "amount", "pick")
    scope.conditions(given)
    needs = {"move_counters": "cards", "reattach": "cards", "replace_base": "base", "arrange": "revealed"}
    scope.need({**needs, "may_ignore_base": "this"}.get(do), do, "do")
    scope.need("place" if do == "may_ignore_base" else None, do, "do")
    scope.refuse(given.get("until") == "their_next_turn" and do != "ban", "only a ban can last until then.", "until")
    if given.get("zone", "deck") != "deck":
        scope.without(given, ["amount" if given["zone"] == "hand" else "whose"], f'zone = "{given["zone"]}"')
    if "cards" not in words.VERB_KEYS[do]:
        if given.get("cost"):
            scope.without(given, ["may"], f"'cost' on {do}")
        return
    full = defaults.step(given)
    if do == "ban":
        scope.at("cards").only(given.get("cards", {}), _PRINTED, "a ban that a step makes")
        scope.at("cards").constant_limits(full["cards"], "in a ban that a step makes")
    elif do == "extra":
        _always_optional(scope, given)
        _extra(scope, given, "to")
        scope.refuse(isinstance(full["pick"], str), "give a number of extra plays.", "pick")
    else:
        cards.check(scope.at("cards"), full["cards"], VERBS[do].zones)
        _picking(scope, given, full)
    _cards(scope, do, full["cards"])


def _cards(scope: Scope, word: str, full: Data) -> None:
    scope.refuse(word in _ON_MINIONS and full["type"] == "action", f"'{word}' works only on minions.", "cards")
    message = 'reattach moves actions. Add attached_to = "minion" to its cards.'
    scope.refuse(
        word == "reattach" and (full["type"] == "minion" or full.get("attached_to") == "base"), message, "cards"
    )
    scope.at("cards").selector(full)


def _extra(scope: Scope, given: Data, where: str) -> None:
    cards = given.get("cards", {})
    scope.at("cards").only(cards, _EXTRA, "an extra play")
    scope.refuse(cards.get("type") == "any", 'an extra play is of type "minion" or "action".', "cards", "type")
    if cards.get("type") == "action":
        scope.without(given, [where], "an extra action")


def _picking(scope: Scope, given: Data, full: Data) -> None:
    do, pick, cards = full["do"], full["pick"], full["cards"]
    single = cards.get("is") in defaults.SINGLE_REFERENCES
    if single:
        scope.without(given, ("pick", "at_least", "random", "same", "one_per_base"), "a single card")
    elif pick == "all":
        scope.without(given, ("at_least", "random", "same"), "picking all the cards")
        if do == "play" or given.get("one_per_base"):
            scope.without(given, ["cost"], "picking all the cards one at a time")
    elif pick == "any":
        scope.without(given, ("random", "cost"), 'pick = "any"')
    if "at_least" in given:
        scope.without(given, ("may", "random", "cost"), "'at_least'")
    if given.get("same") == "base":
        scope.without(given, ["one_per_base"], 'same = "base"')
    if cards["zone"] not in ("play", "wherever") or cards.get("is") == "revealed":
        scope.refuse(given.get("same") == "base", "only cards in play are at a base.", "same")
        scope.without(given, ["one_per_base"] * (do != "play"), "cards that are not in play")
    if cards["zone"] in ("hand", "deck") and "is" not in cards and cards["whose"] != "you":
        scope.without(given, ["cost"], "another player's hidden cards")
    if do == "play" and cards["type"] == "action":
        scope.without(given, ("to", "one_per_base"), "playing an action, whose own 'attach' says where it goes")


def _ongoing(scope: Scope, given: Data) -> None:
    effect = given["effect"]
    _keys(scope, given, "effect", words.EFFECT_KEYS)
    scope.players(given, "who")
    scope.bases(given, "at")
    scope.numbers(given, "amount")
    scope.conditions(given)
    scope.refuse(effect == "tag" and "tag" not in given, 'say which tag to give, as in tag = "Microbot".')
    if given.get("spent"):
        scope.refuse("this" not in scope.known, "a base cannot be destroyed, so it cannot be spent.", "spent")
        scope.without(given, ["sheds"], "'spent'")
    if "attach" not in given.get("against", ["attach"]) or given.get("from") == "others_minions":
        scope.without(given, ["sheds"], "a protection that lets actions be attached")
    if "cards" not in words.EFFECT_KEYS[effect]:
        return
    cards = defaults.modifier(given)["cards"]
    if effect == "extra":
        _extra(scope, given, "at")
    elif effect in ("ban", "play_from_discard"):
        scope.at("cards").only(given.get("cards", {}), _UNPLACED, f"cards in '{effect}'")
        if effect == "play_from_discard":
            scope.at("cards").constant_limits(cards, "in play_from_discard")
            scope.without(given, ["at"] * (cards["type"] == "action"), "playing an action")
    else:
        scope.refuse(cards["zone"] not in ("play", "wherever"), f"'{effect}' works only on cards in play.", "cards")
    _cards(scope, effect, cards)
