"""One table for a pile of papers: its columns, its totals, and what is left to check in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ..document.model import Document
from ..layout.papers import papers_of
from .columns import AMOUNT, FIXED_COLUMNS, Kind, kind_of_column
from .mentions import Mentions
from .people import are_alike
from .records import Record

PARTY = "当事人"


def is_any_party(column: str) -> bool:
    """Whether it is for each paper's first person, or second, whatever their roles."""
    return column.startswith(PARTY) and column.removeprefix(PARTY).isdecimal()


class Total(NamedTuple):
    name: str  # of a kind of paper, or a person
    role: str
    papers: int
    amount: Decimal
    unchecked: int  # papers whose amount is missing or doubtful


def _totals(records: Iterable[tuple[tuple[str, str], Record]]) -> list[Total]:
    groups = defaultdict[tuple[str, str], list[Record]](list)
    for key, record in records:
        groups[key].append(record)
    totals = (
        Total(
            *key,
            len(group),
            sum(
                (value for each in group if isinstance(value := each.value(AMOUNT), Decimal)),
                Decimal(0),
            ),
            sum(each.fields[AMOUNT].doubtful or each.value(AMOUNT) is None for each in group),
        )
        for key, group in groups.items()
    )
    return sorted(totals, key=lambda each: -each.amount)


@dataclass(frozen=True)
class Ledger:
    records: Sequence[Record]

    @cached_property
    def _shared_columns(self) -> dict[str, str]:
        """A label that was misread on one form joins the column that the others have."""
        counts = Counter(column for record in self.records for column in record.fields)
        usual = [
            column for column, count in counts.most_common(200) if count > 1 and len(column) > 2
        ]
        shared = {column: column for column in counts}
        for record in self.records:
            for column in (each for each in record.fields if counts[each] == 1 and each.isalpha()):
                likes = (
                    each for each in usual if are_alike(column, each) and each not in record.fields
                )
                is_misread = kind_of_column(column) is Kind.TEXT and record.has_doubtful_label(
                    column
                )
                shared[column] = next(likes, column) if is_misread else column
        return shared

    @cached_property
    def columns(self) -> list[str]:
        """The fixed ones, then people, then the rest; those that most papers have come first."""
        counts = Counter(
            self._shared_columns[column] for each in self.records for column in each.fields
        )
        others = [column for column, _ in counts.most_common() if column not in FIXED_COLUMNS]
        roles = [each for each in others if kind_of_column(each) is Kind.PERSON]
        most = max((len(each.people) for each in self.records), default=0)
        # In a mixed pile, a column for each role would be nearly empty.
        people = roles if len(roles) <= most + 2 else [f"{PARTY}{at + 1}" for at in range(most)]
        return [*FIXED_COLUMNS, *people, *(each for each in others if each not in roles)]

    def own_column(self, record: Record, column: str) -> str:
        """What the record itself calls one of the `columns`."""
        if is_any_party(column) and (at := int(column.removeprefix(PARTY)) - 1) < len(
            record.people
        ):
            return record.people[at]
        if column in record.fields:
            return column
        return next(
            (each for each in record.fields if self._shared_columns[each] == column), column
        )

    @property
    def by_kind(self) -> list[Total]:
        return _totals(((record.kind, ""), record) for record in self.records)

    @property
    def by_person(self) -> list[Total]:
        """What someone lent and what they borrowed are two totals."""
        return _totals(((name, role), each) for each in self.records for role, name in each.parties)


def ledger_of(document: Document) -> Ledger:
    return Ledger([Record(Mentions(paper)) for paper in papers_of(document) if paper.is_read])
