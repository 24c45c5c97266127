"""Eight float32 numbers in one vector register: one for each seat, or for each suit.

The heuristic does the same few sums for every seat. Seat by seat they took three times as long, and LLVM does not
vectorise them by itself. Each function is written twice, in NumPy for uncompiled runs and in portable LLVM code, with
the same roundings in the same order. Wherever lanes are expected, a number stands for itself in every lane.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from simcore.jit.records import UNCOMPILED

WIDTH = 8
MOST_POWER = 40.0  # So that the product of two results of `grown` still fits.
_PER_POWER, _ONE = 2**23 / math.log(2), float(127 << 23)  # In the bits of a float32.
_BITS = 1 << np.arange(WIDTH)


def _operator(operation: Callable[[Any, Any], Any], flipped: bool = False) -> Callable[[Any, Any], "Lanes"]:
    return lambda a, b: Lanes(operation(_array(b), a.array) if flipped else operation(a.array, _array(b)))


class Lanes:
    """The type of lanes, and their form in uncompiled runs."""

    __array_ufunc__ = None  # Makes NumPy's numbers use the operators below, and so stay 32 bits wide.
    __add__, __radd__ = _operator(np.add), _operator(np.add, True)
    __sub__, __rsub__ = _operator(np.subtract), _operator(np.subtract, True)
    __mul__, __rmul__ = _operator(np.multiply), _operator(np.multiply, True)
    __truediv__, __rtruediv__ = _operator(np.divide), _operator(np.divide, True)

    def __init__(self, array: Any) -> None:
        self.array = np.full(WIDTH, array, np.float32)


def _array(value: Lanes | float) -> Any:
    return value.array if isinstance(value, Lanes) else np.float32(value)


def wide(entry: float) -> float:
    """An entry of a float32 array, as a float64. Without it, NumPy and numba would round later sums differently."""
    return float(entry)


def spread(value: float) -> Lanes:
    return Lanes(value)


def load(array: Any) -> Lanes:
    """The first eight entries of a contiguous array of integers or of float32."""
    return Lanes(array[:WIDTH])


def store(array: Any, lanes: Lanes) -> None:
    """Write the first eight entries of a contiguous array of float32."""
    array[:WIDTH] = lanes.array


def lane(lanes: Lanes, index: int) -> float:
    return float(lanes.array[index])


def pick(lanes: Lanes, indexes: Any) -> Lanes:
    """The lanes in the order that an array of eight int8 gives."""
    return Lanes(lanes.array[indexes])


def where(bits: int, inside: Lanes | float, outside: Lanes | float) -> Lanes:
    """`inside` in a set of lanes, and `outside` in the rest."""
    return Lanes(np.where(int(bits) & _BITS, _array(inside), _array(outside)))


def if_below(a: Lanes | float, b: Lanes | float, then: Lanes | float, otherwise: Lanes | float) -> Lanes:
    return Lanes(np.where(_array(a) < _array(b), _array(then), _array(otherwise)))


def most(a: Lanes | float, b: Lanes | float) -> Lanes:
    return if_below(b, a, a, b)


def equal(a: Lanes, b: Lanes | float) -> int:
    """The set of lanes that are equal."""
    return int(_BITS[_array(a) == _array(b)].sum())


def _folded(lanes: Lanes, operation: Callable[[Lanes, Lanes], Lanes]) -> float:
    for step in (4, 2, 1):
        lanes = operation(lanes, pick(lanes, np.arange(WIDTH) ^ step))
    return lane(lanes, 0)


def total(lanes: Lanes) -> float:
    return _folded(lanes, operator.add)


def highest(lanes: Lanes) -> float:
    return _folded(lanes, most)


def grown(power: Lanes | float) -> Lanes:
    """e to a power within ±MOST_POWER, to about 6%: a straight line between each power of two and the next."""
    power = most(power, -MOST_POWER)
    bits = if_below(power, MOST_POWER, power, MOST_POWER) * _PER_POWER + _ONE
    return Lanes(bits.array.astype(np.int32).view(np.float32))


_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(_INT, WIDTH)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


class _Call:
    """Writes the LLVM code of one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any) -> None:
        self.context, self.builder, self.kinds, self.args = context, builder, signature.args, args

    def _everywhere(self, value: Any) -> Any:
        first = self.builder.insert_element(ir.VectorType(value.type, WIDTH)(ir.Undefined), value, _INT(0))
        return self.builder.shuffle_vector(first, first, _INTS([0] * WIDTH))

    def _number(self, index: int, kind: Any) -> Any:
        return self.context.cast(self.builder, self.args[index], self.kinds[index], kind)

    def lanes(self, index: int) -> Any:
        return self.args[index] if self.kinds[index] == _LANES else self._everywhere(self._number(index, types.float32))

    def _address(self, index: int) -> Any:
        kind = self.kinds[index]
        data = self.context.make_array(kind)(self.context, self.builder, self.args[index]).data
        return self.builder.bitcast(data, ir.VectorType(self.context.get_data_type(kind.dtype), WIDTH).as_pointer())

    def _most(self, a: Any, b: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered("<", b, a), a, b)

    def _folded(self, operation: Callable[[Any, Any], Any]) -> Any:
        lanes = self.lanes(0)
        for step in (4, 2, 1):
            lanes = operation(lanes, self.builder.shuffle_vector(lanes, lanes, _INTS([n ^ step for n in range(WIDTH)])))
        return self.builder.extract_element(lanes, _INT(0))

    def wide(self) -> Any:
        return self.args[0]

    def spread(self) -> Any:
        return self.lanes(0)

    def load(self) -> Any:
        loaded = self.builder.load(self._address(0), align=1)
        return loaded if self.kinds[0].dtype == types.float32 else self.builder.sitofp(loaded, _FLOATS)

    def store(self) -> Any:
        self.builder.store(self.lanes(1), self._address(0), align=1)
        return self.context.get_dummy_value()

    def lane(self) -> Any:
        return self.builder.extract_element(self.lanes(0), self._number(1, types.int32))

    def pick(self) -> Any:
        builder, picked = self.builder, _FLOATS(ir.Undefined)
        indexes = builder.zext(builder.load(self._address(1), align=1), _INTS)
        for place in map(_INT, range(WIDTH)):
            value = builder.extract_element(self.lanes(0), builder.extract_element(indexes, place))
            picked = builder.insert_element(picked, value, place)
        return picked

    def where(self) -> Any:
        bits = self.builder.and_(self._everywhere(self._number(0, types.int32)), _INTS(_BITS.tolist()))
        return self.builder.select(self.builder.icmp_unsigned("!=", bits, _INTS(None)), self.lanes(1), self.lanes(2))

    def if_below(self) -> Any:
        below = self.builder.fcmp_ordered("<", self.lanes(0), self.lanes(1))
        return self.builder.select(below, self.lanes(2), self.lanes(3))

    def most(self) -> Any:
        return self._most(self.lanes(0), self.lanes(1))

    def equal(self) -> Any:
        same = self.builder.fcmp_ordered("==", self.lanes(0), self.lanes(1))
        return self.builder.zext(self.builder.bitcast(same, ir.IntType(WIDTH)), ir.IntType(64))

    def total(self) -> Any:
        return self._folded(self.builder.fadd)

    def highest(self) -> Any:
        return self._folded(self._most)

    def grown(self) -> Any:
        builder = self.builder
        low, high, slope, one = (_FLOATS([number] * WIDTH) for number in (-MOST_POWER, MOST_POWER, _PER_POWER, _ONE))
        power = self._most(self.lanes(0), low)
        power = builder.select(builder.fcmp_ordered("<", power, high), power, high)
        return builder.bitcast(builder.fptosi(builder.fadd(builder.fmul(power, slope), one), _INTS), _FLOATS)


def _compiled(function: Any, result: Any = _LANES) -> Any:
    """The intrinsic for one of the functions above, from the method of `_Call` with its name."""

    def lower(*call: Any) -> Any:
        writer = _Call(*call)
        value = getattr(writer, function.__name__)()
        return writer.builder.fpext(value, ir.DoubleType()) if result == types.float64 else value

    typers = (  # Numba wants each argument named.
        lambda context, a: (result(a), lower),
        lambda context, a, b: (result(a, b), lower),
        lambda context, a, b, c: (result(a, b, c), lower),
        lambda context, a, b, c, d: (result(a, b, c, d), lower),
    )
    return intrinsic(typers[function.__code__.co_argcount - 1])


def _add_operator(operation: Any, instruction: str) -> None:
    def lower(*call: Any) -> Any:
        writer = _Call(*call)
        return getattr(writer.builder, instruction)(writer.lanes(0), writer.lanes(1))

    type_callable(operation)(lambda context: lambda a, b: _LANES if _LANES in (a, b) else None)
    for kinds in ((_LanesType, types.Any), (types.Number, _LanesType)):
        lower_builtin(operation, *kinds)(lower)


if not UNCOMPILED:
    spread, load, pick, where, if_below, most, grown = map(
        _compiled, (spread, load, pick, where, if_below, most, grown)
    )
    wide, lane, total, highest = (_compiled(function, types.float64) for function in (wide, lane, total, highest))
    store, equal = _compiled(store, types.none), _compiled(equal, types.int64)
    for _name, _instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
        _add_operator(getattr(operator, _name), _instruction)
        _add_operator(getattr(operator, f"i{_name}"), _instruction)
