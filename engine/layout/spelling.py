"""Finish a block's characters as a typist would: conventions, spaces, and doubt around numbers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ..core.alphabet import is_chinese
from ..document.model import Char, Omission
from ..language.conventions import conventional
from ..language.numerals import NUMERALS
from .blocks import Block, gaps_in, text_of
from .number_marks import with_number_marks

# In character sizes. A 1 leaves much room on both sides, so numbers need more than words.
_WORD_GAP, _NUMBER_GAP, _CHINESE_GAP = 0.22, 0.4, 1.1


def _spaces_in(block: Block, chars: list[Char]) -> Iterator[int]:
    """The indices of the characters that follow one."""
    gaps = gaps_in(block)
    latin = [char.text.isascii() and char.has_box and not char.omission for char in chars]
    within_words = [gap for gap, pair in zip(gaps, pairwise(latin), strict=True) if all(pair)]
    word_gap = max(_WORD_GAP, median(within_words or [0]) + 0.18)
    wide_gap = _CHINESE_GAP + min(0.4, median(gaps or [0]))
    for index, gap in enumerate(gaps, start=1):
        first, second, said = (
            chars[index - 1].written,
            chars[index].written,
            block[index].follows_space,
        )
        if block[index - 1].is_exact and block[index].is_exact:
            is_spaced = bool(said) or gap > wide_gap
        elif chars[index - 1].omission is Omission.UNREADABLE:  # a lost word parts two numbers
            lost, earlier = block[index - 1], chars[index - 2].written if index > 1 else ""
            is_spaced = earlier.isdigit() and second.isdigit() and lost.box.width > lost.size
        elif not (latin[index - 1] and latin[index]):
            is_spaced = bool(second) and (first.isalnum() or first == "%") and gap > wide_gap
            is_spaced |= is_chinese(first) and second in ("□", "☑", "☒") and gap > _WORD_GAP
        elif first.isalpha() or second.isalpha():
            is_spaced = second.isalnum() and gap > word_gap if said is None else said
            is_spaced |= gap > word_gap + _NUMBER_GAP
        else:
            is_spaced = first.isdigit() and gap > word_gap + (0 if said else _NUMBER_GAP)
        if is_spaced and gap > -_WORD_GAP:
            yield index


def _with_doubt_beside_omissions(chars: list[Char]) -> list[Char]:
    """Lost ink beside a numeral may change an amount, so the numerals are put up for checking too."""
    chars = list(chars)
    for index in (index for index, char in enumerate(chars) if char.omission):
        around = [at for at in (index - 1, index + 1) if 0 <= at < len(chars)]
        if numerals := [at for at in around if chars[at].written in NUMERALS]:
            for at in (index, *numerals):
                chars[at] = replace(chars[at], doubtful=True)
    return chars


def finish_chars(block: Block) -> tuple[Char, ...]:
    if not block:
        return ()
    spelt = iter(conventional(text_of(block)))
    chars = [
        replace(each.char, text=next(spelt)) if each.char.written else each.char for each in block
    ]
    chars = with_number_marks(chars, [each.box for each in block], block[0].size)
    chars = _with_doubt_beside_omissions(chars)
    chars = [each.char if each.is_exact else char for each, char in zip(block, chars, strict=True)]
    for index in reversed(list(_spaces_in(block, chars))):
        chars.insert(index, Char(" ", chars[index - 1].box.gap_to(chars[index].box)))
    return tuple(chars)
