"""Sets of up to 63 small numbers, held in one int64, and raw copies of records."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from simcore.jit.records import UNCOMPILED

_BLOCK = ir.VectorType(ir.IntType(8), 128)


def count(bits: int) -> int:
    """How many members a set has."""
    return int(bits).bit_count()


def lowest(bits: int) -> int:
    """The smallest member of a set that is not empty."""
    return (int(bits) & -int(bits)).bit_length() - 1


def members(bits: int) -> Iterator[int]:
    """The members of a set, smallest first, for a `for` loop."""
    return (member for member in range(int(bits).bit_length()) if int(bits) >> member & 1)


def copy_record(target: Any, source: Any) -> None:
    """Copy a record onto another of the same layout."""
    for name in target.dtype.names:
        target[name] = source[name]


def copy_start(target: Any, source: Any, size: int) -> None:
    """The same, where only the first `size` bytes matter. At least a block of 128 must follow them."""
    copy_record(target, source)


def clear_record(target: Any) -> None:
    """Set every field of a record to zero."""
    copy_record(target, np.zeros(1, target.dtype)[0])


def _count(typingctx: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest(typingctx: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.cttz(args[0], cgutils.false_bit)


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):
    """A pointer to the members that are left."""

    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.IntType(64).as_pointer())


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    left = builder.load(args[0])
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), args[0])


def _members(typingctx: Any, bits: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return _Members()(types.int64), lower


def _copy_record(typingctx: Any, target: Any, source: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], ir.Constant(cgutils.intp_t, target.size), 1, align=8)

    return (types.void(target, source), lower) if target == source else None


def _copy_start(typingctx: Any, target: Any, source: Any, size: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to, origin = (builder.bitcast(record, _BLOCK.as_pointer()) for record in args[:2])
        blocks = builder.udiv(builder.add(args[2], args[2].type(_BLOCK.count - 1)), args[2].type(_BLOCK.count))
        with cgutils.for_range(builder, blocks) as loop:
            block = builder.load(builder.gep(origin, [loop.index]), align=8)
            builder.store(block, builder.gep(to, [loop.index]), align=8)

    return (types.void(target, source, types.int64), lower) if target == source else None


def _clear_record(typingctx: Any, target: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], ir.Constant(cgutils.intp_t, target.size), 0)

    return types.void(target), lower


if not UNCOMPILED:
    # Each is one machine instruction or one library call. Numba's record assignment is ten times slower than memcpy.
    count, lowest, members = map(intrinsic, (_count, _lowest, _members))
    copy_record, copy_start, clear_record = map(intrinsic, (_copy_record, _copy_start, _clear_record))
