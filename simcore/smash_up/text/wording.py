"""What the engine understands by a card or base, in English. Loads neither numba nor pydantic."""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.text import phrases
from simcore.smash_up.text.phrases import PLAYERS, anyone, at, bases, cards, joined, listed, term

_PICKING = {
    "destroy": "destroy {cards}",
    "return": "return {cards} to {owners} hand",
    "deck_top": "put {cards} on top of {owners} deck",
    "deck_bottom": "put {cards} on the bottom of {owners} deck",
    "shuffle_in": "shuffle {cards} into {owners} deck",
    "move": "move {cards} {to}",
    "boost": "give {cards} {signed} power {until}",
    "add_counters": "put {counters} on {cards}",
    "move_counters": "move {counters} from {cards} to the chosen minion",
    "reattach": "move {cards} to the chosen minion",
    "take_control": "take control of {cards} {until}",
    "cancel": "cancel the abilities of {cards} {until}",
    "play": "play {cards} {on} as an extra card, at once",
    "take": "put {cards} into {owners} hand",
    "discard": "discard {cards}",
    "choose": "choose {cards}",
}
_PLAIN = {
    "arrange": "put the revealed cards that are still in a deck on top of it, in any order",
    "replace_base": "replace the chosen base with one from the base deck",
    "choose_base": "choose {base}",
    "choose_player": "choose {anyone}",
    "choose_faction": "choose a faction",
    "draw": "draw {amount} card{s}",
    "draw_up_to": "draw until you hold {amount} card{s}",
    "gain_vp": "gain {amount} VP",
    "breakpoint": "give the breakpoint of {bases} {signed} {until}",
    "set_breakpoint": "set the breakpoint of {bases} to {amount} {until}",
    "may_ignore_base": "choose whether to ignore this base's ability {until}",
}
_UNTIL = {
    "end_of_turn": "until the end of the turn",
    "end_of_your_turn": "until the end of your turn",
    "your_next_turn": "until the start of your next turn",
    "their_next_turn": "during their next turn",
    "forever": "for good",
}
_MOMENTS = {
    "play": "When played",
    "your_turn": "In your Play phase",
    "talent": "Talent",
    "turn_start": "At the start of {turn}",
    "turn_end": "At the end of {turn}",
    "before_scoring": "Before {base} scores {during}",
    "on_scoring": "When {base} scores {during}",
    "after_scoring": "After {base} scores {during}",
    "base_replaced": "After {base} has scored and been replaced {during}",
    "would_be_destroyed": "When {card} would be destroyed {at} {by}, instead",
}
_LIMITS = {"none": "", "turn": "once a turn", "name_per_turn": "once a turn for all your cards of this name"}
_LIMITS |= {"name_per_event": "once each time for all your cards of this name"}
_CAUSES = {"anything": "", "played_card": "through playing a card", "action": "through an action"}
_CAUSES |= {"minion": "through a minion", "base": "through a base"}
_HARMS = {"destroy": "destroyed", "return": "returned", "move": "moved", "deck": "put in a deck"}
_HARMS |= {"attach": "given an action", "power": "changed in power", "control": "taken over", "cancel": "cancelled"}
_SOURCES = {"anything": "", "others_cards": "by other players' cards", "others_actions": "by other players' actions"}
_SOURCES |= {"others_minions": "by other players' minions"}


def _sentence(text: str) -> str:
    text = " ".join(text.split()).replace(" ,", ",")
    return text[0].upper() + text[1:] + "." * (not text.endswith("]"))


def _signed(amount: Data | int) -> str:
    return f"{amount:+}" if isinstance(amount, int) else f"+{term(amount)}"


def _quantity(step: Data) -> str:
    pick, least = step["pick"], step.get("at_least")
    if pick in ("all", "any"):
        return "all" if pick == "all" else f"{least} or more" if least else "any number of"
    if least is not None:
        return f"from {least} to {term(pick)}"
    whole = step["cost"] or step.get("random")
    return "a" if pick == 1 else f"up to {term(pick)}" if step["may"] and not whole else term(pick)


def _picking(step: Data) -> str:
    do, amount, to = step["do"], step["amount"], step["to"]
    one = step["pick"] == 1 or step["cards"].get("is") in defaults.SINGLE_REFERENCES
    anywhere = to == defaults.where(None)
    own = step["cards"]["whose"] == "you" and step["cards"]["zone"] in phrases.PILES
    form = _PICKING[do]
    if do == "add_counters" and isinstance(amount, int) and amount < 0:
        form, amount = "remove {counters} from {cards}", -amount
    text = form.format(
        cards=cards(step["cards"], _quantity(step), plural=step["pick"] != 1),
        owners="your" if own else "its owner's" if one else "their owner's",
        to="to another base" if anywhere else at(to, "to"),
        on=at(to, "on"),
        signed=_signed(amount),
        counters="a +1 power counter" if amount == 1 else f"{term(amount)} +1 power counters",
        until=_UNTIL[step["until"]],
    )
    notes: list[Any] = [
        step.get("random") and "at random",
        "same" in step and {"name": "all with one name", "base": "all at one base"}[step["same"]],
        step.get("one_per_base")
        and f"{'at most ' * (step['pick'] != 'all')}one {'to' if do in ('move', 'play') else 'at'} each base",
        do == "move" and step["pick"] == "all" and not one and not step.get("one_per_base") and "all together",
    ]
    return ", ".join([text, *filter(None, notes)])


def _extra(selector: Data, times: Data | int, where: Data) -> str:
    quantity = "an extra" if times == 1 else f"{term(times)} extra"
    return joined("play", cards(selector, quantity, plural=times != 1, zoned=False), at(where, "on"))


def _deed(step: Data) -> str:
    do, amount, whom = step["do"], step["amount"], step["whom"]
    if do in _PICKING:
        return _picking(step)
    if do == "extra":
        return _extra(step["cards"], step["pick"], step["to"])
    if do == "either":
        return "choose one: " + " or ".join(f"[{_steps(option)}]" for option in step["options"])
    if do == "ban":
        banned = cards(step["cards"], "", plural=True, zoned=False)
        return f"stop {PLAYERS[whom]} from playing {banned} {_UNTIL[step['until']]}"
    if do in ("reveal", "look"):
        zone, verb = step.get("zone", "deck"), "reveal" if do == "reveal" else "look at"
        pile = "the base deck" if zone == "base_deck" else phrases.pile(PLAYERS[whom], zone)
        top = "the top card of" if amount == 1 else f"the top {term(amount)} cards of"
        return joined(verb, zone != "hand" and top, pile)
    return _PLAIN[do].format(
        base=bases(step["to"]), bases=bases(step["to"], every=True), anyone=anyone(whom), amount=term(amount),
        s="s" * (amount != 1), signed=_signed(amount), until=_UNTIL[step["until"]],
    )  # fmt: skip


def _step(given: Data) -> str:
    step = defaults.step(given)
    text = "you may " * (step["may"] or step["do"] == "extra") + _deed(step)
    if step["who"] != "you":
        text = f"{_doing(step['who'])}: [{_sentence(text)}]"
    if "if" in step:
        text = f"if {phrases.conditions(step)}, {text}"
    return _sentence(text) + " Go on only if that was done in full." * step["cost"]


def _doing(who: str, may: bool = False) -> str:
    return f"{PLAYERS[who]} {'may do' if may else 'does'} this"


def _steps(steps: list[Data]) -> str:
    return " ".join(map(_step, steps))


def _moment(full: Data) -> str:
    when, by, where = full["when"], full["by"], defaults.where(full["at"])
    turn = {"you": "your turn", "everyone": "each turn"}.get(by, f"the turn of {PLAYERS[by]}")
    card = ""
    if "of" in full:
        card = cards(full["of"] | {"zone": "play"}, zoned=False)
    return _MOMENTS.get(when, f"After {{card}} is {when} {{at}} {{by}}").format(
        turn=turn,
        during=f"in {turn}" * (by != "everyone"),
        base=bases(where),
        card=card,
        at=at(where),
        by=joined(by != "everyone" and f"by {anyone(by)}", _CAUSES[full["cause"]]),
    )


def ability_text(given: Data, entry: Data) -> str:
    full = defaults.ability(given, entry)
    when, zone, limit, who = full["when"], full["from"], full["limit"], full["who"]
    chosen = when in ("your_turn", "talent")
    notes: list[Any] = [
        _moment(full),
        zone != "play" and f"{'by playing this ' * (entry.get('type') == 'action')}from {phrases.pile('you', zone)}",
        _LIMITS[limit] or (chosen and "as often as you like"),
        "if" in full and f"if {phrases.conditions(full)}",
        _doing(who, full["may"] or chosen) if who != "you" else full["may"] and not chosen and "if you wish",
    ]
    return f"{_sentence(', '.join(filter(None, notes)))[:-1]}: {_steps(full['steps'])}"


def _protection(full: Data, covered: str) -> str:
    harms = listed([_HARMS[harm] for harm in full["against"]], "or") if "against" in full else "affected"
    text = f"{covered} cannot be {harms} {_SOURCES[full['from']]}"
    if full.get("spent"):
        text += ", but this card is destroyed the first time that matters"
    return text + ", and any such action that is already attached is destroyed" * full.get("sheds", False)


def ongoing_text(given: Data) -> str:
    full = defaults.modifier(given)
    effect, amount, who, where = full["effect"], full["amount"], PLAYERS[full["who"]], full["at"]
    covered, each = cards(full["cards"], "each"), bases(where, every=True)
    played = cards(full["cards"], "", plural=True, zoned=False)
    yours = full["who"] == "you"
    text = {
        "power": f"{covered} has {_signed(amount)} power",
        "player_power": f"{who} {'have' if yours else 'has'} {_signed(amount)} total power at {each}"
        + ' (as "you")' * (not yours and isinstance(amount, dict)),
        "breakpoint": f"the breakpoint of {each} gets {_signed(amount)}",
        "set_breakpoint": f"the breakpoint of {each} is {phrases.number(amount)}",
        "protect": _protection(full, covered),
        "ban": f"{who} cannot play {played} {at(where, 'on')}",
        "extra": f"{who} may {_extra(full['cards'], amount, where)} in each of {'your' if yours else 'their'} turns",
        "play_from_discard": f"{who} may play {played} {at(where, 'on')} from the discard pile as if from the hand",
        "tag": f"{covered} has the tag {full.get('tag')}",
        "ignore_base": f"{who} ignore{'s' * (not yours)} the ability of {each}",
        "cancel": f"the abilities of {covered} are cancelled",
    }[effect]
    if "if" in full:
        text = f"while {phrases.conditions(full)}, {text}"
    return f"Ongoing: {_sentence(text)}"


def heading(entry: Data) -> str:
    """Such as "Scout (minion, power 3, 3 copies)"."""
    if "breakpoint" in entry:
        facts = ["base", f"breakpoint {entry['breakpoint']}", f"VP {'-'.join(map(str, entry['vp']))}"]
    else:
        copies = entry["copies"]
        facts = [entry["type"], *[f"power {entry.get('power')}"] * ("power" in entry)]
        facts += [f"{copies} cop{'y' if copies == 1 else 'ies'}", *(f"tag {tag}" for tag in entry.get("tags", ()))]
    facts += [f"{entry.get('blanks')} blank"] * bool(entry.get("blanks")) + ["banned"] * entry.get("banned", False)
    return f"{entry['name']} ({', '.join(facts)})"


def entry_lines(entry: Data) -> list[str]:
    """A line for the attaching of a card, and for each ability and ongoing effect of a card or base."""
    lines, target = [], entry.get("attach")
    if target is not None and defaults.attaches_to_base(target):
        lines.append(f"Play on {bases(defaults.where(None if target == 'base' else target))}.")
    elif target is not None:
        lines.append(f"Play on {cards(defaults.selector(None if target == 'minion' else target))}.")
    lines += [ability_text(given, entry) for given in entry.get("ability", ())]
    return [*lines, *map(ongoing_text, entry.get("ongoing", ()))] or ["No ability."]


def entry_text(entry: Data) -> str:
    return " ".join(entry_lines(entry))
