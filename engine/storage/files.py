"""Write files so that a crash or a full disk leaves the earlier one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from ..errors import CannotWriteError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    path = path.resolve()  # write through a link, not over it
    draft = path.parent / f".{uuid4().hex[:12]}.part"
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(13, os.strerror(13))
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise CannotWriteError(path, cause=error.strerror) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(folder: Path, mode: int = 0o777) -> None:
    try:
        folder.mkdir(mode, parents=True, exist_ok=True)
    except OSError as error:
        raise CannotWriteError(folder, cause=error.strerror) from error


def write_file(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file() and not path.is_dir():  # a device or a pipe
        path.write_bytes(content)
        return
    with replacing(path) as file:
        file.write(content)
