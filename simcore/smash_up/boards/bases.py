"""What is printed on the bases."""

from simcore.game import Rules
from simcore.smash_up.cards.labels import labels


def payouts(rules: Rules) -> dict[str, tuple[int, str]]:
    """Each base's printed breakpoint and its VP in words, by its label and by its bare name, as format 1 has it."""
    called = labels(rules)
    printed = [(faction["name"], base) for faction in rules["factions"] for base in faction.get("base", ())]
    return {
        name: (base["breakpoint"], f"pays {'-'.join(map(str, base['vp']))} VP")
        for faction, base in printed
        for name in (base["name"], called[faction, base["name"]])
    }
