"""A picture that is read in parts: the regions that the user chose, or a long screenshot's bands."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from ..core.geometry import Box, shifting
from ..document.model import Framing
from ..imaging.scans import Scan
from .page import NormalisedPage

_LONG, _LEAST_HEIGHT = 3.5, 3600  # times the width; pixels


def _bands(scan: Scan) -> list[Box]:
    """Parted where the picture is plainest, which is between lines."""
    if scan.height < max(_LONG * scan.width, _LEAST_HEIGHT):
        return [scan.box]
    grey = cv2.cvtColor(scan.level(0), cv2.COLOR_RGB2GRAY)
    edges = cv2.reduce(
        cv2.absdiff(grey, np.roll(grey, 2, axis=1)), 1, cv2.REDUCE_AVG, dtype=cv2.CV_32F
    )
    busyness, step, cuts = cv2.blur(edges, (1, 9))[:, 0], max(1400, 3 * scan.width // 2), [0]
    while scan.height - cuts[-1] > 1.7 * step:
        first = cuts[-1] + step * 3 // 4
        cuts.append(first + int(busyness[first : first + step // 2].argmin()))
    return [Box(0, top, scan.width, bottom) for top, bottom in pairwise([*cuts, scan.height])]


class NormalisedPages:
    """The normalised pages of one picture: usually one. Made when asked for; the last is kept."""

    def __init__(
        self, scan: Scan, framing: Framing, prepare: Callable[[Scan, Framing], NormalisedPage]
    ):
        self._scan, self._framing, self._prepare = scan, framing, prepare
        self._bands = list(framing.regions) or ([scan.box] if framing.corners else _bands(scan))
        self._last: tuple[Box, NormalisedPage] | None = None

    def __len__(self) -> int:
        return len(self._bands)

    def __iter__(self) -> Iterator[NormalisedPage]:
        return map(self.at, self._bands)

    def at(self, box: Box) -> NormalisedPage:
        band = next((each for each in self._bands if each.holds(box.centre)), self._bands[-1])
        if not (last := self._last) or last[0] != band:
            last = self._last = band, self._normalise(band)
        return last[1]

    def _normalise(self, band: Box) -> NormalisedPage:
        if self._framing.regions:
            return self._prepare(self._scan, replace(self._framing, corners=band.whole_corners))
        if len(self._bands) == 1:
            return self._prepare(self._scan, self._framing)
        # A band with little on it cannot show which way up it is, and screenshots are upright.
        framing = Framing(self._framing.turns or 0, bool(self._framing.columns))
        normalised = self._prepare(Scan.of(self._scan.part(band), self._scan.name), framing)
        seals = [
            seal._replace(top=seal.top + band.top, bottom=seal.bottom + band.top)
            for seal in normalised.seals
        ]
        paper, to_band = replace(normalised.paper, top=band.top), shifting(0, -band.top)
        return replace(
            normalised, paper=paper, from_picture=normalised.from_picture @ to_band, seals=seals
        )
