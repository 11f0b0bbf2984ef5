"""Recognise banknotes: read a photo, or one note or box of it again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Floats
from ..core.geometry import Box, box_around, transform_points
from ..core.model_files import SHIPPED_MODELS, Arrays, load_arrays
from ..core.svm import Svm
from ..document.model import Banknote, Char, Corners, Line, Page
from ..imaging.scans import Scan
from .cell_network import CellNetwork, load_cell_network
from .counter import Counted, Counter
from .designs import Design
from .edits import index_in_place_of
from .finder import BanknoteFinder, Found
from .serial_images import LENGTH
from .serials import SerialReader, SerialRegion
from .templates import Fit

MODEL_FILE = SHIPPED_MODELS / "banknotes.npz"
BanknoteAndSerial = tuple[Banknote, Line | None]


def _rounded(points: Floats) -> Corners:
    return tuple((x, y) for x, y in np.rint(points).astype(int).tolist())


def regions_of(fit: Fit) -> list[SerialRegion]:
    """Notes are seldom flat, so each place follows the template keypoints nearest to it."""
    slips = fit.slips_under(fit.pose)
    regions = []
    for middle, along in zip(fit.template.serials, (1, -1j), strict=True):
        if not np.isnan(middle):
            weights = np.exp(-0.5 * (abs(fit.keypoints - middle) / 18) ** 2)
            regions.append(
                SerialRegion(fit.pose, middle + slips @ weights / (weights.sum() + 1), along)
            )
    return regions


class BanknoteReader:
    """Holds only models, so one may serve several threads."""

    def __init__(self, arrays: Arrays | None = None, cells: CellNetwork | None = None) -> None:
        arrays = arrays or load_arrays(MODEL_FILE, "notes")
        self.finder = BanknoteFinder(arrays)
        self.counter = Counter(self.finder, cells or load_cell_network())
        self.serials = SerialReader(
            arrays["network"].tobytes(), Svm.from_arrays(arrays, "serials_")
        )

    def _with_serial(
        self, scan: Scan, banknote: Banknote, design: Design, regions: Sequence[SerialRegion]
    ) -> BanknoteAndSerial:
        banknote = replace(
            banknote, series=design.series, value=design.value, side=design.side, serial_at=None
        )
        if not regions:
            return banknote, None
        serial = self.serials.read(scan, design, regions)
        x, y = serial.box.centre
        return replace(banknote, serial_at=(round(x), round(y))), serial

    def _read(self, scan: Scan, found: Found) -> BanknoteAndSerial:
        banknote = Banknote(_rounded(found.fit.corners), doubtful=found.is_doubtful)
        return self._with_serial(scan, banknote, found.fit.template.design, regions_of(found.fit))

    def _read_counted(self, scan: Scan, note: Counted) -> BanknoteAndSerial:
        """Where a serial is covered, the one that shows may be another note's."""
        banknote = Banknote(
            _rounded(note.fit.corners),
            doubtful=note.is_doubtful,
            shown=() if note.shown is None else _rounded(note.shown),
            joined=note.is_joined,
        )
        regions = [each for each in regions_of(note.fit) if note.may_show(each.span).mean() > 0.3]
        banknote, serial = self._with_serial(scan, banknote, note.fit.template.design, regions)
        if serial and not any(note.may_show(each.span).all() for each in regions):
            if not serial.text:  # it is covered, so there is nothing to check
                return replace(banknote, serial_at=None), None
            serial = replace(
                serial, chars=tuple(replace(each, doubtful=True) for each in serial.chars)
            )
        return banknote, serial

    def read_page(self, page: Page, scan: Scan) -> Page:
        """Replace a page's notes and lines."""
        count = self.counter.count(scan)
        read = [self._read_counted(scan, each) for each in count.notes]
        return replace(
            page,
            unread=False,
            banknotes=tuple(banknote for banknote, _ in read),
            lines=tuple(line for _, line in read if line),
            uncounted=tuple(map(_rounded, count.uncounted)),
            seals=(),
            turns=0,
            direction=0,
        )

    def read_outlined(
        self,
        scan: Scan,
        corners: Corners,
        old: Banknote | None = None,
        others: Sequence[Banknote] = (),
    ) -> BanknoteAndSerial:
        """A new note gets the corners found. An `old` one keeps these, and any value it was given.

        In a heap, what is found may be one of the `others`, and then it is not what was meant.
        """
        outline = np.array(corners, np.float32)
        found, taken = self.finder.find_at(scan, outline), [each.corners for each in others]
        if found and index_in_place_of(_rounded(found.fit.corners), taken) is not None:
            found = None
        if old and old.series and old.value and old.side:
            design = Design(old.series, old.value, old.side)
            if not found or (old.confirmed and found.fit.template.design != design):
                banknote, serial = self.read_as(
                    scan, replace(old, corners=corners, shown=()), design
                )
                return replace(banknote, doubtful=old.doubtful or not old.confirmed), serial
        if not found:
            return Banknote(corners, confirmed=True), None
        banknote, serial = self._read(scan, found)
        first = int(np.linalg.norm(outline - found.fit.corners[0], axis=1).argmin())
        kept = corners[first:] + corners[:first] if old else banknote.corners
        return replace(banknote, corners=kept, confirmed=True), serial

    def read_as(self, scan: Scan, banknote: Banknote, design: Design) -> BanknoteAndSerial:
        """With the design that the user chose."""
        pose = design.pose_at(np.array(banknote.corners))
        middles = self.finder.templates.of(design).serial_middles[:1]
        regions = [SerialRegion(pose, middle) for middle in middles]
        return self._with_serial(
            scan, replace(banknote, doubtful=False, confirmed=True), design, regions
        )


@dataclass(frozen=True)
class SerialBoxReader:
    """Reads the boxes that the user edits on a photo of notes."""

    serials: SerialReader
    scan: Scan

    def _region_at(self, page: Page, box: Box) -> tuple[Design, SerialRegion] | None:
        """Along the nearest serial; or along the nearest note, if none was found."""
        banknotes = [banknote for banknote in page.banknotes if banknote.value and banknote.series]
        if not banknotes:
            return None
        banknote = min(
            banknotes,
            key=lambda each: math.dist(
                each.serial_at or box_around(np.array(each.corners)).centre, box.centre
            ),
        )
        assert banknote.value and banknote.series
        design = Design(banknote.series, banknote.value, "front")
        pose = design.pose_at(np.array(banknote.corners))
        middle = complex(*transform_points(np.array(box.centre), np.linalg.inv(pose)))
        is_upright = banknote.series == 5 and middle.real > 0.8 * design.size[0]
        return design, SerialRegion(pose, middle, -1j if is_upright else 1)

    def read_char(
        self, page: Page, box: Box, before: Sequence[Char], after: Sequence[Char]
    ) -> Char:
        if not (found := self._region_at(page, box)):
            return Char("", box, 0.0, doubtful=True)
        earlier = "".join(char.written for char in before)
        letters = sum(map(str.isalpha, earlier))
        is_letter = not earlier if letters != 1 or len(earlier) > LENGTH // 2 else None
        return replace(self.serials.read_char(self.scan, found[1], is_letter), box=box)

    def read_line(self, page: Page, box: Box) -> Line:
        if not (found := self._region_at(page, box)):
            return Line(box, ())
        return replace(self.serials.read(self.scan, found[0], [found[1]]), box=box)

    def ink_within(self, box: Box) -> float:
        inside = self.scan.part(box)[..., 1]
        return 255 - float(inside.mean()) if inside.size else 0.0
