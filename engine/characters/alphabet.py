"""Labels and groups of characters that several stages agree on."""

import string

NOT_A_CHARACTER = "\ue000"  # halves, merged pairs and specks
CROSSED_OUT = "\ue001"

DIGITS = string.digits
LETTERS = string.ascii_letters
PUNCTUATION = "，。、；：？！“”（）《》【】…—."
SIGNS = "〇￥%/+=×√#&@*~-々①②③④⑤⑥⑦⑧⑨⑩℃㎡→□"
SYMBOLS = DIGITS + LETTERS + PUNCTUATION + SIGNS
FULL_WIDTH = dict(zip(",;:?!()[]", "，；：？！（）【】", strict=True))

CAPITAL_NUMERALS = "零壹贰叁肆伍陆柒捌玖"
PLAIN_NUMERALS = "〇一二三四五六七八九"


def is_chinese(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or character >= "\U00020000" or character == "〇"


def gb2312_rows(first: int, last: int) -> str:
    cells = (bytes([row, cell]) for row in range(first, last + 1) for cell in range(0xA1, 0xFF))
    return "".join(cell.decode("gb2312", "ignore") for cell in cells)


COMMON = gb2312_rows(0xB0, 0xD7)  # the 3,755 characters of level 1
