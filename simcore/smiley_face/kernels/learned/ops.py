"""What Smiley Face tells its network, as the shared code takes it."""

from simcore.kernels.network.senses import Senses
from simcore.smiley_face.kernels.learned.ending import contenders, may_matter, resting
from simcore.smiley_face.kernels.learned.inputs import INPUTS
from simcore.smiley_face.kernels.learned.options import tell_options
from simcore.smiley_face.kernels.learned.table import tell_table

SENSES = Senses(
    "simcore.smiley_face.kernels.learned", INPUTS, tell_table, tell_options, contenders, may_matter, may_matter, resting
)
