"""The table of banknotes: as CSV, JSON and a workbook, and as a page of text for printing."""

import io
import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath

from ..banknotes.tally import Entry, Flag, counts_of, entries_of, is_incomplete, total_of
from ..document.model import Document, Page
from ..language.numerals import in_capitals
from .listing import listing_page
from .plain import csv_rows, printable

_REMARKS = {
    Flag.NOT_RECOGNISED: ("未识别", "not recognised"),
    Flag.DOUBTFUL_VALUE: ("面值待核对", "doubtful value"),
    Flag.JOINED: ("两半算作一张", "two pieces counted as one"),
    Flag.DOUBTFUL_SERIAL: ("冠字号待核对", "doubtful serial"),
    Flag.NO_SERIAL: ("冠字号看不清", "unreadable serial"),
    Flag.REPEATED_SERIAL: ("冠字号重复", "repeated serial"),
    Flag.BACK_OF_A_FRONT: ("可能与正面是同一张", "may be the back of a front"),
    Flag.UNCOUNTED: ("照片里可能还有没数到的", "the photo may hold more notes"),
}
_TIP = (
    "有的纸币可能被压住，没有数到。请把纸币摊开，再拍一张。",
    "Some notes may be hidden and not counted. Spread them out and take another photo.",
)
_IN_CHINESE = {"front": "正面", "back": "背面", "yes": "是"}
_COLUMNS = {
    "name": "文件名", "label": "面值", "series": "第几套", "side": "正背面", "serial": "冠字号",
    "doubtful": "待核对", "remarks": "备注", "file": "路径", "page": "页", "incomplete": "可能没数全",
}  # fmt: skip


def _cells(entry: Entry, remarks: str) -> list[str]:
    banknote, page = entry.banknote, entry.page
    cells = (
        PurePath(page.source).name,
        entry.value,
        banknote and banknote.series,
        banknote and banknote.side,
        entry.serial,
        "yes" * entry.is_doubtful,
        remarks,
        page.source,
        page.number,
        "yes" * bool(page.uncounted),
    )
    return [printable(str(cell or "")) for cell in cells]


def banknotes_csv(entries: Sequence[Entry]) -> bytes:
    rows = (_cells(each, "; ".join(_REMARKS[flag][1] for flag in each.flags)) for each in entries)
    return csv_rows([_COLUMNS, *rows])


def banknotes_json(entries: Sequence[Entry]) -> bytes:
    lines = []
    for _, group in groupby(entries, lambda entry: entry.page.id):
        on_page = list(group)
        banknotes = [
            {
                "value": banknote.value if banknote.value < 1 else round(banknote.value),
                "series": banknote.series,
                "side": banknote.side,
                "serial": entry.serial or None,
                "doubtful": entry.is_doubtful,
                "corners": banknote.corners,
                "remarks": [_REMARKS[flag][1] for flag in entry.flags],
            }
            for entry in on_page
            if (banknote := entry.banknote) and banknote.value
        ]
        record = {
            "file": on_page[0].page.source,
            "page": on_page[0].page.number,
            "incomplete": is_incomplete(on_page),
            "notes": banknotes,
        }
        lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    return "".join(lines).encode(errors="replace")


def banknotes_workbook(entries: Sequence[Entry], language: str) -> bytes:
    import xlsxwriter

    def said(chinese: str, english: str) -> str:
        return chinese if language == "zh" else english

    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as workbook:
        as_text, bold = (
            workbook.add_format({"num_format": "@"}),
            workbook.add_format({"bold": True}),
        )
        sheet = workbook.add_worksheet(said("纸币", "Notes"))
        totals = workbook.add_worksheet(said("合计", "Totals"))
        sheet.write_row(0, 0, [said(chinese, name) for name, chinese in _COLUMNS.items()], bold)
        for row, entry in enumerate(entries, start=1):
            remarks = said("，", "; ").join(said(*_REMARKS[flag]) for flag in entry.flags)
            for column, cell in enumerate(_cells(entry, remarks)):
                sheet.write_string(row, column, said(_IN_CHINESE.get(cell, cell), cell), as_text)
            sheet.write(row, 1, entry.value)
        counts, total = counts_of(entries), total_of(entries)
        totals.write_row(
            0,
            0,
            map(said, ("面值", "张数", "金额"), ("Value", "Count", "Amount"), strict=True),
            bold,
        )
        for row, (value, count) in enumerate(counts.items(), start=1):
            totals.write_row(row, 0, [value, count, value * count])
        is_short = is_incomplete(entries)
        name = said("合计至少", "Total, at least") if is_short else said("合计", "Total")
        last = [name, sum(counts.values()), total, in_capitals(total)]
        totals.write_row(len(counts) + 1, 0, last, bold)
        totals.write(len(counts) + 2, 0, said(*_TIP) * is_short)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(_COLUMNS) - 1, 16)
        totals.set_column(0, 3, 16)
    return file.getvalue()


def _table_page(entries: Sequence[Entry]) -> Page:
    rows = [["序号", "面值", "冠字号", "备注"]]
    for number, entry in enumerate(entries, start=1):
        remarks = "，".join(_REMARKS[flag][0] for flag in entry.flags)
        rows.append([str(number), f"{entry.value}元" if entry.value else "", entry.serial, remarks])
    counts, total = counts_of(entries), total_of(entries)
    below = [f"{value}元：{count}张" for value, count in counts.items()]
    least = "至少" * is_incomplete(entries)
    below.append(f"合计：{least}{sum(counts.values())}张，{least}￥{total}（{in_capitals(total)}）")
    below += [_TIP[0]] * bool(least)
    return listing_page("纸币清单", rows, below)


def with_banknotes_typed(document: Document) -> Document:
    """The photos of notes give way to one table, after the written pages."""
    photos = [page for page in document.pages if page.shows_banknotes]
    written = [page for page in document.pages if not page.shows_banknotes]
    return Document((*written, _table_page(entries_of(photos)))) if photos else document
