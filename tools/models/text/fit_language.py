"""Fit the character 4-gram model: interpolated Kneser-Ney, pruned to a size."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import opencc
from tengxie.engine.core.alphabet import DIGITS, LETTERS
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.core.model_files import save_arrays
from tengxie.engine.language.ngram import (
    BREAK,
    FIRST_CHARACTER_TOKEN,
    NUMBER,
    ORDER,
    STEPS_PER_NAT,
    TOKEN_BITS,
    UNKNOWN,
    WORD,
)

_DISCOUNTS = np.array([0, 0.75, 1.15, 1.5])  # for counts of 1, 2, and 3 or more


@dataclass
class _Level:
    ngrams: Integers
    uses: Integers
    probabilities: Floats
    shorter: Integers  # place, in the level below, of the n-gram without its oldest token
    history: Integers  # place, in the level below, of the n-gram without its newest token
    gains: Floats


def _simplified_forms() -> dict[int, int]:
    convert = opencc.OpenCC("t2s").convert
    pairs = ((code, ord(convert(chr(code)))) for code in range(0x4E00, 0xA000))
    return {code: simple for code, simple in pairs if code != simple and simple <= 0xFFFF}


def _token_table(code_points: Integers, simplified: dict[int, int]) -> Integers:
    counts = np.bincount(code_points, minlength=0x110000)
    counts[list(simplified)] = 0
    table = np.full(0x110000, UNKNOWN, np.int16)
    known = np.flatnonzero(counts >= 3)
    table[known] = FIRST_CHARACTER_TOKEN + np.arange(len(known))
    table[list(simplified)] = table[list(simplified.values())]
    for characters, token in (("\n", BREAK), (DIGITS, NUMBER), (LETTERS, WORD)):
        table[[ord(character) for character in characters]] = token
    return table


def _count(tokens: Integers) -> list[tuple[Integers, Integers]]:
    counted, ngrams = [], tokens.astype(np.int64)
    for length in range(1, ORDER + 1):
        counted.append(np.unique(ngrams, return_counts=True))
        ngrams = ngrams[:-1] << TOKEN_BITS | tokens[length:]
    return counted


def _estimate(counted: list[tuple[Integers, Integers]]) -> list[_Level]:
    levels: list[_Level] = []
    suffixes = [
        counted[length - 1][0].searchsorted(ngrams & ((1 << TOKEN_BITS * length) - 1))
        for length, (ngrams, _) in enumerate(counted[1:], start=1)
    ]
    for index, (ngrams, uses) in enumerate(counted):
        counts = uses
        if index < ORDER - 1:
            # Pruning leans on the short n-grams, so they keep some of their plain frequency.
            contexts = np.bincount(suffixes[index], minlength=len(ngrams))
            counts = np.maximum(1, np.rint(np.sqrt(contexts * uses))).astype(np.int64)
        if not levels:
            nowhere = np.zeros(len(ngrams), int)
            levels.append(
                _Level(ngrams, uses, counts / counts.sum(), nowhere, nowhere, uses * np.inf)
            )
            continue
        history = levels[-1].ngrams.searchsorted(ngrams >> TOKEN_BITS)
        discounts = _DISCOUNTS[np.minimum(counts, 3)]
        totals = np.bincount(history, counts)[history]
        lower = levels[-1].probabilities[suffixes[index - 1]]
        backed_off = np.bincount(history, discounts)[history] / totals * lower
        probabilities = (counts - discounts) / totals + backed_off
        gains = (uses - 0.85) * np.log(probabilities / np.maximum(backed_off, lower * 0.5))
        levels.append(_Level(ngrams, uses, probabilities, suffixes[index - 1], history, gains))
    return levels


def _to_bytes(probabilities: Floats) -> Integers:
    return np.clip(np.rint(-np.log(probabilities) * STEPS_PER_NAT), 0, 255).astype(np.uint8)


def fit_language(paragraphs: list[str], path: Path, ngram_count: int = 5_600_000) -> None:
    simplified = _simplified_forms()
    text = "\n" + "\n".join(paragraphs) + "\n\ufffd\n"  # U+FFFD makes sure of an unknown token
    code_points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    table = _token_table(code_points, simplified)
    tokens = table[code_points]
    repeats = (tokens[1:] == tokens[:-1]) & np.isin(tokens[1:], (NUMBER, WORD, BREAK))
    levels = _estimate(_count(tokens[np.append(True, ~repeats)]))
    levels[0].probabilities[0] = 1e-7  # the unknown token stands for thousands of characters

    gains = np.sort(np.concatenate([level.gains for level in levels]))
    kept = [level.gains >= gains[-min(ngram_count, len(gains))] for level in levels]
    backoffs = [np.ones(len(level.ngrams)) for level in levels]
    for index in range(ORDER - 1, 0, -1):
        level, below, keep = levels[index], levels[index - 1], kept[index]
        history = level.history[keep]
        kept[index - 1][history] = True
        size = len(below.ngrams)
        left = 1 - np.bincount(history, level.probabilities[keep], size)
        left_below = 1 - np.bincount(history, below.probabilities[level.shorter[keep]], size)
        backoffs[index - 1] = np.clip(left / np.maximum(left_below, 1e-6), 1e-4, 1)

    keep = np.concatenate(kept)
    ngrams = np.concatenate([level.ngrams for level in levels])[keep]
    shifts = TOKEN_BITS * np.arange(ORDER)[::-1, None]
    known = np.flatnonzero(table != UNKNOWN)
    save_arrays(
        path,
        "language",
        tokens=(ngrams >> shifts & ((1 << TOKEN_BITS) - 1)).astype(np.uint16),
        # Even steps are fine enough, and compress better.
        costs=_to_bytes(np.concatenate([level.probabilities for level in levels])[keep]) & 0xFE,
        backoffs=_to_bytes(np.concatenate(backoffs)[keep]) & 0xFE,
        code_points=known,
        code_point_tokens=table[known],
        variants=np.array(list(simplified)),
    )
