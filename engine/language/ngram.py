"""A back-off 4-gram model over characters, queried many n-grams at a time.

An n-gram is one integer holding a 15-bit token for each character, the newest lowest. A whole
number or Latin word is a single token, so the model has no opinion on digits or their count.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..core.alphabet import CROSSED_OUT, NOT_A_CHARACTER, code_points_of
from ..core.arrays import Floats, Integers, Mask, find_sorted
from ..core.model_files import SHIPPED_MODELS, load_arrays

ORDER = 4
TOKEN_BITS = 15
SILENT, UNKNOWN, BREAK, NUMBER, WORD = range(5)  # a silent token is ink that is not text
FIRST_CHARACTER_TOKEN = 5
STEPS_PER_NAT = 8  # logarithms are stored as bytes

_MASKS = np.array([(1 << TOKEN_BITS * length) - 1 for length in range(ORDER)])
_SHORTER = np.append([0], _MASKS[:-1])
_CODE_POINTS, _HASH_BITS = 0x110000, 24
_RAREST = 13  # nats
# For a third alike. Prose has long rows of dashes and dots, which would swallow 一 and 十.
_RUN_COST = 6 * STEPS_PER_NAT
_OPERATORS, _CODE_COST = "+*/=", 8 * STEPS_PER_NAT  # at most, for one after another in a code
# Prose has too few of these signs, so each is as likely as a commoner one that is used alike.
_STAND_INS = {"‰": "%", "〔": "（", "〕": "）", "☑": "□", "☒": "□"}


def _goes_on(contexts: Integers, tokens: Integers) -> Integers:
    return ((contexts & _MASKS[1]) == tokens) & ((tokens == NUMBER) | (tokens == WORD))


def _hashed(ngrams: Integers) -> Integers:
    return (ngrams * 0x1E3779B97F4A7C15 >> 64 - _HASH_BITS) & (1 << _HASH_BITS) - 1


class LanguageModel:
    def __init__(self, path: Path = SHIPPED_MODELS / "language.npz") -> None:
        arrays = load_arrays(path, "language")
        self._ngrams = np.zeros(len(arrays["costs"]), np.int64)
        for column in arrays["tokens"]:
            self._ngrams <<= TOKEN_BITS
            self._ngrams |= column
        self._may_be_stored = np.zeros(1 << _HASH_BITS, bool)  # spares most lookups their search
        for part in np.array_split(self._ngrams, 64):
            self._may_be_stored[_hashed(part)] = True
        self._costs, self._backoffs = arrays["costs"], arrays["backoffs"]
        # Names use rare characters far more than prose does. The single characters come first.
        singles = self._costs[: self._ngrams.searchsorted(1 << TOKEN_BITS)]
        np.minimum(singles, _RAREST * STEPS_PER_NAT, out=singles)
        self._tokens = np.full(_CODE_POINTS, UNKNOWN, np.int16)
        self._tokens[arrays["code_points"]] = arrays["code_point_tokens"]
        self._tokens[code_points_of(NOT_A_CHARACTER + CROSSED_OUT)] = SILENT
        for sign, stand_in in _STAND_INS.items():
            self._tokens[ord(sign)] = self._tokens[ord(stand_in)]
        self._are_operators = np.zeros(1 << TOKEN_BITS, bool)
        self._are_operators[self._tokens[code_points_of(_OPERATORS)]] = True
        self._variants = np.zeros(_CODE_POINTS, bool)
        self._variants[arrays["variants"]] = True
        self._singles = self._costs[find_sorted(self._ngrams, np.arange(1 << TOKEN_BITS))[0]]
        self._frequencies = self._singles / -STEPS_PER_NAT
        self._frequencies[SILENT] = -9

    def tokens(self, code_points: Integers) -> Integers:
        return self._tokens[code_points].astype(np.int64)

    def is_variant(self, code_points: Integers) -> Integers:
        """Traditional forms, which share the token of their simplified form."""
        return self._variants[code_points]

    def log_frequency(self, code_points: Integers) -> Floats:
        return self._frequencies[self._tokens[code_points]]

    def contexts(self, text: str) -> list[int]:
        """The context before each character, and after the last."""
        contexts = [0]
        for token in self.tokens(code_points_of(text)).tolist():
            last = contexts[-1]
            same = token == SILENT or (
                token in (NUMBER, WORD) and last % (1 << TOKEN_BITS) == token
            )
            contexts.append(last if same else (last << TOKEN_BITS | token) & int(_MASKS[-1]))
        return contexts

    def context(self, text: str) -> int:
        return self.contexts(text[-30:])[-1]

    def advance(self, contexts: Integers, tokens: Integers) -> Integers:
        extended = (contexts << TOKEN_BITS | tokens) & _MASKS[-1]
        return np.where((tokens == SILENT) | _goes_on(contexts, tokens), contexts, extended)

    def _find(self, ngrams: Integers) -> tuple[Integers, Mask]:
        """Searches miss the processor's cache, so they are few, and made in order."""
        hopeful = np.flatnonzero(self._may_be_stored[_hashed(ngrams)])
        hopeful = hopeful[ngrams.take(hopeful).argsort()]
        places, found = np.zeros(ngrams.shape, int), np.zeros(ngrams.shape, bool)
        places.flat[hopeful], found.flat[hopeful] = find_sorted(self._ngrams, ngrams.take(hopeful))
        return places, found

    def _cheapest(self, contexts: Integers, tokens: Integers) -> Integers:
        distinct, which = np.unique(contexts, return_inverse=True)
        histories = distinct[:, None] & _MASKS
        places, known = self._find(histories)
        # A context shorter than three tokens repeats in `histories`; it must count once.
        known &= histories > _SHORTER
        passed = (self._backoffs[places] * known).cumsum(-1, dtype=np.int32)
        skipped = passed[:, -1:] - passed  # the price of backing off to each length
        costs = self._singles[tokens] + skipped[which, 0]
        rows, lengths = np.nonzero(known[which])  # an n-gram is stored only if its history is
        wanted = histories[which[rows], lengths] << TOKEN_BITS | tokens[rows]
        places, found = self._find(wanted)
        rows, lengths = rows[found], lengths[found]
        np.minimum.at(costs, rows, self._costs[places[found]] + skipped[which[rows], lengths])
        return np.minimum(costs, 255)

    def features(self, contexts: Integers, tokens: Integers) -> Floats:
        """On a last axis: each token's log-probability, and if it lengthens a number or a word."""
        contexts, tokens = np.broadcast_arrays(contexts, tokens)
        costs = self._cheapest(contexts.ravel(), tokens.ravel()).reshape(tokens.shape)
        in_a_code = self._are_operators[contexts & _MASKS[1]] & self._are_operators[tokens]
        costs = np.where(in_a_code, np.minimum(costs, _CODE_COST), costs)
        is_a_run = contexts & _MASKS[2] == tokens << TOKEN_BITS | tokens
        costs, goes_on = np.maximum(costs, is_a_run * _RUN_COST), _goes_on(contexts, tokens)
        log_probabilities = np.where(goes_on | (tokens == SILENT), 0, costs / -STEPS_PER_NAT)
        return np.stack(
            [log_probabilities, goes_on & (tokens == NUMBER), goes_on & (tokens == WORD)], -1
        )

    def upcoming(self, texts: Sequence[str]) -> Integers:
        """The tokens at the start of each text, as far as an earlier character has a say."""
        padded = "".join(text[: ORDER - 1].ljust(ORDER - 1, NOT_A_CHARACTER) for text in texts)
        return self.tokens(code_points_of(padded)).reshape(-1, ORDER - 1)

    def continuation(self, contexts: Integers, upcoming: Integers) -> Floats:
        """The summed features of the tokens along the last axis of `upcoming`."""
        total = np.zeros((*contexts.shape, 3))
        for tokens in np.moveaxis(upcoming, -1, 0):
            total += self.features(contexts, tokens)
            contexts = self.advance(contexts, tokens)
        return total

    def in_gaps(
        self, text: str, spans: Sequence[tuple[int, int]], readings: Sequence[Integers]
    ) -> Floats:
        """The summed features of each span's readings in its place, and of the text that follows."""
        sizes, tokens = [len(each) for each in readings], self.tokens(np.concatenate(readings))
        contexts = np.repeat(np.take(self.contexts(text), [start for start, _ in spans]), sizes)
        following = np.repeat(
            self.upcoming([text[end : end + ORDER] for _, end in spans]), sizes, 0
        )
        later = self.continuation(self.advance(contexts, tokens), following)
        return self.features(contexts, tokens) + later
