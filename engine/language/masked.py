"""The large language model: BERT, asked what belongs in a few masked places of a text."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_data_path

from ..core.arrays import Floats, Integers
from ..core.errors import LargeModelError, reading
from ..core.inference import start_session
from ..core.model_files import SHIPPED_MODELS
from ..core.parallel import in_order

FILE_NAME = "large-language-1.onnx"  # the number is its format
Span = tuple[int, int]  # of the text that one mask replaces; an empty one inserts the mask

_WORD = re.compile(r"[0-9]+|[A-Za-z]+|.", re.DOTALL)
_REACH, _LONGEST = 10, 120  # characters on each side of a mask, and in one question
_APART, _ROUNDS = 2, 3  # masks with fewer characters between them are asked about in turn
_LEAST_DOUBT, _OVERHEAD = 0.005, 20  # for each character of a question; and a run's cost in those
_ALWAYS_ASKED = 2  # questions, which nobody will feel


def large_model_path() -> Path:
    """Where it is, or where it will be once it has been fetched."""
    if folder := os.environ.get("TENGXIE_MODELS"):
        return Path(folder, FILE_NAME)
    if (inside := SHIPPED_MODELS / FILE_NAME).exists():
        return inside
    return user_data_path() / "Tengxie/Tengxie/models" / FILE_NAME


def _questions(spans: Sequence[Span], length: int) -> Iterator[list[Span]]:
    """Groups of spans that can be masked together in one stretch of the text."""
    taken, rounds = np.zeros((_ROUNDS, length + 1), bool), [list[Span]() for _ in range(_ROUNDS)]
    for start, end in spans:
        is_free = ~taken[:, max(0, start - _APART + 1) : end + _APART].any(axis=1)
        if is_free.any():
            taken[is_free.argmax(), start : end + 1] = True
            rounds[is_free.argmax()].append((start, end))
    for first, *others in map(sorted, filter(None, rounds)):
        group = [first]
        for start, end in others:
            if start - group[-1][1] > 2 * _REACH or end - group[0][0] > _LONGEST:
                yield group
                group = []
            group.append((start, end))
        yield group


class MaskedLanguageModel:
    def __init__(self, path: Path) -> None:
        with reading(path, LargeModelError):
            self._session = start_session(path)
            words = self._session.get_modelmeta().custom_metadata_map["vocabulary"].split("\n")
        self._token_of = {word: token for token, word in enumerate(words)}
        self._token_of["\n"] = self._token_of["[SEP]"]

    def tokens(self, code_points: Integers) -> Integers:
        """-1 for a character that it does not know."""
        return np.array(
            [self._token_of.get(chr(each).lower(), -1) for each in code_points.tolist()]
        )

    def _answer(self, text: str, spans: list[Span]) -> Floats:
        words, at = ["[CLS]"], max(0, spans[0][0] - _REACH)
        for start, end in spans:
            words += [*_WORD.findall(text[at:start].lower()), "[MASK]"]
            at = end
        words += [*_WORD.findall(text[at : at + _REACH].lower()), "[SEP]"]
        tokens = [self._token_of.get(word, self._token_of["[UNK]"]) for word in words]
        inputs = {
            "tokens": np.array([tokens]),
            "positions": np.arange(len(tokens)),
            "masks": np.flatnonzero([word == "[MASK]" for word in words]),
        }
        return self._session.run(None, inputs)[0][0]

    def fill(self, text: str, doubts: Mapping[Span, float]) -> Iterator[tuple[Span, Floats]]:
        """The log-probability of each token in each span, given how likely each is to be misread.

        Where spans crowd, the less doubtful go unanswered, as do those that are not worth their time.
        """

        def worth(group: list[Span]) -> float:
            length = group[-1][1] - group[0][0] + 2 * _REACH
            return sum(doubts[span] for span in group) / (length + _OVERHEAD)

        spans = sorted(doubts, key=lambda span: -doubts[span])
        ranked = sorted(_questions(spans, len(text)), key=worth, reverse=True)
        groups = ranked[: max(_ALWAYS_ASKED, sum(worth(each) > _LEAST_DOUBT for each in ranked))]
        answers = in_order(lambda group: self._answer(text, group), groups)
        for group, answer in zip(groups, answers, strict=True):
            yield from zip(group, answer.result(), strict=True)
