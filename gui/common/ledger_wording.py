"""What the window calls the ledger's columns and values."""

from decimal import Decimal

from ...engine.fields.columns import AMOUNT, DATE, DUE, TITLE, Value
from ...engine.fields.ledger import PARTY, is_any_party
from .language import tr


def column_title(column: str) -> str:
    if is_any_party(column):
        return tr("Party {0}").format(column.removeprefix(PARTY))
    return {TITLE: tr("Title"), AMOUNT: tr("Amount"), DATE: tr("Date"), DUE: tr("Due")}.get(
        column, column
    )


def shown_value(value: Value) -> str:
    return f"{value:,.2f}" if isinstance(value, Decimal) else str(value or "")
