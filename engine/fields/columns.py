"""The ledger's columns, and what one of its cells holds."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, auto

from ..core.alphabet import is_chinese
from ..document.running_text import Span
from .amounts import amounts_in, value_of
from .dates import dates_in
from .numbers import Number
from .people import role_of

TITLE, AMOUNT, DATE, DUE = FIXED_COLUMNS = ("title", "amount", "date", "due")
IDENTITY, PHONE = "身份证号", "电话"
Value = str | Decimal | date | None


class Kind(Enum):
    TEXT = auto()
    MONEY = auto()
    DAY = auto()
    PERSON = auto()


@dataclass(frozen=True)
class Field:
    kind: Kind
    value: Value = None
    spans: tuple[Span, ...] = ()  # of the paper's running text
    doubtful: bool = False
    is_proven: bool = False  # by a checksum, or by being written twice


def label_of(column: str) -> str:
    """A second witness is in the column 见证人2."""
    return column.rstrip("0123456789") or column


def kind_of_column(column: str) -> Kind:
    kinds = {AMOUNT: Kind.MONEY, DATE: Kind.DAY, DUE: Kind.DAY}
    return kinds.get(column, Kind.PERSON if role_of(label_of(column)) else Kind.TEXT)


def parse_value(text: str, kind: Kind) -> Value:
    if kind is Kind.MONEY:
        amounts = amounts_in(text)
        return amounts[0].value if len(amounts) == 1 else value_of(text)
    if kind is Kind.DAY:
        dates = dates_in(text)
        return dates[0].value if len(dates) == 1 else None
    return "".join(text.split()) if kind is Kind.PERSON else " ".join(text.split())


def likely_value(text: str, column: str) -> Value:
    """Of another reading of a field, unless that is no whole value of its kind."""
    kind = kind_of_column(column)
    if kind is Kind.DAY:
        return next((each.value for each in dates_in(text) if each.span == (0, len(text))), None)
    if kind is Kind.MONEY:
        return value_of(text)
    if label_of(column) in (IDENTITY, PHONE):
        return text if Number((0, 0), text, label_of(column) == IDENTITY).is_valid else None
    return None if kind is Kind.PERSON and not all(map(is_chinese, text)) else text
