"""The network's inputs. Stored networks know them by name, so an input that changes its meaning needs a new one."""

from simcore.jit.records import codes
from simcore.kernels.network.inputs import Inputs
from simcore.smash_up.kernels.codes import MAX_PLAYERS, Choice, Phase
from simcore.smash_up.mechanics.verbs import VERBS


@codes
class Ending:
    """What the VP of a base would do to the game."""

    NONE, WON, LOST = range(3)


@codes
class Asked:
    FREELY, IN_STEP, IN_WINDOW = range(3)


_VERBS, _SIDES, _ENDINGS = len(VERBS), 2, 3
_PLAYERS = range(2, MAX_PLAYERS + 1)
NEARNESS = range(6)  # How near a base is to scoring, from ready to far off.

INPUTS = Inputs()
_add = INPUTS.add

# The view.
WAIT = _add("players, turns to wait", _PLAYERS, MAX_PLAYERS)
PHASE = _add("phase, own turn", Phase.NEW_BASE + 1, 2)
NEEDS = _add("VP needed, by best rival", range(16), range(16))
VP_LEAD = _add("VP lead, players", range(-10, 11), _PLAYERS)
HAND = _add("minions in hand, actions", range(8), range(9))
HAND_SIZE = _add("hand size, next seat's", range(13), range(11))
BEST_HELD = _add("best power in hand", range(8))
PLAYS = _add("minion plays left, action plays", range(4), range(4))
PILES = _add("deck size, discarded minions", range(8), range(9))
MADNESS = _add("supply cards, fewest of a rival", range(9), range(9))
PENDING = _add("VP lead from ready bases, ending", range(-5, 6), _ENDINGS)
PICKS = _add("picks made, picks left", range(4), range(4))

# A base.
LEFT = _add("power to break, players", range(25), _PLAYERS)
RACE = _add("power to break, lead", range(13), range(-10, 11))
OWN_POWER = _add("own power, lead over second rival", range(16), range(-5, 6))
CROWD = _add("own minions, rivals' minions", range(6), range(7))
PRIZE = _add("VP of a place", 3)
PAYOUT = _add("own VP less best rival's, nearness", range(-5, 6), NEARNESS)
LEADER_PAYOUT = _add("own VP less the leader's, nearness", range(-5, 6), NEARNESS)
ENDING = _add("ending, nearness", _ENDINGS, NEARNESS)
REACH = _add("power to break after best minion, may play it", range(-2, 9), 2)
SCORING = _add("being scored")
ATTACHED = _add("action's side, host's side", _SIDES, _SIDES)
COUNTERS = _add("counters of a side", _SIDES)

# An option.
KIND = _add("kind, asked", Choice.SPEND + 1, 3)
GRANT = _add("grant's most power, regular", range(1, 7), 2)
DISCARDED = _add("from the discards")
POWER = _add("card's power, side", range(11), _SIDES)
PICKED_POWER = _add("power picked, by verb and side", _VERBS * _SIDES)
PILE = _add("pile, verb", 4, _VERBS)
LOADED = _add("counters and actions on it, side", range(4), _SIDES)
THEIR_LEAD = _add("VP lead over its seat, its hand size", range(-4, 5), range(7))
IS_SELF = _add("is the card itself")
RACE_AFTER = _add("power to break after, lead after", range(11), range(-8, 9))
PAYOUT_AFTER = _add("VP difference after, nearness after", range(-5, 6), NEARNESS)
ENDING_AFTER = _add("ending after, nearness after", _ENDINGS, NEARNESS)
PLACING = _add("change in own VP there, nearness after", range(-4, 5), NEARNESS)
LOSS = _add("change in VP difference where it leaves, nearness", range(-4, 5), NEARNESS)
OWN_TARGET = _add("verb, best own target", _VERBS, range(-1, 6))
RIVAL_TARGET = _add("verb, best rival target", _VERBS, range(-1, 6))
TARGETS = _add("targets, by verb and side", _VERBS * _SIDES)
