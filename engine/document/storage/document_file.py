"""The .tengxie file: a zip of pictures, boxes and corrections."""

import os
import zipfile
from pathlib import Path
from typing import BinaryIO

from ...core.errors import FileTooLargeError, reading
from ...core.files import replacing
from ...core.progress import Progress, quietly
from ..model import Document
from .records import document_from, entries_of

SUFFIX = ".tengxie"
MOST_UNPACKED_MEGABYTES = 4000


def is_document_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_document(document: Document, path: Path, progress: Progress = quietly) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for done, (name, content) in enumerate(entries_of(document)):
            progress(done / (2 * len(document.pages) + 1))
            packing = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            archive.writestr(name, content, packing, compresslevel=1)


def open_document(path: Path, content: BinaryIO | None = None) -> Document:
    """From the file at `path`, unless its `content` is given."""
    with reading(path), content or path.open("rb") as file, zipfile.ZipFile(file) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
        # Our own files are mostly pictures, which do not pack.
        limit = min(MOST_UNPACKED_MEGABYTES, 50 + 20 * file.seek(0, os.SEEK_END) // 2**20)
        if unpacked > limit * 2**20:
            raise FileTooLargeError(path, limit=limit)
        return document_from(archive.read, path)
