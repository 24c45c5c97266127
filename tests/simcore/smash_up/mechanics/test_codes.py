"""The codes of the table: the public ones keep their numbers, and the records have room for many more."""

import numpy as np
import pytest

from simcore.jit.records import code_names, dtype_of
from simcore.smash_up.kernels import codes, layout, printed
from simcore.smash_up.kernels.rules import options
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.events import HAPPENINGS
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS, Do

RELEASED = {
    Do: """destroy return deck_top deck_bottom shuffle_in move attach boost add_counters move_counters reattach
        take_control cancel play extra take discard choose arrange replace_base choose_base attach_to_base choose_player
        choose_faction either draw draw_up_to gain_vp reveal look breakpoint set_breakpoint ban may_ignore_base jump""",
    codes.Phase: "mulligan start open_play play score rank after_scoring clear_base draw end next_turn",
    codes.Choice: "stop yes play use trigger card base player faction branch mulligan score ignore follow spend",
}
ROOM = {"triggers": 48, "effects": 33, "verbs": 105, "kinds of option": 45}  # Three times the first release's.


@pytest.mark.parametrize("namespace", RELEASED, ids=lambda namespace: namespace.__name__)
def test_public_codes_keep_their_numbers(namespace):
    assert dict(enumerate(RELEASED[namespace].split())).items() <= code_names(namespace).items()


@pytest.mark.parametrize("table", [VERBS, TRIGGERS, EFFECTS, HAPPENINGS], ids=["verbs", "triggers", "effects", "log"])
def test_each_row_takes_the_next_number(table):
    assert [row.code for row in table.values()] == list(range(len(table)))


def largest(record, field):
    return np.iinfo(dtype_of(record)[field].base).max


def test_the_records_have_room():
    triggers, effects = max(len(TRIGGERS), ROOM["triggers"]), max(len(EFFECTS), ROOM["effects"])
    for record, field in [(printed.Text, "triggers"), (printed.Text, "specials"), (layout.State, "specials")]:
        assert 1 << (triggers - 1) <= largest(record, field)
    assert 1 << (triggers - 1) <= largest(layout.State, "any_specials")
    for record, field in [(printed.Text, "effects"), (layout.State, "lasting_effects")]:
        assert 1 << (effects - 1) <= largest(record, field)
    assert max(len(VERBS), ROOM["verbs"]) <= largest(printed.Step, "do")


def test_the_widest_option_is_unpacked_as_it_was_packed():
    pack, unpack = (getattr(kernel, "py_func", kernel) for kernel in (options.pack, options.unpack))
    kind = max(*code_names(codes.Choice), ROOM["kinds of option"])
    parts = (kind, codes.PLAY, codes.NO_SLOT, codes.NO_BASE, 64 * codes.MAX_ABILITIES - 1)
    assert unpack(pack(*parts)) == parts and pack(*parts) <= largest(layout.State, "options")
