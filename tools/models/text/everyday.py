"""Everyday sentences, sampled from the open-gram word model in Debian's sunpinyin-data."""

import struct
import subprocess
from pathlib import Path

import numpy as np
from tengxie.engine.core.arrays import Floats, Integers

_WORD_BITS = 20


def _data_file(name: str) -> Path:
    return next(Path("/usr/lib").glob(f"*/sunpinyin/data/{name}"))


def _load_words() -> list[str]:
    dictionary = _data_file("pydict_sc.bin").read_bytes()
    count, _, offset = struct.unpack_from("<III", dictionary)
    return dictionary[offset:].decode("utf-32-le").split("\0")[:count]


class _Level:
    """The n-grams of one length, sorted by history."""

    def __init__(self, ngrams: Integers, probabilities: Floats) -> None:
        order = np.argsort(ngrams)
        self._histories, self._words = np.divmod(ngrams[order], 1 << _WORD_BITS)
        self._cumulative = np.append([0], np.cumsum(probabilities[order]))

    def draw(self, histories: Integers, chances: Floats) -> Integers:
        """The next words, or -1 where the draw falls to the shorter n-grams."""
        first = self._histories.searchsorted(histories)
        end = self._histories.searchsorted(histories, "right")
        places = self._cumulative.searchsorted(self._cumulative[first] + chances) - 1
        return np.where(places < end, self._words[np.minimum(places, len(self._words) - 1)], -1)


def _load_levels() -> list[_Level]:
    command = ["tslminfo", "-v", "-p", str(_data_file("lm_sc.t3g"))]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    levels = []
    for length, section in enumerate(listing.split("-gram")[2:], start=1):
        rows = [row.split() for row in section.splitlines()[1:] if " " in row]
        table = np.array([row[: length + 1] for row in rows], float)
        shifts = _WORD_BITS * np.arange(length)[::-1]
        levels.append(_Level((table[:, :-1].astype(np.int64) << shifts).sum(1), table[:, -1]))
    return levels


def sample_everyday_text(paragraph_count: int, seed: int, length: int = 80) -> list[str]:
    words, levels, rng = (
        np.array(_load_words(), object),
        _load_levels(),
        np.random.default_rng(seed),
    )
    drawn = np.zeros((length + 2, paragraph_count), np.int64)
    for step in range(2, length + 2):
        history = drawn[step - 2] << _WORD_BITS | drawn[step - 1]
        chosen = np.full(paragraph_count, -1)
        for known in (2, 1, 0):
            waiting = np.flatnonzero(chosen < 0)
            recent = history[waiting] & ((1 << _WORD_BITS * known) - 1)
            chosen[waiting] = levels[known].draw(recent, rng.random(len(waiting)))
        drawn[step] = np.maximum(chosen, 0)
    words[[word.startswith("<") for word in words]] = ""
    return ["".join(paragraph) for paragraph in words[drawn[2:].T]]
