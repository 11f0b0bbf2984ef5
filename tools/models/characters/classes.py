"""Choose the characters that the SVM knows."""

from collections import Counter

import opencc
from tengxie.engine.core.alphabet import (
    COMMON,
    CROSSED_OUT,
    NOT_A_CHARACTER,
    RARER_SIGNS,
    SYMBOLS,
    gb2312_rows,
)
from tengxie.engine.language.names import GIVEN_NAME_CHARACTERS, SURNAMES

from ..sources import Sources
from ..text.names import RARER_NAME_CHARACTERS

_TRADITIONAL_AMONG = 1500  # the commonest characters, whose traditional forms are added
_OLD_FORMS = "貳參陸萬圓圆著裡裏為爲於後臺麼"


def count_characters(sources: Sources) -> Counter[str]:
    """Frequencies per million, averaged over kinds of text so that laws do not dominate."""
    total: Counter[str] = Counter()
    names = ("contracts", "news", "encyclopedia", "words")
    for name in names:
        text = "".join(sources.paragraphs(name))
        for character, count in Counter(text).items():
            total[character] += count * 10**6 // (len(text) * len(names)) + 1
    return total


def choose_classes(frequencies: Counter[str]) -> str:
    def commonest(characters: str, count: int) -> str:
        return "".join(sorted(characters, key=lambda each: -frequencies[each])[:count])

    to_traditional = opencc.OpenCC("s2tw")
    traditional = "".join(map(to_traditional.convert, commonest(COMMON, _TRADITIONAL_AMONG)))
    chinese = COMMON + SURNAMES + GIVEN_NAME_CHARACTERS + traditional + _OLD_FORMS
    chinese += gb2312_rows(0xD8, 0xF7) + RARER_NAME_CHARACTERS
    return "".join(dict.fromkeys(chinese + SYMBOLS + RARER_SIGNS + NOT_A_CHARACTER + CROSSED_OUT))
