"""What counts for or against an edge: a weighted sum of these, which a small network corrects."""

from dataclasses import dataclass

import numpy as np

from ..core.alphabet import code_points_of
from ..core.arrays import Floats, Integers
from ..core.kinds import KIND_OF, Kind, are_chinese
from .candidates import Candidates, outlines_of
from .shapes import outline_fit

_MARKS = {
    "dot": ".", "comma": "，", "pause": "、", "middle_dot": "·", "semicolon": "；",
    "stop": "。", "dash": "-—~", "quote": "“”‘’\"'", "colon": "：",
    "bracket": "（）【】〔〕《》", "raised": "°²³", "box": "□☑☒", "dots": "…", "bar": "1lI/|一",
    "per_mille": "‰",
}  # fmt: skip
_MARK_OF = np.zeros(0x110000, np.int8)
for _index, _characters in enumerate(_MARKS.values(), start=1):
    _MARK_OF[code_points_of(_characters)] = _index

SVM_FEATURES = (
    "svm", "svm_near", "svm_by_width", "fit", "whole", "surely_whole", "noise_whole",
    "whole_yet_read", "svm_odds", "svm_lent",
)  # fmt: skip
SCORE_FEATURES = (
    *SVM_FEATURES, "pruner", "outline", "reader", "reader_near", "reader_unsure", "skipped", "doubled",
    "frequency", "variant", "pause", "noise_mass", "noise_peaks", "noise_read", "noise_size",
    "noise_among", "reader_odds", "unlearnt_sign", "unseen_sign",
    *(f"is_{name}" for name in _MARKS),
    *(f"is_{kind.name.lower()}" for kind in Kind),
)  # fmt: skip
# Rare signs are forgiven their rarity, but not those that a hasty 一 or 口 looks like.
_LIKE_CHARACTERS = code_points_of("→←□")
_SVM_FLOOR, _SVM_UNKNOWN, _READER_FLOOR = -13.0, -2.5, 2e-4


@dataclass(frozen=True)
class RawScores:
    """What the scorers say of each edge."""

    code_points: Integers
    svm: Floats  # log-probability; NaN for a character that the SVM does not know
    lent: Floats  # the part of that which it owes to a class with the same ink
    fit: Floats  # the best class's score: how like any character the ink is
    wholeness: Floats  # log-odds of one whole character against a fragment or a pair
    pruner: Floats  # the same, from the outline alone
    reader: Floats | None  # probability
    certainty: Floats  # of the reader that the box holds some letter, digit or Chinese character
    frequency: Floats
    variant: Integers


def _log_sigmoid(odds: Floats, floor: float) -> Floats:
    """The floors keep any one scorer from vetoing ink unlike anything that it was trained on."""
    return np.maximum(-np.logaddexp(0, -odds), floor)


def score_features(raw: RawScores, candidates: Candidates, in_columns: bool) -> Floats:
    """Edge x SCORE_FEATURES, where `candidates` has the candidate of each edge."""
    kinds, outlines = KIND_OF[raw.code_points], outlines_of(candidates.boxes)
    is_noise, is_text = kinds == Kind.NOISE, kinds < Kind.CROSSED_OUT
    # The surer the line reader is of a character that the SVM never learnt, the less that counts.
    unlearnt = _SVM_UNKNOWN * (1 if raw.reader is None else 1 - raw.reader)
    svm = np.where(np.isnan(raw.svm), unlearnt, np.maximum(raw.svm, _SVM_FLOOR))
    reader = 0 * svm if raw.reader is None else np.log(raw.reader + _READER_FLOOR)
    seen = np.minimum(candidates.near_counts, 1)
    frequency = np.where(np.isin(raw.code_points, _LIKE_CHARACTERS), -7, raw.frequency)
    as_character = {
        "svm": svm,
        "svm_near": np.maximum(svm, -5),
        "svm_by_width": svm * (np.minimum(outlines[:, 0], 1.3) - 0.8),
        "svm_lent": np.log1p(raw.lent),
        "fit": (raw.fit - 0.55) * 8,
        "whole": _log_sigmoid(raw.wholeness - 2, -6),
        "surely_whole": _log_sigmoid(raw.wholeness - 8, -6),
        "whole_yet_read": _log_sigmoid(raw.wholeness - 4, -6)
        * seen
        * (candidates.counts < 1.3)
        * (raw.reader is not None),
        "pruner": _log_sigmoid(raw.pruner, -9),
        "outline": outline_fit(outlines, raw.code_points) * (0.3 if in_columns else 1),
        "reader": reader * seen,
        "reader_near": np.maximum(reader, -3) * seen,
        "reader_unsure": reader * (1 - seen),
        "skipped": (1 - seen) * is_text,
        "doubled": np.maximum(candidates.counts - 1, 0),
        "frequency": (frequency + 7) * is_text,
        "pause": (kinds == Kind.PUNCTUATION)
        * (np.clip(candidates.gaps[:, 1], 0, 0.7) - 0.3)
        * 3
        * (outlines[:, 2] > 0.1),
        "variant": raw.variant,
        "reader_odds": 0 * svm if raw.reader is None else 3 * raw.reader * seen,
        "svm_odds": 3 * np.exp(svm / 2),
        "unlearnt_sign": np.isnan(raw.svm) * (kinds == Kind.SIGN),
        "unseen_sign": (frequency < -11) * (kinds == Kind.SIGN),  # by the language model
    }
    size = np.sqrt(outlines[:, 0] * outlines[:, 1]) * np.exp(-4 * np.square(outlines[:, 2]))
    as_noise = {
        "noise_mass": candidates.masses,
        "noise_peaks": candidates.counts * (raw.reader is not None),
        "noise_read": np.square(np.minimum(raw.certainty, 1)) + np.maximum(raw.certainty - 1, 0),
        "noise_whole": np.clip(raw.wholeness, 0, 12) * np.minimum(candidates.masses, 1) / 4,
        "noise_size": 2 * size,
        "noise_among": 2 * size * (candidates.gaps.max(axis=1) < 0.6),
    }
    marks = _MARK_OF[raw.code_points]
    features = (
        {name: values * ~is_noise for name, values in as_character.items()}
        | {name: values * is_noise for name, values in as_noise.items()}
        | {f"is_{name}": marks == index for index, name in enumerate(_MARKS, start=1)}
        | {f"is_{kind.name.lower()}": kinds == kind for kind in Kind}
        | {"is_common": are_chinese(raw.code_points)}  # so "is_rare" is a difference
    )
    return np.array([features[name] for name in SCORE_FEATURES], np.float32).T
