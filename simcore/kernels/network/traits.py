"""A network is a set of named vectors. Each row that it plays with is a weighted sum of some: that row's *traits*."""

FULL = 16  # Weights are counted in sixteenths.
_OWN = "own "

Traits = dict[str, int]


def own_trait(structure: str, role: str) -> str:
    """The name of a vector that only cards of one structure use."""
    return f"{_OWN}{structure} {role}"


def owner_of(name: str) -> str:
    """The structure whose own vector this is, or nothing."""
    return name.split()[1] if name.startswith(_OWN) else ""
