"""Weigh each box's readings against the text on both sides, for alternatives and confidence."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..core.alphabet import CROSSED_OUT, NOT_A_CHARACTER, is_chinese
from ..core.arrays import Floats
from ..core.geometry import Box
from ..document.model import Char, Omission
from ..language.names import places_in_names
from ..language.ngram import LanguageModel
from ..language.numerals import NUMERALS, numeral_by_ink
from .segments import Segment
from .weights import Weights

LEAST_CONFIDENCE = 0.95  # below it, a character is doubtful
_LEAST_FOR_A_DIGIT = 0.97  # no reader can tell a wrong one from the words around it
_ALTERNATIVES = 9
_CENTURY = re.compile(r"20(?=[0-4]\d年\d\d?月)")  # no other reading would be a year
_CLEAR_INK = 6.0  # a lead on the ink alone that context may overrule only with a mark
_CLEAR_IN_A_NAME = 4.0  # one that it may not overrule at all
_OMISSIONS = {CROSSED_OUT: Omission.CROSSED_OUT, NOT_A_CHARACTER: Omission.UNREADABLE}

Passage = Sequence[Segment | str]  # strings are settled text, such as a correction or a line break


@dataclass(frozen=True)
class Rescored:
    segment: Segment
    ranking: str  # the readings, the chosen one first
    lead: float  # of the chosen reading over all the others together
    fluency: float  # what the language model makes of it
    fluencies: Floats  # the same for each of the segment's readings
    overruled: bool  # ink and context disagree about a numeral or a name, or clearly

    @property
    def omission(self) -> Omission | None:
        return _OMISSIONS.get(self.segment.text)


def rescore(
    passage: Passage, language: LanguageModel, weights: Weights, choose: bool = False
) -> list[Rescored]:
    """Rank each segment's readings. Unless asked to `choose`, the search's own stays first."""
    segments, places, text = [], [], ""
    for item in passage:
        if isinstance(item, Segment):
            segments.append(item)
            places.append(len(text))
        text += item if isinstance(item, str) else item.text
    if not segments:
        return []
    each_ones = [segment.code_points for segment in segments]
    features = language.in_gaps(text, [(place, place + 1) for place in places], each_ones)
    fluencies = np.split(features @ weights.path, np.cumsum([*map(len, each_ones)])[:-1])

    rescorings, in_names = [], places_in_names(text)
    for segment, place, fluency in zip(segments, places, fluencies, strict=True):
        readings = "".join(map(chr, segment.code_points.tolist()))
        totals = segment.scores + segment.context + fluency
        chosen = readings.find(segment.text)
        if choose or chosen < 0:
            chosen = int(totals.argmax())
        neighbours = text[max(0, place - 1) : place] + text[place + 1 : place + 2]
        chosen = numeral_by_ink(readings, segment.scores, chosen, neighbours)
        best = int(segment.scores.argmax())
        by_ink, ink_lead = readings[best], segment.scores[best] - segment.scores[chosen]
        in_name = place in in_names and ink_lead > 0 and is_chinese(by_ink)
        if (
            in_name and min(ink_lead, segment.scores[best]) > _CLEAR_IN_A_NAME
        ):  # not the best of poor ones
            chosen = best
        others = [index for index in np.argsort(-totals).tolist() if index != chosen]
        lead = totals[chosen] - np.logaddexp.reduce(totals[others], initial=totals[chosen] - 25)
        overruled = best != chosen and not NUMERALS.isdisjoint(by_ink + readings[chosen])
        overruled &= not NUMERALS.isdisjoint(neighbours)
        if in_name or segment.scores[best] - segment.scores[chosen] > _CLEAR_INK:
            overruled = True
            others.sort(key=lambda index: index != best)
        ranking = readings[chosen] + "".join(readings[index] for index in others)
        rescorings.append(
            Rescored(segment, ranking, float(lead), float(fluency[chosen]), fluency, overruled)
        )
    return rescorings


def doubt_features(rescorings: Sequence[Rescored]) -> Floats:
    """The segment's trust, which is added unweighted, comes first."""
    leads = np.array([rescored.lead for rescored in rescorings])
    beside = np.pad(np.clip(leads, 0, 6), 1, constant_values=6)
    return np.column_stack(
        [
            [rescored.segment.trust for rescored in rescorings],
            np.clip(leads, -2, 3),
            np.clip(leads, 3, 14),
            np.minimum(beside[:-2], beside[2:]),
            [rescored.fluency / 5 for rescored in rescorings],
            np.ones(len(leads)),
        ]
    )


def confidences(rescorings: Sequence[Rescored], weights: Weights) -> Floats:
    odds = doubt_features(rescorings) @ np.append([1], weights.doubt)
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))


def is_unsure(text: str, confidence: float) -> bool:
    return confidence < (_LEAST_FOR_A_DIGIT if text.isdecimal() else LEAST_CONFIDENCE)


def _alternatives(ranking: str) -> tuple[str, ...]:
    """A comma fits almost any sentence, but is no use as an offer for a whole character."""
    others = sorted(
        ranking[1:], key=lambda each: is_chinese(ranking[0]) and each in "，。、；：“”."
    )
    return tuple(map(sys.intern, others[:_ALTERNATIVES]))


def to_chars(rescorings: Sequence[Rescored], boxes: Sequence[Box], weights: Weights) -> list[Char]:
    chars, text = (
        list[Char](),
        "".join(each.segment.text if each.omission else each.ranking[0] for each in rescorings),
    )
    in_centuries = {at for match in _CENTURY.finditer(text) for at in range(*match.span())}
    for rescored, box, confidence in zip(
        rescorings, boxes, confidences(rescorings, weights).tolist(), strict=True
    ):
        is_doubtful = is_unsure(rescored.ranking[0], confidence) or rescored.overruled
        char = Char(
            text=rescored.ranking[0],
            box=box,
            confidence=round(confidence, 4),
            doubtful=is_doubtful and len(chars) not in in_centuries,
            alternatives=_alternatives(rescored.ranking),
            evidence=rescored.segment.evidence(),
        )
        if rescored.omission:
            doubtful = rescored.omission is Omission.UNREADABLE or rescored.segment.trust < 0
            char = replace(char, omission=rescored.omission, doubtful=doubtful)
        chars.append(char)
    return chars
