"""Read a serial number: the SVM scores each frame of a image, and the pattern settles the rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Floats, Integers, Picture, log_softmax, unit_length
from ..core.geometry import box_around, boxes_around, transform_points
from ..core.inference import start_session
from ..core.svm import Svm
from ..document.model import Char, Line, box_of
from ..imaging.scans import Scan
from .designs import Design, cut_out
from .keypoints import as_complex, as_pairs
from .pattern import alone, by_pattern
from .serial_images import (
    FRAME_COLUMNS,
    HEIGHT,
    LENGTH,
    NOTHING,
    PIXELS_PER_MILLIMETRE,
    SHAPES,
    WIDTH,
    image_corners,
)

_GAP_COSTS = {2: 5.0, 3: 0.3, 4: 0.0, 5: 0.3, 6: 4.0}  # in frames, from one character to the next
_HALF_BOX = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
_SURE = 0.97
_AVERAGING_GAIN = 1.3  # the SVM is calibrated on single frames, and a reading is the mean of six
_CLEAR_PITCH = 10  # pixels from one character to the next, below which strokes run together


@dataclass(frozen=True)
class SerialRegion:
    """Where a serial should be, in a note's millimetres."""

    pose: Floats
    middle: complex
    along: complex = 1

    def in_picture(self, places: Floats) -> Floats:
        return transform_points(as_pairs(places), self.pose)

    def image(self, scan: Scan) -> Picture:
        return cut_out(
            scan, self.in_picture(image_corners(self.middle, self.along)), (WIDTH, HEIGHT)
        )

    def places(self, columns: Floats, rows: Floats) -> Floats:
        on_image = columns - WIDTH / 2 + 1j * (rows - HEIGHT / 2)
        return self.middle + self.along * on_image / PIXELS_PER_MILLIMETRE

    @property
    def span(self) -> Floats:
        """Places along the serial's top and bottom."""
        return self.middle + self.along * (np.linspace(-12, 12, 5) + np.array([[-2j], [2j]]))

    @property
    def direction(self) -> int:
        start, end = as_complex(self.in_picture(self.middle + np.array([0, self.along])))
        return round(float(np.angle(end - start, deg=True))) % 360


@dataclass(frozen=True)
class RegionReading:
    """What one serial region shows at each of its characters."""

    region: SerialRegion
    places: Floats
    log_odds: Floats  # character x shape
    presence: Floats  # the probability that a character is there at all

    @property
    def log_likelihoods(self) -> Floats:
        """No scorer is beyond question, so that where two disagree the character is doubtful."""
        there = np.minimum(1, self.presence / 0.9)[:, None]
        pitch = np.median(abs(np.diff(as_complex(self.region.in_picture(self.places)))))
        gain = _AVERAGING_GAIN * min(1, pitch / _CLEAR_PITCH)
        return np.log(np.exp(log_softmax(gain * self.log_odds)) * there + (1.01 - there) / 100)


def _legible(region_readings: Sequence[RegionReading]) -> list[RegionReading]:
    """Either serial region may be covered. Editions without a second have ridges there, like ones."""
    shapes = [each.log_odds.argmax(axis=1) for each in region_readings]
    legible = [
        at
        for at, each in enumerate(region_readings)
        if each.presence.mean() > 0.6
        and (each.region.along == 1 or (shapes[at] == SHAPES.index("1")).sum() < 5)
    ]
    return [region_readings[at] for at in legible if (shapes[at] == shapes[legible[0]]).sum() > 4]


def _frames_of_characters(log_odds: Floats) -> Integers:
    gains = np.clip(
        np.log(np.exp(log_odds[:, :NOTHING]).sum(axis=1) + 1e-9) - log_odds[:, NOTHING], -6, 4
    )
    totals, steps = gains, []
    for _ in range(LENGTH - 1):
        ways = np.full((len(_GAP_COSTS), len(gains)), -np.inf)
        for way, (gap, cost) in zip(ways, _GAP_COSTS.items(), strict=True):
            way[gap:] = totals[:-gap] - cost
        totals = ways.max(axis=0) + gains
        steps.append(np.array(list(_GAP_COSTS))[ways.argmax(axis=0)])
    frames = [int(totals.argmax())]
    for step in reversed(steps):
        frames.append(frames[-1] - step[frames[-1]])
    return np.array(frames[::-1])


def _chars(
    reading: RegionReading, readings: Sequence[dict[str, float]], presence: Floats
) -> list[Char]:
    pitch = np.median(abs(np.diff(reading.places))) if len(readings) > 1 else 2.9
    halves = _HALF_BOX.real * pitch / 2 + _HALF_BOX.imag * 2.5j
    outlines = reading.places[:, None] + halves * reading.region.along
    chars = []
    for odds, there, box in zip(
        readings, presence, boxes_around(reading.region.in_picture(outlines)), strict=True
    ):
        best, *others = sorted(odds, key=lambda text: -odds[text])
        confidence = round(odds[best] * min(1.0, float(there) / 0.8), 4)
        chars.append(Char(best, box, confidence, confidence < _SURE, tuple(others[:9])))
    return chars


class SerialFeatures:
    def __init__(self, network: bytes) -> None:
        self._session = start_session(network)

    def features(self, images: Picture) -> tuple[Floats, Floats]:
        """For each image and frame: the features, and the row at which the character lies."""
        features, rows = self._session.run(None, {"strips": images})
        return unit_length(features), rows


class SerialReader(SerialFeatures):
    def __init__(self, network: bytes, svm: Svm) -> None:
        super().__init__(network)
        self._svm = svm

    def _read_region(
        self, scan: Scan, region: SerialRegion, one_character: bool = False
    ) -> RegionReading:
        (features,), (rows,) = self.features(region.image(scan)[None])
        log_odds = self._svm.log_odds(features)
        frames = np.array([len(rows) // 2]) if one_character else _frames_of_characters(log_odds)
        around = np.clip(frames[:, None] + np.array([-1, 0, 1]), 0, len(rows) - 1)
        there = 1 - np.exp(log_odds[around, NOTHING]) + 1e-6
        shares = there / there.sum(axis=1, keepdims=True)
        shapes = (log_softmax(log_odds[around, :NOTHING]) * shares[..., None]).sum(axis=1)
        columns, rows = ((each[around] * shares).sum(axis=1) for each in (FRAME_COLUMNS, rows))
        if not one_character:
            rows = np.polyval(np.polyfit(columns, rows, 1, w=there.max(axis=1)), columns)
        return RegionReading(
            region, region.places(columns, rows), log_softmax(shapes), there.max(axis=1)
        )

    def read_region(self, scan: Scan, region: SerialRegion) -> RegionReading:
        """The numbering press is less exact than the rest, so a second image is centred on the first."""
        first = self._read_region(scan, region)
        if first.presence.mean() < 0.3:
            return first
        second = self._read_region(scan, replace(region, middle=complex(first.places.mean())))
        if abs(first.places - second.places).max() > 1.4:
            return max(first, second, key=lambda each: each.presence.sum())
        return replace(
            second,
            log_odds=log_softmax((first.log_odds + second.log_odds) / 2),
            presence=(first.presence + second.presence) / 2,
        )

    def read(self, scan: Scan, design: Design, regions: Sequence[SerialRegion]) -> Line:
        """One empty, doubtful box stands for a serial that cannot be read."""
        legible = _legible([self.read_region(scan, region) for region in regions])
        if legible:
            presence = np.max([each.presence for each in legible], axis=0)
            log_odds = np.sum([each.log_likelihoods for each in legible], axis=0)
            chars = _chars(legible[0], by_pattern(log_odds, design), presence)
            if math.prod(char.confidence for char in chars) > 0.02:
                return Line(box_of(chars), tuple(chars), direction=legible[0].region.direction)
        region = regions[0]
        box = box_around(
            region.in_picture(region.middle + 15.5 * _HALF_BOX.real + 2.8j * _HALF_BOX.imag)
        )
        return Line(box, (Char("", box, 0.0, doubtful=True),), direction=region.direction)

    def read_char(self, scan: Scan, region: SerialRegion, is_letter: bool | None) -> Char:
        """The one at the serial region's middle."""
        reading = self._read_region(scan, region, one_character=True)
        readings = alone(reading.log_odds[0], is_letter)
        return _chars(reading, [readings], reading.presence)[0]
