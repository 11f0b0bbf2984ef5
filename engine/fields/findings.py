"""What a check reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..document.model import Spot
from ..document.running_text import Span


class Topic(Enum):
    DOUBTFUL = auto()
    LEFT_OUT = auto()
    AMOUNT = auto()
    DATE = auto()
    NAME = auto()
    FIELD = auto()  # of the ledger
    AMOUNTS_DISAGREE = auto()
    MALFORMED_AMOUNT = auto()
    IMPOSSIBLE_DATE = auto()
    ENDS_BEFORE_START = auto()
    BAD_IDENTITY_NUMBER = auto()
    BAD_PHONE_NUMBER = auto()
    NAME_READ_TWO_WAYS = auto()

    @property
    def is_problem(self) -> bool:
        return self.value >= Topic.AMOUNTS_DISAGREE.value

    @property
    def is_about_a_number(self) -> bool:
        return self.is_problem and self is not Topic.NAME_READ_TWO_WAYS


class Remark(NamedTuple):
    """A finding in plain text."""

    topic: Topic
    spans: tuple[Span, ...]
    is_solved_by: Callable[[Sequence[str]], bool] | None = None  # given other text for each span


class Remedy(NamedTuple):
    """Another reading of one box, with which a problem would go."""

    spot: Spot
    text: str  # none, if the box should go
    quote: str  # the part that it is in, as it would then stand


@dataclass(frozen=True)
class Finding:
    topic: Topic
    spots: tuple[Spot, ...]  # none for a field that is missing
    quotes: tuple[str, ...]  # the text of each part that it concerns
    page_id: str  # where it ends
    remedy: Remedy | None = None
    column: str | None = None  # of the ledger
    options: tuple[str, ...] = ()  # other readings, and other values on the paper, for the column
