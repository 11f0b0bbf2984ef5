"""Find the notes in a photo. Keypoints say how one lies, the SVM names it, and both must agree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..core.arrays import Floats, Mask
from ..core.geometry import box_around, shrunk_to, transform_points
from ..core.model_files import Arrays
from ..core.svm import Svm
from ..imaging.scans import Scan
from .appearance import CELLS, appearance
from .designs import DESIGNS, Design
from .keypoints import Keypoints, as_complex, as_pairs, find_keypoints
from .templates import LEAST_VOTES, Fit, Matches, Template, Templates, fit_from

# Most photos are of one large note, and need only the first and quickest search.
_SEARCH_SIZES = (100_000, 420_000, 1_700_000)  # pixels
_MOST_ENLARGED = 2.0
_CLEAR_WIDTH = 230  # pixels across a note at which few of its template keypoints are missed
_FALSE_STARTS = 3


@dataclass(frozen=True)
class Found:
    fit: Fit
    margin: float  # the SVM's, for this design
    lead: float = math.inf  # in merit, over the best other design that fits there

    @property
    def merit(self) -> float:
        return self.margin + 1.5 * math.log(self.fit.strength)

    @property
    def support(self) -> float:
        """Older series share the bank's name and emblem, which fit well but cover little."""
        return self.margin + 4 * self.fit.spread

    def is_confirmed(self, others: Sequence[Found]) -> bool:
        fit = self.fit
        in_a_fan = fit.strength >= 25 and any(
            each.fit.template.design == fit.template.design for each in others
        )
        enough = self.support > (0.25 if in_a_fan else 1.0)
        return enough and fit.strength >= 12 and fit.spread > 0.14 and self.margin > -0.9

    @property
    def is_doubtful(self) -> bool:
        return self.lead < 0.8 or self.support < 1.8 or self.margin < -0.2


def _inside(points: Floats, outline: Floats) -> Mask:
    """Both are complex, and the outline is convex."""
    turns = ((points[..., None] - outline) * np.conj(np.roll(outline, -1) - outline)).imag
    return (turns >= 0).all(axis=-1) | (turns <= 0).all(axis=-1)


def _claim(fit: Fit) -> Floats:
    """The part of the picture that this note is known to cover; the rest of it may lie beneath others."""
    hull = as_complex(cv2.convexHull(as_pairs(fit.points))[:, 0])
    return hull + 0.06 * (hull - hull.mean())


def _is_part_of(fit: Fit, earlier: Fit) -> bool:
    """A creased note fits twice, a little differently on each side of the crease."""
    return bool(np.median(abs(fit.slips_under(earlier.pose))) < 12)


def may_hold_banknotes(scan: Scan) -> bool:
    """Whether any patch is still busy once thin strokes are wiped away, as no written page is."""
    small = cv2.morphologyEx(scan.shrunk_to(480), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    coarse = shrunk_to(small, 160)
    coarse = cv2.convertScaleAbs(coarse, alpha=230 / max(30, np.percentile(coarse, 95)))
    coarse = cv2.cvtColor(coarse, cv2.COLOR_RGB2LAB)
    changes = cv2.morphologyEx(coarse, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    busy = (changes[..., 1:].max(axis=2) > 2) & (changes[..., 0] > 6)
    return bool(cv2.blur(busy.astype(np.float32), (11, 11)).max() > 0.7)


class BanknoteFinder:
    def __init__(self, arrays: Arrays) -> None:
        self.templates, self._svm = Templates(arrays), Svm.from_arrays(arrays, "values_")

    def find(self, scan: Scan) -> tuple[list[Found], list[Fit]]:
        """The notes, the strongest first; and traces, which fit too little of one to go by."""
        found, traces = list[Found](), list[Fit]()
        for pixels in _SEARCH_SIZES:
            scale = min(_MOST_ENLARGED, math.sqrt(pixels / scan.box.area))
            if min(scan.width, scan.height) * scale < 16:
                continue
            found, traces = self._search(
                scan, self.templates.shorten(find_keypoints(scan, scale)), found
            )
            covered = (
                sum(cv2.contourArea(np.float32(each.fit.corners)) for each in found) / scan.box.area
            )
            are_small = any(
                math.dist(*each.fit.corners[:2]) * scale < _CLEAR_WIDTH for each in found
            )
            if pixels > _SEARCH_SIZES[0]:
                may_be_more = are_small
            elif found:
                may_be_more = (
                    are_small
                    or covered < 0.3
                    or bool(traces)
                    or any(each.is_doubtful for each in found)
                )
            else:
                may_be_more = may_hold_banknotes(scan)
            if not may_be_more or scale == _MOST_ENLARGED:
                break
        return sorted(found, key=lambda each: -each.fit.strength), traces

    def find_at(self, scan: Scan, corners: Floats) -> Found | None:
        """The note that the user outlined, whichever corner they began with."""
        area = box_around(corners).intersection(scan.box)
        if min(area.width, area.height) < 16:
            return None
        seen = find_keypoints(
            Scan.of(scan.part(area)), min(3, math.sqrt(2 * _SEARCH_SIZES[0] / area.area))
        )
        seen = replace(seen, points=seen.points + np.complex64(complex(area.left, area.top)))
        seen = self.templates.shorten(seen[_inside(seen.points, as_complex(corners))])
        return max(self._search(scan, seen, [])[0], key=lambda each: each.merit, default=None)

    def _search(
        self, scan: Scan, seen: Keypoints, earlier: Sequence[Found]
    ) -> tuple[list[Found], list[Fit]]:
        """The notes, starting with those of a coarser search; and traces of more."""
        if len(seen) < LEAST_VOTES:
            return list(earlier), []
        matches, free = self.templates.match(seen), np.ones(len(seen), bool)
        found: list[Found] = []
        refused: list[Fit | None] = []

        def accept(fit: Fit | None) -> bool:
            if not fit or fit.strength < 9 or any(_is_part_of(fit, each.fit) for each in found):
                refused.append(None)
                return False
            named = self._name(scan, fit, seen, matches, free, found)
            if is_confirmed := named.is_confirmed(found):
                found.append(named)
                free[_inside(seen.points, _claim(named.fit))] = False
            else:
                refused.append(named.fit)
            return is_confirmed

        for old in (each.fit for each in earlier):
            fit = fit_from(old.template, seen[free], old.keypoints, old.points)
            accept(fit if fit and fit.strength > old.strength else old)
        while len(refused) < _FALSE_STARTS + len(found) // 2:
            ballots = self.templates.ballots(
                seen, matches, free, [each.fit.template for each in found]
            )
            template, voters = max(ballots.items(), key=lambda each: len(each[1]))
            if len(voters) < LEAST_VOTES:
                break
            accept(self.templates.fit(template, seen, matches, voters, free))
            free[voters] = False
        return found, list(filter(None, refused))

    def margins(self, scan: Scan, corners: Floats, visible: Mask) -> Floats:
        """The SVM's, for each design. Its last class is "no note"."""
        return self._svm.margins(appearance(scan, corners, visible)[None])[0][: len(DESIGNS)]

    def _margins(self, scan: Scan, fit: Fit, others: Sequence[Found]) -> dict[Design, float]:
        cells = as_complex(transform_points(CELLS * fit.template.design.size, fit.pose))
        visible = _inside(cells, as_complex(scan.box.corners))
        for other in others:
            visible &= ~_inside(cells, _claim(other.fit))
        if visible.mean() < 0.1:
            return dict.fromkeys(DESIGNS, -math.inf)
        return dict(zip(DESIGNS, self.margins(scan, fit.corners, visible).tolist(), strict=True))

    def _name(
        self,
        scan: Scan,
        fit: Fit,
        seen: Keypoints,
        matches: Matches,
        free: Mask,
        others: Sequence[Found],
    ) -> Found:
        """Designs share print, as the 5th series does its portrait, so the first to fit may be wrong."""
        margins = self._margins(scan, fit, others)
        likeliest = sorted(margins, key=lambda design: -margins[design])[:3]
        contenders = [Found(fit, margins[fit.template.design])]
        within = free & _inside(seen.points, as_complex(fit.corners))

        def is_rival(template: Template) -> bool:
            close = margins[template.design] > margins[fit.template.design] - 1.2
            return template is not fit.template and template.design in likeliest and close

        for template in filter(is_rival, self.templates.templates):
            voters = self.templates.votes(template, seen, matches, within)
            rival = self.templates.fit(template, seen, matches, voters, free)
            if rival and _is_part_of(rival, fit):
                contenders.append(Found(rival, self._margins(scan, rival, others)[template.design]))
        best = max(contenders, key=lambda each: each.merit)
        merits = [
            each.merit
            for each in contenders
            if each.fit.template.design != best.fit.template.design
        ]
        return Found(best.fit, best.margin, best.merit - max(merits, default=-math.inf))
