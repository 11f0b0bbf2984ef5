"""Labels and groups of characters that several stages agree on."""

import string

import numpy as np

from .arrays import Integers, Mask

NOT_A_CHARACTER = "\ue000"  # halves, merged pairs and specks
CROSSED_OUT = "\ue001"

DIGITS = string.digits
LETTERS = string.ascii_letters
PUNCTUATION = "，。、；：？！“”（）《》【】…—."
SIGNS = "〇￥%/+=×√#&@*~-々①②③④⑤⑥⑦⑧⑨⑩℃㎡→□"
RARER_SIGNS = "‰±≤≥÷<>$〔〕☑☒Φ"
# Each differs from the other only in size or place.
SAME_SHAPES = {"°": "。", "·": ".", "²": "2", "³": "3", "‘": "“", "’": "，"}
SYMBOLS = DIGITS + LETTERS + PUNCTUATION + SIGNS
FULL_WIDTH = dict(zip(",;:?!()[]", "，；：？！（）【】", strict=True))

BARE_STROKES = "一二三1Il丨"  # what any stray line reads as
CAPITAL_NUMERALS = "零壹贰叁肆伍陆柒捌玖"
PLAIN_NUMERALS = "〇一二三四五六七八九"


HAN_RANGES = (range(0x3400, 0xA000), range(0x20000, 0x32400))
# Any letter beyond Latin. The true ranges would take a millisecond to compile in every pattern.
HAN = r"[^\W\x00-\xff①-⑳]"


def is_chinese(character: str) -> bool:
    code = ord(character[:1] or " ")
    return code in HAN_RANGES[0] or code in HAN_RANGES[1] or character == "〇"


def is_han(code_points: Integers) -> Mask:
    return np.any(
        [(code_points >= each.start) & (code_points < each.stop) for each in HAN_RANGES], 0
    )


def code_points_of(text: str) -> Integers:
    return np.array([ord(character) for character in text], np.int64)


def gb2312_rows(first: int, last: int) -> str:
    cells = (bytes([row, cell]) for row in range(first, last + 1) for cell in range(0xA1, 0xFF))
    return "".join(cell.decode("gb2312", "ignore") for cell in cells)


COMMON = gb2312_rows(0xB0, 0xD7)  # the 3,755 characters of level 1
