"""Excel workbooks: a sheet for each page, a row for each row of writing. Every cell is text."""

import io

import xlsxwriter

from ..document.model import Document
from .plain import printable


def spreadsheet_file(document: Document) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        as_text = workbook.add_format({"num_format": "@"})
        for number, page in enumerate(document.pages, start=1):
            sheet, rows = (
                workbook.add_worksheet(str(number)),
                [[page.lines[at] for at in row] for row in page.rows],
            )
            # The fullest row shows where the columns are, so that an empty cell stays empty.
            columns = [
                line.box.position_along(page.direction) for line in max(rows, key=len, default=[])
            ]
            sheet.set_column(0, max(0, len(columns) - 1), 22)
            for row_index, row in enumerate(rows):
                column = -1
                for place, line in enumerate(row):
                    position = line.box.position_along(page.direction)
                    free = range(column + 1, len(columns) - (len(row) - 1 - place))
                    column = (
                        min(free, key=lambda at: abs(columns[at] - position)) if len(row) > 1 else 0
                    )
                    sheet.write_string(row_index, column, printable(line.text), as_text)
    return file.getvalue()
