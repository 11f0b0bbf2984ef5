"""Use what a paper says twice: find the likeliest other reading with which a problem would go."""

import math
from collections.abc import Iterator

from ..document.model import Char
from ..document.running_text import RunningText, Span
from .findings import Remark, Remedy

_MOST_COST = 14  # nats; one reading in eleven mends an ID by chance, so it must be a likely one
_LIKELY = 6  # nats


def other_readings(char: Char) -> Iterator[tuple[float, str]]:
    """With how much less likely each is."""
    doubt = math.log(max(char.confidence, 0.01) / max(1 - char.confidence, 1e-4))
    scores = char.evidence.by_reading if char.evidence else {}
    best = max((scores.get(each, -99) for each in char.alternatives), default=0)
    for rank, reading in enumerate(dict.fromkeys((*char.alternatives, *scores))):
        yield doubt + (max(0, best - scores[reading]) / 2 if reading in scores else rank), reading
    if char.doubtful:
        yield doubt + 2, ""


def remedy_for(remark: Remark, running: RunningText) -> Remedy | None:
    if not remark.is_solved_by:
        return None
    quotes = [running.text[start:end] for start, end in remark.spans]
    options = sorted(
        (cost, part, offset - span[0], reading, spot)
        for part, span in enumerate(remark.spans)
        for offset, spot, char in running.located(span)
        for cost, reading in ([] if char.confirmed else other_readings(char))
        if cost < _MOST_COST
    )
    for _, part, at, reading, spot in options:
        quote = quotes[part][:at] + reading + quotes[part][at + 1 :]
        if remark.is_solved_by([*quotes[:part], quote, *quotes[part + 1 :]]):
            return Remedy(spot, reading, quote)
    return None


def other_spellings(running: RunningText, span: Span) -> list[str]:
    """The span as it would stand with one doubtful character read otherwise; the likeliest first."""
    text = running.text[slice(*span)]
    options = sorted(
        (cost, text[: offset - span[0]] + reading + text[offset - span[0] + 1 :])
        for offset, _, char in running.located(span)
        for cost, reading in (other_readings(char) if char.doubtful else ())
        if cost < _LIKELY
    )
    return [spelling for _, spelling in options]
