"""Tell where each paper of a document begins, what its title is, and which paragraphs cross pages."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..core.memo import memoised
from ..document.model import Alignment, Document, Page, Start
from ..language.names import SIGNER
from ..language.numerals import whole_number
from .paragraphs import begins_clause

KINDS = (
    "[借欠收领][条据]|借支单|请假条|合同|协议|契约|证明|"
    "申请|委托书|保证书|承诺书|遗嘱|通知|声明|发票|凭证"
)
_TITLE = re.compile(
    rf"[^，。：；]{{0,18}}(?:{KINDS})[书函单]?(?:（[^，。]{{1,8}}）)?|\w{{1,9}}(?:[单表书信函条]|登记|计划|字据)"
)
_HEADING = re.compile(r"第.{1,3}[章节条部页]|[一二三四五六七八九十]+、|\W*\d*\W*$|今|兹|特此")
_TO_BE_SIGNED = re.compile("合同|协议|契约|遗嘱|书$")
_OPENING = re.compile("今[借收欠向领]|兹[有证收]|尊敬的|亲爱的")
_DATE_ALONE = re.compile(r"\D{0,6}\w{2,4}[年./-] ?\w{1,3}[月./-] ?\w{1,4}[日号]?。?")
_CLAUSE = re.compile(r"^(?:第(\w{1,3}?)条|(\w{1,3}?)、)", re.MULTILINE)
_SENTENCE_ENDS = tuple("。！？：；”.")
_LONGEST_TITLE, _SIGNING_ROWS = 20, 3


class _Facts(NamedTuple):
    """What one page shows by itself."""

    title: int | None  # the index of its line
    is_signed: bool
    has_prose: bool
    is_unfinished: bool
    clauses: list[int]


@dataclass(frozen=True, eq=False)
class Paper:
    pages: tuple[Page, ...]  # the document's, with the guesses at `title` and `runs_on` filled in

    @property
    def is_read(self) -> bool:
        return any(page.lines or not page.unread for page in self.pages)

    @property
    def title(self) -> str:
        lines = self.pages[0].lines[:2]
        return "".join(next((line.text for line in lines if line.title), "").split())


def _is_title(page: Page, index: int) -> bool:
    line, text = page.lines[index], page.lines[index].text.replace(" ", "")
    if line.title is not None:
        return line.title
    alone = all(each.start is Start.PARAGRAPH for each in page.lines[max(1, index) : index + 2])
    if line.cell or not alone or _HEADING.match(text):
        is_customary = not index and alone and text in ("今收到", "今借到", "今领到")
        return is_customary and line.alignment is Alignment.CENTRE
    set_apart = line.alignment is Alignment.CENTRE or line.indent > 2
    is_plain = len(text) <= _LONGEST_TITLE and "：" not in text and not text.endswith(("，", "。"))
    is_named = _TITLE.fullmatch(text) and (not index or re.search(KINDS, text))
    return bool(is_named) or (not index and set_apart and is_plain)


@memoised
def _facts_of(page: Page) -> _Facts:
    rows = [text for text in page.text.split("\n") if text.strip()]
    # A serial number or a stray mark may stand above the title.
    above = 1 + (bool(page.lines) and len(page.lines[0].text) < 14)
    title = next((at for at in range(len(page.lines))[:above] if _is_title(page, at)), None)
    ending = (row for row in rows[1:][-_SIGNING_ROWS:] if "，" not in row)
    is_signed = any(SIGNER.search(row) or _DATE_ALONE.fullmatch(row) for row in ending)
    is_full = bool(rows) and len(rows[-1]) > 0.7 * max(map(len, rows))
    numbers = ("".join(each) for each in _CLAUSE.findall(page.text))
    return _Facts(
        title,
        is_signed and not ("，" in rows[-1] and is_full),
        any(mark in page.text for mark in "，。"),
        is_full
        and not rows[-1].endswith(_SENTENCE_ENDS)
        and page.lines[-1].start is not Start.BESIDE,
        [value for each in numbers if (value := whole_number(each))],
    )


def _runs_on(previous: Page, page: Page) -> bool:
    first, last = page.lines[0], previous.lines[-1]
    if first.cell or last.cell:
        return False
    if page.runs_on is not None:
        return page.runs_on
    is_plain = first.alignment is Alignment.LEFT and not first.indent
    is_open = _facts_of(previous).is_unfinished and not _facts_of(previous).is_signed
    return is_open and is_plain and not begins_clause(first.text, last.text)


def _is_next_in_file(previous: Page, page: Page) -> bool:
    return page.source == previous.source and page.number == previous.number + 1


def _begins_paper(earlier: Sequence[Page], page: Page) -> bool:
    """Another photo is another paper, unless its words show that it goes on."""
    if page.begins_paper is not None:
        return page.begins_paper
    previous = next((each for each in reversed(earlier) if each.lines), earlier[-1])
    own, before, first = _facts_of(page), _facts_of(previous), _facts_of(earlier[0])
    if own.title is not None or page.framing.regions or _OPENING.match(page.text[:4]):
        return True
    if not page.lines or not previous.lines:
        return not _is_next_in_file(earlier[-1], page)
    if before.is_signed:
        return own.has_prose or not (own.is_signed and _is_next_in_file(earlier[-1], page))
    title = "" if first.title is None else earlier[0].lines[first.title].text
    return not (
        _is_next_in_file(earlier[-1], page)
        or own.clauses[:1] == [each + 1 for each in before.clauses[-1:]] != []
        or _TO_BE_SIGNED.search(title)
        or (
            before.has_prose
            and own.is_signed
            and len(page.rows) <= 2 * _SIGNING_ROWS
            and not own.has_prose
        )
        or (
            (title or own.is_signed)
            and previous.lines[-1].start is Start.CONTINUES
            and _runs_on(previous, page)
        )
    )


@memoised
def _settled(page: Page, runs_on: bool | None) -> Page:
    lines, at = page.lines, _facts_of(page).title
    if at is not None and lines[at].title is None:
        lines = (*lines[:at], replace(lines[at], title=True), *lines[at + 1 :])
    is_same = lines is page.lines and page.runs_on == runs_on
    return page if is_same else replace(page, lines=lines, runs_on=runs_on)


def _paper_of(pages: Sequence[Page]) -> Paper:
    written = pairwise(page for page in pages if page.lines)
    runs_on = {page.id: _runs_on(previous, page) for previous, page in written}
    return Paper(tuple(_settled(page, runs_on.get(page.id)) for page in pages))


def papers_of(document: Document) -> list[Paper]:
    """Photos of banknotes are in none."""
    groups: list[list[Page]] = []
    for page in (each for each in document.pages if not each.shows_banknotes):
        if groups and not _begins_paper(groups[-1], page):
            groups[-1].append(page)
        else:
            groups.append([page])
    return list(map(_paper_of, groups))


class ForEachPaper[Result]:
    """Works out something for each paper, and again only for those that have changed since."""

    def __init__(self, work: Callable[[Paper], Result]) -> None:
        self._work = work
        self._known: dict[
            tuple[int, ...], tuple[Paper, Result]
        ] = {}  # a paper keeps its ids in use

    def __call__(self, papers: Iterable[Paper]) -> list[Result]:
        known, keyed = self._known, ((tuple(map(id, each.pages)), each) for each in papers)
        self._known = fresh = {
            key: known.get(key) or (each, self._work(each)) for key, each in keyed
        }
        return [result for _, result in fresh.values()]
