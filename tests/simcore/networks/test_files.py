import io
import json
import pickle
from importlib.resources import files

import numpy as np
import pytest

from simcore import InputError, make_plans, play
from simcore.registry import GAMES

SOUND = (files("simcore.networks") / "smiley-face.npz").read_bytes()


def rewritten(vectors=None, **changes):
    with np.load(io.BytesIO(SOUND)) as archive:
        about = json.loads(archive["about"].tobytes()) | changes
        vectors = archive["vectors"] if vectors is None else vectors
    np.savez(buffer := io.BytesIO(), about=np.frombuffer(json.dumps(about).encode(), np.uint8), vectors=vectors)
    return buffer.getvalue()


def flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


def test_the_shipped_networks_are_small():
    assert sum(len((files("simcore.networks") / f"{game}.npz").read_bytes()) for game in GAMES) <= 5_000_000


def test_a_file_selects_its_game_and_plays_as_the_same_network_does_by_name(tmp_path):
    (tmp_path / "My Net.NPZ").write_bytes(SOUND)
    (plan,) = make_plans(agents=f"{tmp_path / 'My Net.NPZ'}:never=support", seed=1)
    (named,) = make_plans(game="smiley-face", agents="learned:never=support", seed=1)
    seats = play(plan, 5)["seats"]
    assert set(seats["agent"]) == {"My Net.NPZ:never=support"}
    assert seats["supports"].sum() <= 5 * 2 * 7  # Only by ousting, of which the deck has two.
    assert seats["score"].equals(play(named, 5)["seats"]["score"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "damaged"),
        (lambda: SOUND[:-100], "damaged"),
        (lambda: flipped(SOUND), "damaged"),
        (lambda: pickle.dumps({"vectors": []}), "damaged"),
        (lambda: rewritten(np.array([print], object)), "damaged"),
        (lambda: rewritten(np.zeros((3, 64), np.int16)), "damaged"),
        (lambda: rewritten(settings=3), "damaged"),
        (lambda: rewritten(curves={"New": []}), "damaged"),
        (lambda: rewritten(format_version=2), "later Evenhand"),
        (lambda: rewritten(game="smash-up"), "plays smash-up, not smiley-face"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, message):
    (tmp_path / "bad.npz").write_bytes(content())
    with pytest.raises(InputError, match=rf"bad\.npz: .*{message}"):
        make_plans(game="smiley-face", agents=str(tmp_path / "bad.npz"))
