"""Say whose handwriting a document is in."""

from dataclasses import replace

from ..model import Document, Page
from .merging import is_users


def with_writer(document: Document, name: str | None) -> Document:
    """Pages that the user has not worked on are to be read again, with that person's handwriting."""

    def changed(page: Page) -> Page:
        stays = page.shows_banknotes or any(
            line.arranged or any(map(is_users, line.chars)) for line in page.lines
        )
        return replace(page, writer=name, unread=page.unread or not stays)

    return Document(tuple(map(changed, document.pages)))


def without_writer(document: Document, name: str) -> Document:
    pages = (replace(each, writer=None) if each.writer == name else each for each in document.pages)
    return Document(tuple(pages))
