"""The ledger of 200 generated papers: its fields, the keys that checking takes, and its speed."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

import tengxie
from tengxie.engine.core.alphabet import PLAIN_NUMERALS, is_chinese
from tengxie.engine.document.model import Char, Document, Spot
from tengxie.engine.fields.columns import (
    FIXED_COLUMNS,
    IDENTITY,
    PHONE,
    kind_of_column,
    label_of,
    likely_value,
    parse_value,
)
from tengxie.engine.fields.ledger import ledger_of
from tengxie.engine.fields.records import Record
from tengxie.engine.language.numerals import CAPITALS
from tengxie.gui.main_window import MainWindow

from ..models.sources import Split
from .common import parse_sources, print_table
from .ledger_papers import Truth, ledger_papers
from .proofreading import KEYS_FOR_A_CHARACTER, open_window, settle

CHECKED = 30


class Outcome(NamedTuple):
    group: str
    column: str  # empty if the record has none for it
    truth: str
    read: str
    is_marked: bool


def _matched(
    group: str, wanted: list[str], columns: list[str], record: Record
) -> Iterator[Outcome]:
    """Right values find each other; the rest are paired by likeness, and then in order."""
    values = {column: str(record.value(column) or "") for column in columns}
    for truth in sorted(wanted, key=lambda each: each not in values.values()):
        column = max(
            values,
            key=lambda each: (values[each] == truth, len({*values[each]} & {*truth})),
            default="",
        )
        yield Outcome(group, column, truth, values.pop(column, ""), column in record.doubtful)
    yield from (
        Outcome(group, each, "", value, each in record.doubtful)
        for each, value in values.items()
        if value
    )


def outcomes(record: Record, truth: Truth) -> Iterator[Outcome]:
    """A field that is neither written nor read is not counted."""
    for column in FIXED_COLUMNS:
        wanted, read = (
            str(truth.get(column) or ""),
            str(record.value(column) or "").removesuffix(".00"),
        )
        yield from [Outcome(column, column, wanted, read, column in record.doubtful)] * bool(
            wanted or read
        )
    yield from _matched("parties", truth["parties"], record.people, record)
    for group, label in (("identity", IDENTITY), ("phone", PHONE)):
        yield from _matched(
            group, truth[group], [each for each in record.fields if label_of(each) == label], record
        )
    for group, marks in (("term", "期"), ("interest", "利息")):
        if group in truth:
            columns = [each for each in record.fields if {*marks} & {*each}]
            yield next(_matched(group, [truth[group]], columns, record))


def records_by_page(document: Document) -> list[Record]:
    """A paper that was wrongly joined to the one before it gets that one's record."""
    records = {page.id: each for each in ledger_of(document).records for page in each.paper.pages}
    return [records[page.id] for page in document.pages]


def print_fields(document: Document, truths: list[Truth]) -> None:
    counts = Counter[tuple[str, str]]()
    for each in (
        one
        for pair in zip(records_by_page(document), truths, strict=True)
        for one in outcomes(*pair)
    ):
        is_right = each.read == each.truth
        kinds = {
            "all": True,
            "right": is_right,
            "marked": each.is_marked,
            "silent": not (is_right or each.is_marked),
        }
        counts.update(
            (group, kind) for group in (each.group, "all") for kind in kinds if kinds[kind]
        )
    groups = sorted({group for group, _ in counts}, key=lambda group: -counts[group, "all"])
    print_table(
        ["Field", "Count", "Right", "Marked", "Wrong and unmarked"],
        (
            [
                group,
                counts[group, "all"],
                *(
                    f"{counts[group, each] / counts[group, 'all']:.1%}"
                    for each in ("right", "marked")
                ),
                counts[group, "silent"],
            ]
            for group in groups
        ),
    )


def _one_slip(record: Record, column: str, truth: str) -> tuple[Spot, Char, str] | None:
    """The character that alone makes a field wrong, with what it should be."""
    running, spans = (
        record.mentions.running,
        record.fields[column].spans if column in record.fields else (),
    )
    for start, end in spans if len(spans) == 1 else ():
        for offset, spot, char in running.located((start, end)):
            for right in (*truth, *PLAIN_NUMERALS, *CAPITALS):
                text = running.text[start:offset] + right + running.text[offset + 1 : end]
                if str(likely_value(text, column)).removesuffix(".00") == truth:
                    return spot, char, right
    return None


def _keys_to_type(text: str) -> int:
    return sum(KEYS_FOR_A_CHARACTER if is_chinese(each) else 1 for each in text)


def keys_to_check(window: MainWindow, truths: dict[str, Truth]) -> int:
    """One key or click accepts a field, takes an offer, or picks a wrong character."""
    guide, keys, seen = window.guide, 1, Counter[tuple[str, str]]()
    guide.next()
    while (
        (finding := guide.finding)
        and finding.column
        and (review := guide.review_of(finding.page_id))
    ):
        own = (
            each
            for each in outcomes(review.record, truths[finding.page_id])
            if each.column == finding.column
        )
        outcome, keys = next(own, None), keys + 1
        seen[finding.page_id, finding.column] += 1
        if (
            not outcome
            or outcome.read == outcome.truth
            or seen[finding.page_id, finding.column] > 2
        ):
            guide.accept()
        elif finding.remedy and outcome.truth in str(
            parse_value(finding.remedy.quote, kind_of_column(finding.column))
        ):
            guide.apply_remedy()
        elif not finding.remedy and outcome.truth in finding.options:
            guide.answer(outcome.truth)
        elif slip := _one_slip(review.record, finding.column, outcome.truth):
            spot, char, right = slip
            window.store.select_spots([spot], spot.page_id)
            keys += 1 + _keys_to_type(right) * (right not in char.alternatives)
            guide.answer(right)
        else:
            keys += _keys_to_type(outcome.truth)
            guide.answer(outcome.truth)
        settle(window)
    return keys


def main(folder: Path) -> None:
    paths, truths = map(
        list, zip(*ledger_papers(parse_sources(__doc__), Split.MEASURE), strict=True)
    )
    document = tengxie.read(paths)
    print_fields(document, truths)

    pile = Document(tuple(replace(page, id=uuid4().hex) for page in document.pages * 5))
    start = time.perf_counter()
    columns = len(ledger_of(pile).columns)
    seconds, window = time.perf_counter() - start, open_window(folder)
    window.store.start(first := Document(document.pages[:CHECKED]))
    window.preferences.set("ledger", True)
    keys = keys_to_check(
        window, {page.id: truth for page, truth in zip(first.pages, truths, strict=False)}
    )
    checked = zip(records_by_page(window.store.document), truths, strict=False)
    wrong = sum(each.read != each.truth for pair in checked for each in outcomes(*pair))
    print_table(
        [
            f"Keys for each of {CHECKED} papers",
            "Fields still wrong",
            f"Seconds to build {len(pile.pages):,} rows of {columns} columns",
        ],
        [[f"{keys / CHECKED:.1f}", wrong, f"{seconds:.2f}"]],
    )
    window.stop_work()
    window.autosave.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
