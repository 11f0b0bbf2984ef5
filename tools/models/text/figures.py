"""Lines full of numbers, signs and Latin words, as forms and accounts have them."""

import random
import re
from pathlib import Path

from tengxie.engine.language.names import GIVEN_NAME_CHARACTERS, SURNAMES

_ENGLISH = Path("/usr/share/common-licenses/Apache-2.0")
_CHOICE = re.compile(r"\[([^][]*)]")
# 9 is any digit, and 8 any but 0.
AMOUNTS_AND_DATES = (
    "[-|-||+]8[|9|99].[9|99]", "[-|||￥]8[|9],999[|.99|.00]", "[-||￥]8[00|000|0000|50|900][|.00|元]",
    "[-||]0.[9|99]", "8[|9].[9|99][%|‰]", "8[%|‰]", "20[1|2]9-[08|1[0|1|2]]-[08|19|28]",
    "20[1|2]9.8.[8|19|28]", "20[1|2]9/8/[8|19]", "20[1|2]9年8月[8|19|28]日", "8-8[9|][天|个月|元]",
    "[8|19]:[00|30|59]", "8,999,000", "8.9万元",
)  # fmt: skip
_OTHERS = (
    "8[|9]×8[|9]=8[9|99]", "8+8[|9]=89", "89÷8=8", "8/8", "89元/[斤|个|月|吨]", "[-|]8[|9]℃",
    "89°", "±8[mm|cm|%|]", "[≤|≥|<|>]8[|9|.9][%|kg|天|]", "Φ8[|9]", "89[|.9][m²|m³|㎡|平方米]",
    "〔2099〕8[|9]号",
    "0999-8999999", "18999999999", "No.0099999", "8-8-809", "$8[|9].99", "8、8[9|000][元|%|万元|号]",
    "8[|9]、8[|9]", "89，89", "（8）", "A8", "[GB|HT|QS]-9999", "8~89", "8[|9]*89", "8", "8", "1[|1]",
    "8[|.9]‰", "8[|9|.99]‰", "8[|9]%。", "-8[|9|.9|,999]", "8:[00|59]",
)  # fmt: skip
_IN_CODES = "0123456789" * 2 + "+-*/<>//"
_MARKED = (
    "[□|□|☑|☒]{} [□|☑]{}", "“{}”", "《{}》", "（{}）", "{}……", "{}——{}", "【{}】", "{}、{}；",
    "{}！", "{}？", "{}·{}", "{}·{}", "‘{}’", "①{}", "{}√",
)  # fmt: skip


class Figures:
    def __init__(self, words: list[str], seed: int) -> None:
        self._words, self._random = words, random.Random(seed)
        self._english = re.sub(r"[^A-Za-z,.']+", " ", _ENGLISH.read_text(encoding="utf-8")).split()

    def _expanded(self, pattern: str) -> str:
        while _CHOICE.search(pattern):
            pattern = _CHOICE.sub(lambda match: self._random.choice(match[1].split("|")), pattern)
        return re.sub("[89]", lambda each: str(self._random.randint(each[0] == "8", 9)), pattern)

    def word(self) -> str:
        if self._random.random() < 0.15:
            given = self._random.choices(GIVEN_NAME_CHARACTERS, k=self._random.randint(1, 2))
            return self._random.choice(SURNAMES) + "".join(given)
        return self._random.choice(self._words)

    def amount_or_date(self) -> str:
        return self._expanded(self._random.choice(AMOUNTS_AND_DATES))

    def english(self, count: int) -> str:
        start = self._random.randrange(len(self._english) - count)
        return " ".join(self._english[start : start + count]).replace(",", "，").replace("'", "’")

    def _item(self) -> str:
        kind = self._random.random()
        if kind < 0.2:
            return self._expanded(self._random.choice(_MARKED)).format(self.word(), self.word())
        if kind < 0.24:  # no language there, so only the ink may count
            return "".join(self._random.choices(_IN_CODES, k=self._random.randint(6, 12)))
        if kind < 0.32:
            return self.word() + self.english(self._random.randint(1, 3)) + self.word()
        figure = (
            self.amount_or_date() if kind < 0.65 else self._expanded(self._random.choice(_OTHERS))
        )
        label = self._random.choice(["", self.word(), self.word() + "：", self.word() + " "])
        return label + figure + self._random.choice(["", "", "", "，", "。"])

    def line(self) -> str:
        if self._random.random() < 0.13:
            return self.english(self._random.randint(3, 6))
        if self._random.random() < 0.08:  # a table's row
            return "\t".join([self.word(), *(self._expanded("[1|1|8|11|89]") for _ in range(2))])
        first, second = self._item(), self._item()
        is_joined = (
            not (first[-1].isascii() and second[0].isascii()) and self._random.random() < 0.6
        )
        return first + ("" if is_joined else "\t") + second
