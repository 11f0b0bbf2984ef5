"""Expand templates of household papers with generated names, dates and amounts.

In a template file, `[a|b|]` is a choice, `{slot}` is filled in, a line starting with `?` is
sometimes left out, `^` centres a line, `>` sets it to the right, `<` drops its indent, a tab
puts two blocks side by side, and an empty line ends a paper.
"""

import random
import re
from pathlib import Path

from tengxie.engine.core.alphabet import PLAIN_NUMERALS
from tengxie.engine.language.names import GIVEN_NAME_CHARACTERS, SURNAMES
from tengxie.engine.language.numerals import spell_number, spell_plainly

PAPERS = Path(__file__).parent / "papers"
_CHOICE = re.compile(r"\[([^][]*)]")
_SLOT = re.compile(r"{(\w+)}")


class Papers:
    def __init__(self, name: str, places: list[str], seed: int) -> None:
        self._templates = (PAPERS / f"{name}.txt").read_text(encoding="utf-8").strip().split("\n\n")
        self._places = places
        self._random = random.Random(seed)
        self._amount = 0

    def write(self) -> list[str]:
        """One paper, a paragraph an item, with its layout marks."""
        parties = {"first": self._name(), "second": self._name()}
        paragraphs = []
        for line in self._random.choice(self._templates).splitlines():
            if line.startswith("?") and self._random.random() < 0.45:
                continue
            while _CHOICE.search(line):
                line = _CHOICE.sub(lambda match: self._random.choice(match[1].split("|")), line)
            line = _SLOT.sub(lambda match: parties.get(match[1]) or self._fill(match[1]), line)
            paragraphs.append(line.removeprefix("?"))
        return paragraphs

    def _name(self) -> str:
        surname = SURNAMES[int(len(SURNAMES) * self._random.random() ** 2.5)]
        count = self._random.choice([1, 2, 2])
        ranks = (self._random.random() ** 1.8 for _ in range(count))
        given = (GIVEN_NAME_CHARACTERS[int(len(GIVEN_NAME_CHARACTERS) * rank)] for rank in ranks)
        return surname + "".join(given)

    def _digits(self, count: int) -> str:
        return "".join(self._random.choices("0123456789", k=count))

    def _date(self) -> str:
        between = self._random.randint
        year, month, day = between(1995, 2035), between(1, 12), between(1, 30)
        if self._random.random() < 0.7:
            return f"{year}年{month}月{day}日"
        spelt = "".join(PLAIN_NUMERALS[int(digit)] for digit in str(year))
        return f"{spelt}年{spell_plainly(month)}月{spell_plainly(day)}日"

    def _fill(self, slot: str) -> str:
        between, choice = self._random.randint, self._random.choice
        match slot:
            case "capitals":
                self._amount = between(1, choice([9, 9, 99, 999])) * choice([10, 100, 1000, 10_000])
                return spell_number(self._amount) + choice(["元整", "元整", "元整", "圆整", "元"])
            case "figure":  # repeats the amount last written in capitals
                return choice(["￥{}元", "￥{}.00", "{}元", "￥{}", "￥{}.00元"]).format(
                    self._amount
                )
            case "money":
                amount = between(1, 60) * choice([10, 100, 100, 1000])
                return (
                    choice([str(amount), str(amount), spell_plainly(amount), spell_number(amount)])
                    + "元"
                )
            case "count":
                count = between(1, choice([6, 30]))
                return choice([str(count), spell_plainly(count)])
            case "number":
                return str(between(1, choice([9, 99, 999])))
            case "percent":
                return choice(["", "", "0.", "1."]) + f"{between(1, 9)}%"
            case "identity":
                return self._digits(17) + choice("0123456789X")
            case "phone":
                return "1" + choice("3578") + self._digits(9)
            case "date":
                return self._date()
            case "name":
                return self._name()
            case "place":
                return choice(self._places)
        raise KeyError(slot)
