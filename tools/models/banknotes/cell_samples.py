"""Scenes for the cell network, with what each cell truly shows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.banknotes.beside_writing import painted_out
from tengxie.engine.banknotes.cell_network import (
    CELL,
    COLUMNS,
    MOST_TILT,
    PIXELS_PER_MILLIMETRE,
    ROWS,
    planes_of,
)
from tengxie.engine.banknotes.designs import DESIGNS, cut_out
from tengxie.engine.banknotes.templates import Template, Templates
from tengxie.engine.core.arrays import Floats, Integers, Picture
from tengxie.engine.core.geometry import scaling, shifting, shrunk_to, transform_points, turning
from tengxie.engine.imaging.scans import Scan

from .backdrops import backdrop
from .fit_templates import locate
from .heaps import (
    Laid,
    centred,
    fanned,
    heaped,
    owners,
    painted,
    parted,
    shingled,
    side_by_side,
    torn,
)
from .photos import STAMP, Photo
from .views import View
from .wear import photographed, relit

SIZE = (256, 192)
UNSURE = -1  # of a cell whose note is neither level nor clearly turned
_CLEARLY_TURNED = 26  # degrees
_STAMP_INK = (45, 60, 150)
_MARGIN = 0.6  # of a note's size, kept of the photo around it
_MIDDLES = np.stack(np.meshgrid(*(np.arange(CELL / 2, each, CELL) for each in SIZE)), axis=-1)


@dataclass(frozen=True)
class Located:
    photo: Photo
    template: Template
    scan: Scan
    corners: Floats


def located(templates: Templates, photos: Iterable[Photo]) -> Iterator[Located]:
    for photo in (each for each in photos if each.design and each.source != "several"):
        scan = photo.scan()
        if fit := locate(templates, photo, scan):
            corners = scan.box.corners if photo.is_stamped else fit.corners
            yield Located(photo, fit.template, scan, corners)


def _unstamped(picture: Picture) -> Picture:
    """Or the stamp would be learnt as part of the designs that only specimens show."""
    left, top, right, bottom = (np.tile(picture.shape[1::-1], 2) * STAMP).astype(int)
    ink = np.zeros(picture.shape[:2], np.uint8)
    area = picture[top:bottom, left:right].astype(int)
    ink[top:bottom, left:right] = (area[..., 2] - area[..., 0] > 35) & (
        np.linalg.norm(area - _STAMP_INK, axis=2) < 110
    )
    return cv2.inpaint(picture, cv2.dilate(ink, np.ones((3, 3), np.uint8)), 2, cv2.INPAINT_TELEA)


def straightened(note: Located, pixels_per_millimetre: float) -> View:
    design, scan = note.template.design, note.scan
    scan = Scan.of(_unstamped(scan.level(0))) if note.photo.is_stamped else scan
    width, height = (round(each * pixels_per_millimetre) for each in design.size)
    return View(design, cut_out(scan, note.corners, (width, height)), note.photo.is_stamped)


def _surroundings(note: Located) -> Picture:
    """The photo about a note, which holds real edges, shadows and tables."""
    design = note.template.design
    wider = design.frame * (1 + 2 * _MARGIN) - _MARGIN * np.array(design.size)
    corners = transform_points(wider, design.pose_at(note.corners))
    width, height = (round(2 * side * (1 + 2 * _MARGIN)) for side in design.size)
    return cut_out(note.scan, corners, (width, height))


def _photographed_table(rng: Generator) -> Picture:
    """From nearer by. In dim light, JPEG leaves blotches of colour that might pass for print."""
    table = backdrop(rng, (2 * SIZE[0], 2 * SIZE[1]), ())
    table = photographed(rng, cv2.convertScaleAbs(table, alpha=min(1, rng.uniform(0.1, 1.3))), 1)
    width, height = (np.multiply(SIZE, rng.uniform(1, 2))).astype(int)
    return cv2.resize(table[:height, :width], SIZE, interpolation=cv2.INTER_AREA)


class Sample(NamedTuple):
    planes: Floats
    paper: Floats  # for each quarter of a cell
    seam: Floats
    level: Integers  # 1, 0 or UNSURE
    designs: Integers
    places: Floats  # row and column among the design's parts


def _cropped(rng: Generator, picture: Picture, shown: Integers) -> tuple[Picture, Integers]:
    """As where a view reaches beyond its photo, whose edge is then repeated."""
    pixels = np.dstack(np.meshgrid(*(np.arange(each, dtype="f4") for each in SIZE)))
    angle = rng.integers(4) * np.pi / 2 + rng.choice([rng.normal(0, 0.05), rng.normal(0, 0.5)])
    outwards = np.array([np.cos(angle), np.sin(angle)], "f4")
    beyond = np.maximum(
        0, (pixels - np.divide(SIZE, 2, dtype="f4")) @ outwards - rng.uniform(40, 110)
    )
    sources = pixels - beyond[..., None] * outwards
    picture = cv2.remap(picture, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return picture, np.where(beyond > 0, -1, shown)


def _labelled(picture: Picture, notes: Sequence[Laid], shown: Integers) -> Sample:
    shape = _MIDDLES.shape[:2]
    paper = cv2.resize(
        np.float32(shown >= 0), np.multiply(shape[::-1], 2), None, 0, 0, cv2.INTER_AREA
    )
    seams = np.zeros(shown.shape, bool)
    seams[1:] = (shown[1:] != shown[:-1]) & (np.minimum(shown[1:], shown[:-1]) >= 0)
    seams[:, 1:] |= (shown[:, 1:] != shown[:, :-1]) & (np.minimum(shown[:, 1:], shown[:, :-1]) >= 0)
    seam = np.minimum(1, seams.reshape(shape[0], CELL, -1, CELL).sum(axis=(1, 3), dtype="f4") / 6)
    level, designs, places = np.zeros(shape, int), np.zeros(shape, int), np.zeros((*shape, 2), "f4")
    for index, note in enumerate(notes):
        cells, design = shown[CELL // 2 :: CELL, CELL // 2 :: CELL] == index, note.view.design
        start, end = transform_points(design.frame[:2], note.pose)
        tilt = abs(float(np.angle(complex(*end - start), deg=True)))
        tilt = 180 if note.view.is_stranger else tilt
        level[cells] = 1 if tilt < MOST_TILT else UNSURE if tilt < _CLEARLY_TURNED else 0
        shares = transform_points(_MIDDLES, np.linalg.inv(note.pose))[cells] / design.size
        designs[cells], places[cells] = (
            DESIGNS.index(design),
            shares[:, ::-1] * (ROWS, COLUMNS) - 0.5,
        )
    return Sample(planes_of(picture), paper, seam, level, designs, places)


class CellSamples:
    def __init__(
        self, notes: Iterable[Located], strangers: Sequence[Picture], things: Sequence[Picture]
    ) -> None:
        self._things, self._photos = things, list[tuple[View, Picture]]()
        by_template, self._tables = defaultdict(list), list[Picture]()
        for note in notes:
            by_template[note.template].append(view := straightened(note, 2))
            if not note.photo.is_stamped:
                self._photos.append((view, _surroundings(note)))
                self._tables.append(painted_out(note.scan, [note.corners.tolist()]).shrunk_to(500))
        self._views = list(by_template.values())
        if strangers:  # note paper, but no part of any design
            pictures = (shrunk_to(_unstamped(each), 300) for each in strangers)
            self._views += 2 * [
                [View(DESIGNS[-1], each, False, is_stranger=True) for each in pictures]
            ]

    def _notes(self, rng: Generator, count: int) -> list[Laid]:
        """Often of one design, or even one picture, whose edges are the hardest to see."""
        notes, likeness = list[Laid](), rng.choice([0, 0, 0.6, 1])
        views = self._views[rng.integers(len(self._views))]
        view = views[rng.integers(len(views))]
        for _ in range(count):
            if rng.random() >= likeness:
                views = self._views[rng.integers(len(self._views))]
            if likeness < 1:
                view = views[rng.integers(len(views))]
            picture = view.picture if likeness == 1 else relit(rng, view.picture, cast=0.05)
            sizes = np.exp(rng.normal(0, 0.1 * (1 - likeness)) + rng.normal(0, 0.02, 2))
            note = centred(replace(view, picture=picture)).moved(np.diag([*sizes, 1]))
            is_parted = rng.random() < 0.08
            notes.append(
                parted(rng, note, int(rng.choice([0, 2])))[rng.integers(2)] if is_parted else note
            )
        return notes

    def _arranged(self, rng: Generator) -> list[Laid]:
        notes, way = self._notes(rng, int(rng.integers(2, 7))), rng.random()
        if way < 0.2:
            notes = fanned(rng, notes, rng.uniform(3, 24))
        elif way < 0.55:
            notes = shingled(rng, notes, rng.uniform(0.04, 0.4))
        elif way < 0.61:
            notes = torn(rng, notes[0])
        elif way < 0.73:
            notes = side_by_side(rng, notes, (rng.uniform(150, 185), rng.uniform(70, 100)))
        else:
            notes = heaped(rng, notes, rng.uniform(10, 60), int(rng.choice([12, 12, 180])))
        chosen = notes[rng.integers(len(notes))]
        start, end = transform_points(chosen.view.design.frame[:2], chosen.pose)
        middle = np.mean([each.on_table.mean(axis=0) for each in notes], axis=0)
        level = turning(float(np.angle(complex(*end - start), deg=True))) @ shifting(*-middle)
        return [note.moved(level) for note in notes]

    def _camera(self, rng: Generator) -> Floats:
        turn = rng.uniform(-MOST_TILT, MOST_TILT) if rng.random() < 0.85 else rng.uniform(0, 360)
        lens = scaling(PIXELS_PER_MILLIMETRE * np.exp(rng.normal(0, 0.11)))
        lens[:2, :2] += rng.normal(0, 0.05, (2, 2))
        return shifting(*rng.normal(np.divide(SIZE, 2), 45)) @ turning(turn) @ lens

    def _table(self, rng: Generator) -> Picture:
        if (way := rng.random()) < 0.35 or not self._tables:
            return backdrop(rng, SIZE, self._things)
        if way < 0.65:
            return _photographed_table(rng)
        table = self._tables[rng.integers(len(self._tables))]
        pose = scaling(SIZE[0] / max(table.shape) * np.exp(rng.uniform(-0.3, 1)))
        pose = turning(float(rng.choice([rng.normal(0, 4), rng.uniform(0, 360)]))) @ pose
        pose = shifting(*np.divide(SIZE, 2)) @ pose @ shifting(*-rng.random(2) * table.shape[1::-1])
        return cv2.warpPerspective(table, pose, SIZE, borderMode=cv2.BORDER_REFLECT)

    def sample(self, rng: Generator) -> Sample:
        camera, kind = self._camera(rng), rng.random()
        if kind < 0.2 and self._photos:
            view, around = self._photos[rng.integers(len(self._photos))]
            pose = camera @ scaling(0.5) @ shifting(-around.shape[1] / 2, -len(around) / 2)
            table = cv2.warpPerspective(around, pose, SIZE, borderMode=cv2.BORDER_REPLICATE)
            real, notes = (
                [centred(view)],
                heaped(rng, self._notes(rng, int(rng.integers(2))), 50, 20),
            )
        else:
            table, real = self._table(rng), []
            notes = self._arranged(rng) if kind < 0.88 else []
        real, notes = ([each.moved(camera) for each in group] for group in (real, notes))
        picture = relit(rng, painted(rng, table, notes, shadow=rng.uniform(0.6, 2.5)), cast=0.07)
        picture = photographed(rng, picture, 1 if rng.random() < 0.75 else rng.uniform(0.55, 1))
        picture = cv2.resize(picture, SIZE, interpolation=cv2.INTER_CUBIC)
        shown = owners(real + notes, picture.shape)
        if rng.random() < 0.3:
            picture, shown = _cropped(rng, picture, shown)
        return _labelled(picture, real + notes, shown)
