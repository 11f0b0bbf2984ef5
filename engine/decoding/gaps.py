"""Where the first reading is in doubt, mask it, and score the edges there by the large language model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.alphabet import code_points_of
from ..core.arrays import Floats, Integers
from ..core.kinds import are_chinese
from ..language.masked import MaskedLanguageModel, Span
from ..language.ngram import SILENT, LanguageModel
from .beam import BestPath
from .lattice import Lattice

_CASES = ("character", "pause", "inserted_character", "inserted_pause", "merged")
_MEASURES = ("log", "near", "odds", "unknown", "fluency", "asked")
GAP_FEATURES = tuple(f"{case}_{measure}" for case in _CASES for measure in _MEASURES)
_PAUSES = code_points_of("，。、；：？！·")
_NUMBER_PART = re.compile("[0-9A-Za-z%‰]")
_POINTED = re.compile(r"\d[.：/-]\d")
_SURE = 0.985  # a confidence
_WITHIN_REACH = 0.004  # the posterior of a rival with other cuts
_SAME_INK = 0.6  # the share of a candidate's ink that is that of the characters it would replace
_FLOOR = -16.0


@dataclass(frozen=True)
class FirstReading:
    """Of one row."""

    lattice: Lattice
    path: BestPath  # without ink that is not text
    places: Integers  # of its characters in the page's text
    confidences: Floats


@dataclass(frozen=True)
class _Gap:
    urgency: float
    span: Span
    row: int
    edges: Integers


def _spans_of_edges(lattice: Lattice, path: Integers) -> tuple[Integers, Integers]:
    """The run of the path that each edge would replace. It ends at -1 if one mask cannot say."""
    masses = np.append([0], lattice.slices.masses.cumsum())
    lows, highs = (
        masses[each[lattice.owners]]
        for each in (lattice.candidates.firsts, lattice.candidates.ends)
    )
    middles = (lows[path] + highs[path]) / 2
    starts, ends = middles.searchsorted(lows), middles.searchsorted(highs)
    low, high = lows[path[np.minimum(starts, len(path) - 1)]], highs[path[ends - 1]]
    shared = np.minimum(highs, high) - np.maximum(lows, low)
    replaces = (shared > _SAME_INK * np.maximum(highs - lows, high - low)) & (ends - starts <= 2)
    may_be_inserted = np.isin(lattice.code_points, _PAUSES) | are_chinese(lattice.code_points)
    fits = np.where(ends == starts, may_be_inserted, replaces)
    return starts, np.where(fits, ends, -1)


def _gaps_in(row: int, first: FirstReading, language: LanguageModel) -> Iterator[_Gap]:
    starts, ends = _spans_of_edges(first.lattice, first.path.edges)
    offset, posteriors = int(first.places[0]), first.path.posteriors
    ends[language.tokens(first.lattice.code_points) == SILENT] = -1
    urgencies = {
        (at, at + 1): 1 - confidence
        for at, confidence in enumerate(first.confidences.tolist())
        if confidence < _SURE
    }
    for edge in np.flatnonzero((posteriors > _WITHIN_REACH) & np.isin(ends - starts, (0, 2))):
        span = int(starts[edge]), int(ends[edge])
        urgencies[span] = max(urgencies.get(span, 0), posteriors[edge])
    for (start, end), urgency in urgencies.items():
        if len(edges := np.flatnonzero((starts == start) & (ends == end))):
            yield _Gap(urgency, (offset + start, offset + end), row, edges)


def _is_in_number_or_word(text: str, span: Span) -> bool:
    start, end = span
    is_beside_a_point = (
        _POINTED.search(text[max(0, start - 2) : end + 2]) and text[start:end].isdigit()
    )
    return (
        bool(is_beside_a_point) or len(_NUMBER_PART.findall(text[max(0, start - 1) : end + 1])) > 1
    )


def gap_features(
    text: str, rows: Sequence[FirstReading], language: LanguageModel, masked: MaskedLanguageModel
) -> list[Floats]:
    """For each row, edge x GAP_FEATURES. With the n-grams' opinion among them, it can be taken back."""
    features = [
        np.zeros((len(each.lattice.owners), len(_CASES), len(_MEASURES)), np.float32)
        for each in rows
    ]
    found = (
        gap for at, row in enumerate(rows) if len(row.places) for gap in _gaps_in(at, row, language)
    )
    gaps = {gap.span: gap for gap in found if not _is_in_number_or_word(text, gap.span)}
    readings = {span: rows[gap.row].lattice.code_points[gap.edges] for span, gap in gaps.items()}
    if gaps:
        by_ngrams = language.in_gaps(text, [*gaps], [*readings.values()])[:, 0]
        parts = np.split(by_ngrams, np.cumsum([*map(len, readings.values())])[:-1])
        fluencies = dict(zip(gaps, parts, strict=True))
    for span, answer in masked.fill(text, {span: gap.urgency for span, gap in gaps.items()}):
        tokens, gap = masked.tokens(readings[span]), gaps[span]
        logs = np.where(tokens < 0, _FLOOR, np.maximum(answer[tokens], _FLOOR))
        fluency = np.maximum(fluencies[span] - fluencies[span].max(), _FLOOR)
        is_pause = np.isin(readings[span], _PAUSES)
        cases = (2 + is_pause, 0 + is_pause, 4)[span[1] - span[0]]
        features[gap.row][gap.edges, cases] = np.column_stack(
            [
                logs + 4,
                np.maximum(logs, -5) + 2.5,
                3 * np.exp(logs),
                4 * (tokens < 0),
                fluency + 2,
                3 + 0 * logs,
            ]
        )
    return [each.reshape(len(each), -1) for each in features]
