"""A paper's row of the ledger. What is missing or ambiguous is left empty and marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from ..document.model import Char
from ..document.running_text import Span
from ..layout.papers import KINDS
from .amounts import Amount, value_of
from .choosing import due_dates, main_amounts, signing_dates, terms_in
from .columns import (
    AMOUNT,
    DATE,
    DUE,
    FIXED_COLUMNS,
    IDENTITY,
    PHONE,
    TITLE,
    Field,
    Kind,
    Value,
    kind_of_column,
    label_of,
    parse_value,
)
from .dates import WrittenDate
from .findings import Remark
from .mentions import Mentions
from .people import role_of
from .person_fields import LONGEST_NOTE, person_fields
from .remedies import remedy_for

_SAME_KIND = {"借据": "借条", "欠据": "欠条", "收据": "收条", "领据": "领条"}
_OPENINGS = {"借条": "[今兹]借|借到", "欠条": "[今兹]欠", "收条": "[今兹]收到"}
_BROKEN_DEADLINE = re.compile(r"\d年\w{0,2}月(?=\w{0,2}日[之以]?[前还归付止])")
_LONGEST_VALUE = 60


def _one_of(candidates: Sequence[Amount | WrittenDate], kind: Kind) -> Field:
    """Several with one value are one; several with different values are none."""
    if not candidates or len({each.value for each in candidates}) > 1:
        return Field(kind, doubtful=True)
    parts = [
        part
        for each in candidates
        for part in (each.spellings if isinstance(each, Amount) else [each])
    ]
    value = candidates[0].value
    return Field(kind, value, tuple(each.span for each in parts), value is None, len(parts) > 1)


class Record:
    def __init__(self, mentions: Mentions) -> None:
        self.mentions, self.paper, self._text = mentions, mentions.paper, mentions.text
        self.kind = self._kind()
        self.fields = self._fixed_fields()
        for label, each in (*person_fields(mentions, self.kind, self._has_doubt), *self._others()):
            columns = (label + str(number) * (number > 1) for number in count(1))
            self.fields[next(column for column in columns if column not in self.fields)] = each
        self.fields |= self._chosen_by_user()
        self.fields = {column: self._judged(each) for column, each in self.fields.items()}

    def written(self, column: str) -> str:
        spans = self.fields[column].spans if column in self.fields else ()
        return " / ".join(dict.fromkeys(self._text[start:end] for start, end in spans))

    def value(self, column: str) -> Value:
        return self.fields[column].value if column in self.fields else None

    @cached_property
    def people(self) -> list[str]:
        """Their columns."""
        return [column for column, each in self.fields.items() if each.kind is Kind.PERSON]

    @property
    def parties(self) -> list[tuple[str, str]]:
        """Roles and names."""
        return [(label_of(each), str(name)) for each in self.people if (name := self.value(each))]

    @property
    def doubtful(self) -> list[str]:
        return [column for column, each in self.fields.items() if each.doubtful]

    def written_values(self, column: str) -> dict[Value, Span]:
        """Every amount or date on the paper, if the column is for one."""
        kind, mentions = kind_of_column(column), self.mentions
        amounts = [part for each in mentions.amounts for part in each.spellings]
        found = amounts if kind is Kind.MONEY else mentions.dates if kind is Kind.DAY else []
        return {each.value: each.span for each in found if each.value}

    def problem_with(self, column: str) -> Remark | None:
        """Of a period that ends before it starts, either date may be the wrong one, so that is none."""
        spans = self.fields[column].spans if column in self.fields else ()
        solvable = (each for each in self.mentions.remarks if each.is_solved_by)
        return next((each for each in solvable if not set(each.spans).isdisjoint(spans)), None)

    def has_doubtful_label(self, column: str) -> bool:
        start = self._text.find(column)
        return self._has_doubt((start, start + len(column)))

    def _kind(self) -> str:
        if named := re.findall(KINDS, self.paper.title):
            return _SAME_KIND.get(named[-1], named[-1])
        opening = self._text[:60]
        return next(
            (kind for kind, cue in _OPENINGS.items() if re.search(cue, opening)), self.paper.title
        )

    def _fixed_fields(self) -> dict[str, Field]:
        signed = signing_dates(self._text, self.mentions.dates)
        return {
            TITLE: self._title(),
            AMOUNT: self._amount(),
            DATE: _one_of(signed, Kind.DAY),
            DUE: self._due(signed),
        }

    def _title(self) -> Field:
        title, lines = (
            self.paper.title,
            self.mentions.running.lines_in((0, min(len(self._text), 60))),
        )
        spans = [
            (at, at + len(page.lines[line].text))
            for page, line, at in lines
            if page.lines[line].title
        ]
        is_usual = bool(re.fullmatch(KINDS, title))
        is_odd = bool(re.fullmatch(".条?", title)) and not is_usual
        is_lost = not title and any(char.omission for at, char in self._marked_chars if at < 30)
        return Field(Kind.TEXT, title or None, tuple(spans[:1]), is_odd or is_lost, is_usual)

    def _amount(self) -> Field:
        amounts, is_clear = main_amounts(self._text, self.mentions.amounts, self.kind)
        amount = self._agreed(_one_of(amounts, Kind.MONEY))
        # What stands before a figure may be its first digit, misread.
        before = [(at - 1, at) for at, _ in amount.spans if self._text[at].isdigit()]
        is_clear &= amount.is_proven or not any(map(self._has_doubt, before))
        return amount if is_clear else replace(amount, doubtful=True)

    def _due(self, signed: Sequence[WrittenDate]) -> Field:
        others = [each for each in self.mentions.dates if each not in signed]
        if due := due_dates(self._text, others):
            return _one_of(due, Kind.DAY)
        # Whatever its words, a date after the signing is likely to be when something falls due.
        days = [each.value for each in others if each.value]
        has_later = any(each.value and day > each.value for each in signed[:1] for day in days)
        has_broken = any(
            not any(one.span[0] < each.end() <= one.span[1] for one in others)
            for each in _BROKEN_DEADLINE.finditer(self._text)
        )
        return Field(Kind.DAY, doubtful=has_later or has_broken)

    def _agreed(self, amount: Field) -> Field:
        """Two spellings that differ only by one doubtful character's likely reading have one value."""
        if amount.value is not None or len(amount.spans) != 2:
            return amount
        remark = next((each for each in self.mentions.remarks if each.spans == amount.spans), None)
        remedy = remedy_for(remark, self.mentions.running) if remark else None
        pages = {page.id: page for page in self.paper.pages}
        is_misread = remedy and pages[remedy.spot.page_id].char_at(remedy.spot.place).doubtful
        return replace(amount, value=value_of(remedy.quote)) if remedy and is_misread else amount

    def _has_doubt(self, span: Span) -> bool:
        start, end = span
        return any(
            char.doubtful and start <= at < end + (not char.written)
            for at, char in self._marked_chars
        )

    def _others(self) -> Iterator[tuple[str, Field]]:
        mentions = self.mentions
        taken = [span for each in self.fields.values() for span in each.spans]
        for number in {each.digits: each for each in mentions.numbers}.values():
            is_proven = number.is_identity and number.is_valid and len(number.digits) > 15
            yield (
                IDENTITY if number.is_identity else PHONE,
                Field(Kind.TEXT, number.digits, (number.span,), False, is_proven),
            )
            taken.append(number.span)
        found = [
            (each.label, each.span, False)
            for each in mentions.labels
            if not each.is_in_list and not role_of(each.label)
        ]
        runs_for_a_time = bool(mentions.amounts) and len(self._text) < LONGEST_NOTE
        for label, (start, end), doubtful in (*terms_in(self._text, runs_for_a_time), *found):
            is_new = not any(first < end and start < last for first, last in taken)
            if is_new and 0 < end - start <= _LONGEST_VALUE and label not in FIXED_COLUMNS:
                taken.append((start, end))
                yield label, Field(Kind.TEXT, self._text[start:end], ((start, end),), doubtful)

    @cached_property
    def _marked_chars(self) -> list[tuple[int, Char]]:
        """Those that are doubtful, confirmed or pointed out, with their offsets."""
        marked = []
        for page, index, offset in self.mentions.running.lines_in((0, len(self._text))):
            for char in page.lines[index].chars:
                if char.doubtful or char.confirmed or char.column:
                    marked.append((offset, char))
                offset += bool(char.text and not char.omission)
        return marked

    def _chosen_by_user(self) -> dict[str, Field]:
        spans: dict[str, Span] = {}
        for offset, char in self._marked_chars:
            if char.column and char.written:
                spans[char.column] = spans.get(char.column, (offset,))[0], offset + 1
        texts = {column: (text, ()) for page in self.paper.pages for column, text in page.entries}
        fields = {}
        for column, (text, where) in (
            texts | {key: (self._text[slice(*span)], (span,)) for key, span in spans.items()}
        ).items():
            value = parse_value(text, kind := kind_of_column(column))
            fields[column] = Field(
                kind, value if text else None, where, bool(text) and value is None
            )
        return fields

    def _judged(self, each: Field) -> Field:
        """Doubtful if its ink is or a check fails, unless the user has confirmed all of it."""
        if not each.spans:
            return each
        length = sum(len("".join(self._text[start:end].split())) for start, end in each.spans)
        near = [
            char
            for offset, char in self._marked_chars
            if any(start <= offset < end + (not char.written) for start, end in each.spans)
        ]
        is_confirmed = sum(char.confirmed and bool(char.written.strip()) for char in near) >= length
        has_problem = any(
            first < end and start < last
            for remark in self.mentions.remarks
            if remark.topic.is_problem
            for first, last in remark.spans
            for start, end in each.spans
        )
        has_doubt = any(map(self._has_doubt, each.spans))
        is_unsure = each.doubtful or (has_doubt and not each.is_proven)
        is_empty = each.value is None
        return replace(each, doubtful=is_empty or (not is_confirmed and (is_unsure or has_problem)))
