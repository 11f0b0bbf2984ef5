"""Count the notes of a heap from the top down, and say where paper is left that was not counted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from ..core.arrays import Floats, Mask
from ..imaging.scans import Scan
from .appearance import CELLS
from .cell_network import CellNetwork
from .designs import DESIGNS, Design, corners_of
from .finder import BanknoteFinder, Found
from .keypoints import as_complex
from .pieces import Kinship, kinship
from .proposals import propose
from .sightings import Sighting, sight
from .table import Table
from .templates import Fit

_LEAST_EVIDENCE, _SURE_EVIDENCE = 8.0, 14.0  # nats
_SURE_LEAD, _NATS_A_MARGIN = 8.0, 8.0
_SURELY_PAPER = 0.8
_SAME_PLACE = (
    0.06  # of a note's width; one so nearly under another of its design is not told from it
)
_NEARLY_ALL = 0.92
_MOSTLY = 0.6  # of a note; when so much shows, its keypoints and the SVM name it


@dataclass(frozen=True, eq=False)
class Counted:
    fit: Fit
    sighting: Sighting
    is_doubtful: bool
    is_whole: bool = False
    covered: Mask | None = None  # the cells at which another note shows
    shown: Floats | None = None  # a polygon round what shows, unless all of it does
    is_joined: bool = False

    def may_show(self, places: Floats) -> Mask:
        """The network may fail to know a part of a whole note, which is then no reason to doubt it."""
        cells = self.sighting.cells_at(places)
        is_clear = self.sighting.shown[cells] | self.is_whole
        return np.asarray(is_clear if self.covered is None else is_clear & ~self.covered[cells])


@dataclass(frozen=True)
class Count:
    notes: Sequence[Counted] = ()  # from the top of the picture down, those partly hidden last
    uncounted: Sequence[Floats] = ()  # outlines


def _is_whole(found: Found, sighting: Sighting) -> bool:
    return bool(
        sighting.shown.mean() > _MOSTLY or (found.fit.spread > _MOSTLY and not found.is_doubtful)
    )


def _left_by(above: Sequence[Counted], table: Table, sighting: Sighting) -> Sighting:
    """Without the cells where a note `above` shows, or where there is no note paper."""
    free = table.paper & ~table.covered_by(each.sighting for each in above)
    return sighting.without(~table.at(free, sighting.points))


def _unexplained(table: Table, notes: Sequence[Counted]) -> Mask:
    return table.unexplained([each.sighting for each in notes])


def _is_cut_short(note: Counted, notes: Sequence[Counted], table: Table) -> bool:
    """Whether the note ends where it stops showing, as at a fold."""
    rest = note.sighting.points[~note.sighting.shown]
    return bool(table.at(_unexplained(table, notes), rest).sum() < 0.3 * note.sighting.shown.sum())


class Counter:
    def __init__(self, finder: BanknoteFinder, network: CellNetwork) -> None:
        self._finder, self._network = finder, network

    def count(self, scan: Scan) -> Count:
        found, traces = self._finder.find(scan)
        fits = [each.fit for each in found] or sorted(traces, key=lambda each: -each.strength)
        if not fits:
            return Count()
        sightings = [sight(self._network, scan, each.template.design, each.pose) for each in fits]
        table = Table(self._network, scan, sightings)
        notes, partial = list[Counted](), sightings[len(found) :]
        for each, sighting in zip(found, sightings, strict=False):
            if _is_whole(each, own := _left_by(notes, table, sighting)):
                notes.append(Counted(each.fit, own, each.is_doubtful, is_whole=True))
            else:
                partial.append(sighting)
        for sighting in partial:
            notes += self._partly_hidden(scan, table, notes, sighting)
        # Older series share some print with ours, but then the rest of the note is there and unknown.
        if not found and not any(_is_cut_short(each, notes, table) for each in notes):
            return Count()
        if (unexplained := _unexplained(table, notes)).any():
            for proposal in propose(self._network, scan, table, unexplained):
                covered = table.covered_by(each.sighting for each in notes)
                if table.at(covered, proposal.points).mean() < 0.5:
                    sighting = sight(self._network, scan, proposal.design, proposal.pose)
                    notes += self._partly_hidden(scan, table, notes, sighting)
        return _settled(table, notes)

    def _named(self, scan: Scan, sighting: Sighting) -> tuple[Design, float]:
        """By the network and the SVM together; with the lead over any other value."""
        shown = sighting.shown.astype(np.float32)
        shown = cv2.resize(shown, CELLS.shape[1::-1], interpolation=cv2.INTER_AREA)
        corners, scores = corners_of(sighting.design, sighting.pose), sighting.support
        if (visible := shown > 0.7).any():
            scores = scores + _NATS_A_MARGIN * self._finder.margins(scan, corners, visible)
        best = DESIGNS[int(scores.argmax())]
        others = [each.value != best.value for each in DESIGNS]
        return best, float(scores.max() - scores[others].max())

    def _partly_hidden(
        self, scan: Scan, table: Table, above: Sequence[Counted], sighting: Sighting
    ) -> list[Counted]:
        """The note that lies about so, if what the notes `above` leave of it is enough to go by."""
        own = _left_by(above, table, sighting)
        for _ in range(2):
            if own.evidence < _LEAST_EVIDENCE / 2:
                return []
            design = self._named(scan, own)[0]
            pose = design.pose_at(corners_of(own.design, own.refined()))
            own = _left_by(above, table, sight(self._network, scan, design, pose))
        twins = (each.sighting for each in above if each.sighting.design == design)
        is_seen_again = any(own.distance_to(each) < _SAME_PLACE for each in twins)
        if is_seen_again or own.evidence < _LEAST_EVIDENCE:
            return []
        named, lead = self._named(scan, own)
        places, points = (as_complex(each[own.shown]) for each in (own.places, own.points))
        is_sure = (
            named.value == design.value and lead > _SURE_LEAD and own.evidence > _SURE_EVIDENCE
        )
        return [
            Counted(Fit(self._finder.templates.of(design), pose, places, points), own, not is_sure)
        ]


def _worth(piece: Counted) -> tuple[list[bool], int]:
    """Which serials it shows, the main one first; and then how much of the note."""
    shown, middles = piece.sighting.shown, piece.fit.template.serial_middles
    return shown[piece.sighting.cells_at(middles)].tolist(), int(shown.sum())


def _part_shown(note: Counted, notes: Sequence[Sighting], table: Table) -> Floats | None:
    own, whole = table.covered_by([note.sighting]), table.under(note.sighting)
    if note.is_whole:
        own |= whole & table.paper & ~table.covered_by(notes)
    return table.around(own) if own.sum() < _NEARLY_ALL * whole.sum() else None


def _settled(table: Table, notes: Sequence[Counted]) -> Count:
    sightings = [each.sighting for each in notes]
    unexplained = table.unexplained(sightings, _SURELY_PAPER) | table.unexplained_seams(sightings)
    kept, joined = list(notes), list[Counted]()
    for pair in combinations(notes, 2):
        kin = kinship(pair[0].sighting, pair[1].sighting, sightings, table)
        if kin is not Kinship.TWO_NOTES and all(each in kept for each in pair):
            kept.remove(lesser := min(pair, key=_worth))
            joined += pair * (kin is Kinship.ONE_NOTE)
            if kin is Kinship.EITHER:
                unexplained |= table.covered_by([lesser.sighting])
    kept.sort(key=lambda each: (not each.is_whole, *np.mean(each.fit.corners, axis=0)[::-1]))
    rivals = [each.sighting for each in kept]
    for index, note in enumerate(kept):
        others = table.covered_by(each for each in sightings if each is not note.sighting)
        kept[index] = replace(
            note,
            covered=table.at(others, note.sighting.points) & ~note.sighting.shown,
            shown=_part_shown(note, rivals, table),
            is_joined=note in joined,
        )
    return Count(kept, table.outlines(unexplained))
