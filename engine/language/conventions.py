"""Spell a line as a typist would. One character always stays one character."""

import re

from ..characters.alphabet import FULL_WIDTH, is_chinese

_HALF_WIDTH = str.maketrans({wide: narrow for narrow, wide in FULL_WIDTH.items()})
_YEAR = re.compile("[一二][一二三四五六七八九〇0Oo。○]{3}(?=年)")
_WITHIN_NUMBER = re.compile(r"(?<=\d)，(?=\d{3}(?!\d))|(?<=\d)：(?=\d\d)")
_DECIMAL_POINT = re.compile(r"(?<=\d\d)[、，。](?=\d\d(?:元|）|$))|(?<=\d)[、。](?=\d+[%元万])")
_ZERO_IN_NUMBER = re.compile(r"(?<=\d)[〇Oo]+(?=[\d元年月日万.）]|$)")
_STRAIGHT_QUOTE = re.compile('"')


def conventional(text: str) -> str:
    text = _YEAR.sub(lambda year: re.sub("[0Oo。○]", "〇", year[0]), text)
    text = _ZERO_IN_NUMBER.sub(lambda zeros: "0" * len(zeros[0]), text)
    text = _DECIMAL_POINT.sub(".", text)
    if not any(map(is_chinese, text)) and re.search("[A-Za-z]{3}", text):
        return text.translate(_HALF_WIDTH)
    text = _STRAIGHT_QUOTE.sub(
        lambda quote: "“”"[len(re.findall('["“”]', text[: quote.start()])) % 2], text
    )
    return _WITHIN_NUMBER.sub(lambda mark: mark[0].translate(_HALF_WIDTH), text)
