"""The colour and texture of a straightened note, from which the SVM names its design."""

import cv2
import numpy as np

from ..core.arrays import Floats, Mask
from ..core.gradients import gradient_directions
from ..imaging.scans import Scan
from .designs import cut_out

ROWS, COLUMNS = 10, 20
_SIZE = (160, 80)
# The middle of each cell, in shares of the note.
CELLS = np.stack(
    np.meshgrid((np.arange(COLUMNS) + 0.5) / COLUMNS, (np.arange(ROWS) + 0.5) / ROWS), -1
)


def appearance(scan: Scan, corners: Floats, visible: Mask) -> Floats:
    """Cells that are not `visible` count for nothing."""
    banknote = cut_out(scan, corners, _SIZE)
    texture = gradient_directions(cv2.cvtColor(banknote, cv2.COLOR_RGB2GRAY)[None], ROWS, COLUMNS)[
        0
    ]
    texture = texture / (texture[:, visible].mean() + 0.1) - 1
    colours = np.log(
        cv2.resize(banknote, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA) + np.float32(8)
    )
    red, green, blue = np.moveaxis(colours, -1, 0)
    tints = np.stack([red - green, (red + green) / 2 - blue, (red + green + blue) / 6])
    overall = tints[:, visible].mean(axis=1)
    # Coloured light shifts every cell alike, so the differences between cells are the safer guide.
    pattern = tints - overall[:, None, None]
    pattern[:2] /= pattern[:2, visible].std() + 0.03
    pattern[2] /= pattern[2, visible].std() + 0.03
    cells = np.concatenate([texture, 0.45 * pattern]) * visible
    return np.append(cells / 16, overall[:2]).astype(np.float32)
