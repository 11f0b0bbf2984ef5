"""Unsaved work, kept in a folder so that one edit rewrites only one small file."""

import shutil
from contextlib import suppress
from pathlib import Path

from ...core.errors import CannotOpenError, DamagedFileError, reading
from ...core.files import write_file
from ..model import Document
from .records import MANIFEST, document_from, entries_of


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stored = Document()

    @property
    def exists(self) -> bool:
        return (self.folder / MANIFEST).exists()

    def store(self, document: Document, is_saved: bool = False) -> None:
        """A saved document is copied without its manifest, so that its first edit is kept at once."""
        if is_saved:
            (self.folder / MANIFEST).unlink(missing_ok=True)
        for name, content in entries_of(document, self._stored):
            if name != MANIFEST or not is_saved:
                write_file(self.folder / name, content, keep_beside=False)
        for page in self._stored.pages:
            for path in () if document.page(page.id) else self.folder.glob(f"{page.id}.*"):
                with suppress(OSError):
                    path.unlink()
        self._stored = document

    def recover(self) -> Document:
        """A damaged draft is set aside, not deleted, so that it is reported only once."""
        try:
            with reading(self.folder):
                self._stored = document_from(
                    lambda name: (self.folder / name).read_bytes(), self.folder
                )
        except DamagedFileError, CannotOpenError:
            with suppress(OSError):
                self.folder.rename(self.folder.with_suffix(".damaged"))
            raise
        return self._stored

    def remove(self) -> None:
        # First, so that a kill meanwhile leaves no manifest without its pages.
        with suppress(OSError):
            (self.folder / MANIFEST).unlink()
        shutil.rmtree(self.folder, ignore_errors=True)
        self._stored = Document()
