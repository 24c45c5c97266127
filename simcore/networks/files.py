"""Network files: a NumPy `.npz` archive of plain arrays. Loads no numba."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from simcore.errors import InputError
from simcore.game import Network
from simcore.kernels.network.traits import owner_of
from simcore.saving import expanded, write_over

FORMAT_VERSION = 1
SUFFIX = ".npz"
_WIDTH = 64  # Of a vector in this format.

Curve = list[tuple[int, float, int]]  # The games practised, a win rate then, and how many games measured that.
Curves = dict[str, Curve]  # By faction.


class _About(BaseModel):
    """The JSON in a file. `Weights` explains it."""

    game: str
    games: int
    settings: list[dict[str, Any]]
    origin: str
    curves: dict[str, Annotated[Curve, Field(min_length=2)]]
    names: list[str]


@dataclass(frozen=True, eq=False)
class Weights:
    """What a network file holds."""

    game: str
    names: list[str]
    vectors: NDArray[np.int16]  # A row for each name.
    games: int  # How many it has been trained on,
    settings: list[dict[str, Any]]  # and under which settings.
    origin: str = ""  # If it comes from practice, the digest of the network that practised,
    curves: Curves = field(default_factory=dict)  # and how that went.

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def structures(self) -> set[str]:
        """Those of the cards that it has met."""
        return set(map(owner_of, self.names))


def last_movement(curve: Curve) -> float:
    """How far a win rate moved over the second half of the last round of practice."""
    return abs(curve[-1][1] - curve[-2][1])


def _network(content: bytes) -> Network:
    return Network(hashlib.sha256(content).hexdigest()[:16], content=content)


def packed(weights: Weights) -> Network:
    about = {name: getattr(weights, name) for name in _About.model_fields}
    text = json.dumps({"format_version": FORMAT_VERSION, **about})
    np.savez_compressed(buffer := io.BytesIO(), about=np.frombuffer(text.encode(), np.uint8), vectors=weights.vectors)
    return _network(buffer.getvalue())


@lru_cache(maxsize=8)
def _unpacked(content: bytes) -> Weights:
    """Raises InputError, without naming the file."""
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            about = json.loads(archive["about"].tobytes())
            if about["format_version"] > FORMAT_VERSION:
                raise InputError("this network is from a later Evenhand. Upgrade to use it.")
            weights = Weights(vectors=archive["vectors"], **dict(_About.model_validate(about)))
        if weights.vectors.dtype != np.int16 or weights.vectors.shape != (len(weights.index), _WIDTH):
            raise ValueError
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise InputError("this file is damaged, or is not a network that `evenhand train` made.") from None
    return weights


def read_network(path: str | Path, game: str) -> Network:
    """Raises InputError unless a file is a sound network for a game."""
    try:
        content = expanded(path).read_bytes()
        played = _unpacked(content).game
    except OSError as error:
        raise InputError(f"Cannot read the network {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if played != game:
        raise InputError(f"{path}: this network plays {played}, not {game}.")
    return _network(content)


def _kept_path(folder: Path, digest: str) -> Path:
    return folder / f"network-{digest}{SUFFIX}"


def keep(folder: Path, network: Network) -> None:
    """Store a network beside the games that it plays, unless it ships with Evenhand."""
    if network.content and not kept_content(folder, network.digest):
        write_over(_kept_path(folder, network.digest), network.content)


def kept_content(folder: Path, digest: str) -> bytes:
    """The bytes that `keep` stored. Empty if they are lost or damaged, since a run's tables do not need them."""
    try:
        content = _kept_path(folder, digest).read_bytes()
    except OSError:
        return b""
    return content if _network(content).digest == digest else b""


def absence(network: Network, game: str) -> str:
    """Why a stored run's network cannot play, if it cannot."""
    if network.content or network.digest == shipped(game).digest:
        return ""
    return (
        f"its network, {_kept_path(Path(), network.digest)}, is neither the one that this release ships "
        "nor a sound file in the run's folder."
    )


@cache
def _installed(game: str) -> Network:
    return _network((files("simcore.networks") / f"{game}{SUFFIX}").read_bytes())


def shipped(game: str) -> Network:
    """The network of `learned`. It goes without its content, which every install of this version has."""
    return Network(_installed(game).digest)


def weights_of(network: Network, game: str) -> Weights:
    if reason := absence(network, game):
        raise InputError(f"This plan cannot be played: {reason}")
    return _unpacked(network.content or _installed(game).content)
