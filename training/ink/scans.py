"""Read the data sets that hold pictures of single characters."""

import gzip
from pathlib import Path

import numpy as np

from ...engine.arrays import Ink


def load_scans(path: Path) -> list[tuple[str, Ink]]:
    with np.load(path) as archive:
        labels, shapes = archive["labels"], archive["shapes"].astype(int)
        pixels = 255 - archive["pixels"]
    pieces = np.split(pixels, np.cumsum(shapes.prod(axis=1))[:-1])
    return [
        (chr(label), piece.reshape(shape))
        for label, piece, shape in zip(labels, pieces, shapes, strict=True)
    ]


def load_mnist_training_digits(folder: Path, count: int) -> list[tuple[str, Ink]]:
    def body(name: str, header: int) -> Ink:
        return np.frombuffer(gzip.decompress((folder / name).read_bytes()), np.uint8, offset=header)

    pictures = body("train-images-idx3-ubyte.gz", 16).reshape(-1, 28, 28)[:count]
    labels = body("train-labels-idx1-ubyte.gz", 8)[:count]
    return [(str(label), picture) for label, picture in zip(labels, pictures, strict=True)]
