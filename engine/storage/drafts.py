"""Unsaved work, kept in a folder so that one edit rewrites only one small file."""

import shutil
from pathlib import Path

from ..document import Document
from ..errors import DamagedFileError
from .files import write_file
from .records import MANIFEST, document_from, entries_of


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stored = Document()

    @property
    def exists(self) -> bool:
        return (self.folder / MANIFEST).exists()

    def store(self, document: Document) -> None:
        for name, content in entries_of(document, self._stored):
            write_file(self.folder / name, content)
        for page_id in {page.id for page in self._stored.pages} - {
            page.id for page in document.pages
        }:
            for path in self.folder.glob(f"{page_id}.*"):
                path.unlink()
        self._stored = document

    def recover(self) -> Document:
        try:
            self._stored = document_from(
                lambda name: (self.folder / name).read_bytes(), self.folder
            )
        except OSError as error:
            raise DamagedFileError(self.folder) from error
        return self._stored

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._stored = Document()
