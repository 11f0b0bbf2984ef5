"""Write files so that a crash or a full disk leaves the earlier one whole."""

import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from .errors import CannotWriteError, FileInUseError, SavedBesideError, WouldOverwriteError

_RETRY_DELAYS = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds; an antivirus scan is over within these


@contextmanager
def writing(name: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # whoever was reading has seen enough
        raise
    except OSError as error:
        raise CannotWriteError(name, cause=error.strerror) from error


def _is_device(path: Path) -> bool:
    """Or a pipe."""
    return os.path.exists(path) and not path.is_file() and not path.is_dir()


def _refuse_protected(path: Path) -> None:
    if path.is_dir():
        raise IsADirectoryError(21, os.strerror(21))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(13, os.strerror(13))


def check_writable(path: Path) -> None:
    """Fail now, and not after an hour's work."""
    if not _is_device(path):
        with writing(path):
            _refuse_protected(path)
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def unused_path(path: Path) -> Path:
    """The path itself, or the first of `name (2)`, `name (3)` and so on that is free."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return (
        next(each for each in numbered if not os.path.lexists(each))
        if os.path.lexists(path)
        else path
    )


def _rename(draft: Path, path: Path, keep_beside: bool) -> None:
    """Windows refuses while another program holds either file."""
    for delay in (0, *_RETRY_DELAYS):
        time.sleep(delay)
        with suppress(PermissionError):
            draft.replace(path)
            return
    if not keep_beside:
        raise FileInUseError(path)
    kept = unused_path(path)
    with kept.open("xb") as file:  # copied, since the draft may be the file that is held
        file.write(draft.read_bytes())
    raise SavedBesideError(path, kept=kept.name)


@contextmanager
def replacing(path: Path, keep_beside: bool = True) -> Iterator[BinaryIO]:
    """With `keep_beside`, what cannot replace a file that is in use is saved under a like name."""
    if _is_device(path):
        with writing(path), path.open("wb") as file:
            yield file
        return
    path = path.resolve()  # write through a link, not over it
    draft = path.parent / f".{uuid4().hex[:12]}.part"
    try:
        with writing(path):
            _refuse_protected(path)
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                draft.chmod(path.stat().st_mode)
            _rename(draft, path, keep_beside)
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(folder: Path, mode: int = 0o777) -> None:
    with writing(folder):
        folder.mkdir(mode, parents=True, exist_ok=True)


def write_file(path: Path, content: bytes, keep_beside: bool = True) -> None:
    with replacing(path, keep_beside) as file:
        file.write(content)


def refuse_to_overwrite(target: Path, inputs: Iterable[Path]) -> None:
    if os.path.exists(target) and any(
        os.path.exists(each) and target.samefile(each) for each in inputs
    ):
        raise WouldOverwriteError(target)
