"""Writing files so that a full disk or a second command loses nothing. Loads no numba."""

import errno
import itertools
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from simcore.errors import InputError


def expanded(path: str | Path) -> Path:
    """A path with `~` read as the home folder, which a shell leaves undone in `--out=~/r`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises for an unknown user)


def make_writable_folder(folder: Path) -> None:
    """Make a folder if it is missing, and try it, before the work whose results go there. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()


def new_path(path: Path) -> Path:
    """Where a new file can be written, checked before the work that fills it. Nothing is overwritten."""
    path = expanded(path)
    try:
        make_writable_folder(path.parent)
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "it exists")
    except OSError as error:
        raise InputError(f"{path}: cannot write a new file here: {error.strerror}. Choose another --out.") from None
    return path


def numbered(path: Path, separator: str = "-") -> Iterator[Path]:
    """A path, and then the same with 2, 3 and so on in its name."""
    yield path
    yield from (path.with_stem(f"{path.stem}{separator}{number}") for number in itertools.count(2))


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A hidden name beside a path, under which to write its content. Whatever still has that name is then removed."""
    draft = path.parent / f".evenhand-{secrets.token_hex(4)}.part"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def publish(draft: Path, path: Path) -> None:
    """Give a draft its name. Raises FileExistsError if that is taken."""
    path.touch(exist_ok=False)
    try:
        draft.replace(path)
    except BaseException:
        if draft.exists():
            path.unlink()
        raise


def write_new(path: Path, text: str) -> None:
    """Write a user's file whole or not at all, and never over another."""
    try:
        with draft_of(path) as draft:
            draft.write_text(text, encoding="utf-8")
            publish(draft, path)
    except FileExistsError:
        raise InputError(f"{path} already exists. Give another file name, or remove it first.") from None
    except OSError as error:
        fault = OSError if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else InputError
        raise fault(f"{path}: cannot write this file: {error.strerror}.") from None


def write_over(path: Path, content: bytes) -> None:
    """Write one of our own files whole, or else leave it as it was."""
    with draft_of(path) as draft:
        draft.write_bytes(content)
        draft.replace(path)


def save_at_free_name(path: Path, save: Callable[[Path], None]) -> Path:
    """Save at a path, or under the next free number if that has been taken since it was chosen."""
    with draft_of(path) as draft:
        try:
            save(draft)
        except InputError as error:  # The user knows nothing of the draft.
            raise InputError(str(error).replace(str(draft), str(path))) from None
        for free in numbered(path):
            with suppress(FileExistsError):
                publish(draft, free)
                break
    return free
