"""Character error rate, as docs/figures.md defines it."""

import unicodedata
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein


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
