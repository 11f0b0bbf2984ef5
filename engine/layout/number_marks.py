"""Marks between two digits, where one dot or comma decides what the number is.

The recogniser cannot tell 1,200 from 1，200 by shape, so the room around the mark decides: a mark
within a number leaves none. Whatever the room does not settle is put to the user.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..core.geometry import Box
from ..document.model import Char
from ..language.conventions import HALF_WIDTH

_TIGHT, _WIDE = 0.55, 0.85  # from digit to digit, in character sizes
_ONE_SIGN = 0.15  # between % and what may be the last ring of ‰
_SURE = 0.9
_LIKE_LETTERS, _CLEAR_LEAD = {"0": "O", "1": "I"}, 5.0
_CODE = re.compile(r"[A-Z]+[-·]?\d[A-Z\d]+")
_MARK = re.compile(r"(?<=\d)[，：、。.](?=\d)")
_SLANTED_ONE = re.compile(
    r"(?<=20\d)/(?=年\d)|(?<=20)/(?=\d年\d)|(?<=\d[年月])/(?=\d?[月日号])|(?<=\d{12})/(?=\d)"
)  # but 200/年 is a price
_LIST_NUMBER = re.compile(r"\d{1,2}\.\d.*[^\x00-\x7f]")  # 4. 20万元 may be item 4
_RATE = re.compile(r"、\d[%‰]")
_WITHIN_NUMBER = re.compile(r"，\d{3}(?!\d)|：\d")
_NO_NUMBER_OF_ITS_OWN = re.compile(r"，0\d\d(?!\d)")


def _doubted(char: Char, other: str) -> Char:
    alternatives = (other, *(each for each in char.alternatives if each not in (other, char.text)))
    return replace(char, doubtful=True, alternatives=alternatives[:9])


def _settled(mark: Char, rest: str, room: float) -> Char:
    """`rest` is the text from the mark on."""
    if _WITHIN_NUMBER.match(rest):
        narrow = replace(mark, text=HALF_WIDTH[mark.text])
        if room < _TIGHT or _NO_NUMBER_OF_ITS_OWN.match(rest):
            return narrow
        return _doubted(mark, narrow.text) if room < _WIDE else mark
    # A sentence that ends leaves more room, and so does a list of rates.
    if (mark.text == "。" or _RATE.match(rest)) and room < _WIDE:
        return _doubted(replace(mark, text="."), mark.text)
    if mark.text == ".":
        return _doubted(mark, "、") if room > _WIDE else mark
    return _doubted(mark, ".") if room < _TIGHT or mark.confidence < _SURE else mark


def _in_a_code(char: Char) -> Char:
    """Among letters, the language model's liking for whole numbers must not settle 1 against I."""
    letter = _LIKE_LETTERS.get(char.text, "")
    scores = char.evidence.by_reading if char.evidence else {}
    is_close = letter in scores and scores[letter] > scores.get(char.text, 0) - _CLEAR_LEAD
    return _doubted(char, letter) if is_close else char


def with_number_marks(chars: Sequence[Char], boxes: Sequence[Box], size: float) -> list[Char]:
    """`boxes` are those of the characters on a level line, and `size` is theirs."""
    chars, written = list(chars), [at for at, char in enumerate(chars) if char.written]
    text = "".join(char.written for char in chars)
    for match in _MARK.finditer(text):
        before, at, after = written[match.start() - 1 : match.end() + 1]
        room = (boxes[after].left - boxes[before].right) / size
        chars[at] = _settled(chars[at], text[match.start() :], room)
        if _LIST_NUMBER.match(text) and match.start() <= 2 and room > _TIGHT:
            chars[at] = _doubted(chars[at], "、")
    for match in _SLANTED_ONE.finditer(text):
        at = written[match.start()]
        chars[at] = _doubted(replace(chars[at], text="1"), "/")
    for match in _CODE.finditer(text):
        for at in written[match.start() : match.end()]:
            chars[at] = _in_a_code(chars[at])
    for match in re.finditer("%。", text):
        sign, ring = written[match.start() : match.end()]
        if boxes[ring].left - boxes[sign].right < _ONE_SIGN * size:
            chars[sign], chars[ring] = (
                _doubted(chars[sign], "‰"),
                replace(chars[ring], doubtful=True),
            )
    return chars
