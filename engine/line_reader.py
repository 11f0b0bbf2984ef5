"""RapidOCR's line-reading network as a witness: its scores for each frame, not its text."""

import unicodedata
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from onnxruntime.capi import onnxruntime_pybind11_state as runtime

from .arrays import Floats, Ink, Integers
from .characters.alphabet import FULL_WIDTH
from .errors import ModelError
from .inference import start_session

_HEIGHT, _FRAME_WIDTH = 48, 8
_VIEW = 60  # rows of the strip that the network sees
_BORDER_BLUR = 8  # columns of the strip over which a peak passes from one span to the next
_NARROW_SLACK = 9  # digits are closer together than frames can be, so their peaks get pushed aside
_SAME_MARK = FULL_WIDTH | {"¥": "￥", "○": "〇", "·": ".", "．": "."}


def installed_reader() -> Path:
    # Importing the package would take longer than reading a page.
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise ModelError("rapidocr")
    return Path(package.origin).parent / "models" / "PP-OCRv6_rec_small.onnx"


@dataclass(frozen=True)
class Frames:
    """What the reader saw along a strip. A peak is a run of frames that show one character."""

    code_points: Integers  # sorted; only those that it considered anywhere
    probabilities: Floats  # frame x code point
    written: Floats  # for each frame, the probability of any character
    columns: Floats  # for each frame, the place of its peak on the strip
    slacks: Floats  # for each frame, how far off that place may be
    peaks: Integers  # the first frame of each peak
    strengths: Floats  # of each peak
    certainties: Floats  # of each peak's likeliest reading, or 0 for punctuation

    def borders(self) -> Floats:
        """Where one character may end and the next begin; between digits, a few such places."""
        peaks = self.peaks[self.strengths > 0.4]
        middles = (self.columns[peaks[1:]] + self.columns[peaks[:-1]]) / 2
        slacks = np.minimum(self.slacks[peaks[1:]], self.slacks[peaks[:-1]]) / 2
        return np.unique([middles - slacks, middles, middles + slacks])

    def count_between(self, lefts: Floats, rights: Floats, leniently: bool = False) -> Floats:
        """Strictly, punctuation counts half, since a box easily takes in a mark that touches it."""
        slacks = self.slacks[self.peaks] * leniently
        weights = self.strengths * np.where(leniently | (self.certainties > 0), 1, 0.5)
        return _shares(self.columns[self.peaks], slacks, lefts, rights) @ weights

    def certainty_between(self, lefts: Floats, rights: Floats) -> Floats:
        return (
            _shares(self.columns[self.peaks], 0 * self.strengths, lefts, rights) @ self.certainties
        )

    def read_between(self, lefts: Floats, rights: Floats) -> Floats:
        """For each span, the probability of each code point, given that it holds a character."""
        strict, lenient = (
            _shares(self.columns, slacks, lefts, rights)
            for slacks in (0 * self.slacks, self.slacks)
        )
        shares = np.square(0.7 * strict + 0.3 * lenient)
        return (shares @ self.probabilities) / (shares @ self.written + 1e-4)[:, None]


def _shares(columns: Floats, slacks: Floats, lefts: Floats, rights: Floats) -> Floats:
    """Span x column: how much of what was seen at the column belongs to the span."""
    inside = np.minimum(columns - lefts[:, None], rights[:, None] - columns) + slacks
    return np.clip(0.5 + inside / _BORDER_BLUR, 0, 1).astype(np.float32)


def _code_point(label: str) -> int:
    if label.isalnum() and unicodedata.east_asian_width(label[0]) == "F":
        label = unicodedata.normalize("NFKC", label)
    return ord(_SAME_MARK.get(label, label)[0])


class LineReader:
    def __init__(self, path: Path | None = None) -> None:
        path = path or installed_reader()
        try:
            self._session = start_session(path.read_bytes())
            labels = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        except (OSError, KeyError, runtime.InvalidProtobuf, runtime.InvalidArgument) as error:
            raise ModelError(path) from error
        self._code_points = np.array([_code_point(label) for label in labels])

    def read(self, ink: Ink) -> Frames:
        top = (len(ink) - _VIEW) // 2
        frame_count = max(2, round(ink.shape[1] * _HEIGHT / _VIEW / _FRAME_WIDTH))
        size = (frame_count * _FRAME_WIDTH, _HEIGHT)
        line = 1 - cv2.resize(
            ink[top : top + _VIEW], size, interpolation=cv2.INTER_AREA
        ) * np.float32(1.8 / 255)
        (output,) = self._session.run(None, {"x": np.stack([line] * 3)[None]})
        seen = output[0, :, 1:-1]  # the first column is the blank and the last a space
        written = np.maximum(1 - output[0, :, 0] - output[0, :, -1], 0)
        considered = np.flatnonzero((seen > np.maximum(written * 1e-3, 1e-5)[:, None]).any(axis=0))
        code_points, places = np.unique(self._code_points[considered], return_inverse=True)
        probabilities = np.zeros((len(code_points), len(seen)), np.float32)
        np.add.at(probabilities, places, seen[:, considered].T)

        columns = (np.arange(len(seen)) + 0.5) * ink.shape[1] / len(seen)
        lit = written > 0.04
        likeliest = code_points[probabilities.argmax(axis=0)] if len(code_points) else 0 * columns
        carries_on = lit[1:] & lit[:-1] & (likeliest[1:] == likeliest[:-1])
        starts = np.flatnonzero(np.append(True, ~carries_on))
        weights = written + 1e-9
        middles = np.add.reduceat(weights * columns, starts) / np.add.reduceat(weights, starts)
        strengths = np.maximum.reduceat(written, starts)[lit[starts]]
        columns = np.repeat(middles, np.diff(starts, append=len(seen)))
        slacks = _NARROW_SLACK * (lit & ((likeliest < 0x3400) | (likeliest > 0xFF00)))
        peaks = starts[lit[starts]]
        certainties = np.maximum.reduceat(probabilities.max(axis=0, initial=0), starts)[lit[starts]]
        certainties *= [chr(int(code)).isalnum() for code in likeliest[peaks]]
        return Frames(
            code_points, probabilities.T, written, columns, slacks, peaks, strengths, certainties
        )
