"""Names, identity numbers and phone numbers."""

import re
from collections.abc import Iterator

from ..core.alphabet import HAN
from ..language.names import LABELLED_NAME, NAME_IN_TEXT
from .findings import Remark, Span, Topic

_IDENTITY = re.compile(
    r"(?:身份证|证件)[^\d\n]{0,6}(\d[\d ]{9,22}[Xx×]?)|(?<![\d.])(\d{6}(?:19|20)\d{9}[\dXx×])(?!\d)"
)
_PHONE = re.compile(r"(?:电话|手机|联系方式)[^\d\n]{0,4}(\d[\d -]{3,}\d)")
_VALID_PHONE = re.compile(r"(?:86)?1[3-9]\d{9}|0\d{9,11}|[2-9]\d{6,7}|[48]00\d{7}")


def is_identity_number(number: str) -> bool:
    """By GB 11643; the older 15-digit numbers have no check digit."""
    if len(number) != 18:
        return len(number) == 15 and number.isdecimal()
    values = [10 if each in "Xx×" else int(each) for each in number]
    return sum(value * 2 ** (17 - index) for index, value in enumerate(values)) % 11 == 1


def check_numbers(text: str) -> Iterator[Remark]:
    for match in _IDENTITY.finditer(text):
        group = 1 if match[1] else 2
        if not is_identity_number(match[group].replace(" ", "")):
            yield Remark(Topic.BAD_IDENTITY_NUMBER, (match.span(group),))
    for match in _PHONE.finditer(text):
        if not _VALID_PHONE.fullmatch(re.sub("[ -]", "", match[1])):
            yield Remark(Topic.BAD_PHONE_NUMBER, (match.span(1),))


def _near_misses(name: str, text: str) -> Iterator[Span]:
    for index in range(len(name)):
        pattern = f"{name[:index]}(?!{name[index]}){HAN}{name[index + 1 :]}"
        yield from (match.span() for match in re.finditer(pattern, text))


def check_names(text: str) -> Iterator[Remark]:
    found = [match for pattern in (LABELLED_NAME, NAME_IN_TEXT) for match in pattern.finditer(text)]
    names = {match[1]: match.span(1) for match in reversed(found)}
    roles = {match.span(1): match[0][:2] for match in found}
    reported = set()
    for name, span in names.items():
        yield from (Remark(Topic.NAME, (match.span(),)) for match in re.finditer(name, text))
        for other in _near_misses(name, text):
            # Relatives' names often differ by one character too, but then they sign in other roles.
            spelt = text[other[0] : other[1]]
            two_people = (
                spelt in names
                and roles[span] != roles[names[spelt]]
                and text[span[0] - 1] == text[names[spelt][0] - 1] == "："
            )
            if (
                (len(name) > 2 or other in roles)
                and not two_people
                and frozenset((name, spelt)) not in reported
            ):
                reported.add(frozenset((name, spelt)))
                yield Remark(Topic.NAME_READ_TWO_WAYS, tuple(sorted((span, other))))
