"""Telling apart cards and bases of different factions that have one name. Loads no numba."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from simcore.game import Rules
from simcore.inputs.names import fold
from simcore.smash_up.cards.rulebook import BLANK
from simcore.smash_up.cards.supply import card_holders
from simcore.smash_up.kernels.codes import VERB_TOPICS

_NUMBER = re.compile(r" \(#\d+\)$")
_EXPLAINED = re.compile(r"^(option \d+: [^[]*) \[.*")


def labels(rules: Rules) -> dict[tuple[str, str], str]:
    """What each card and base is called, by its faction and name: that name, or "Faction/Name" if it is taken.

    Banned ones count, so that no change to the rules renames anything.
    """
    owned = [
        (faction["name"], entry["name"])
        for faction in card_holders(rules)
        for entry in (*faction["card"], *faction.get("base", ()))
    ]
    full = {(faction, name): f"{faction}/{name}" for faction, name in owned}
    uses = Counter(map(fold, [*(name for _, name in owned), *full.values(), *VERB_TOPICS]))
    return {(faction, name): full[faction, name] if uses[fold(name)] > 1 else name for faction, name in owned}


def card_topics(rules: Rules) -> list[str]:
    """The labels, in the order in which the kernels number them."""
    return [*labels(rules).values(), BLANK]


def other_topics(rules: Rules) -> dict[str, list[str]]:
    """The labels meant by each other way to name a card: with its faction, or by a name that several have."""
    meant = defaultdict(list)
    for (faction, name), label in labels(rules).items():
        meant[f"{faction}/{name}" if label == name else name].append(label)
    return {topic: cards for topic, cards in meant.items() if topic not in VERB_TOPICS}


def numbered(options: Sequence[str]) -> list[str]:
    """Options with a number after those that read alike: two copies of a card can differ in ways that words omit."""
    total, so_far = Counter(options), Counter[str]()
    texts = []
    for option in options:
        so_far[option] += 1
        texts.append(f"{option} (#{so_far[option]})" if total[option] > 1 else option)
    return texts


def unexplained(option: str) -> str:
    """A choice among steps, without the English of those."""
    return _EXPLAINED.sub(r"\1", option)


def shortened(options: Sequence[str], rules: Rules) -> list[str]:
    """Options as they read unexplained, and with each card's name as printed."""
    options = list(map(unexplained, options))
    names = {label: name for (_, name), label in labels(rules).items() if label != name}
    if not names:
        return list(options)
    longest_first = sorted(names, key=len, reverse=True)
    label = re.compile("|".join(map(re.escape, longest_first)))
    unnumbered = [_NUMBER.sub("", option) for option in options]
    return numbered([label.sub(lambda found: names[found[0]], option) for option in unnumbered])
