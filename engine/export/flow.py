"""Turn lines into what a typist would set: paragraphs, rows of cells and pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

import cv2
import numpy as np

from ..core.geometry import Box, enclose
from ..core.spool import PictureFile
from ..document.model import Alignment, Cell, Document, Line, Page, Signatures, Start
from ..document.tables import cell_of
from ..imaging.scans import Scan, encode
from ..language.names import LABELLED_NAME
from ..layout.paragraphs import begins_clause
from .plain import printable

_SIGNING_ROWS = (
    8  # a name labelled this near the end, after the last long paragraph, is a signature
)
_SENTENCE_ENDS = tuple("。！？：；”.")
SIGNATURE_LINE = "_" * 14
TEXT_SIZE, TEXT_SIZES = 14, range(8, 37)  # points


@dataclass(frozen=True)
class Cutting:
    """A piece of the page's picture."""

    png: bytes
    width: float  # in characters of the text, as is the height
    height: float


Run = str | Cutting


@dataclass(frozen=True)
class Paragraph:
    cells: tuple[tuple[Run, ...], ...]  # more than one for blocks side by side or a table's row
    alignment: Alignment = Alignment.LEFT
    indent: int = 0
    is_title: bool = False
    starts_page: bool = False  # as a second paper in one document does
    joins: tuple[Cell, ...] = ()  # for each cell, in a row that was read as a table's

    @property
    def texts(self) -> list[str]:
        return ["".join(run for run in cell if isinstance(run, str)) for cell in self.cells]


Group = list[tuple[Page, Line]]


def _runs_over(previous: Group, line: Line) -> bool:
    """Whether a page's first line carries on from the page before."""
    page, last = previous[-1]
    longest = max(len(each.text) for each in page.lines)
    unfinished = not last.text.endswith(_SENTENCE_ENDS) and len(last.text) > 0.7 * longest
    plain = (
        line.alignment is Alignment.LEFT
        and not (line.indent or line.cell)
        and last.start is not Start.BESIDE
    )
    return unfinished and plain and not begins_clause(line.text, last.text)


def _groups(document: Document) -> list[Group]:
    groups: list[Group] = []
    for page in document.pages:
        for index, line in enumerate(page.lines):
            if groups and (
                line.start is not Start.PARAGRAPH if index else _runs_over(groups[-1], line)
            ):
                groups[-1].append((page, line))
            else:
                groups.append([(page, line)])
    return groups


@lru_cache(maxsize=1)  # a page's signatures and seals are cut one after another
def _scan_of(picture: PictureFile, name: str) -> Scan:
    return Scan.of_file(picture.read(), name)


def _cut_out(page: Page, box: Box, only_red: bool = False) -> Cutting:
    size = float(
        np.median([max(char.box.width, char.box.height) for _, char in page.places()] or [50])
    )
    area = box.grown(round(size / 10)).intersection(Box(0, 0, page.width, page.height))
    piece = np.rot90(_scan_of(page.picture, page.source).part(area), page.turns)
    paper = np.maximum(np.percentile(piece, 85, axis=(0, 1)), 1)
    piece = np.clip(piece / paper * 270, 0, 255).astype(np.uint8)
    if only_red:  # the writing under a seal is typed elsewhere
        piece[cv2.subtract(piece[..., 0], piece[..., 1]) < 30] = 255
    scale = (0.8 if only_red else 1.5) * 1.4 / size
    return Cutting(encode(piece, "PNG"), piece.shape[1] * scale, piece.shape[0] * scale)


def _signed(page: Page, line: Line, signatures: Signatures) -> list[Run]:
    chars, runs, done = [char for char in line.chars if char.written], list[Run](), 0
    for name in LABELLED_NAME.finditer(line.text):
        box = enclose(char.box for char in chars[name.start(1) : name.end(1)])
        runs += [
            line.text[done : name.start(1)],
            SIGNATURE_LINE if signatures is Signatures.BLANK else _cut_out(page, box),
        ]
        done = name.end(1)
    return [*runs, line.text[done:]]


def _joined(runs: Sequence[Run], more: Sequence[Run]) -> list[Run]:
    """English words at a line's end need a space; Chinese and a wrapped number do not."""
    last, first = runs[-1] if runs else "", more[0]
    ends = last[-1:] + first[:1] if isinstance(last, str) and isinstance(first, str) else ""
    return [
        *runs,
        *([" "] if len(ends) == 2 and ends.isascii() and ends[1].isalpha() else []),
        *more,
    ]


def _is_title(group: Group) -> bool:
    page, first = group[0]
    set_apart = first.alignment is Alignment.CENTRE or (first.indent > 2 and "：" not in first.text)
    return first is page.lines[0] and len(group) == 1 and 0 < len(first.text) <= 20 and set_apart


def _is_body(group: Group) -> bool:
    return any(line.text.endswith("。") or line.start is Start.CONTINUES for _, line in group)


def _is_for_signing(groups: list[Group], index: int) -> bool:
    """Whether only a few short rows lie between a paragraph and the end of its paper."""
    rest = list(
        takewhile(lambda group: not _is_title(group), groups[index : index + _SIGNING_ROWS + 1])
    )
    return len(rest) <= _SIGNING_ROWS and not any(map(_is_body, rest))


def _seals_after(group: Group) -> Iterator[Paragraph]:
    for page, line in group:
        if line is page.lines[-1] and page.seals:
            yield Paragraph(
                (tuple(_cut_out(page, seal, only_red=True) for seal in page.seals),),
                Alignment.RIGHT,
            )


def untyped_names(*documents: Document) -> dict[Signatures, list[str]]:
    """The names that the typed copies leave blank or show as pictures."""
    names: dict[Signatures, list[str]] = {}
    for groups in map(_groups, documents):
        for index, group in enumerate(groups):
            signatures = group[0][0].signatures
            if signatures is not Signatures.TYPED and _is_for_signing(groups, index):
                for name in (
                    each for _, line in group for each in LABELLED_NAME.findall(line.text)
                ):
                    names.setdefault(signatures, []).append(name)
    return {signatures: list(dict.fromkeys(each)) for signatures, each in names.items()}


def paragraphs_of(document: Document) -> Iterator[Paragraph]:
    groups = _groups(document)
    for index, group in enumerate(groups):
        signatures = group[0][0].signatures
        signs = signatures is not Signatures.TYPED and _is_for_signing(groups, index)
        cells: list[list[Run]] = [[]]
        for page, line in group:
            if line.start is Start.BESIDE:
                cells.append([])
            cells[-1] = _joined(
                cells[-1], _signed(page, line, signatures) if signs else [line.text]
            )
        safe = tuple(
            tuple(printable(run) if isinstance(run, str) else run for run in cell) for cell in cells
        )
        if _is_title(group):
            yield Paragraph(safe, Alignment.CENTRE, is_title=True, starts_page=index > 0)
        else:
            lines = [
                line for at, (_, line) in enumerate(group) if not at or line.start is Start.BESIDE
            ]
            joins = tuple(map(cell_of, lines)) if any(line.cell for line in lines) else ()
            yield Paragraph(safe, lines[0].alignment, lines[0].indent, joins=joins)
        if signatures is Signatures.PICTURE:
            yield from _seals_after(group)
    _scan_of.cache_clear()
