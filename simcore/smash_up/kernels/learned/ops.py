"""What Smash Up tells its network, as the shared code takes it."""

from simcore.kernels.network.senses import Senses
from simcore.smash_up.kernels.learned.ending import contenders, may_end, may_win, resting
from simcore.smash_up.kernels.learned.inputs import INPUTS
from simcore.smash_up.kernels.learned.options import tell_options
from simcore.smash_up.kernels.learned.table import tell_table

PACKAGE = "simcore.smash_up.kernels.learned"
SENSES = Senses(PACKAGE, INPUTS, tell_table, tell_options, contenders, may_win, may_end, resting, looks_ahead=True)
