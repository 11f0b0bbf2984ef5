"""A photo may show a paper and money together. The print on a note is no part of the paper's text."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..core.arrays import Integers
from ..document.model import Corners
from ..imaging.scans import Scan

_SIDE = 900  # pixels, at which writing is looked for
_FEWEST_MARKS = 12


def _grown(outline: Corners, scale: float, by: float) -> Integers:
    corners = np.array(outline) * scale
    return np.rint(corners + by * (corners - corners.mean(axis=0))).astype(np.int32)


def may_hold_writing(scan: Scan, notes: Sequence[Corners]) -> bool:
    """Whether thin, dark marks lie on something light, clear of the notes. Only reading can be sure."""
    grey = cv2.cvtColor(scan.shrunk_to(_SIDE), cv2.COLOR_RGB2GRAY)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    ink = ((grey < 0.7 * paper) & (paper > 0.6 * np.percentile(paper[::8, ::8], 95))).view(np.uint8)
    for outline in notes:
        cv2.fillPoly(ink, [_grown(outline, grey.shape[1] / scan.width, 0.12)], 0)
    sizes = cv2.connectedComponentsWithStats(ink)[2][1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]]
    return bool(((sizes.min(axis=1) > 5) & (sizes.max(axis=1) < _SIDE / 8)).sum() >= _FEWEST_MARKS)


def painted_out(scan: Scan, notes: Sequence[Corners]) -> Scan:
    """With each note in the colour of what lies around it."""
    picture = scan.level(0).copy()
    for outline in notes:
        corners = _grown(outline, 1, 0.06)
        rim = np.linspace(corners, np.roll(corners, 1, axis=0), 30, dtype=int).reshape(-1, 2)
        columns, rows = rim.clip(0, (scan.width - 1, scan.height - 1)).T
        cv2.fillPoly(picture, [corners], np.median(picture[rows, columns], axis=0).tolist())
    return Scan.of(picture, scan.name)
