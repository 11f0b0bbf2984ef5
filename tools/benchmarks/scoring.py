"""Character error rate and the scoring of forms, as docs/figures.md defines them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein
from tengxie.engine.document.model import Page, Place

# U+FFFD is a label's crossed-out or unreadable character.
_SAME_MARKS = str.maketrans("“”‘’—―–·", '""""---.', "\ufffd")
_NUMBER = re.compile(r"[-+]?\d(?:[\d.,:/-]*\d)?[%‰]?")


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SAME_MARKS)


def scored(text: str) -> str:
    return "".join(_normal(text).split())


def without_punctuation(text: str) -> str:
    return "".join(filter(str.isalnum, scored(text)))


@dataclass
class Tally:
    errors: int = 0
    length: int = 0
    seconds: float = 0.0
    files: int = 0
    bad_files: int = 0  # with a CER over 30%

    def add(self, truth: str, text: str, seconds: float = 0.0) -> int:
        """Returns the errors in this text."""
        errors = Levenshtein.distance(scored(truth), scored(text))
        self.errors += errors
        self.length += len(scored(truth))
        self.seconds += seconds
        self.files += 1
        self.bad_files += errors > 0.3 * len(scored(truth))
        return errors

    @property
    def rate(self) -> float:
        return self.errors / self.length


def _numbers_in(text: str) -> list[str]:
    return [number for number in _NUMBER.findall(_normal(text)) if len(number) >= 3]


def form_counts(sure_lines: Sequence[str], text: str) -> tuple[float, int, int, int]:
    """Of the peer's sure lines: the characters that a text has, all; the numbers that it has, all."""
    lines, ours, our_numbers = list(map(scored, sure_lines)), scored(text), set(_numbers_in(text))
    # A text shorter than the line would be matched within it, and score in full.
    kept = sum(len(line) * fuzz.partial_ratio(line, ours.ljust(len(line))) / 100 for line in lines)
    numbers = [number for line in sure_lines for number in _numbers_in(line)]
    return kept, sum(map(len, lines)), sum(each in our_numbers for each in numbers), len(numbers)


def doubt_counts(page: Page, truth: str) -> tuple[int, int, int, int]:
    """Wrong characters that are marked, wrong ones, marked ones, and all."""
    marks = [char.doubtful for _, char in page.places() for _ in scored(char.written)]
    edits = Levenshtein.editops(scored(truth), scored(page.text))
    wrong = {edit.dest_pos for edit in edits if edit.tag != "delete"}
    return sum(marks[index] for index in wrong), len(wrong), sum(marks), len(marks)


def true_readings(page: Page, truth: str) -> dict[Place, str]:
    """What each character of a page should be: none, one or, where some were skipped, several."""
    places = [place for place, char in page.places() if char.written.strip()]
    read = [unicodedata.normalize("NFKC", page.char_at(place).text) for place in places]
    written = [each for each in truth if not each.isspace()]
    readings = dict.fromkeys(places, "")
    for edit in Levenshtein.opcodes(
        read, [unicodedata.normalize("NFKC", each) for each in written]
    ):
        wanted = written[edit.dest_start : edit.dest_end]
        if (
            edit.tag == "insert"
        ):  # given to the less certain neighbour, whose ink most likely holds it
            beside = places[max(0, edit.src_start - 1) : edit.src_start + 1]
            readings[min(beside, key=lambda place: page.char_at(place).confidence)] += "".join(
                wanted
            )
        elif edit.tag != "delete":
            for place, text in zip(places[edit.src_start : edit.src_end], wanted, strict=True):
                readings[place] += page.char_at(place).text if edit.tag == "equal" else text
    return readings
