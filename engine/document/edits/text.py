"""Edit pages through their text, keeping each character tied to a box."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain, groupby, takewhile

from ...core.geometry import Box, enclose
from ..model import Char, Line, Omission, Page, Start
from ..running_text import RunningText, Span
from .breaks import Break, Token, are_neighbours, as_typed, pages_from, tokens_of
from .chars import confirmed, deleted, typed_into

_BREAKS = re.compile("[\n\t]")


def _text_of(token: Token) -> str:
    return token.text if isinstance(token, Break) else token.written


def _is_letter(token: Token) -> bool:
    return isinstance(token, Char) and bool(token.written)


def _is_vacant(token: Token) -> bool:
    """As after a backspace, when the emptied boxes wait for what is typed next."""
    return isinstance(token, Char) and (token.omission is Omission.DELETED or not token.text)


def _erased(token: Token) -> Token:
    if isinstance(token, Break):
        return as_typed(token, "")
    return deleted(token) if token.written else token


def _written_over(old: Sequence[Token], letters: str, direction: int) -> Iterator[Token]:
    """Each letter takes a box if there are as many; otherwise each line's share of them parts its own."""
    count, done = sum(map(_is_letter, old)), 0
    for are_letters, group in groupby(old, _is_letter):
        if not are_letters:
            yield from map(_erased, group)
            continue
        chars = [each for each in group if isinstance(each, Char)]
        start, end = (round(each * len(letters) / count) for each in (done, done + len(chars)))
        done += len(chars)
        if count == len(letters):
            yield from map(confirmed, chars, letters[start:end], strict=True)
        elif start < end:
            yield from typed_into(
                enclose(char.box for char in chars), letters[start:end], direction
            )
        else:
            yield from map(deleted, chars)


class _Typist:
    """Works through the tokens from first to last, as a cursor does."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._ahead = deque(tokens)
        self._behind = [self._ahead.popleft()]

    @property
    def tokens(self) -> list[Token]:
        return [*self._behind, *self._ahead]

    def _breaks_behind(self) -> Iterator[Break]:
        return (each for each in reversed(self._behind) if isinstance(each, Break))

    @property
    def _direction(self) -> int:
        page = next(each.page for each in self._breaks_behind() if each.page)
        return page.direction_of(next(self._breaks_behind()).line)

    def _take(self, count: int) -> list[Token]:
        """As far as the last of so many characters of the text."""
        taken = []
        while count:
            taken.append(self._ahead.popleft())
            count -= len(_text_of(taken[-1]))
        return taken

    def _unseen_ahead(self) -> list[Token]:
        return list(takewhile(lambda each: not _text_of(each), self._ahead))

    def _room(self) -> Box:
        """For characters typed where there was no box: the gap there, or else a sliver."""
        before, after = self._behind[-1], self._ahead[0] if self._ahead else None
        if isinstance(before, Break):
            first = after.box if isinstance(after, Char) else before.line.box
            return first.sliced(8, self._direction)[0]
        if isinstance(after, Char) and are_neighbours(before.box, after.box, self._direction):
            return before.box.gap_to(after.box)
        return before.box.sliced(8, self._direction)[-1]

    def _cut_earlier(self, letters: str) -> list[Token]:
        """Text that was cut from this page and is pasted back brings its ink along."""

        def on_this_page(token: Token) -> bool:
            return isinstance(token, Char) or not token.page

        earlier = list(takewhile(on_this_page, reversed(self._behind)))[::-1]
        near = chain(earlier, takewhile(on_this_page, self._ahead))
        cut = [each for each in near if isinstance(each, Char) and each.text and _is_vacant(each)]
        start = "".join(char.text for char in cut).find(letters)
        if start < 0 or len(letters) < 2:
            return []
        moved = {id(char): confirmed(char, char.text) for char in cut[start : start + len(letters)]}
        self._behind = [each for each in self._behind if id(each) not in moved]
        self._ahead = deque(each for each in self._ahead if id(each) not in moved)
        return list(moved.values())

    def _insert(self, letters: str) -> None:
        moved = self._cut_earlier(letters)
        while letters and not moved and any(map(_is_vacant, self._unseen_ahead())):
            if isinstance(token := self._ahead.popleft(), Char) and _is_vacant(token):
                token, letters = confirmed(token, letters[0]), letters[1:]
            self._behind.append(token)
        self._behind += moved or typed_into(self._room(), letters, self._direction)

    def _styled(self, new: Break) -> Break:
        """A new paragraph is set like the one that it was split from; after a title, like the next."""
        model = next(
            each.line
            for each in self._breaks_behind()
            if each.line.start is Start.PARAGRAPH or each.page
        )
        following = next(filter(_text_of, self._ahead), None)
        ends_title = model.title and not isinstance(following, Char)
        model = following.line if ends_title and isinstance(following, Break) else model
        if model.cell or (ends_title and model.title):
            model = Line(model.box, (), indent=2)
        line = replace(new.line, alignment=model.alignment, indent=model.indent)
        return replace(new, line=replace(line, title=bool(model.title), arranged=True))

    def _break_line(self, text: str) -> None:
        """Where the handwriting wraps already, that break serves."""
        line, following = (
            next(self._breaks_behind()).line,
            next(filter(_text_of, self._ahead), None),
        )
        ends_table = following is None or (isinstance(following, Break) and not following.line.cell)
        if (
            line.cell
            and text == "\n"
            and len(self._behind) == 1
            and isinstance(first := self._behind[0], Break)
        ):
            above = Line(self._room(), (), arranged=True)
            self._behind = [replace(first, line=above), replace(first, text=text, page=None)]
            return
        if line.cell and not (ends_table and text == "\n"):
            self._behind += typed_into(self._room(), " ", self._direction)
            return
        while self._ahead and isinstance(self._ahead[0], Char) and not _text_of(self._ahead[0]):
            self._behind.append(self._ahead.popleft())
        wrap = self._ahead[0] if self._ahead else None
        if isinstance(wrap, Break) and not wrap.text and not (wrap.page and text == "\t"):
            self._ahead.popleft()
        else:
            wrap = Break(Line(self._room(), (), direction=line.direction), "")
        new = as_typed(wrap, text)
        self._behind.append(self._styled(new) if text == "\n" else new)

    def skip(self, count: int) -> None:
        self._behind += self._take(count)

    def keep(self, count: int) -> None:
        """As it is, doubts and all, even if the page is read again."""
        first = max(at for at, each in enumerate(self._behind) if isinstance(each, Break))
        self._behind[first:] = (
            replace(each, line=replace(each.line, arranged=True))
            if isinstance(each, Break)
            else each
            for each in (*self._behind[first:], *self._take(count))
        )

    def confirm(self, count: int) -> None:
        self._behind += (
            confirmed(each, each.text) if isinstance(each, Char) and each.written else each
            for each in self._take(count)
        )

    def replace(self, count: int, text: str) -> None:
        old, letters = self._take(count), _BREAKS.sub("", text)
        overwrites = bool(letters) and any(map(_is_letter, old))
        new = list(
            _written_over(old, letters, self._direction) if overwrites else map(_erased, old)
        )
        rest = len(self._ahead)
        self._ahead.extendleft(reversed(new))
        for part in filter(None, re.split("([\n\t])", text)):
            if _BREAKS.match(part):
                self._break_line(part)
            elif overwrites:
                for _ in part:
                    while not _is_letter(token := self._ahead.popleft()):
                        self._behind.append(token)
                    self._behind.append(token)
            else:
                self._insert(part)
        while len(self._ahead) > rest:
            self._behind.append(self._ahead.popleft())


def retype(running: RunningText, span: Span, text: str, confirming: bool = True) -> list[Page]:
    """Replace a span, and return the pages around it. Characters that stay keep their own ink.

    Unless `confirming`, they stay doubtful too: whoever pastes a page has not looked at all of it.
    """
    (start, end), first = span, running.page_index(max(0, span[0] - 1))
    indices = range(first, min(running.page_index(end) + 2, len(running.pages)))
    typist, old = _Typist(tokens_of(running, indices)), running.text[start:end]
    typist.skip(start - running.starts[first])
    steps = SequenceMatcher(None, old, text, autojunk=False).get_opcodes()
    if len(old) == len(text) < 5 and confirming and not _BREAKS.search(old + text):
        steps = [("replace", 0, len(old), 0, len(text))]  # 1211 for 1121 moves no digit
    for step, old_start, old_end, new_start, new_end in steps:
        if step == "equal":
            (typist.confirm if confirming else typist.keep)(old_end - old_start)
        else:
            typist.replace(old_end - old_start, text[new_start:new_end])
    return pages_from(typist.tokens, running.flowing)


def replace_text(page: Page, start: int, end: int, text: str) -> Page:
    """Replace `page.text[start:end]`."""
    return retype(RunningText([page], flowing=False), (start, end), text)[0]
