"""Write files so that a crash or a full disk leaves the earlier one whole."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from ..errors import CannotWriteError, WouldOverwriteError


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotWriteError(path, cause=error.strerror) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    if os.path.exists(path) and not path.is_file() and not path.is_dir():  # a device or a pipe
        with _writing(path), path.open("wb") as file:
            yield file
        return
    path = path.resolve()  # write through a link, not over it
    draft = path.parent / f".{uuid4().hex[:12]}.part"
    try:
        with _writing(path):
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(13, os.strerror(13))
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(folder: Path, mode: int = 0o777) -> None:
    with _writing(folder):
        folder.mkdir(mode, parents=True, exist_ok=True)


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def refuse_to_overwrite(target: Path, inputs: Iterable[Path]) -> None:
    if os.path.exists(target) and any(
        os.path.exists(each) and target.samefile(each) for each in inputs
    ):
        raise WouldOverwriteError(target)
