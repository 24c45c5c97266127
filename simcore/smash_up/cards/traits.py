"""A card's traits: what it answers and does in play, and when its effect on power has to be worked out again."""

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, measured, nested_tables
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import Effect, When

_COMPUTED = {"min_power", "max_power", "power_below", "rank", "power", "tag", "stat"}


def reads_power(part: Data) -> bool:
    """Whether a step or an ongoing effect reads anything that ongoing effects can change."""
    return any(_COMPUTED & set(table) for table in nested_tables(part))


def _is_volatile(given: Data) -> bool:
    tables = nested_tables(given)
    return any(table.get("zone", "play") != "play" or table.get("stat", "your_turn") != "your_turn" for table in tables)


def _has_rules(given: Data) -> bool:
    about_plays = given["effect"] in ("ban", "extra", "play_from_discard")
    return given["effect"] in ("cancel", "ignore_base") or (about_plays and reads_power(given))


def _wards(modifier: Data) -> bool:
    lasting = modifier["effect"] == "protect" and not modifier.get("spent")
    return lasting and bool({"power", "cancel"} & set(modifier.get("against", ["power"])))


def _is_turn_bound(modifier: Data, on_base: bool) -> bool:
    """On a base, "you" is the player whose turn it is."""
    tables = list(nested_tables(modifier))
    players = {table.get("whose") for table in tables}
    players |= {"you" for table in tables if table.get("holding", "anything") != "anything"}
    players |= {modifier["who"]} if modifier["effect"] in ("player_power", "ignore_base") else set()
    turning = {"current", "you", "others"} if on_base else {"current"}
    return bool(players & turning) or any("stat" in table for table in tables)


def _auras(modifier: Data) -> set[int]:
    if not _wards(modifier) and not codes.POWERS >> getattr(Effect, modifier["effect"].upper()) & 1:
        return set()
    tables = nested_tables(modifier)
    if any(table.get("holding", "anything") != "anything" or table.get("who") == "present" for table in tables):
        return {codes.AURA}
    # Another card of the same name has this effect too, and its arrival is noticed for that reason.
    watched = [cards for cards in map(defaults.selector, measured(modifier)) if cards.get("name") != "same"]
    covers = modifier["effect"] in ("power", "tag", "cancel") or _wards(modifier)
    if covers and modifier["cards"].get("is") not in ("this", "host"):
        watched.append(modifier["cards"])
    return {codes.LOCAL_AURA if cards.get("at") == "here" else codes.AURA for cards in watched}


def traits_of(card: Data) -> set[int]:
    """Of a card or a base. `kernels/codes.py` says what each trait means."""
    abilities = defaults.abilities(card)
    answered = [full["when"] for full in abilities if full["from"] == "play" and full["when"] != "play"]
    traits = {getattr(When, when.upper()) for when in answered}
    if answered and all(full["of"].get("is") == "this" for full in abilities if "of" in full):
        traits.add(codes.SELF_CENTRED)
    if card.get("type") == "minion":
        traits.add(codes.IS_MINION)
    for given in card.get("ongoing", ()):
        modifier = defaults.modifier(given)
        marks = {
            codes.VOLATILE: _is_volatile(given),
            codes.HAS_RULES: _has_rules(given),
            codes.WARDS: _wards(modifier),
            codes.TURN_BOUND: _is_turn_bound(modifier, "breakpoint" in card),
        }
        traits |= {getattr(Effect, given["effect"].upper()), *_auras(modifier), *filter(marks.get, marks)}
    return traits
