"""Plain text, CSV and JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable

from ..document.model import Char, Line, Page
from ..document.tables import cells_in, tables_on

BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # Excel needs it to see that a CSV file is UTF-8
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control codes that XML and PDF cannot hold."""
    return _UNPRINTABLE.sub("", text)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A lone sign is none."""
    return f"'{cell}" if len(cell) > 1 and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def csv_rows(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    safe = ([_as_text(printable(cell)) for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(safe)
    return text.getvalue().encode()


def _char_record(char: Char) -> dict[str, object]:
    return {
        "text": char.text,
        "box": char.box,
        "confidence": char.confidence,
        "doubtful": char.doubtful,
        "alternatives": char.alternatives,
    }


def _line_record(line: Line) -> dict[str, object]:
    return {
        "text": line.text,
        "box": line.box,
        "chars": [_char_record(char) for char in line.chars if char.written.strip()],
        "left_out": [
            _char_record(char) | {"reason": char.omission}
            for char in line.chars
            if char.omission and char.has_box
        ],
        "start": line.start,
        "alignment": line.alignment,
        "indent": line.indent,
    }


def json_line(page: Page) -> str:
    """An empty cell has no line."""
    cells = {
        at: {"cell": {"table": number} | span._asdict()}
        for number, table in enumerate(tables_on(page))
        for at, span in cells_in(page, table).items()
    }
    lines = []
    for row in page.rows:
        shown = [at for at in row if page.lines[at].chars or not page.lines[at].cell]
        for at in shown:
            start = {"start": page.lines[row.start].start} if at == shown[0] else {}
            lines.append(_line_record(page.lines[at]) | start | cells.get(at, {}))
    record = {
        "file": page.source,
        "page": page.number,
        "width": page.width,
        "height": page.height,
        "lines": lines,
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
