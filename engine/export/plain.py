"""Plain text and JSON."""

import json
import re

from ..document import Char, Page

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control codes that XML and PDF cannot hold."""
    return _UNPRINTABLE.sub("", text)


def _char_record(char: Char) -> dict[str, object]:
    return {
        "text": char.text,
        "box": char.box,
        "confidence": char.confidence,
        "doubtful": char.doubtful,
        "alternatives": char.alternatives,
    }


def json_line(page: Page) -> str:
    lines = [
        {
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
        for line in page.lines
    ]
    record = {
        "file": page.source,
        "page": page.number,
        "width": page.width,
        "height": page.height,
        "lines": lines,
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
