"""Training into a file. A checkpoint beside it lets the same course go on after a kill, to the same result."""

import hashlib
import io
import json
import time
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from simcore.errors import InputError
from simcore.game import Network
from simcore.networks.files import packed, weights_of
from simcore.runs.pool import Pool, cores
from simcore.runs.training.course import Course
from simcore.runs.training.trainer import Trainer
from simcore.saving import save_at_free_name, write_over
from simcore.version import VERSION

SECONDS = 30  # Between checkpoints.
_KEPT = ("values", "squares", "masses")


def course_digest(course: Course, start: Network | None) -> str:
    """Equal for two trainings that give the same network."""
    lessons = [(plan.rules, plan.players, plan.decks, plan.focus) for plan in course.lessons]
    text = json.dumps([VERSION, repr(replace(course, lessons=())), lessons, start and start.digest], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _save(trainer: Trainer, digest: str, path: Path) -> None:
    arrays = {name: getattr(trainer.vectors, name) for name in _KEPT}
    np.savez(buffer := io.BytesIO(), digest=digest, step=trainer.step, **arrays)
    write_over(path, buffer.getvalue())


def _restore(trainer: Trainer, digest: str, path: Path) -> None:
    try:
        with np.load(path, allow_pickle=False) as stored:
            is_own = stored["digest"] == digest
            for name in _KEPT if is_own else ():
                getattr(trainer.vectors, name)[:] = stored[name]
            trainer.step = int(stored["step"])
    except (ValueError, LookupError, TypeError, EOFError, OSError, zipfile.BadZipFile):
        raise InputError(f"{path} is damaged. Delete it to train from the start.") from None
    if not is_own:
        raise InputError(f"{path} is from a training with other options. Repeat those, or choose another --out.")


def train_into(
    path: Path, course: Course, start: Network | None, pool: Pool, watch: Callable[[Trainer], None] | None = None
) -> Path:
    """Return where the network is: at the path, unless that has been taken. `watch` is called after every step."""
    digest, checkpoint = course_digest(course, start), path.with_name(f"{path.name}.checkpoint")
    pool.warm_up(course.lessons[0])
    weights = weights_of(start, course.lessons[0].game) if start else None
    trainer = Trainer(course, weights, pool.workers or cores())
    if checkpoint.exists():
        _restore(trainer, digest, checkpoint)
        pool.progress.note(f"Going on from {checkpoint}.")
    if trainer.needs_compiling:
        pool.progress.note("Compiling self-play. The first games wait for that, so they seem slow.")
    due = time.monotonic() + SECONDS
    pool.progress.begin("Training", course.steps * course.batch, trainer.games)
    try:
        while trainer.step < course.steps:
            trainer.train(trainer.step + 1, pool.progress.advance)
            if watch:
                watch(trainer)
            if time.monotonic() > due:
                _save(trainer, digest, checkpoint)
                due = time.monotonic() + SECONDS
    finally:
        pool.progress.end()
    content = packed(trainer.weights()).content
    saved = save_at_free_name(path, lambda draft: write_over(draft, content))
    checkpoint.unlink(missing_ok=True)
    return saved
