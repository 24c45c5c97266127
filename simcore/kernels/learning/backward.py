"""The gradient of one decision: `network/forward.py`, run backwards."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.records import Ints
from simcore.jit.vectors import WIDTH, Vector, gated, load, nonzero, plus, real, store, times
from simcore.kernels.learning.layout import Decision, Notebook
from simcore.kernels.network.forward import pool
from simcore.kernels.network.layout import LAYER_ROWS, NOWHERE, ONE, Layer, Mind, Single

_UNIT = 1 / ONE


@kernel
def turn_layers(m: Mind, book: Notebook) -> None:
    """Fill `book.columns`."""
    for layer in range(0, LAYER_ROWS, WIDTH):
        for row in range(WIDTH):
            for column in range(WIDTH):
                book.columns[layer + column, row] = m.rows[layer + row, column] * _UNIT


@inlined
def _credit(book: Notebook, row: int, gradient: Vector) -> None:
    store(book.gradient[row], plus(load(book.gradient[row]), gradient))
    book.touched[row] = True


@inlined
def _through_units(book: Notebook, bias: int, activations: Ints, gradient: Vector) -> Vector:
    """From the gradient of some activations to that of their sums. Their bias is credited."""
    number = bias - LAYER_ROWS
    store(book.awake[number], plus(load(book.awake[number]), gated(load(book.ones), load(activations))))
    book.looks[number] += 1
    gradient = gated(gradient, load(activations))
    _credit(book, bias, gradient)
    return gradient


@inlined
def _into_inputs(m: Mind, book: Notebook, part: int, gradient: Vector) -> None:
    for number in range(m.parts[part].first, m.parts[part + 1].first):
        _credit(book, m.input_rows[number], times(gradient, m.amounts[number] * _UNIT))


@inlined
def _through_layer(book: Notebook, layer: int, activations: Ints, gradient: Vector) -> Vector:
    """Credit a dense layer, and return the gradient of its activations."""
    scaled = times(gradient, _UNIT)
    for unit in members(nonzero(load(activations))):
        _credit(book, layer + unit, times(scaled, activations[unit]))
    store(book.by_unit, gradient)
    before = load(book.zeros)
    for unit in members(nonzero(gradient)):
        before = plus(before, times(load(book.columns[layer + unit]), book.by_unit[unit]))
    return before


@inlined
def _through_single(m: Mind, book: Notebook, row: int, activations: Ints, push: float) -> Vector:
    """The same for a row that turns activations into a number."""
    _credit(book, row, times(real(load(activations)), push * _UNIT))
    return times(real(load(m.rows[row])), push * _UNIT)


@inlined
def _through_head(m: Mind, book: Notebook, part: int, layer: int, bias: int, single: int, push: float) -> Vector:
    """From a part's number, through its outer activations, to its inner ones."""
    inner, outer = m.inner[part], m.outer[part]
    gradient = _through_units(book, bias, outer, _through_single(m, book, single, outer, push))
    return _through_layer(book, layer, inner, gradient)


@inlined
def _into_option(m: Mind, book: Notebook, part: int, push: float) -> Vector:
    """Return the gradient of its inner sums."""
    gradient = _through_head(m, book, part, Layer.REFINE, Single.REFINE_BIAS, Single.OUTER_RATING, push)
    gradient = plus(gradient, _through_single(m, book, Single.INNER_RATING, m.inner[part], push))
    gradient = _through_units(book, Single.OPTION_BIAS, m.inner[part], gradient)
    _into_inputs(m, book, part, gradient)
    return gradient


@kernel
def learn_from(m: Mind, book: Notebook, decision: Decision, value_push: float) -> None:
    """Add the gradient that pushes the value up, and each option's rating by its entry in `book.chances`."""
    view, places = decision.first_part, decision.places
    shared = load(book.zeros)
    for place in members((1 << places) - 1 | 1 << NOWHERE):
        store(book.by_places[0, place], shared)
        store(book.by_places[1, place], shared)
    targets = origins = 0
    for number in range(decision.options):
        if book.chances[number] != 0.0:
            part = view + 1 + places + number
            at, origin = m.parts[part].at, m.parts[part].origin
            gradient = _into_option(m, book, part, book.chances[number])
            shared = plus(shared, gradient)
            store(book.by_places[0, at], plus(load(book.by_places[0, at]), gradient))
            store(book.by_places[1, origin], plus(load(book.by_places[1, origin]), gradient))
            targets |= 1 << at
            origins |= 1 << origin

    inner = m.inner[view]
    gradient = _through_head(m, book, view, Layer.JUDGE, Single.JUDGE_BIAS, Single.VALUE, value_push)
    if targets:
        gradient = plus(gradient, _through_layer(book, Layer.SHARE, inner, shared))
    gradient = _through_units(book, Single.VIEW_BIAS, inner, gradient)
    _into_inputs(m, book, view, gradient)

    pool(m, view, places)
    pooled = _through_layer(book, Layer.POOL, m.pooled, gradient)
    for place in range(places):
        inner = m.inner[view + 1 + place]
        gradient = pooled
        if targets >> place & 1:
            gradient = plus(gradient, _through_layer(book, Layer.AT, inner, load(book.by_places[0, place])))
        if origins >> place & 1:
            gradient = plus(gradient, _through_layer(book, Layer.FROM, inner, load(book.by_places[1, place])))
        _into_inputs(m, book, view + 1 + place, _through_units(book, Single.PLACE_BIAS, inner, gradient))
