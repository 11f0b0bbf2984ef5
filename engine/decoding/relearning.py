"""Let the user's corrections inform the characters that they have not confirmed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from ..core.alphabet import FULL_WIDTH
from ..document.edits.chars import replace_chars
from ..document.model import EMBEDDING_BYTES, Char, Document, Page, Place, Start
from ..language.conventions import conventional
from ..language.ngram import LanguageModel
from .rescoring import is_unsure, rescore, to_chars
from .segments import Segment, segment_from
from .weights import Weights
from .writer_adapter import WriterAdapter

_LOOK_ALIKE, _SAME_EMBEDDING = 0.6, 0.85  # cosines of two embeddings


class Models(Protocol):
    weights: Weights

    @property
    def language(self) -> LanguageModel: ...


def confirmed_chars(document: Document) -> list[Char]:
    return [char for page in document.pages for char in page.confirmed_chars]


def _read_again(page: Page, adapter: WriterAdapter, models: Models) -> dict[Place, Char]:
    segments = {
        place: segment_from(char.evidence, char.text)
        for place, char in page.open_to_change
        if char.evidence
    }
    adapted = dict(zip(segments, adapter.adapt(list(segments.values())), strict=True))
    passage: list[Segment | str] = []
    for place, char in page.places():
        if place.char == 0 and page.lines[place.line].start is not Start.CONTINUES:
            passage.append("\n")
        passage.append(adapted.get(place) or char.written)
    rescorings = rescore(passage, models.language, models.weights, choose=True)
    fresh = to_chars(rescorings, [page.box_at(place) for place in adapted], models.weights)
    changes = {}
    for place, char in zip(adapted, fresh, strict=True):
        old = page.char_at(place)
        # Doubt that did not come from low confidence, as beside a crossing-out, must stay.
        doubtful = char.doubtful or (old.doubtful and not is_unsure(old.text, old.confidence))
        if (
            FULL_WIDTH.get(old.text) == char.text
        ):  # the same mark, in the width that its place chose
            char = replace(char, text=old.text)
        changes[place] = replace(
            char, evidence=old.evidence, drawn=old.drawn, column=old.column, doubtful=doubtful
        )
    for index, line in enumerate(
        replace_chars(page, {at: [char] for at, char in changes.items()}).lines
    ):
        spelt = iter(conventional(line.text))
        for at, char in enumerate(line.chars):
            if char.written and (text := next(spelt)) != char.text and Place(index, at) in changes:
                changes[Place(index, at)] = replace(char, text=text)
    return changes


def _proposed(old: Char, new: Char) -> Char:
    if new.text == old.text:
        return new
    alternatives = (new.text, *(each for each in new.alternatives if each != old.text))
    return replace(
        old, alternatives=alternatives, confidence=round(1 - new.confidence, 4) / 2, doubtful=True
    )


def learn(
    document: Document,
    models: Models,
    remembered: Sequence[Char] = (),
    only_propose: bool = False,
    which: slice = slice(None),
) -> Document:
    """Refit the writer's SVM on the confirmed characters, and read the others again in their boxes.

    `which` picks the pages to read again. With `only_propose`, no text changes: a better reading
    becomes a doubtful character's first alternative, since the user may have read the text already.
    """
    adapter = WriterAdapter([*remembered, *confirmed_chars(document)])
    for page in (each for each in document.pages[which] if not each.shows_banknotes):
        changes = _read_again(page, adapter, models)
        if only_propose:
            changes = {
                place: _proposed(page.char_at(place), char) for place, char in changes.items()
            }
        lines = [
            replace(
                line,
                chars=tuple(
                    changes.get(Place(index, at), char) for at, char in enumerate(line.chars)
                ),
            )
            for index, line in enumerate(page.lines)
        ]
        document = document.with_page(replace(page, lines=tuple(lines)))
    return document


def look_alikes(document: Document, corrected: Char) -> list[tuple[Page, Place]]:
    """Unconfirmed boxes that resemble a corrected one but are read as something else."""
    if not corrected.evidence:
        return []
    others = [
        (page, place, char, char.evidence.embedding)
        for page in document.pages
        for place, char in page.open_to_change
        if char.evidence and char.text != corrected.text
    ]
    embeddings = np.frombuffer(b"".join(each[-1] for each in others), "<f2").reshape(
        -1, EMBEDDING_BYTES // 2
    )
    likenesses, found = embeddings.astype(np.float32) @ corrected.evidence.vector, []
    for index in np.argsort(-likenesses)[: np.count_nonzero(likenesses > _LOOK_ALIKE)]:
        page, place, char, _ = others[index]
        if (
            char.doubtful
            or char.text in corrected.alternatives[:1]
            or likenesses[index] > _SAME_EMBEDDING
        ):
            found.append((page, place))
    return found
