"""Weigh each box's readings against the text on both sides, for alternatives and confidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..characters.alphabet import CROSSED_OUT, NOT_A_CHARACTER, is_chinese
from ..document import Char, Omission
from ..geometry import Box
from ..language.model import LanguageModel
from ..language.numerals import NUMERALS, numeral_by_ink
from .slots import Slot
from .weights import Weights

_ALTERNATIVES = 9
_OMISSIONS = {CROSSED_OUT: Omission.CROSSED_OUT, NOT_A_CHARACTER: Omission.UNREADABLE}

Passage = Sequence[Slot | str]  # strings are settled text, such as a correction or a line break


@dataclass(frozen=True)
class Verdict:
    slot: Slot
    ranking: str  # the readings, the chosen one first
    lead: float  # of the chosen reading over all the others together
    fluency: float  # what the language model makes of it
    fluencies: Floats  # the same for each of the slot's readings
    overruled: bool  # the ink alone would give another numeral, or none

    @property
    def omission(self) -> Omission | None:
        return _OMISSIONS.get(self.slot.text)


def review(
    passage: Passage, language: LanguageModel, weights: Weights, choose: bool = False
) -> list[Verdict]:
    """A verdict for each slot. Unless asked to `choose`, it keeps the reading that the search gave."""
    slots, places, text = [], [], ""
    for item in passage:
        if isinstance(item, Slot):
            slots.append(item)
            places.append(len(text))
        text += item if isinstance(item, str) else item.text
    if not slots:
        return []
    sizes = [len(slot.scores) for slot in slots]
    contexts = np.repeat(np.take(language.contexts(text), places), sizes)
    tokens = language.tokens(np.concatenate([slot.code_points for slot in slots]))
    following = language.upcoming([text[place + 1 : place + 4] for place in places])
    terms = language.terms(contexts, tokens)
    terms += language.continuation(
        language.advance(contexts, tokens), np.repeat(following, sizes, axis=0)
    )
    fluencies = np.split(terms @ weights.path, np.cumsum(sizes)[:-1])

    verdicts = []
    for slot, place, fluency in zip(slots, places, fluencies, strict=True):
        readings, totals = "".join(map(chr, slot.code_points.tolist())), slot.scores + fluency
        chosen = readings.find(slot.text)
        if choose or chosen < 0:
            chosen = int(totals.argmax())
        neighbours = text[max(0, place - 1) : place] + text[place + 1 : place + 2]
        chosen = numeral_by_ink(readings, slot.scores, chosen, neighbours)
        others = [index for index in np.argsort(-totals).tolist() if index != chosen]
        lead = totals[chosen] - np.logaddexp.reduce(totals[others], initial=totals[chosen] - 25)
        by_ink = readings[int(slot.scores.argmax())]
        overruled = by_ink != readings[chosen] and not NUMERALS.isdisjoint(
            by_ink + readings[chosen]
        )
        overruled &= not NUMERALS.isdisjoint(neighbours)
        ranking = readings[chosen] + "".join(readings[index] for index in others)
        verdicts.append(
            Verdict(slot, ranking, float(lead), float(fluency[chosen]), fluency, overruled)
        )
    return verdicts


def doubt_terms(verdicts: Sequence[Verdict]) -> Floats:
    """The slot's trust, which is added unweighted, comes first."""
    leads = np.array([verdict.lead for verdict in verdicts])
    beside = np.pad(np.clip(leads, 0, 6), 1, constant_values=6)
    return np.column_stack(
        [
            [verdict.slot.trust for verdict in verdicts],
            np.clip(leads, -2, 3),
            np.clip(leads, 3, 14),
            np.minimum(beside[:-2], beside[2:]),
            [verdict.fluency / 5 for verdict in verdicts],
            np.ones(len(leads)),
        ]
    )


def confidences(verdicts: Sequence[Verdict], weights: Weights) -> Floats:
    odds = doubt_terms(verdicts) @ np.append(1, weights.doubt)
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))


def _alternatives(ranking: str) -> tuple[str, ...]:
    """A comma fits almost any sentence, but is no use as an offer for a whole character."""
    others = sorted(
        ranking[1:], key=lambda each: is_chinese(ranking[0]) and each in "，。、；：“”."
    )
    return tuple(others[:_ALTERNATIVES])


def least_confidence(text: str) -> float:
    """Below this a character is doubtful. Which pause a bare dot means is seldom worth asking."""
    return 0.4 if text in "，。、；：“”" else 0.9


def to_chars(verdicts: Sequence[Verdict], boxes: Sequence[Box], weights: Weights) -> list[Char]:
    chars = []
    for verdict, box, confidence in zip(
        verdicts, boxes, confidences(verdicts, weights).tolist(), strict=True
    ):
        char = Char(
            text=verdict.ranking[0],
            box=box,
            confidence=round(confidence, 4),
            doubtful=confidence < least_confidence(verdict.ranking[0]) or verdict.overruled,
            alternatives=_alternatives(verdict.ranking),
            evidence=verdict.slot.evidence(),
        )
        if verdict.omission:
            doubtful = verdict.omission is Omission.UNREADABLE or verdict.slot.trust < 0
            char = replace(char, omission=verdict.omission, doubtful=doubtful)
        chars.append(char)
    return chars
