"""The front door for banknotes: read a photo, or one note or box of it again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..document import Char, Corners, Line, Note, Page
from ..geometry import Box, transform_points
from ..model_files import SHIPPED_MODELS, Arrays, load_arrays
from ..scans import Scan
from ..svm import Svm
from .designs import Design
from .finder import Found, NoteFinder
from .plates import Fit
from .serials import Printing, SerialReader
from .strips import LENGTH

MODEL_FILE = SHIPPED_MODELS / "notes.npz"
NoteAndSerial = tuple[Note, Line | None]


def _rounded(points: Floats) -> Corners:
    return tuple((x, y) for x, y in np.rint(points).astype(int).tolist())


def printings_of(fit: Fit) -> list[Printing]:
    """Notes are seldom flat, so each place follows the landmarks nearest to it."""
    slips = fit.slips_under(fit.pose)
    printings = []
    for middle, along in zip(fit.plate.serials, (1, -1j), strict=True):
        if not np.isnan(middle):
            weights = np.exp(-0.5 * (abs(fit.landmarks - middle) / 18) ** 2)
            printings.append(
                Printing(fit.pose, middle + slips @ weights / (weights.sum() + 1), along)
            )
    return printings


class NoteReader:
    """Holds only models, so one may serve several threads."""

    def __init__(self, arrays: Arrays | None = None) -> None:
        arrays = arrays or load_arrays(MODEL_FILE, "notes")
        self.finder = NoteFinder(arrays)
        self.serials = SerialReader(
            arrays["network"].tobytes(), Svm.from_arrays(arrays, "serials_")
        )

    def _with_serial(
        self, scan: Scan, note: Note, design: Design, printings: Sequence[Printing]
    ) -> NoteAndSerial:
        note = replace(
            note, series=design.series, value=design.value, side=design.side, serial_at=None
        )
        if not printings:
            return note, None
        serial = self.serials.read(scan, design, printings)
        x, y = serial.box.centre
        return replace(note, serial_at=(round(x), round(y))), serial

    def _read(self, scan: Scan, found: Found) -> NoteAndSerial:
        note = Note(_rounded(found.fit.corners), doubtful=found.is_doubtful)
        return self._with_serial(scan, note, found.fit.plate.design, printings_of(found.fit))

    def read_page(self, page: Page, scan: Scan) -> Page:
        """Replace a page's notes and lines."""
        read = [self._read(scan, found) for found in self.finder.find(scan)]
        notes, lines = tuple(note for note, _ in read), tuple(line for _, line in read if line)
        return replace(page, unread=False, notes=notes, lines=lines, seals=(), turns=0, direction=0)

    def read_outlined(self, scan: Scan, corners: Corners, old: Note | None = None) -> NoteAndSerial:
        """A new note gets the corners found. An `old` one keeps these, and any value it was given."""
        outline = np.array(corners, np.float32)
        found = self.finder.find_at(scan, outline)
        if old and old.series and old.value and old.side:
            design = Design(old.series, old.value, old.side)
            if not found or (old.confirmed and found.fit.plate.design != design):
                note, serial = self.read_as(scan, replace(old, corners=corners), design)
                return replace(note, doubtful=old.doubtful or not old.confirmed), serial
        if not found:
            return Note(corners, confirmed=True), None
        note, serial = self._read(scan, found)
        first = int(np.linalg.norm(outline - found.fit.corners[0], axis=1).argmin())
        kept = corners[first:] + corners[:first] if old else note.corners
        return replace(note, corners=kept, confirmed=True), serial

    def read_as(self, scan: Scan, note: Note, design: Design) -> NoteAndSerial:
        """With the design that the user chose."""
        plate = next(each for each in self.finder.plates.plates if each.design == design)
        pose = design.pose_at(np.array(note.corners))
        middles = [each for each in plate.serials[:1] if not np.isnan(each)]
        printings = [Printing(pose, middle) for middle in middles]
        return self._with_serial(
            scan, replace(note, doubtful=False, confirmed=True), design, printings
        )


@dataclass(frozen=True)
class SerialBoxReader:
    """Reads the boxes that the user edits on a photo of notes."""

    serials: SerialReader
    scan: Scan

    def _printing_at(self, page: Page, box: Box) -> tuple[Design, Printing] | None:
        """Along the nearest serial; or along the nearest note, if none was found."""
        notes = [note for note in page.notes if note.value and note.series]
        if not notes:
            return None
        note = min(
            notes,
            key=lambda each: np.hypot(
                *np.subtract(each.serial_at or np.mean(each.corners, axis=0), box.centre)
            ),
        )
        assert note.value and note.series
        design = Design(note.series, note.value, "front")
        pose = design.pose_at(np.array(note.corners))
        middle = complex(*transform_points(np.array(box.centre), np.linalg.inv(pose)))
        is_upright = note.series == 5 and middle.real > 0.8 * design.size[0]
        return design, Printing(pose, middle, -1j if is_upright else 1)

    def read_char(
        self, page: Page, box: Box, before: Sequence[Char], after: Sequence[Char]
    ) -> Char:
        if not (found := self._printing_at(page, box)):
            return Char("", box, 0.0, doubtful=True)
        earlier = "".join(char.written for char in before)
        letters = sum(map(str.isalpha, earlier))
        is_letter = not earlier if letters != 1 or len(earlier) > LENGTH // 2 else None
        return replace(self.serials.read_char(self.scan, found[1], is_letter), box=box)

    def read_line(self, page: Page, box: Box) -> Line:
        if not (found := self._printing_at(page, box)):
            return Line(box, ())
        return replace(self.serials.read(self.scan, found[0], [found[1]]), box=box)

    def ink_within(self, box: Box) -> float:
        inside = self.scan.part(box)[..., 1]
        return 255 - float(inside.mean()) if inside.size else 0.0
