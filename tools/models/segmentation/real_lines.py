"""Cut real running handwriting into lines, which generated pages then use as their writing."""

import cv2
import numpy as np
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.arrays import Ink
from tengxie.engine.imaging.ink import darkness_of, even_out, pieces_of
from tengxie.engine.pictures import load_scans
from tengxie.engine.segmentation.networks import MODEL_FILE, Segmenter
from tengxie.engine.segmentation.normalise import normalise_page
from tengxie.engine.segmentation.text_lines import TextLine

from ..sources import Sources, Split
from .typefaces import GLYPH_ROWS, GLYPH_SIZE

_WHOLE = 0.85  # a piece goes whole to the line that this share of its votes are for
_SHORTEST = 8  # characters


def _own_inks(ink: Ink, lines: list[TextLine]) -> list[Ink]:
    """The scans are clean, so all ink belongs to some line."""
    ys, xs = np.nonzero(ink > 30)
    pieces = pieces_of(ink, 30)[0][ys, xs]
    distances = np.array([np.abs(np.interp(xs, *each.points.T) - ys) / each.size for each in lines])
    nearest, votes = distances.argmin(axis=0), np.zeros((pieces.max() + 1, len(lines)))
    np.add.at(votes, (pieces, nearest), np.exp(-np.square(distances.min(axis=0) / 0.4)))
    whole = votes.max(axis=1) > _WHOLE * votes.sum(axis=1)
    owners = np.full(ink.shape, -1)
    owners[ys, xs] = np.where(whole[pieces], votes.argmax(axis=1)[pieces], nearest)
    return [ink * (owners == index) for index in range(len(lines))]


def _straightened(ink: Ink, line: TextLine) -> Ink:
    scale, (left, _, width, _) = line.size / GLYPH_SIZE, cv2.boundingRect(ink)
    xs = np.arange(left, left + width, scale)
    ys = np.interp(xs, *line.points.T) + (np.arange(GLYPH_ROWS)[:, None] - GLYPH_ROWS / 2) * scale
    places = np.dstack([np.broadcast_to(xs, ys.shape), ys]).astype(np.float32)
    return cv2.remap(cv2.GaussianBlur(ink, (0, 0), 0.35 * scale), places, None, cv2.INTER_LINEAR)


def load_real_lines(sources: Sources) -> list[Ink]:
    """Model-labelled: found by the networks so far, on pages where they find as many as there are."""
    segmenter = Segmenter(sources.output(f"models/{MODEL_FILE.name}"))
    classifier, found = Classifier(), []
    for name in ("casia-pages", "casia-lines"):
        for path, text in sources.prose(name, Split.TRAIN, Split.TUNE)[: sources.scaled(None, 1)]:
            scan = next(load_scans(path))
            normalised = normalise_page(scan, segmenter, classifier)
            lines = [
                line.moved(np.linalg.inv(normalised.from_picture)) for line in normalised.lines
            ]
            if len(lines) == text.count("\n") + 1 and not any(line.quarter for line in lines):
                darkness = darkness_of(scan.level(0)[..., 1].copy(), lines[0].size / 2)
                inks = _own_inks(even_out(darkness, 2 * lines[0].size, darkness), lines)
                pairs = zip(inks, lines, strict=True)
                found += [
                    _straightened(ink, line) for ink, line in pairs if line.length > _SHORTEST
                ]
    return found
