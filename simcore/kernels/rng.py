"""Random numbers from explicit state (SplitMix64). A stream is one int64, kept in an array of streams."""

import numpy as np

from simcore.jit.compiler import kernel
from simcore.jit.records import Ints

_GAMMA = 0x9E3779B97F4A7C15 - (1 << 64)


@kernel
def _scramble(value: int) -> int:
    z = np.uint64(np.int64(value))
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z ^ (z >> np.uint64(31)))  # type: ignore[return-value]


@kernel
def derive(seed: int, label: int) -> int:
    """A new seed, independent for each label. It also serves as 64 random bits."""
    return _scramble(_scramble(seed) + (np.int64(label) + 1) * _GAMMA)  # type: ignore[arg-type]


@kernel
def next_bits(streams: Ints, stream: int) -> int:
    """Advance a stream and return 64 random bits."""
    streams[stream] += _GAMMA
    return _scramble(streams[stream])


@kernel
def reduce_to(bits: int, limit: int) -> int:
    """Turn random bits into a number from 0 to limit - 1. For a limit under 2**22 the bias is below limit / 2**40."""
    return (((bits >> 24) & 0xFF_FFFF_FFFF) * limit) >> 40


@kernel
def unit(bits: int) -> float:
    """Turn random bits into a number in [0, 1)."""
    return ((bits >> 11) & 0x1F_FFFF_FFFF_FFFF) / 0x20_0000_0000_0000


@kernel
def below(streams: Ints, stream: int, limit: int) -> int:
    """A uniform number from 0 to limit - 1."""
    return reduce_to(next_bits(streams, stream), limit)


@kernel
def shuffle(items: Ints, start: int, stop: int, streams: Ints, stream: int) -> None:
    """Shuffle items[start:stop] in place."""
    for last in range(stop - 1, start, -1):
        other = start + below(streams, stream, last - start + 1)
        items[last], items[other] = items[other], items[last]
