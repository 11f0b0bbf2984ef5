"""Labels with their values: after a colon, in the next cell, or under a table's heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..core.alphabet import HAN
from ..document.running_text import Span
from ..language.names import ROLES

_NOTE = r"(?:[（(][^（）()\n\t]{1,10}[）)])?"
_WITH_COLON = re.compile(
    rf"(?:(?<![^\n\t _，；。、.（])(?P<label>(?:{HAN} ?|[A-Za-z.]){{1,9}}{_NOTE})"
    rf"|(?P<known>(?:身份证号?码?|(?:联系)?电话|手机号?|日期){_NOTE}))[：:](?!\d\d(?!\w))"
)
_LABEL_CELL = re.compile(
    rf"(?:{ROLES}|{HAN}{{0,5}}(?:名称?|性别|类别|号码?|电话|手机|[地住]址|金额|[日租借]期|时间|单位|[事理]由"
    rf"|用途|备注|民族|籍贯|年[龄月级]|班级|职[务业称]|数量|[单总]价|合计|方式|项目|部门|学历|状况|面貌|[大小]写"
    rf"|期限|利[率息]|[租押定]金|规格|地点|邮[箱编]|摘要|内容|身份证|专业|工龄)){_NOTE}[：:]?"
)
_NOT_A_LABEL = re.compile("如下|以下|下列|我|你|说|道$|是|了|同意|^注意|^[甲乙]乙?双方")
_CELL = re.compile(r"(?<![^\t\n])[^\t\n]*")


class Labelled(NamedTuple):
    label: str  # without spaces
    span: Span  # of its value, which may be empty
    is_in_list: bool = False  # one of several under a heading


def _trimmed(text: str, start: int, end: int) -> Span:
    value = text[start:end]
    start += len(value) - len(value.lstrip(" _"))
    ends = " _，；。、（" + "）" * ("（" not in value)
    return start, start + len(text[start:end].rstrip(ends))


def _after_colons(
    text: str, cell: re.Match[str], following: re.Match[str] | None
) -> Iterator[Labelled]:
    labels = (
        list(_WITH_COLON.finditer(text, *cell.span())) if ":" in cell[0] or "：" in cell[0] else []
    )
    for match, end in zip(
        labels, [*(each.start() for each in labels[1:]), cell.end()], strict=False
    ):
        stop = text.find("。", match.end(), end)
        span = _trimmed(text, match.end(), end if stop < 0 else stop)
        if match.end() == cell.end() and following and not re.search("[：:]", following[0]):
            span = _trimmed(text, *following.span())
        if not _NOT_A_LABEL.search(label := (match["label"] or match["known"]).replace(" ", "")):
            yield Labelled(label, span)


def _label_in(cell: re.Match[str]) -> str:
    label = cell[0].replace(" ", "")
    return label.rstrip("：:") if len(label) < 22 and _LABEL_CELL.fullmatch(label) else ""


def _in_table(text: str, rows: Sequence[Sequence[re.Match[str]]]) -> Iterator[Labelled]:
    labels = [list(map(_label_in, row)) for row in rows]
    counts = [sum(map(bool, row)) for row in labels]
    at = 0
    while at < len(rows):
        below = next(
            (each for each in range(at + 1, len(rows)) if 2 * counts[each] >= len(rows[0])),
            len(rows),
        )
        is_heading = 2 * counts[at] > len(rows[at]) and below > at + 1
        if is_heading:
            for row in rows[at + 1 : below]:
                for label, cell in zip(labels[at], row, strict=True):
                    if label and cell[0]:
                        yield Labelled(label, _trimmed(text, *cell.span()), below > at + 2)
        else:
            for column, label in enumerate(labels[at]):
                value = next((each for each in rows[at][column + 1 :] if each[0]), None)
                is_plain = rows[at][column][0][-1:] not in "：:"
                if label and is_plain and value and not _label_in(value) and "：" not in value[0]:
                    yield Labelled(label, _trimmed(text, *value.span()))
        at = below if is_heading else at + 1


def labelled_in(text: str) -> list[Labelled]:
    rows: list[list[re.Match[str]]] = []
    for cell in _CELL.finditer(text):
        rows += [[]] * (not cell.start() or text[cell.start() - 1] == "\n")
        rows[-1].append(cell)
    found = [
        each
        for row in rows
        for cell, following in zip(row, [*row[1:], None], strict=True)
        for each in _after_colons(text, cell, following)
    ]
    for count, table in groupby(rows, len):
        found += _in_table(text, list(table)) if count > 1 else ()
    return sorted(found, key=lambda each: each.span)
