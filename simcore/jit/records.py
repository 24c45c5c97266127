"""Flat NumPy records and named codes, declared as classes so that mypy checks every field name. Loads no numba."""

import os
from functools import cache
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np

UNCOMPILED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
_CACHE_LINE = 64

T = TypeVar("T")
R = TypeVar("R", bound="Record")
Ints = Any  # An array of integers.
Floats = Any  # An array of floats.


class Record:
    """Declares a record's layout. Instances come from `new`, and are `np.record` values."""


class Records(Generic[T]):
    """The type of an array of records, for annotations."""

    def __getitem__(self, index: int) -> T:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


class _Field(NamedTuple):
    kind: Any
    shape: tuple[int, ...]


def field(kind: Any, *shape: int) -> Any:
    """Declare a field: a NumPy scalar type or a Record class, and a shape if it is an array."""
    return _Field(kind, shape)


@cache
def dtype_of(layout: type) -> np.dtype[Any]:
    """The dtype of a layout, with inherited fields first. Fields are aligned, and records are whole 64-bit words."""
    names, formats, offsets, end = [], [], [], 0
    for cls in reversed(layout.__mro__):
        for name, declared in vars(cls).items():
            if not isinstance(declared, _Field):
                continue
            if hasattr(np.record, name):
                raise TypeError(f"{layout.__name__}.{name} is hidden by NumPy's own attribute when run uncompiled")
            if issubclass(declared.kind, Record):
                kind = dtype_of(declared.kind)
            elif UNCOMPILED and issubclass(declared.kind, np.signedinteger):
                # Numba widens to 64 bits before arithmetic and NumPy does not. With wide fields both compute alike,
                # so a value too large for its field shows as a difference between the two modes.
                kind = np.dtype(np.int64)
            else:
                kind = np.dtype(declared.kind)
            names.append(name)
            formats.append(np.dtype((kind, declared.shape)))
            offsets.append(end + -end % min(kind.itemsize, 8))
            end = offsets[-1] + formats[-1].itemsize
    fields: Any = {"names": names, "formats": formats, "offsets": offsets, "itemsize": end + -end % 8}
    return np.dtype((np.record, np.dtype(fields, align=True)))


def offset_of(layout: type, name: str) -> int:
    """How many bytes of a record come before a field."""
    fields: Any = dtype_of(layout).fields
    return int(fields[name][1])


def new_array(layout: type, count: int) -> Any:
    """An array of zeroed records. Indexing it by a field's name gives that column."""
    return np.zeros(count, dtype_of(layout))


def new_boxed(layout: type) -> Any:
    """An array of one zeroed record. It begins a line of the cache, since a vector across two loads half as fast.

    Compiled code takes it much sooner than the bare record, whose every field NumPy would first write out as text.
    """
    dtype = dtype_of(layout)
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    first = -memory.ctypes.data % _CACHE_LINE
    return memory[first : first + dtype.itemsize].view(dtype)


def new(layout: type[R]) -> R:
    """One zeroed record."""
    return cast(R, new_boxed(layout)[0])


def codes(cls: type[T]) -> type[T]:
    """Turn a class of integer constants into a namespace that numba folds into plain integers."""
    namespace = ModuleType(f"{cls.__module__}.{cls.__name__}", cls.__doc__)
    vars(namespace).update({name: int(value) for name, value in vars(cls).items() if name.isupper()})
    return cast(type[T], namespace)


def code_names(namespace: type) -> dict[int, str]:
    """Each code of a `codes` namespace, with its name in lower case."""
    return {value: name.lower() for name, value in vars(namespace).items() if name.isupper()}
