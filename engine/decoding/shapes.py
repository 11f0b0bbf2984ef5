"""The width, height and place on its line that each character usually has."""

import numpy as np

from ..core.alphabet import DIGITS, LETTERS, code_points_of
from ..core.arrays import Floats, Integers
from ..core.kinds import KIND_OF, Kind

# Characters; then the usual value and the spread of log width, log height and drop, in sizes.
_OUTLINES = [
    ("", (0.7, 0.65, 0.0), (0.6, 0.45, 0.2)),
    ("Chinese", (0.88, 0.98, 0.0), (0.24, 0.22, 0.13)),
    ("了卜丫刁厂广日月目夕个卞忄讠亻", (0.6, 0.88, 0.0), (0.3, 0.25, 0.14)),
    (
        "二口曰工已己巳人入八心四小山之三土上么儿几丁乙又下万〇",
        (0.75, 0.62, 0.02),
        (0.3, 0.33, 0.15),
    ),
    ("一", (0.8, 0.14, 0.0), (0.33, 0.55, 0.16)),
    ("—…", (1.2, 0.14, 0.03), (0.45, 0.55, 0.2)),
    ("_", (0.6, 0.1, 0.45), (0.6, 0.55, 0.17)),
    ("→", (1.1, 0.35, 0.02), (0.4, 0.4, 0.16)),
    ("-~", (0.4, 0.13, 0.03), (0.4, 0.6, 0.17)),
    (DIGITS + LETTERS + "？￥", (0.48, 0.7, 0.05), (0.33, 0.28, 0.14)),
    ("0", (0.42, 0.56, 0.06), (0.33, 0.36, 0.14)),
    ("acemnorsuvwxz", (0.44, 0.46, 0.13), (0.33, 0.28, 0.14)),
    ("gpqy", (0.45, 0.7, 0.25), (0.33, 0.28, 0.16)),
    ("1Iijl！/", (0.2, 0.72, 0.04), (0.6, 0.28, 0.14)),
    ("（）【】〔〕", (0.28, 0.88, 0.02), (0.42, 0.25, 0.14)),
    ("《》", (0.5, 0.75, 0.02), (0.35, 0.3, 0.15)),
    ("：；", (0.17, 0.48, 0.1), (0.45, 0.3, 0.15)),
    ("，、", (0.15, 0.19, 0.3), (0.5, 0.52, 0.17)),
    ("。", (0.22, 0.22, 0.3), (0.45, 0.45, 0.17)),
    (".", (0.13, 0.13, 0.28), (0.4, 0.4, 0.18)),
    ("°²³", (0.25, 0.3, -0.25), (0.4, 0.4, 0.14)),
    ("·", (0.14, 0.14, 0.0), (0.4, 0.4, 0.1)),
    ("□☑☒", (0.85, 0.85, 0.0), (0.25, 0.25, 0.14)),
    ("“”\"'‘’", (0.3, 0.28, -0.34), (0.45, 0.4, 0.17)),
]


_OUTLINE_OF = np.isin(KIND_OF, (Kind.COMMON, Kind.RARE, Kind.CROSSED_OUT)).astype(np.int8)
for _index, (_characters, _, _) in enumerate(_OUTLINES[2:], start=2):
    _OUTLINE_OF[code_points_of(_characters)] = _index


def _measures(outlines: Floats) -> Floats:
    return np.column_stack([np.log(outlines[:, :2]), outlines[:, 2]])


_USUAL = _measures(np.array([usual for _, usual, _ in _OUTLINES]))
_SPREAD = np.array([spread for _, _, spread in _OUTLINES])


def outline_fit(outlines: Floats, code_points: Integers) -> Floats:
    """At most 0, and falling slowly (Student's t), since handwriting breaks every rule."""
    groups = _OUTLINE_OF[code_points]
    deviations = (_measures(outlines) - _USUAL[groups]) / _SPREAD[groups]
    return np.asarray(-2.5 * np.log1p(np.square(deviations) / 4).sum(axis=1))
