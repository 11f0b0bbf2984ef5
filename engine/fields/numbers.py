"""Identity numbers and phone numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..document.running_text import Span
from .findings import Remark, Topic

# A space may part the groups of one number, or two numbers.
_DIGITS = re.compile(r"(?<![\d.])\d[\d -]{3,}[\dXx×]", re.ASCII)
# A digit that was misread as a sign or a letter must not hide its number.
_LABELLED = re.compile(
    r"(身份证|电话|手机)[号码：: ]{0,3}+(?=[^\d\n]?\d)((?:\d*+[^\d\s，。、；（-](?=\d)){1,3}\d++[Xx×]?)"
)
_AFTER_IDENTITY = re.compile(r"(?:身份证|证件)[^\d\n]{0,6}$")
_AFTER_PHONE = re.compile(r"(?:电话|手机|联系方式)[^\d\n]{0,4}$")
_LIKE_IDENTITY = re.compile(r"\d{6}(?:19|20)\d{9}[\dXx×]")
_MOBILE = r"(?:86)?1[3-9]\d{9}"
_PHONE = re.compile(rf"{_MOBILE}|0\d{{9,11}}|[2-9]\d{{6,7}}|[48]00\d{{7}}|(?:1[02]|9[56])\d{{3}}")
_IDENTITY_LENGTH, _MOBILE_LENGTH = 18, 11


class Number(NamedTuple):
    span: Span
    digits: str
    is_identity: bool  # or else a phone number

    @property
    def is_valid(self) -> bool:
        return (
            is_identity_number(self.digits)
            if self.is_identity
            else bool(_PHONE.fullmatch(self.digits))
        )


def is_identity_number(number: str) -> bool:
    """By GB 11643; the older 15-digit numbers have no check digit."""
    if not re.fullmatch(r"\d{17}[\dXx×]", number):
        return len(number) == 15 and number.isdecimal()
    values = [10 if each in "Xx×" else int(each) for each in number]
    return sum(value * 2 ** (17 - index) for index, value in enumerate(values)) % 11 == 1


def _bare(text: str) -> str:
    return re.sub("[ -]", "", text).replace("×", "X").upper()


def _numbers_in_run(text: str, start: int, end: int) -> Iterator[Span]:
    """Groups of digits are gathered until they are long enough for a number."""
    before = text[max(0, start - 12) : start]
    length = _IDENTITY_LENGTH if _AFTER_IDENTITY.search(before) else _MOBILE_LENGTH
    for space in re.finditer(" +", text[start:end]):
        first, rest = text[start : start + space.start()], text[start + space.end() : end]
        is_whole = len(_bare(first)) >= length - 1 or (
            length == _MOBILE_LENGTH and _PHONE.fullmatch(_bare(first))
        )
        if is_whole and len(_bare(rest)) >= 7:
            yield start, start + len(first)
            yield from _numbers_in_run(text, end - len(rest), end)
            return
    yield start, end


def numbers_in(text: str) -> Iterator[Number]:
    garbled = [
        Number(each.span(2), _bare(each[2]), each[1] == "身份证")
        for each in _LABELLED.finditer(text)
        if abs(len(each[2]) - (_IDENTITY_LENGTH if each[1] == "身份证" else _MOBILE_LENGTH)) < 2
    ]
    yield from garbled
    for run in _DIGITS.finditer(text):
        if any(each.span[0] <= run.start() < each.span[1] for each in garbled):
            continue
        for start, end in _numbers_in_run(text, *run.span()):
            digits, before = _bare(text[start:end]), text[max(0, start - 12) : start]
            is_phone = _AFTER_PHONE.search(before) or re.fullmatch(_MOBILE, digits)
            is_labelled = _AFTER_IDENTITY.search(before) and not _AFTER_PHONE.search(before)
            if (is_labelled and len(digits) > 9) or _LIKE_IDENTITY.fullmatch(digits):
                yield Number((start, end), digits, True)
            elif is_phone:
                yield Number((start, end), digits, False)


def check_numbers(numbers: Sequence[Number]) -> Iterator[Remark]:
    for number in (each for each in numbers if not each.is_valid):
        topic = Topic.BAD_IDENTITY_NUMBER if number.is_identity else Topic.BAD_PHONE_NUMBER
        yield Remark(topic, (number.span,), partial(_is_valid_as, number))


def _is_valid_as(number: Number, texts: Sequence[str]) -> bool:
    return number._replace(digits=_bare(texts[0])).is_valid
