"""Excel workbooks: a sheet for each page, and a row for each row of writing."""

import io
import re
from collections.abc import Iterator
from functools import cache

import xlsxwriter

from ..core.progress import Progress, quietly, reported
from ..document.model import Document, Page
from ..document.tables import Span, cells_in, tables_on
from .plain import printable
from .tables import width_of

# Longer runs of digits, and those with a leading zero, are phone, account or ID numbers.
_PLAIN_NUMBER = re.compile(
    r"-?(0|[1-9]\d{0,9}|[1-9]\d{0,2}(?P<groups>,\d{3}){1,3})(?P<decimals>\.\d{1,3})?", re.ASCII
)


def _spans(page: Page) -> Iterator[tuple[int, Span]]:
    """For each line, by its index."""
    row_of = {row.start: number for number, row in enumerate(page.rows)}
    in_tables = set[int]()
    for table in tables_on(page):
        in_tables.update(*table)
        for at, span in cells_in(page, table).items():
            yield at, span._replace(row=span.row + row_of[table[0].start])
    # Outside tables the fullest row shows where the columns are.
    rows = [row for row in page.rows if row.start not in in_tables]
    positions = [line.box.position_along(page.direction) for line in page.lines]
    columns = [positions[at] for at in max(rows, key=len, default=range(0))]
    for row in rows:
        column = -1
        for at in row:
            free = range(column + 1, len(columns) - (row[-1] - at)) if len(row) > 1 else [0]
            column = min((abs(columns[each] - positions[at]), each) for each in free)[1]
            yield at, Span(row_of[row.start], column)


def spreadsheet_file(document: Document, progress: Progress = quietly) -> bytes:
    """A plain number in a table is a number, shown as it was written. All else is text."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:

        @cache
        def style(pattern: str, is_cell: bool) -> object:
            boxed = {"border": 1, "valign": "vcenter", "text_wrap": True} if is_cell else {}
            return workbook.add_format({"num_format": pattern} | boxed)

        for number, page in enumerate(reported(document.pages, progress), start=1):
            sheet, widths = workbook.add_worksheet(str(number)), dict[int, float]()
            for at, (row, column, rows, columns) in _spans(page):
                text, is_cell = printable(page.lines[at].text), bool(page.lines[at].cell)
                if rows * columns > 1:
                    sheet.merge_range(
                        row, column, row + rows - 1, column + columns - 1, "", style("@", True)
                    )
                elif is_cell or len(page.rows[row]) > 1:
                    widths[column] = max(widths.get(column, 9), min(44, 2 * width_of(text) + 2))
                if is_cell and (match := _PLAIN_NUMBER.fullmatch(text)):
                    pattern = (
                        "#,##" * bool(match["groups"])
                        + "0"
                        + re.sub(r"\d", "0", match["decimals"] or "")
                    )
                    sheet.write_number(
                        row, column, float(text.replace(",", "")), style(pattern, True)
                    )
                elif text:
                    sheet.write_string(row, column, text, style("@", is_cell))
                else:
                    sheet.write_blank(row, column, None, style("General", is_cell))
            for column, width in widths.items():
                sheet.set_column(column, column, width)
    return file.getvalue()
