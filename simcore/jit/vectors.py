"""The rows of a network as vectors: 64 int16 for playing, or 64 float32 for gradients.

As in `lanes.py`, each function is written twice, in NumPy for uncompiled runs and in portable LLVM code. LLVM splits a
vector over whatever registers the processor has, so integers come out the same on all of them. Floats need not: a
product and a sum may be rounded as one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from simcore.jit.records import UNCOMPILED

WIDTH = 64
GAIN = 8  # A product of integers keeps its upper 16 bits. `activated` multiplies by this to make up for it.
MOST_SUM = (1 << 15) // GAIN - 1  # Where `activated` levels off.

Vector = Any


def _is_whole(vector: Vector) -> bool:
    return bool(vector.dtype.kind == "i")


def load(row: Any) -> Vector:
    """A contiguous array of `WIDTH` entries."""
    return row.astype(np.int64 if _is_whole(row) else np.float32)


def store(row: Any, vector: Vector) -> None:
    row[:] = vector


def plus(a: Vector, b: Vector) -> Vector:
    """Integers stop at the ends of their range."""
    return np.clip(a + b, -(1 << 15), (1 << 15) - 1) if _is_whole(a) else a + b


def times(a: Vector, b: Vector | float) -> Vector:
    """By another vector, or by a number. Integers give the upper half of the product."""
    return (a * b) >> 16 if _is_whole(a) else a * np.float32(b)


def activated(sums: Vector) -> Vector:
    """Integers held between 0 and `MOST_SUM`, and multiplied by `GAIN`."""
    return np.clip(sums, 0, MOST_SUM) * GAIN


def nonzero(vector: Vector) -> int:
    """The set of places that do not hold 0."""
    return sum(1 << int(place) for place in np.flatnonzero(vector))


def gated(gradient: Vector, activations: Vector) -> Vector:
    """A gradient, with 0 wherever `activated` was level."""
    return np.where((activations > 0) & (activations < MOST_SUM * GAIN), gradient, np.float32(0))


def real(vector: Vector) -> Vector:
    return vector.astype(np.float32)


def whole(vector: Vector) -> Vector:
    """Floats cut to integers, towards 0 and within their range."""
    return np.clip(vector, 1 - (1 << 15), (1 << 15) - 1).astype(np.int64)


def total(vector: Vector) -> Any:
    while len(vector) > 1:
        half = len(vector) // 2
        vector = vector[:half] + vector[half:]
    return vector.item()


_FUSED = ("contract",)
_INDEX = ir.IntType(32)
_SHORTS, _INTS, _FLOATS = (ir.VectorType(kind, WIDTH) for kind in (ir.IntType(16), _INDEX, ir.FloatType()))


class _VectorType(types.Type):
    def __init__(self, element: Any, code: Any) -> None:
        super().__init__(f"vector of {element}")
        self.element, self.code = element, code


_WHOLE, _REAL = _VectorType(types.int16, _SHORTS), _VectorType(types.float32, _FLOATS)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, kind.code)


def _indexes(places: range | list[int]) -> Any:
    return ir.VectorType(_INDEX, len(places))(list(places))


class _Call:
    """Writes the LLVM code of one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any) -> None:
        self.context, self.builder, self.kinds, self.args = context, builder, signature.args, args

    def _address(self) -> Any:
        data = self.context.make_array(self.kinds[0])(self.context, self.builder, self.args[0]).data
        return self.builder.bitcast(data, _held_in(self.kinds[0]).code.as_pointer())

    def _second(self) -> Any:
        """The second argument as a vector like the first."""
        like, kind = self.kinds
        if kind == like:
            return self.args[1]
        number = self.context.cast(self.builder, self.args[1], kind, like.element)
        first = self.builder.insert_element(like.code(ir.Undefined), number, _INDEX(0))
        return self.builder.shuffle_vector(first, first, _indexes([0] * WIDTH))

    def _held(self, compare: Callable[..., Any], least: float, most: float) -> Any:
        vector = self.args[0]
        for sign, limit in (("<", least), (">", most)):
            limits = vector.type([limit] * WIDTH)
            vector = self.builder.select(compare(sign, vector, limits), limits, vector)
        return vector

    def load(self) -> Any:
        return self.builder.load(self._address(), align=1)

    def store(self) -> Any:
        self.builder.store(self.args[1], self._address(), align=1)
        return self.context.get_dummy_value()

    def plus(self) -> Any:
        if self.kinds[0] == _REAL:
            return self.builder.fadd(*self.args, flags=_FUSED)
        shape = ir.FunctionType(_SHORTS, [_SHORTS, _SHORTS])
        add = cgutils.get_or_insert_function(self.builder.module, shape, f"llvm.sadd.sat.v{WIDTH}i16")
        return self.builder.call(add, self.args)

    def times(self) -> Any:
        builder = self.builder
        if self.kinds[0] == _REAL:
            return builder.fmul(self.args[0], self._second(), flags=_FUSED)
        product = builder.mul(builder.sext(self.args[0], _INTS), builder.sext(self._second(), _INTS))
        return builder.trunc(builder.ashr(product, _INTS([16] * WIDTH)), _SHORTS)

    def activated(self) -> Any:
        return self.builder.mul(self._held(self.builder.icmp_signed, 0, MOST_SUM), _SHORTS([GAIN] * WIDTH))

    def nonzero(self) -> Any:
        compare = self.builder.fcmp_ordered if self.kinds[0] == _REAL else self.builder.icmp_signed
        return self.builder.bitcast(compare("!=", self.args[0], self.args[0].type(None)), ir.IntType(WIDTH))

    def gated(self) -> Any:
        gradient, activations = self.args
        above = self.builder.icmp_signed(">", activations, _SHORTS(None))
        below = self.builder.icmp_signed("<", activations, _SHORTS([MOST_SUM * GAIN] * WIDTH))
        return self.builder.select(self.builder.and_(above, below), gradient, _FLOATS(None))

    def real(self) -> Any:
        return self.builder.sitofp(self.args[0], _FLOATS)

    def whole(self) -> Any:
        most = (1 << 15) - 1.0
        return self.builder.fptosi(self._held(self.builder.fcmp_ordered, -most, most), _SHORTS)

    def total(self) -> Any:
        builder, is_real = self.builder, self.kinds[0] == _REAL
        vector = self.args[0] if is_real else builder.sext(self.args[0], _INTS)
        while (half := vector.type.count // 2) > 0:
            halves = (builder.shuffle_vector(vector, vector, _indexes(range(at, at + half))) for at in (0, half))
            vector = builder.fadd(*halves) if is_real else builder.add(*halves)
        number = builder.extract_element(vector, _INDEX(0))
        return builder.fpext(number, ir.DoubleType()) if is_real else builder.sext(number, ir.IntType(64))


def _held_in(row: Any) -> _VectorType:
    return {types.int16: _WHOLE, types.float32: _REAL}[row.dtype]


def _compiled(function: Any, result: Callable[[Any], Any]) -> Any:
    """The intrinsic for one of the functions above. `result` gives its type from that of its first argument."""

    def lower(*call: Any) -> Any:
        return getattr(_Call(*call), function.__name__)()

    typers = (lambda context, a: (result(a)(a), lower), lambda context, a, b: (result(a)(a, b), lower))
    return intrinsic(typers[function.__code__.co_argcount - 1])


if not UNCOMPILED:
    plus, times, activated, gated = (_compiled(each, lambda kind: kind) for each in (plus, times, activated, gated))
    load = _compiled(load, _held_in)
    store = _compiled(store, lambda _: types.none)
    nonzero = _compiled(nonzero, lambda _: types.int64)
    real = _compiled(real, lambda _: _REAL)
    whole = _compiled(whole, lambda _: _WHOLE)
    total = _compiled(total, lambda kind: types.float64 if kind == _REAL else types.int64)
