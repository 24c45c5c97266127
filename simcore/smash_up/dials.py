"""The numbers on cards and bases that a search for balance may turn. Loads no numba."""

from simcore.game import Dial, Rules
from simcore.smash_up.cards.changes import numbers
from simcore.smash_up.cards.rulebook import bases_always, pool_of


def card_dials(rules: Rules) -> list[Dial]:
    """No number is turned to zero or past it, since that would remove an ability and not adjust it."""
    entries = {
        f"{faction['name']}/{entry['name']}": (faction["name"], entry)
        for faction in rules["factions"]
        for entry in (*faction["card"], *faction.get("base", ()))
    }
    pool = set(pool_of(rules))
    with_bases = pool | {faction["name"] for faction in rules["factions"] if bases_always(rules, faction)}
    dials = []
    for owner, setting, value, least, most in numbers(rules):
        if owner not in entries:  # The supply is no faction's to balance.
            continue
        faction, entry = entries[owner]
        on_base = "breakpoint" in entry
        dealt = faction in (with_bases if on_base else pool)
        in_game = dealt and not entry.get("banned") and entry.get("copies", 1) > entry.get("blanks", 0)
        if in_game and setting != "copies" and not setting.startswith("equals"):
            if value < 0:
                most = -1
            else:
                least = max(least, min(value, 1))
            dials.append(Dial(faction, entry["name"], setting, value, least, most, on_base))
    return dials
