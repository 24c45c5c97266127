"""Refusing what has the right shape, but would be ignored or is beyond the interpreter. `sequences.py` does steps."""

from simcore.inputs.names import fold
from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.faults import Fault, Faults, noted
from simcore.smash_up.cards.rulebook import BLANK, FACTION_SIZE, Data, nested_tables
from simcore.smash_up.cards.scope import Scope
from simcore.smash_up.cards.sequences import Whereabouts, check_steps
from simcore.smash_up.cards.vocabulary import ABILITIES, ONGOING
from simcore.smash_up.mechanics.checks import Fact, Use
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS, Moment
from simcore.smash_up.mechanics.verbs import VERBS

_RESERVED = {fold(BLANK): "a card that cannot be played", "?": "an unknown card in a position"}
_UNATTACHED = 'this action is discarded once it is played. Give it attach = "base" or "minion"'


def check(faction: Data) -> None:
    """Raises Faults."""
    top = Scope(())
    names: set[str] = set()
    faults: list[Fault] = []
    for kind in ("card", "base"):
        for number, entry in enumerate(faction.get(kind, ())):
            name = fold(entry["name"])
            with noted(faults):
                message = "the faction already has this name. Rename one, or raise copies."
                top.refuse(name in names, message, kind, number, "name")
            names.add(name)
            faults += entry_faults(entry, kind, number)
    total = sum(card["copies"] for card in faction["card"])
    size = faction.get("size", FACTION_SIZE)
    fix = f"Change the copies, or write size = {total} under the faction's name."
    with noted(faults):
        top.refuse(total != size, f"the copies add up to {total} cards instead of {size}. {fix}", "size")
    if faults:
        raise Faults(faults)


def entry_faults(entry: Data, *path: str | int) -> list[Fault]:
    """What is wrong with a card or base itself, or else the first fault of each ability and ongoing effect."""
    scope, name = Scope(path), fold(entry["name"])
    faults: list[Fault] = []
    with noted(faults):
        scope.refuse(name in _RESERVED, f"this name stands for {_RESERVED.get(name)}. Choose another.", "name")
    with noted(faults):
        _entry(scope, entry, faults)
    return faults


def _entry(scope: Scope, entry: Data, faults: list[Fault]) -> None:
    kind = entry.get("type", "base")
    scope.refuse(kind == "minion" and "power" not in entry, "a minion needs a power, as in power = 2.")
    scope.refuse(kind == "action" and "power" in entry, "only a minion has power. Remove it.", "power")
    scope.refuse(kind == "minion" and "attach" in entry, "only an action can be attached. Remove it.", "attach")
    attach = entry.get("attach")
    if isinstance(attach, dict) and not defaults.attaches_to_base(attach):
        scope.at("attach").narrowed(attach, Use.HOST)
        scope.at("attach").selector(defaults.selector(attach))
    for number, condition in enumerate(entry.get("play_if", ())):
        scope.at("play_if", number).knowing(*[Fact.PLACE] * (kind == "minion")).condition(condition)
    for number, ability in enumerate(entry.get("ability", ())):
        with noted(faults):
            _ability(_start(scope.at("ability", number), entry, number), ability, entry)
    for number, effect in enumerate(entry.get("ongoing", ())):
        in_pile = defaults.revives(effect) and kind != "base"
        scope.refuse(not _stays(entry) and not in_pile, f"{_UNATTACHED}.", "ongoing")
        with noted(faults):
            _ongoing(scope.at("ongoing", number).knowing(*[Fact.THIS] if in_pile else _known_in_play(entry)), effect)


def _stays(entry: Data) -> bool:
    return entry.get("type") != "action" or "attach" in entry


def _known_on_entry(entry: Data) -> list[Fact]:
    """What a card or base knows as it comes into play."""
    if not _stays(entry):
        return []
    if "type" not in entry:
        return [Fact.PLACE]
    if "attach" in entry and not defaults.attaches_to_base(entry["attach"]):
        return [Fact.PLACE, Fact.THIS, Fact.HOST]
    return [Fact.PLACE, Fact.THIS]


def _known_in_play(entry: Data) -> list[Fact]:
    """What it knows from then on: it remembers the faction that it named."""
    verbs = [VERBS[table["do"]] for table in nested_tables(entry) if "do" in table]
    remembered = [Fact.FACTION for verb in verbs if Fact.FACTION in verb.finds]
    return _known_on_entry(entry) + remembered


def _start(scope: Scope, entry: Data, number: int) -> Scope:
    """What an ability knows of its own card as it starts."""
    kind, ability = entry.get("type", "base"), entry["ability"][number]
    if ability["when"] == "play":
        again = any(earlier["when"] == "play" for earlier in entry["ability"][:number])
        scope.refuse(kind == "base", "a base is never played. Choose another trigger.", "when")
        scope.refuse(again, 'a card has only one ability with when = "play". Join their steps.', "when")
        if "attach" in entry:
            scope.without(ability, ["who", "limit"], "'attach'")
        scope.refuse(ability.get("limit") == "turn", 'a card is played only once. Write "name_per_turn".', "limit")
        return scope.knowing(*_known_on_entry(entry) or [Fact.RESOLVING])
    if ability.get("from", "play") != "play":
        scope.refuse(kind == "base", "a base's abilities work only in play. Remove it.", "from")
        scope.without(ability, ["who"], "an ability from the hand or discard pile, which is its owner's")
        scope.without(ability, ["grouped"], "an ability from the hand or discard pile")
        return scope.knowing(Fact.THIS if kind == "minion" else Fact.RESOLVING)
    scope.refuse(not _stays(entry), f'{_UNATTACHED}, or give this ability from = "hand" or "discard".', "when")
    return scope.knowing(*_known_in_play(entry))


def _ability(scope: Scope, given: Data, entry: Data) -> None:
    trigger, full = TRIGGERS[given["when"]], defaults.ability(given, entry)
    scope.headed(given, ABILITIES)
    if full["from"] != "play" or trigger.by_choice:
        scope.always_optional(given)
    scope = scope.knowing(*trigger.finds)
    if "at" in trigger.keys:
        scope = scope.knowing(Fact.EVENT_BASE)
    if "of" in trigger.keys:
        scope = scope.knowing(Fact.IT)
    scope.keys(given, ABILITIES.keys)
    scope.mechanic(trigger, "when", given, full)
    if "of" in trigger.keys:
        _event_card(scope.at("of"), trigger, given, full)
    check_steps(scope.at("steps"), given["steps"], _whereabouts(trigger, full, entry))


def _event_card(scope: Scope, trigger: Moment, given: Data, full: Data) -> None:
    zone, reference = full["from"], full["of"].get("is")
    scope.narrowed(given.get("of", {}), Use.EVENT)
    scope.refuse(reference not in (None, "this", "host"), 'an event can be of "this" or "host", or of a selector.')
    if reference and trigger.zone != "play":
        message = f'a card answers this only about itself, with of = "this" and from = "{trigger.zone}".'
        scope.refuse(reference != "this" or zone != trigger.zone, message)
    elif reference:
        scope.refuse(zone != "play", "that happens to a card in play, so remove 'from'.")
    if zone != "play":
        scope = scope.knowing(Fact.THIS)
    scope.selector(full["of"])


def _leaves_for(trigger: Moment, full: Data) -> str:
    """The pile that the event's card has gone to from play, if that is certain."""
    destinations = full.get("to", ())
    is_certain = len(destinations) == 1 and destinations != ["base"]
    return destinations[0] if is_certain else trigger.leaves_for


def _whereabouts(trigger: Moment, full: Data, entry: Data) -> Whereabouts:
    gone = {}
    if full["from"] != "play" and entry["type"] == "minion":  # An action has been played by then.
        gone["this"] = full["from"]
    pile = _leaves_for(trigger, full) or trigger.zone
    if pile != "play":
        gone["it"] = pile
        if full["of"].get("is") == "this":
            gone["this"] = pile
    return Whereabouts(gone, left_play=bool(_leaves_for(trigger, full)) and full["from"] == "play")


def _ongoing(scope: Scope, given: Data) -> None:
    word = given["effect"]
    effect, full = EFFECTS[word], defaults.modifier(given)
    scope.headed(given, ONGOING)
    scope = scope._replace(summing=not effect.about_plays)
    if effect.about_plays:
        scope = scope.knowing(Fact.PLAYING)
    scope._replace(per_card=effect.per_card).keys(given, ONGOING.keys)
    scope.refuse(given.get("who") == "that_player", "say which players it is about.", "who")
    scope.mechanic(effect, "effect", given, full)
    if "cards" in effect.keys:
        can_work = effect.about_plays or defaults.may_be_in_play(full["cards"])
        scope.refuse(not can_work, f"'{word}' works only on cards in play.", "cards")
        scope.at("cards").selector(full["cards"])
