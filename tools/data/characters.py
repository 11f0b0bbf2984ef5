"""CASIA's pen strokes, and scans of single characters."""

import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tengxie.engine.core.arrays import Ink, Integers
from tengxie.engine.core.model_files import save_arrays

_SIDE = 120  # of the square into which a character's strokes are scaled


def _pot_samples(path: Path) -> Iterator[tuple[str, list[Integers]]]:
    """Each has its size, a GB code with its bytes swapped, and strokes that each end in (-1, 0)."""
    content, at = path.read_bytes(), 0
    while at < len(content):
        size, code, count = struct.unpack_from("<H4sH", content, at)
        points = np.frombuffer(content[at + 8 : at + size], "<i2").reshape(-1, 2).astype(int)
        ends = np.flatnonzero(points[:, 0] == -1)[:count]
        strokes = (each[:-1] for each in np.split(points, ends + 1)[:count])
        yield code[::-1].strip(b"\0").decode("gb18030"), [each for each in strokes if len(each)]
        at += size


def convert_strokes(source: Path, target: Path) -> None:
    samples = [(label, strokes) for label, strokes in _pot_samples(source) if strokes]
    traces = [np.concatenate(strokes) for _, strokes in samples]
    sizes = np.array([np.ptp(trace, axis=0) for trace in traces])
    scaled = (
        (trace - trace.min(axis=0)) * _SIDE / max(1, *size)
        for trace, size in zip(traces, sizes, strict=True)
    )
    save_arrays(
        target,
        "strokes",
        labels=[ord(label) for label, _ in samples],
        stroke_counts=[len(strokes) for _, strokes in samples],
        point_counts=[len(stroke) for _, strokes in samples for stroke in strokes],
        points=np.concatenate([*scaled]).round().astype(np.uint8),
        sizes=sizes,
    )


def save_scans(target: Path, scans: Sequence[tuple[str, Ink]]) -> None:
    """Dark on white, each with its label."""
    save_arrays(
        target,
        "scans",
        pixels=np.concatenate([grey.ravel() for _, grey in scans]),
        shapes=[grey.shape for _, grey in scans],
        labels=[ord(label) for label, _ in scans],
    )
