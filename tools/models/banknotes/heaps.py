"""Notes as people lay them down: fanned, shingled, heaped, folded or torn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.core.arrays import Floats, Integers, Picture
from tengxie.engine.core.geometry import shifting, transform_points, turning

from .views import View


@dataclass(frozen=True)
class Laid:
    view: View
    pose: Floats  # from the note's millimetres to the table's
    outline: Floats  # of what is left of it after folding or tearing, in its own millimetres

    def moved(self, transform: Floats) -> Laid:
        return replace(self, pose=transform @ self.pose)

    @property
    def on_table(self) -> Floats:
        return transform_points(self.outline, self.pose)


def centred(view: View) -> Laid:
    width, height = view.design.size
    return Laid(view, shifting(-width / 2, -height / 2), view.design.frame)


def fanned(rng: Generator, notes: Sequence[Laid], degrees: float) -> list[Laid]:
    """About a point near one end. Here and below, the lowest note comes first."""
    x, y = rng.choice([-1, 1]) * rng.uniform(50, 75), rng.uniform(-30, 30)
    turns = np.cumsum(degrees * rng.uniform(0.85, 1.15, len(notes))) * rng.choice([-1, 1])
    return [
        note.moved(turning(turn) @ shifting(*rng.normal((-x, -y), 1.5)))
        for note, turn in zip(notes, turns, strict=True)
    ]


def shingled(rng: Generator, notes: Sequence[Laid], share: float) -> list[Laid]:
    """Each shows about this `share` of itself, along one side or end."""
    way = np.array([(0, -1), (0, -1), (0, 1), (1, 0), (-1, 0)][rng.integers(5)])
    laid, edge, untidiness = [], np.zeros(2), rng.random()
    for note in notes:
        size = way * note.view.design.size
        slip = shifting(*rng.normal(edge + size / 2, 2 * untidiness))
        laid.append(note.moved(slip @ turning(rng.normal(0, 2.5 * untidiness))))
        edge += share * size
    return laid


def heaped(rng: Generator, notes: Sequence[Laid], reach: float, degrees: float = 180) -> list[Laid]:
    return [
        note.moved(shifting(*rng.normal(0, reach, 2)) @ turning(rng.uniform(-degrees, degrees)))
        for note in notes
    ]


def parted(rng: Generator, note: Laid, raggedness: float = 0) -> tuple[Laid, Laid]:
    """Its left and right parts, on either side of a fold or a tear near the middle."""
    (width, height), frame = note.view.design.size, note.view.design.frame
    ys = np.linspace(0, height, 12)
    wobble = np.cumsum(rng.normal(0, raggedness, len(ys)))
    cut = np.column_stack([width * rng.uniform(0.42, 0.58) + wobble - wobble.mean(), ys])
    return (
        replace(note, outline=np.vstack([frame[0], cut, frame[3]])),
        replace(note, outline=np.vstack([frame[1], cut, frame[2]])),
    )


def torn(rng: Generator, note: Laid) -> list[Laid]:
    left, right = parted(rng, note, raggedness=2)
    aside = shifting(rng.uniform(8, 30), rng.normal(0, 6)) @ turning(rng.normal(0, 6))
    return [left, right.moved(aside)]


def side_by_side(rng: Generator, notes: Sequence[Laid], steps: tuple[float, float]) -> list[Laid]:
    """In two columns, with so many millimetres from middle to middle."""
    return [
        note.moved(
            shifting(at % 2 * steps[0], at // 2 * steps[1])
            @ turning(rng.normal(rng.choice([0, 180]), 5))
        )
        for at, note in enumerate(notes)
    ]


def _corners(outline: Floats) -> list[Integers]:
    """As OpenCV draws them, in eighths of a pixel."""
    return [np.rint(8 * (outline - 0.5)).astype(np.int32)]


def owners(notes: Sequence[Laid], shape: tuple[int, ...]) -> Integers:
    """For each pixel, the index of the note that shows there, or -1. Poses lead to pixels."""
    shown = np.full(shape[:2], -1, np.int16)
    for index, note in enumerate(notes):
        cv2.fillPoly(shown, _corners(note.on_table), index, shift=3)
    return shown


def painted(rng: Generator, table: Picture, notes: Sequence[Laid], shadow: float) -> Picture:
    """With poses that lead to pixels. Each note casts a `shadow` about so many pixels wide."""
    size, depth = table.shape[1::-1], rng.choice([0, rng.uniform(0, 0.25), rng.uniform(0.1, 0.6)])
    for note in notes:
        picture = note.view.picture
        to_note = np.diag([*np.divide(note.view.design.size, picture.shape[1::-1]), 1])
        transform = shifting(-0.5, -0.5) @ note.pose @ to_note @ shifting(0.5, 0.5)
        paper = cv2.warpPerspective(picture, transform, size, borderMode=cv2.BORDER_REPLICATE)
        mask, shade = np.zeros((2, *table.shape[:2]), np.uint8)
        cv2.fillPoly(mask, _corners(note.on_table), 255, cv2.LINE_AA, shift=3)
        aside = note.on_table + rng.normal(0, shadow / 2, 2)
        cv2.fillPoly(shade, _corners(aside), int(255 * depth), shift=3)
        shade = 255 - cv2.GaussianBlur(shade, (0, 0), shadow * rng.uniform(0.4, 1.2))
        table = cv2.multiply(table, cv2.merge([shade] * 3), scale=1 / 255)
        cover = mask / np.float32(255)
        table = cv2.blendLinear(paper, table, cover, 1 - cover)
    return table
