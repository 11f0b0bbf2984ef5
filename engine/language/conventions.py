"""Spell a line as a typist would. A rule here may change a character's form, never its meaning."""

import re

from ..core.alphabet import FULL_WIDTH, is_chinese

HALF_WIDTH = {wide: narrow for narrow, wide in FULL_WIDTH.items()}
_YEAR = re.compile("[一二][一二三四五六七八九〇0Oo○]{3}(?=年)")
_ZERO_AFTER_DIGIT = re.compile(r"(?<=\d)〇+")
# Between digits the form is the meaning: 100，200 is two numbers, and 100,200 is one.
_MARK_AMONG_WORDS = re.compile(r"(?<!\d)[{0}]|[{0}](?!\d)".format("".join(HALF_WIDTH)))
_STRAIGHT_QUOTE = re.compile('"')


def conventional(text: str) -> str:
    """One character always stays one character."""
    text = _YEAR.sub(lambda year: re.sub("[0Oo○]", "〇", year[0]), text)
    text = _ZERO_AFTER_DIGIT.sub(lambda zeros: "0" * len(zeros[0]), text)
    if not any(map(is_chinese, text)) and re.search("[A-Za-z]{3}", text):
        return _MARK_AMONG_WORDS.sub(lambda mark: HALF_WIDTH[mark[0]], text)
    return _STRAIGHT_QUOTE.sub(
        lambda quote: "“”"[len(re.findall('["“”]', text[: quote.start()])) % 2], text
    )
