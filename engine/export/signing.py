"""The end of a paper: its signatures typed, left blank to sign again, or kept as pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..core.geometry import enclose
from ..document.edits.styles import Style
from ..document.model import Alignment, Document, Page, Signatures, Start
from ..language.names import SIGNER
from ..layout.papers import papers_of
from .cuttings import cut_out, forget_picture
from .flow import Blank, Paragraph, Run, Source, cells_of, paragraphs_of

_MOST_ROWS = 8  # after the last sentence; names further up are not signatures
_SIGNATURE_LINE, _DATE_LINE = "_" * 14, "______年____月____日"
_SIGNING_DATE = re.compile(
    r"(?:^|(?<=[：: ]))(?:\w{2,4} ?年 ?\w{1,3} ?月 ?\w{1,4} ?[日号]|\d{4}[./-]\d\d?[./-]\d\d?)(?=。?$)"
)
_OTHER_DATE = re.compile("还|到期|期限|截止|出生|生效|起|止|交[付货房]")
_ROOM_TO_SIGN, _ROOM_ABOVE = 2.4, 1.0  # in text sizes; a thumbprint is about 2 cm high


def _is_body(paragraph: Paragraph) -> bool:
    wraps = any(line.start is Start.CONTINUES for _, line in paragraph.lines)
    is_sentence = paragraph.texts[-1].endswith("。") and not _SIGNING_DATE.search(
        paragraph.texts[-1]
    )
    return wraps or is_sentence or paragraph.style.title or bool(paragraph.joins)


def _signing_start(paragraphs: Sequence[Paragraph]) -> int:
    """The index of the first signature, or the end if there is none."""
    start = len(paragraphs)
    for at in range(len(paragraphs))[: -_MOST_ROWS - 1 : -1]:
        if _is_body(paragraphs[at]):
            break
        if any(map(SIGNER.search, paragraphs[at].texts)):
            start = at
    return start


def _runs(text: str, sources: Sequence[Source], signatures: Signatures) -> Iterator[Run]:
    is_blank, done = signatures is Signatures.BLANK, 0
    spans = [(*match.span(1), _SIGNATURE_LINE) for match in SIGNER.finditer(text)]
    if is_blank and (date := _SIGNING_DATE.search(text)) and not _OTHER_DATE.search(text):
        spans.append((*date.span(), _DATE_LINE))
    for start, end, blank in (each for each in spans if is_blank or each[0] < each[1]):
        yield text[done:start]
        if is_blank:
            yield Blank(blank, end - start)
        else:
            box = enclose(char.box for _, char in sources[start:end] if char)
            yield cut_out(sources[start].page, box, end - start)
        done = end
    yield text[done:]


def _signed(paragraph: Paragraph, signatures: Signatures, is_first: bool) -> Paragraph:
    names = [match[1] for text in paragraph.texts for match in SIGNER.finditer(text)]
    is_to_sign = bool(names) and (signatures is Signatures.BLANK or not all(names))
    room = _ROOM_TO_SIGN if is_to_sign else _ROOM_ABOVE * is_first
    cells = paragraph.cells
    if signatures is not Signatures.TYPED:
        pairs = zip(paragraph.texts, cells_of(paragraph.lines), strict=True)
        cells = tuple(tuple(_runs(*each, signatures)) for each in pairs)
    return replace(paragraph, cells=cells, space_before=room, keeps_with_next=True)


def signed_paragraphs(pages: Sequence[Page]) -> list[Paragraph]:
    """Of one paper. Its signatures share a sheet with the end of its text."""
    paragraphs, signatures = paragraphs_of(pages), pages[-1].signatures
    start = _signing_start(paragraphs)
    for at in range(start, len(paragraphs)):
        paragraphs[at] = _signed(paragraphs[at], signatures, at == start)
    if 0 < start < len(paragraphs):
        paragraphs[start - 1] = replace(paragraphs[start - 1], keeps_with_next=True)
    if signatures is Signatures.PICTURE:
        seals = tuple(cut_out(page, seal, only_red=True) for page in pages for seal in page.seals)
        paragraphs += [Paragraph((seals,), Style(alignment=Alignment.RIGHT))] * bool(seals)
        forget_picture()
    return paragraphs


def untyped_names(document: Document) -> dict[Signatures, list[str]]:
    """The names that the typed copy leaves blank or shows as pictures."""
    names: dict[Signatures, list[str]] = {}
    for paper in papers_of(document):
        if (signatures := paper.pages[-1].signatures) is not Signatures.TYPED:
            paragraphs = paragraphs_of(paper.pages)
            texts = (
                text for each in paragraphs[_signing_start(paragraphs) :] for text in each.texts
            )
            for name in (each for text in texts for each in SIGNER.findall(text) if each):
                names.setdefault(signatures, []).append(name)
    return {signatures: list(dict.fromkeys(each)) for signatures, each in names.items()}
