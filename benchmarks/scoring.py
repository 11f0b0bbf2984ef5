"""Character error rate, as docs/figures.md defines it."""

import unicodedata
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein
from tengxie.engine.document import Page, Place


def scored(text: str, punctuation: bool = False) -> str:
    normal = unicodedata.normalize("NFKC", text)
    return "".join(
        each for each in normal if each.isalnum() or (punctuation and not each.isspace())
    )


@dataclass
class Tally:
    errors: int = 0
    length: int = 0
    errors_with_punctuation: int = 0
    length_with_punctuation: int = 0
    seconds: float = 0.0
    files: int = 0

    def add(self, truth: str, text: str, seconds: float = 0.0) -> None:
        self.errors += Levenshtein.distance(scored(truth), scored(text))
        self.length += len(scored(truth))
        self.errors_with_punctuation += Levenshtein.distance(
            scored(truth, True), scored(text, True)
        )
        self.length_with_punctuation += len(scored(truth, True))
        self.seconds += seconds
        self.files += 1

    @property
    def rate(self) -> float:
        return self.errors / self.length

    @property
    def rate_with_punctuation(self) -> float:
        return self.errors_with_punctuation / self.length_with_punctuation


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
