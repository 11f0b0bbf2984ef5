"""Edits made in the ledger. They change the paper's own text wherever a field has any."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ..core.alphabet import CAPITAL_NUMERALS, PLAIN_NUMERALS
from ..document.edits.chars import confirm, replace_chars
from ..document.edits.text import retype
from ..document.model import Document, Page, Place, Spot
from ..document.running_text import RunningText, Span
from ..language.numerals import CAPITALS, in_capitals, spell_number, spell_plainly
from ..layout.papers import Paper
from .amounts import value_of
from .columns import Kind, Value, kind_of_column, parse_value
from .dates import dates_in
from .mentions import Mentions
from .people import are_alike, spans_of
from .records import Record


def _amount_like(old: str, value: Decimal) -> str:
    if value_of(old) == value:
        return old
    if figure := re.search(r"\d[\d,，.]*[十百千万亿\d]*", old):
        places = 2 if "." in figure[0] or value % 1 else 0
        return f"{old[: figure.start()]}{value:{',' * (',' in old)}.{places}f}{old[figure.end() :]}"
    if value % 1 or any(each in CAPITALS for each in old):
        return in_capitals(value).removesuffix("整" * (not old.endswith(("整", "正"))))
    return spell_plainly(int(value)) + (re.search("[元圆块]?[整正]?$", old) or [""])[0]


def _date_like(old: str, value: date) -> str:
    dates = dates_in(old)
    if not dates or (dates[0].value is None and dates[0].is_possible) or (-1, -1) in dates[0].parts:
        return f"{value.year}年{value.month}月{value.day}日"
    if dates[0].value == value:
        return old
    numbers = (value.year, value.month, value.day)
    for index, (start, end) in reversed(list(enumerate(dates[0].parts))):
        part, number = old[start:end], numbers[index]
        numerals = CAPITAL_NUMERALS if any(each in CAPITALS for each in old) else PLAIN_NUMERALS
        if re.search(r"\d", part):
            part = f"{number:0{2 * part.startswith('0')}}"
        elif index:
            part = spell_plainly(number) if numerals is PLAIN_NUMERALS else spell_number(number)
        else:
            part = "".join(numerals[int(digit)] for digit in str(number))
        old = old[:start] + part + old[end:]
    return old


def _spelt_like(old: str, value: Value) -> str:
    """A clerk types 50000, and the paper gets 伍万元整 where it had capitals."""
    if isinstance(value, Decimal):
        return _amount_like(old, value)
    return _date_like(old, value) if isinstance(value, date) else value or ""


def _with_entry(pages: Sequence[Page], column: str, text: str | None) -> list[Page]:
    """With no character pointed out for the column, and no entry but this one."""
    changed = []
    for page in pages:
        pointed = {
            at: [replace(char, column=None)] for at, char in page.places() if char.column == column
        }
        entries = [each for each in page.entries if each[0] != column]
        entries += [(column, text)] if text is not None and page is pages[0] else []
        changed.append(replace(replace_chars(page, pointed), entries=tuple(entries)))
    return changed


def pointed_at(pages: Sequence[Page], column: str, spots: Iterable[Spot]) -> list[Page]:
    spots, pages = list(spots), _with_entry(pages, column, None)
    return [
        replace_chars(
            page,
            {
                at: [replace(page.char_at(at), column=column)]
                for page_id, at in spots
                if page_id == page.id
            },
        )
        for page in pages
    ]


def _other_place(record: Record, column: str, value: Value, spans: Collection[Span]) -> Span | None:
    """A name that differs by one character from the cell's is that person, read right."""
    old, places = record.value(column), [record.written_values(column).get(value)]
    if (
        kind_of_column(column) is Kind.PERSON
        and len(name := str(value)) > 1
        and not are_alike(name, str(old))
    ):
        places = [*spans_of(name, record.mentions.text)]
    apart = (
        each
        for each in places
        if each and not any(start < each[1] and each[0] < end for start, end in spans)
    )
    return next(apart, None)


def _confirmed(pages: Sequence[Page], spots: Sequence[Spot]) -> list[Page]:
    """With any left-out ink among them."""

    def places_on(page: Page) -> list[Place]:
        own = [place for page_id, place in spots if page_id == page.id]
        return own + [
            at for at in page.doubtful_places if page.char_at(at).omission and _touches(at, own)
        ]

    return [confirm(page, places_on(page)) for page in pages]


def with_value(record: Record, column: str, text: str) -> list[Page] | None:
    """None if the text is no amount or date, though it should be. No text empties only the cell."""
    value, pages = parse_value(text, kind_of_column(column)), record.paper.pages
    if value is None:
        return None if text else _with_entry(pages, column, "")
    spans = {
        span
        for each in (record.fields.get(column), record.problem_with(column))
        if each
        for span in each.spans
    }
    # A value that stands elsewhere on the paper was not misread: the wrong one had been taken.
    if value != record.value(column) and (elsewhere := _other_place(record, column, value, spans)):
        spots = record.mentions.running.spots(elsewhere)
        return _confirmed(pointed_at(pages, column, spots), spots)
    if not text or not spans:
        return _with_entry(pages, column, text)
    paper, old = Document(pages), record.mentions.text
    for start, end in sorted(spans, reverse=True):
        new = _spelt_like(old[start:end], value)
        paper = paper.with_pages(retype(RunningText(paper.pages), (start, end), new))
    is_pointed = any(char.column == column for page in pages for _, char in page.places())
    if is_pointed or Record(Mentions(Paper(paper.pages))).value(column) != value:
        return pointed_at(
            paper.pages, column, RunningText(paper.pages).spots((start, start + len(new)))
        )
    return list(paper.pages)


def accepted(record: Record, column: str, spots: Sequence[Spot]) -> list[Page]:
    """The field is right as it is shown; one that has no value stays empty."""
    field, pages = record.fields.get(column), list(record.paper.pages)
    if field and field.spans:
        spots = [
            *spots,
            *(spot for span in field.spans for spot in record.mentions.running.spots(span)),
        ]
        pages = _confirmed(pages, spots)
    if field and field.value is None and field.spans and field.kind is Kind.PERSON:
        return pointed_at(pages, column, spots)
    return pages if field and field.value is not None else _with_entry(pages, column, "")


def _touches(place: Place, others: Sequence[Place]) -> bool:
    return any(
        each.line == place.line and abs((each.char or 0) - (place.char or 0)) == 1
        for each in others
    )
