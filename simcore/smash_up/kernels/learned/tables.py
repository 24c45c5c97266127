"""The network's rows that depend on the rules. Loads no numba."""

from simcore.jit.records import codes


@codes
class Table:
    """Each has a row for every card, ability, step or faction. Stored networks know them by these names."""

    IN_HAND, OWN_IN_PLAY, RIVAL_IN_PLAY, PLAYED, OWN_PICKED, RIVAL_PICKED = range(6)
    USED = 6
    ASKING, ON_OWN, ON_RIVAL, DECLINED, BRANCH = range(7, 12)
    OWN_FACTION, RIVAL_FACTION = range(12, 14)
