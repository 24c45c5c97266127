"""From a decision's parts to ratings, and to a seat's chance to win."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.records import Ints
from simcore.jit.vectors import Vector, activated, load, nonzero, plus, store, times, total
from simcore.kernels.network.layout import NOWHERE, ONE, SUM_ONE, Layer, Mind, Single


@inlined
def _zeros(m: Mind) -> Vector:
    return load(m.from_places[0, NOWHERE])


@inlined
def _with_inputs(m: Mind, sums: Vector, part: int) -> Vector:
    for number in range(m.parts[part].first, m.parts[part + 1].first):
        sums = plus(sums, times(load(m.rows[m.input_rows[number]]), m.amounts[number]))
    return sums


@inlined
def _with_layer(m: Mind, sums: Vector, layer: int, activations: Ints) -> Vector:
    for unit in members(nonzero(load(activations))):
        sums = plus(sums, times(load(m.rows[layer + unit]), activations[unit]))
    return sums


@inlined
def _bias(m: Mind, row: int) -> Vector:
    return times(load(m.rows[row]), ONE)


@inlined
def _weighed(m: Mind, row: int, activations: Ints) -> Vector:
    return times(load(m.rows[row]), load(activations))


@inlined
def pool(m: Mind, view: int, places: int) -> None:
    """Fill `m.pooled`."""
    sums = _zeros(m)
    for part in range(view + 1, view + 1 + places):
        sums = plus(sums, load(m.inner[part]))
    store(m.pooled, sums)


@kernel
def survey(m: Mind, view: int, places: int) -> None:
    """Work out a view and its places, which follow it. All the decision's parts must have been told."""
    m.parts[m.n_parts].first = m.n_inputs
    for part in range(view + 1, view + 1 + places):
        store(m.inner[part], activated(_with_inputs(m, _bias(m, Single.PLACE_BIAS), part)))
    pool(m, view, places)
    sums = _with_layer(m, _with_inputs(m, _bias(m, Single.VIEW_BIAS), view), Layer.POOL, m.pooled)
    store(m.inner[view], activated(sums))


@kernel
def judge(m: Mind, view: int) -> float:
    """The chance that the seat of a surveyed view wins."""
    store(m.outer[view], activated(_with_layer(m, _bias(m, Single.JUDGE_BIAS), Layer.JUDGE, m.inner[view])))
    odds = grown(total(_weighed(m, Single.VALUE, m.outer[view])))
    return odds / (1.0 + odds)


@kernel
def rate_options(m: Mind, view: int, places: int) -> None:
    """Rate the parts that follow a surveyed view's places."""
    store(m.shared, _with_layer(m, _bias(m, Single.OPTION_BIAS), Layer.SHARE, m.inner[view]))
    first = view + 1 + places
    targets = origins = 0
    for number in range(first, m.n_parts):
        targets |= 1 << m.parts[number].at
        origins |= 1 << m.parts[number].origin
    for place in members(targets & ~(1 << NOWHERE)):
        store(m.from_places[0, place], _with_layer(m, _zeros(m), Layer.AT, m.inner[view + 1 + place]))
    for place in members(origins & ~(1 << NOWHERE)):
        store(m.from_places[1, place], _with_layer(m, _zeros(m), Layer.FROM, m.inner[view + 1 + place]))
    for number in range(first, m.n_parts):
        option = m.parts[number]
        around = plus(load(m.from_places[0, option.at]), load(m.from_places[1, option.origin]))
        store(m.inner[number], activated(_with_inputs(m, plus(load(m.shared), around), number)))
    for number in range(first, m.n_parts):
        option = m.parts[number]
        store(m.outer[number], activated(_with_layer(m, _bias(m, Single.REFINE_BIAS), Layer.REFINE, m.inner[number])))
        inner = _weighed(m, Single.INNER_RATING, m.inner[number])
        option.rating = total(plus(inner, _weighed(m, Single.OUTER_RATING, m.outer[number])))


@kernel
def best_option(m: Mind, first: int, options: int) -> int:
    """Of the rated options that begin at the part `first`. A tie goes to the earliest."""
    best = 0
    for option in range(1, options):
        if m.parts[first + option].rating > m.parts[first + best].rating:
            best = option
    return best


@inlined
def grown(power: int) -> float:
    """About e to the power of a sum, as (1 + x/256) ** 256. The system's `exp` differs from machine to machine."""
    base = 1.0 + min(abs(power), 30 * SUM_ONE) / (256 * SUM_ONE)
    for _ in range(8):
        base *= base
    return base if power >= 0 else 1.0 / base
