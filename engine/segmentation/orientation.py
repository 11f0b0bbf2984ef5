"""Tell how a page's lines slope, and which way up their characters stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..characters.classifier import Classifier
from ..characters.glyphs import GLYPH_SIZE, normalise_glyph
from ..core.arrays import Floats, Ink
from ..document.model import Framing
from ..imaging.ink import pieces_of, rectangle
from .line_images import straighten
from .networks import Segmenter
from .page import SIZE, NormalisedPage
from .text_lines import TextLine

_SAMPLED_LENGTH, _MOST_GLYPHS = 26, 16  # characters from which an orientation is judged
# Most pictures are upright and few in columns, so a few characters must not prove otherwise.
_UPRIGHT_BONUS, _COLUMNS_PENALTY = 14, 12
_CLEARLY_MIRRORED = 6


def _weights(lines: Sequence[TextLine]) -> Floats:
    """Short lines say little about direction."""
    return np.array([line.score**4 * max(line.length - 1.5, 0.01) for line in lines])


def skew_of(lines: Sequence[TextLine]) -> float:
    """Degrees, within about 45 either way, by which lines run clockwise of the axes."""
    angles, weights = np.array([line.direction for line in lines]), _weights(lines) ** 2
    if max(line.length for line in lines) < 2.5:
        return 0.0
    rough = np.angle(weights @ np.exp(4j * np.radians(angles)), deg=True) / 4
    offsets = (angles - rough + 45) % 90 - 45
    return float(rough + np.percentile(offsets, 50, weights=weights, method="inverted_cdf"))


def run_down(lines: Sequence[TextLine]) -> bool:
    return bool(np.average([line.quarter % 2 for line in lines], weights=_weights(lines)) > 0.5)


def _glyphs_in(ink: Ink) -> Ink:
    """The pieces of a line image that are most nearly the size of a character."""
    labels, pieces = pieces_of(cv2.dilate(ink, rectangle(3, 0.3 * SIZE)))
    misfit = np.abs(np.log(pieces[:, 2:4] / (SIZE, 1.25 * SIZE))).max(axis=1)
    glyphs = []
    for index in (index for index in misfit.argsort()[:_MOST_GLYPHS] if misfit[index] < 0.8):
        left, top, width, height, _ = pieces[index]
        area = np.s_[top : top + height, left : left + width]
        glyphs.append(normalise_glyph(ink[area] * (labels[area] == index + 1)))
    return np.array(glyphs, np.uint8).reshape(-1, GLYPH_SIZE, GLYPH_SIZE)


def _support(versions: Sequence[Ink], classifier: Classifier) -> Floats:
    """For each version of the same glyphs, how well the SVM knows them."""
    if not len(versions[0]):
        return np.zeros(len(versions))
    scores = classifier.scores(classifier.features(np.concatenate(versions)))
    scores[:, classifier.not_a_character] = -np.inf
    return scores.max(axis=1).reshape(len(versions), -1).sum(axis=1)


def is_mirrored(ink: Ink, classifier: Classifier) -> bool:
    """As is writing that shows through from the back of the paper."""
    glyphs = _glyphs_in(ink)
    as_seen, mirrored = _support([glyphs, glyphs[..., ::-1]], classifier)
    return bool(mirrored > as_seen + _CLEARLY_MIRRORED)


@dataclass(frozen=True)
class Orienter:
    segmenter: Segmenter
    classifier: Classifier

    def _support_for_turns(self, normalised: NormalisedPage, lines: Sequence[TextLine]) -> Floats:
        """For 0 to 3 anticlockwise quarter turns of the line images, how upright the characters look."""
        inks, length = list[Ink](), 0.0
        for index in np.argsort(-_weights(lines)):
            if length < _SAMPLED_LENGTH:
                line = replace(lines[index], points=lines[index].points[: _SAMPLED_LENGTH // 2 + 1])
                inks.append(straighten(normalised, line, self.segmenter).ink)
                length += line.length + 1
        glyphs = _glyphs_in(np.hstack(inks))
        return _support([np.rot90(glyphs, turns, (1, 2)) for turns in range(4)], self.classifier)

    def of_page(self, normalised: NormalisedPage, framing: Framing) -> tuple[int, bool]:
        """The anticlockwise quarter turns that set characters upright, and if they then run downwards."""
        down = run_down(normalised.lines)
        in_columns = np.array([down, not down] * 2)
        if (turns := framing.turns) is None:
            usual = (line for line in normalised.lines if line.quarter % 2 == down)
            lines = [line if line.quarter < 2 else line.reversed() for line in usual]
            support = np.roll(self._support_for_turns(normalised, lines), down)
            support[0] += _UPRIGHT_BONUS
            turns = int((support - _COLUMNS_PENALTY * in_columns).argmax())
        return turns, bool(in_columns[turns])

    def set_right(self, normalised: NormalisedPage, line: TextLine) -> TextLine:
        """A line across the usual direction may be a column, or written with the page turned."""
        if line.quarter % 2 == 0:
            return replace(line, columns=normalised.columns)
        turns = int(self._support_for_turns(normalised, [line]).argmax())
        return replace(line.reversed() if turns in (1, 2) else line, columns=turns % 2 == 1)
