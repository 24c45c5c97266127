"""Calls from one compiled unit into another, through addresses.

They keep numba's calling convention, so an error in the callee reaches Python as any other does. Nothing checks that
the two ends agree on the arguments: write both in one module. An address is good only in the process that took it.
Uncompiled, it is that of a Python object, which its owner must keep alive.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from simcore.jit.compiler import widened
from simcore.jit.records import UNCOMPILED


def address_of(kernel: Callable[..., int | None], like: tuple[Any, ...]) -> int:
    """Compile a kernel into this unit, for arguments of the types of `like`, and give its address. It is not run."""
    return id(kernel)


def call(address: int, arguments: tuple[Any, ...]) -> int:
    """Call the kernel at an address. It returns an integer, or nothing."""
    result: int = record_at(address)(*arguments)
    return result


def record_address(record: Any) -> int:
    return id(record)


def record_at(address: int) -> Any:
    """The record at an address, to pass to `call`. Only the callee knows its layout."""
    return ctypes.cast(int(address), ctypes.py_object).value


def _address_of(typingctx: Any, kernel: Any, like: Any) -> Any:
    kinds = tuple(map(widened, like))
    kernel.dispatcher.compile(kinds)
    compiled = kernel.dispatcher.overloads[kinds]
    returned = compiled.signature.return_type
    if types.unliteral(returned) not in (types.int64, types.none):
        raise TypeError(f"A kernel that is called by its address must return an int64 or nothing, not {returned}")

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        context.add_linking_libs([compiled.library])
        return builder.ptrtoint(context.declare_function(builder.module, compiled.fndesc), ir.IntType(64))

    return types.int64(kernel, like), lower


def _call(typingctx: Any, address: Any, arguments: Any) -> Any:
    kinds = tuple(map(widened, arguments))

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, args[1]), arguments, kinds, strict=True)
        values = [context.cast(builder, value, kind, wide) for value, kind, wide in given]
        convention = context.call_conv
        function = builder.inttoptr(args[0], convention.get_function_type(types.int64, kinds).as_pointer())
        status, result = convention.call_function(builder, function, types.int64, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, arguments), lower


def _record_address(typingctx: Any, record: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ptrtoint(args[0], ir.IntType(64))

    return types.int64(record), lower


def _record_at(typingctx: Any, address: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], cgutils.voidptr_t)

    return types.voidptr(types.int64), lower


if not UNCOMPILED:
    address_of, call, record_address, record_at = map(intrinsic, (_address_of, _call, _record_address, _record_at))
