"""Generated IOUs, receipts and forms, each with the right answer for its row of the ledger.

The wordings were written by a model that had not seen the rules which read them. Their syntax is that
of `models.text.templates`, with slots that say which name, sum and date is which.
"""

import json
import random
import re
from collections import ChainMap
from collections.abc import Collection, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from PIL import Image
from tengxie.engine.core.alphabet import PLAIN_NUMERALS
from tengxie.engine.fields.numbers import is_identity_number
from tengxie.engine.language.names import GIVEN_NAME_CHARACTERS, SURNAMES
from tengxie.engine.language.numerals import spell_number, spell_plainly

from ..models.ink.hands import load_symbols
from ..models.ink.traces import load_writer
from ..models.pages.generate import CONDITIONS, TruePage, cached_pages, make_page
from ..models.sources import Sources, Split

WORDINGS = Path(__file__).parent / "wordings"
PAPERS = 200
Truth = dict[str, Any]  # by slot; the parties' names are in a list


class _Slots:
    """Of one paper."""

    def __init__(self, rng: random.Random, writable: Collection[str], places: list[str]) -> None:
        self._rng, self._writable, self._places = rng, writable, places
        self.truth: Truth = {"parties": [], "identity": [], "phone": []}
        self._names: dict[str, str] = {}
        self._amount = rng.randint(1, rng.choice([9, 9, 99, 999])) * rng.choice([100, 1000, 10_000])
        self._signed = date(2015, 1, 1) + timedelta(rng.randrange(4000))
        self._in_figures = rng.random() < 0.75

    def _name(self, slot: str) -> str:
        def pick(characters: str) -> str:
            known = [each for each in characters if each in self._writable]
            return known[int(len(known) * self._rng.random() ** 2.2)]

        if slot not in self._names:
            given = (pick(GIVEN_NAME_CHARACTERS) for _ in range(self._rng.choice([1, 2, 2])))
            self._names[slot] = pick(SURNAMES) + "".join(given)
            self.truth["parties"].append(self._names[slot])
        return self._names[slot]

    def _date(self, day: date) -> str:
        if self._in_figures:
            return f"{day.year}年{day.month}月{day.day}日"
        year = "".join(PLAIN_NUMERALS[int(digit)] for digit in str(day.year))
        return f"{year}年{spell_plainly(day.month)}月{spell_plainly(day.day)}日"

    def _sum(self, amount: int) -> str:
        spellings = [f"{spell_number(amount)}元整"] * 2 + [
            f"{amount}元",
            f"{spell_plainly(amount)}元",
        ]
        return self._rng.choice(spellings)

    def _identity(self) -> str:
        born = date(1950, 1, 1) + timedelta(self._rng.randrange(18_000))
        start = (
            f"{self._rng.randrange(110_000, 659_999)}{born:%Y%m%d}{self._rng.randrange(1000):03}"
        )
        return next(start + each for each in "0123456789X" if is_identity_number(start + each))

    def fill(self, slot: str) -> str:
        between, choice, truth = self._rng.randint, self._rng.choice, self.truth
        if slot.startswith("party"):
            return self._name(slot)
        if slot.startswith("amount"):
            amount = truth["amount"] = self._amount
            spelt = {"amount_capitals": f"{spell_number(amount)}元整", "amount_figure": str(amount)}
            return spelt.get(slot) or self._sum(amount)
        match slot:
            case "signed":
                truth["date"] = self._signed.isoformat()
                return self._date(self._signed)
            case "due":
                truth["due"] = (day := self._signed + timedelta(between(60, 900))).isoformat()
                return self._date(day)
            case "date":
                return self._date(self._signed + timedelta(between(-300, 50)))
            case "money":
                return self._sum(between(1, 60) * choice([10, 100])).removesuffix("整")
            case "term":
                truth[slot] = choice(["三个月", "六个月", "12个月", "半年", "一年", "两年"])
            case "interest":
                truth[slot] = choice(["", "0.", "1."]) + f"{between(1, 9)}%"
            case "identity" | "phone":
                mobile = f"1{choice('3578')}{between(0, 10**9 - 1):09}"
                truth[slot].append(self._identity() if slot == "identity" else mobile)
                return truth[slot][-1]
            case "number":
                return str(between(1, choice([9, 99])))
            case "place":
                return choice([each for each in self._places if set(each) <= set(self._writable)])
        return truth[slot]


def worded(template: str, slots: _Slots, rng: random.Random) -> list[str]:
    chosen = re.sub(r"\[([^][]*)]", lambda match: rng.choice(match[1].split("|")), template)
    lines = re.sub(r"{(\w+)}", lambda match: slots.fill(match[1]), chosen).splitlines()
    slots.truth["title"] = lines[0][1:] if lines[0].startswith("^") else None
    return lines


def ledger_papers(sources: Sources, split: Split) -> list[tuple[Path, Truth]]:
    name = "tuning" if split is Split.TUNE else "measuring"
    folder = sources.cache(f"pages/ledger-{name}")

    def pages() -> Iterator[tuple[str, Image.Image, TruePage]]:
        rng, symbols = random.Random(split.value.start), load_symbols(sources, split)
        templates = (WORDINGS / f"{name}.txt").read_text(encoding="utf-8").strip().split("\n\n")
        files = (sources.data / f"characters/strokes/{each}.npz" for each in sources.writers(split))
        writers = [{key: [each] for key, each in load_writer(file).items()} for file in files]
        # Each lacks a few characters, such as 贰, which would be missing from the page but not the truth.
        hands = [symbols | dict(ChainMap(each, *writers)) for each in writers]
        places = rng.sample(sources.paragraphs("places"), 200)
        for index in range(PAPERS):
            slots = _Slots(rng, hand := rng.choice(hands), places)
            lines = worded(templates[index % len(templates)], slots, rng)
            (folder / f"{index:03}.truth").write_text(json.dumps(slots.truth), encoding="utf-8")
            yield f"{index:03}", *make_page(hand, lines, rng.choice(CONDITIONS), index)

    return [
        (path, json.loads(path.with_suffix(".truth").read_text(encoding="utf-8")))
        for path in cached_pages(folder, pages)
    ]
