"""The stored form of documents: format 7 in docs/formats.md. msgspec checks every field's type."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import msgspec

from ...core.errors import DamagedFileError, TooNewError
from ...core.spool import NO_PICTURE, PictureFile
from ..denominations import SIDES, SIZES
from ..model import EMBEDDING_BYTES, Banknote, Char, Corners, Document, Page
from .embeddings import carried_over, shipped_network

FORMAT = 7  # earlier formats lack only fields that have defaults
MANIFEST = "manifest.json"
_STORED_KEYS = {"banknotes": "notes"}  # a page's fields that are stored under another name
_PAGE_ID = re.compile("[0-9a-f]{32}")  # so a name inside a file can never be a path


@dataclass(frozen=True)
class _Version:
    format: int


@dataclass(frozen=True)
class _Manifest(_Version):
    pages: list[str]


@dataclass(frozen=True)
class _Network:
    network: Annotated[int, msgspec.Meta(ge=0)] = 0


def encode(record: object) -> bytes:
    # A picture has its own entry. A NumPy number that slips in must not make the work unsaveable.
    return msgspec.json.encode(
        record, enc_hook=lambda value: "" if isinstance(value, PictureFile) else value.item()
    )


def _with_keys(record: bytes, renames: dict[str, str], **more: object) -> bytes:
    entries = msgspec.json.decode(record, type=dict[str, msgspec.Raw])
    return encode({renames.get(key, key): value for key, value in entries.items()} | more)


def network_of(record: bytes, name: object) -> int:
    """The feature network that made a record's embeddings."""
    if (network := msgspec.json.decode(record, type=_Network).network) > shipped_network():
        raise TooNewError(name)
    return network


def check_version(record: bytes, name: object, newest: int = FORMAT) -> None:
    if msgspec.json.decode(record, type=_Version).format > newest:
        raise TooNewError(name)


def _are_modest(*numbers: float) -> bool:
    """Fit for Qt's 32-bit integers and NumPy's 32-bit floats, after some arithmetic."""
    return all(abs(each) < 1e7 for each in numbers)


def _is_polygon(corners: Corners) -> bool:
    return len(corners) > 2 and _are_modest(*(each for corner in corners for each in corner))


def _are_corners(corners: Corners) -> bool:
    return len(corners) == 4 and _is_polygon(corners)


def is_sound(char: Char) -> bool:
    evidence = char.evidence
    return (
        len(char.text) <= 1
        and _are_modest(*char.box, char.confidence)
        and (
            evidence is None
            or (
                len(evidence.embedding) == EMBEDDING_BYTES
                and 0 < len(evidence.readings) == len(evidence.scores)
                and len(evidence.context) in (0, len(evidence.scores))
                and _are_modest(evidence.trust, *evidence.scores, *evidence.context)
            )
        )
    )


def _is_sound_banknote(banknote: Banknote) -> bool:
    is_known = banknote.value is None or (
        (banknote.series, banknote.value) in SIZES and banknote.side in SIDES
    )
    return (
        is_known
        and _are_corners(banknote.corners)
        and _is_polygon(banknote.shown or banknote.corners)
        and _are_modest(*banknote.serial_at or ())
    )


def _is_sound_page(page: Page) -> bool:
    framing = page.framing
    return (
        min(page.width, page.height) > 0
        and _are_modest(page.width, page.height, page.direction)
        and {page.turns, framing.turns or 0} <= {0, 1, 2, 3}
        and all(each is None or _are_corners(each) for each in (framing.corners, page.sheet))
        and all(box.area and _are_modest(*box) for box in (*framing.regions, *page.seals))
        and all(
            _are_modest(*line.box, line.direction or 0) and 0 <= line.indent < 10_000
            for line in page.lines
        )
        and all(is_sound(char) for _, char in page.places())
        and all(is_sound(char) and char.text for char in page.embedded)
        and all(map(_is_sound_banknote, page.banknotes))
        and all(map(_are_corners, (*page.uncounted, *page.dismissed)))
        and all(map(_is_polygon, page.set_aside))
    )


def entries_of(document: Document, stored: Document = Document()) -> Iterator[tuple[str, bytes]]:
    """Names and contents, but for those that `stored` has already. The manifest comes last."""
    earlier = {page.id: page for page in stored.pages}
    for page in document.pages:
        if page.id not in earlier:
            yield f"{page.id}.picture", page.picture.read()
        if earlier.get(page.id) is not page:
            record = _with_keys(encode(page), _STORED_KEYS, network=shipped_network())
            yield f"{page.id}.json", record
    yield MANIFEST, encode(_Manifest(FORMAT, [page.id for page in document.pages]))


def document_from(read: Callable[[str], bytes], name: object) -> Document:
    try:
        check_version(read(MANIFEST), name)
        page_ids, pages = msgspec.json.decode(read(MANIFEST), type=_Manifest).pages, []
        if not all(map(_PAGE_ID.fullmatch, page_ids)) or len(set(page_ids)) < len(page_ids):
            raise DamagedFileError(name)
        fields = {key: name for name, key in _STORED_KEYS.items()}
        for page_id in page_ids:
            record = _with_keys(read(f"{page_id}.json"), fields)
            page = msgspec.json.decode(record, type=Page, dec_hook=lambda *_: NO_PICTURE)
            if not _is_sound_page(page):
                raise DamagedFileError(name)
            network, picture = network_of(record, name), PictureFile(read(f"{page_id}.picture"))
            lines = (replace(each, chars=carried_over(each.chars, network)) for each in page.lines)
            pages.append(replace(page, id=page_id, picture=picture, lines=tuple(lines)))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedFileError(name) from error
    return Document(tuple(pages))
