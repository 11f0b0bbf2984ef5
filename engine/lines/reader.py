"""RapidOCR's line-reading network as a scorer: its scores for each frame, not its text."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..core.alphabet import FULL_WIDTH, is_han
from ..core.arrays import Floats, Ink, Integers, Mask
from ..core.errors import DamagedFileError, ModelError, reading
from ..core.inference import installed_file, start_session
from ..core.kinds import KIND_OF, Kind
from ..core.model_files import SHIPPED_MODELS, load_arrays

_HEIGHT, _FRAME_WIDTH, _MOST_FRAMES = 48, 8, 400
_VIEW = 60  # rows of the line image that the network sees
_BORDER_BLUR = 8  # columns of the line image over which a peak passes from one span to the next
_NARROW_SLACK = 9  # digits are closer together than frames can be, so their peaks get pushed aside
_CERTAIN = 0.98
_SAME_MARK = FULL_WIDTH | {
    "¥": "￥",
    "○": "〇",
    "．": ".",
    "−": "-",
    "–": "-",
    "☐": "□",
    "✓": "√",
    "％": "%",
}


MEANS_FILE = SHIPPED_MODELS / "reader-means.npz"
# The Windows program holds the rewritten network, which is a third of the size.
READY_FILE = SHIPPED_MODELS / "reader.onnx"


def installed_reader() -> Path:
    return installed_file("rapidocr", "models/PP-OCRv6_rec_small.onnx")


def quantised_reader() -> bytes:
    """The installed network, in 8 bits."""
    if READY_FILE.exists():
        return READY_FILE.read_bytes()
    from .quantise import Quantiser

    arrays = load_arrays(MEANS_FILE, "reader-means")
    means = dict(
        zip(arrays["names"].tolist(), np.split(arrays["means"], arrays["ends"][:-1]), strict=True)
    )
    return Quantiser(installed_reader().read_bytes()).quantised(means)


def network_input(ink: Ink) -> Floats:
    top = (len(ink) - _VIEW) // 2
    frame_count = max(2, round(ink.shape[1] * _HEIGHT / _VIEW / _FRAME_WIDTH))
    line = cv2.resize(
        ink[top : top + _VIEW], (frame_count * _FRAME_WIDTH, _HEIGHT), interpolation=cv2.INTER_AREA
    )
    return np.stack([1 - line * np.float32(1.8 / 255)] * 3)[None]


def _in_parts(line: Floats) -> Iterator[Floats]:
    """The network's memory grows faster than a line's length, so a very long one is cut at a gap."""
    while line.shape[-1] > _MOST_FRAMES * _FRAME_WIDTH:
        paper = line[0, 0].sum(axis=0).reshape(-1, _FRAME_WIDTH).sum(axis=1)
        first = _MOST_FRAMES // 2
        cut = (first + int(paper[first : _MOST_FRAMES - 40].argmax())) * _FRAME_WIDTH
        yield line[..., :cut].copy()
        line = line[..., cut:]
    yield np.ascontiguousarray(line)


@dataclass(frozen=True)
class Frames:
    """What the reader saw along a line image. A peak is a run of frames that show one character."""

    code_points: Integers  # sorted; only those that it considered anywhere
    probabilities: Floats  # frame x code point
    written: Floats  # for each frame, the probability of any character
    columns: Floats  # for each frame, the place of its peak on the line image
    slacks: Floats  # for each frame, how far off that place may be
    peaks: Integers  # the first frame of each peak
    strengths: Floats  # of each peak
    certainties: Floats  # of each peak's likeliest reading, or 0 for punctuation
    spaces: Floats  # the columns at which it saw one
    kinds: Integers  # of each peak's likeliest reading

    @property
    def clarity(self) -> float:
        """Near 1 on print and on neat writing, where the reader is seldom wrong."""
        return float(self.certainties.sum() / (np.count_nonzero(self.certainties) + 0.3))

    @property
    def marks(self) -> Floats:
        """The columns at which it saw punctuation or a sign."""
        return self.columns[self.peaks[(self.certainties == 0) & (self.strengths > 0.2)]]

    def kinds_around(self, columns: Floats) -> Floats:
        """For each column, how much of what lies near it is Latin letters, and how much digits."""
        nearness = self.strengths * np.exp(-abs(columns[:, None] - self.columns[self.peaks]) / 24)
        wanted = self.kinds[:, None] == np.array([Kind.LETTER, Kind.DIGIT])
        return nearness @ wanted / (nearness.sum(axis=1, keepdims=True) + 0.05)

    def marks_between(self, lefts: Floats, rights: Floats) -> Floats:
        shares = _shares(self.columns[self.peaks], self.slacks[self.peaks] / 2, lefts, rights)
        return shares @ (self.strengths * (self.certainties == 0))

    def distance_to_border(self, columns: Floats) -> Floats:
        """From 0, midway between two peaks or beyond them all, to 1 on a peak."""
        peaks = np.concatenate([[-1e4], self.columns[self.peaks[self.strengths > 0.4]], [1e4]])
        after = peaks.searchsorted(columns)
        left, right = (
            np.minimum(columns - peaks[after - 1], 20),
            np.minimum(peaks[after] - columns, 20),
        )
        return abs(left - right) / (left + right + 1e-6)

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

    def are_sure_about(self, lefts: Floats, rights: Floats) -> Mask:
        """Whether every peak in and beside each span is a certain one, and there is any."""
        near = (
            _shares(self.columns[self.peaks], 0 * self.strengths + _HEIGHT / 2, lefts, rights) > 0
        )
        return np.asarray(near.any(axis=1) & ~(near & (self.certainties < _CERTAIN)).any(axis=1))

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
        with reading(path or "rapidocr", DamagedFileError if path else ModelError):
            self._session = start_session(path.read_bytes() if path else quantised_reader())
            labels = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._code_points = np.array([_code_point(label) for label in labels])

    def _infer(self, part: Floats) -> tuple[Floats, Integers, Floats, Floats]:
        """For each frame: how likely any character is, the few labels worth considering, and a space."""
        ((output,),) = self._session.run(None, {"x": part})
        seen = output[:, 1:-1]  # the first column is the blank and the last a space
        written = np.maximum(1 - output[:, 0] - output[:, -1], 0)
        considered = np.flatnonzero((seen > np.maximum(written * 1e-3, 1e-5)[:, None]).any(axis=0))
        return written, self._code_points[considered], seen[:, considered], output[:, -1]

    def read(self, ink: Ink) -> Frames:
        parts = [self._infer(part) for part in _in_parts(network_input(ink))]
        written = np.concatenate([part[0] for part in parts])
        code_points = np.unique(np.concatenate([part[1] for part in parts]))
        probabilities, start = np.zeros((len(code_points), len(written)), np.float32), 0
        for _, reader_odds, odds, _ in parts:
            np.add.at(
                probabilities[:, start : start + len(odds)],
                code_points.searchsorted(reader_odds),
                odds.T,
            )
            start += len(odds)

        columns = (np.arange(len(written)) + 0.5) * ink.shape[1] / len(written)
        spaces = columns[np.concatenate([part[3] for part in parts]) > 0.4]
        lit = written > 0.04
        likeliest = (
            code_points[probabilities.argmax(axis=0)]
            if len(code_points)
            else np.zeros(len(columns), int)
        )
        carries_on = lit[1:] & lit[:-1] & (likeliest[1:] == likeliest[:-1])
        starts = np.flatnonzero(np.append(True, ~carries_on))
        weights = written + 1e-9
        middles = np.add.reduceat(weights * columns, starts) / np.add.reduceat(weights, starts)
        strengths = np.maximum.reduceat(written, starts)[lit[starts]]
        columns = np.repeat(middles, np.diff(starts, append=len(written)))
        slacks = _NARROW_SLACK * (lit & ~is_han(likeliest))
        peaks = starts[lit[starts]]
        certainties = np.maximum.reduceat(probabilities.max(axis=0, initial=0), starts)[lit[starts]]
        certainties *= [chr(int(code)).isalnum() for code in likeliest[peaks]]
        return Frames(
            code_points,
            probabilities.T,
            written,
            columns,
            slacks,
            peaks,
            strengths,
            certainties,
            spaces,
            KIND_OF[likeliest[peaks]],
        )
