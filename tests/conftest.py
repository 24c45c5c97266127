import os

import pytest

# Before numba loads. Every test, and every process that a test starts, shares this one build.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and starve tests that run side by side.


@pytest.fixture(autouse=True, scope="session")
def _short_practice():
    """Many tests make up a card, and none of those depends on how well it is played."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simcore.runs.training.practice.GAMES", 128)
        patch.setattr("simcore.runs.training.practice.SETTLED", 2.0)
        yield
