"""The ledger as CSV, JSON and a workbook, and as a page for printing."""

import io
import json
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import chain
from pathlib import PurePath

from ..document.model import Page
from ..fields.columns import AMOUNT, DATE, DUE, FIXED_COLUMNS, TITLE, Kind, Value, label_of
from ..fields.ledger import PARTY, Ledger, is_any_party
from ..fields.records import Record
from .listing import listing_page
from .plain import csv_rows, printable
from .tables import width_of

_CHINESE = {
    TITLE: "标题", AMOUNT: "金额", DATE: "日期", DUE: "到期日", "file": "文件", "page": "页",
    "unchecked": "待核对", "parties": "当事人", "Ledger": "台账", "other": "其他", "role": "身份",
}  # fmt: skip


def heading(column: str, language: str) -> str:
    """`key` is English as a program would have it."""
    number = column.removeprefix(label := label_of(column))
    if language == "zh":
        return _CHINESE.get(label, label) + number
    label = "party" if is_any_party(column) else label
    is_ours = label in _CHINESE or label == "party"
    return (
        f"{label.capitalize()} {number}".strip()
        if is_ours and language != "key"
        else label + number
    )


def _columns(ledger: Ledger) -> list[str]:
    """A party whose role varies has a column for it too."""
    roles = (
        [f"role{each.removeprefix(PARTY)}"] * is_any_party(each) + [each] for each in ledger.columns
    )
    return [*chain(*roles), "unchecked", "file", "page"]


def _rows(ledger: Ledger, language: str) -> Iterator[list[Value]]:
    yield [heading(each, language) for each in _columns(ledger)]
    for record in ledger.records:
        row, first = list[Value](), record.paper.pages[0]
        for column in ledger.columns:
            own = ledger.own_column(record, column)
            row += [label_of(own) if own in record.fields else None] * is_any_party(column)
            row.append(record.value(own))
        yield [*row, _unchecked(record, language), first.source, Decimal(first.number)]


def _unchecked(record: Record, language: str) -> str:
    return ("、" if language == "zh" else ", ").join(
        heading(each, language) for each in record.doubtful
    )


def _plain(value: Value) -> str | int | float | None:
    if isinstance(value, Decimal):
        return float(value) if value % 1 else int(value)
    return value.isoformat() if isinstance(value, date) else value


def _shown(value: Value) -> str:
    return "" if value is None else str(_plain(value))


def ledger_csv(ledger: Ledger, language: str) -> bytes:
    return csv_rows(map(_shown, row) for row in _rows(ledger, "zh" if language == "zh" else "key"))


def json_record(record: Record) -> dict[str, object]:
    def is_person(column: str) -> bool:
        return record.fields[column].kind is Kind.PERSON

    others = (each for each in record.fields if each not in FIXED_COLUMNS and not is_person(each))
    return {
        "file": record.paper.pages[0].source,
        "page": record.paper.pages[0].number,
        "pages": len(record.paper.pages),
        "kind": record.kind or None,
        **{column: _plain(record.value(column)) for column in FIXED_COLUMNS},
        "parties": [{"role": role, "name": name} for role, name in record.parties],
        "fields": {column: _plain(record.value(column)) for column in others},
        "doubtful": list(
            dict.fromkeys("parties" if is_person(each) else each for each in record.doubtful)
        ),
    }


def ledger_json(ledger: Ledger) -> bytes:
    lines = (json.dumps(json_record(each), ensure_ascii=False) + "\n" for each in ledger.records)
    return "".join(lines).encode(errors="replace")


def ledger_workbook(ledger: Ledger, language: str) -> bytes:
    """One sheet. Amounts and dates are real ones, all else is text, and doubtful cells are yellow."""
    import xlsxwriter

    file, (headings, *rows) = io.BytesIO(), _rows(ledger, language)
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(heading("Ledger", language))
        patterns = {AMOUNT: "#,##0.00", DATE: "yyyy-mm-dd", DUE: "yyyy-mm-dd", "page": "0", "": "@"}
        styles = {
            (column, is_doubtful): workbook.add_format(
                {"num_format": pattern} | ({"bg_color": "#FFE9A8"} if is_doubtful else {})
            )
            for column, pattern in patterns.items()
            for is_doubtful in (False, True)
        }
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for at, (column, title) in enumerate(zip(_columns(ledger), headings, strict=True)):
            sheet.write_string(0, at, printable(_shown(title)), bold)
            widest = max(width_of(_shown(row[at])) for row in (headings, *rows))
            sheet.set_column(at, at, min(44, 2 * widest + 5))
            for number, (record, row) in enumerate(zip(ledger.records, rows, strict=True), start=1):
                field = record.fields.get(ledger.own_column(record, column))
                style = styles[
                    column if column in patterns and not isinstance(row[at], str) else "",
                    bool(field and field.doubtful),
                ]
                if isinstance(value := row[at], str):
                    sheet.write_string(number, at, printable(value), style)
                elif isinstance(value, date) and value.year < 1900:  # Excel's calendar starts then
                    sheet.write_string(number, at, value.isoformat(), style)
                else:
                    sheet.write(number, at, value, style)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(headings) - 1)
    return file.getvalue()


def ledger_page(ledger: Ledger, language: str) -> Page:
    """Only what fits across a sheet. A doubtful value has a question mark."""

    def marked(record: Record, column: str) -> str:
        value = record.value(column)
        text = f"{value:,.2f}" if isinstance(value, Decimal) else _shown(value)
        return text + "？" * record.fields[column].doubtful

    rows = [[heading(each, language) for each in (TITLE, "parties", AMOUNT, DATE, DUE)]]
    for record in ledger.records:
        title = marked(record, TITLE) or PurePath(record.paper.pages[0].source).name
        parties = " ".join(f"{each}：{marked(record, each)}" for each in record.people)
        rows.append([title, parties, *(marked(record, each) for each in (AMOUNT, DATE, DUE))])
    totals = [
        f"{kind or heading('other', language)}（{count}）：{amount:,.2f}" + "？" * bool(unchecked)
        for kind, _, count, amount, unchecked in ledger.by_kind
    ]
    return listing_page(heading("Ledger", language), rows, totals)
