"""The markers and bounds that the heuristic's kernels share. Worths are in VP."""

from simcore.smash_up.kernels.codes import SLOTS

WIN = 30.0  # The worth of winning the game.
NOTHING = -1e9  # The best worth before any has been found.
MOST_GAIN = 5.0  # The most that a guess may promise.
POINTS_PER_VP = 15.0  # From a worth to a rating.

NOT_YET = -1  # In a field that is worked out when it is first needed.
TRIAL_SLOT = SLOTS  # Where it imagines a card.
NO_CHOICE = 62  # As a member of a set of choices: to choose none.
FREE = 63  # In place of a slot or a choice: there is none.
