"""How a game declares its inputs, and tells the network of a decision."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from simcore.jit.compiler import inlined
from simcore.kernels.network.layout import FIRST_INPUT, NOWHERE, ONE, Mind
from simcore.kernels.network.traits import FULL, Traits

_MOST_AMOUNT = (1 << 15) - 1

Axis = range | int  # A range of numbers, or how many kinds there are.


class Input(NamedTuple):
    """A row for each value of one number or kind, or for each pair of two. Other values count as the nearest."""

    first: int
    least: int
    most: int
    least_across: int
    most_across: int


class Inputs:
    """The inputs of a game that are the same under all rules. Stored networks know them by name and value."""

    def __init__(self) -> None:
        self.rows: list[Traits] = []

    def add(self, name: str, down: Axis = 1, across: Axis = 1) -> Input:
        first = FIRST_INPUT + len(self.rows)
        for a, b in product(_values(down), _values(across)):
            traits = {f"{name} {a},{b}": FULL}
            if down != 1 and across != 1:
                traits |= {f"{name} {a},": FULL // 2, f"{name} ,{b}": FULL // 2}
            self.rows.append(traits | dict(_slope(f"{name} down", down, a)) | dict(_slope(f"{name} across", across, b)))
        return Input(first, _values(down)[0], _values(down)[-1], _values(across)[0], _values(across)[-1])


def _values(axis: Axis) -> range:
    return axis if isinstance(axis, range) else range(axis)


def _slope(name: str, axis: Axis, value: int) -> Iterator[tuple[str, int]]:
    """A trait that grows along a range, so that what is learnt of one number carries over to its neighbours."""
    if isinstance(axis, range):
        yield name, 2 * FULL * (2 * value - axis[0] - axis[-1]) // (axis[-1] - axis[0])


@inlined
def begin_part(m: Mind, at: int, origin: int) -> None:
    part = m.parts[m.n_parts]
    part.first = m.n_inputs
    part.at, part.origin = at, origin
    m.n_parts += 1


@inlined
def begin(m: Mind) -> None:
    """Begin the view or a place."""
    begin_part(m, NOWHERE, NOWHERE)


@inlined
def _append(m: Mind, row: int, amount: int) -> None:
    number = m.n_inputs
    m.input_rows[number] = row
    m.amounts[number] = max(-_MOST_AMOUNT, min(amount, _MOST_AMOUNT))
    m.n_inputs = number + 1


@inlined
def _row(given: Input, value: int, across: int) -> int:
    down = max(given.least, min(value, given.most)) - given.least
    width = given.most_across - given.least_across + 1
    return given.first + down * width + max(given.least_across, min(across, given.most_across)) - given.least_across


@inlined
def note(m: Mind, given: Input, value: int) -> None:
    _append(m, _row(given, value, 0), ONE)


@inlined
def note_pair(m: Mind, given: Input, value: int, across: int) -> None:
    _append(m, _row(given, value, across), ONE)


@inlined
def note_amount(m: Mind, given: Input, value: int, quarters: int) -> None:
    """The row of a value, times an amount from -4 to 4."""
    _append(m, _row(given, value, 0), quarters * (ONE // 4))


@inlined
def note_entry(m: Mind, table: int, entry: int) -> None:
    """The row of a card or the like, in one of the tables that depend on the rules."""
    _append(m, m.tables[table] + entry, ONE)
