"""Read pictures of single characters with their labels, from each kind of data set."""

import gzip
import math
import os
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..engine.characters.single import glyph_in, grey_of
from ..engine.core.arrays import Ink
from ..engine.core.errors import (
    BlankPictureError,
    FileTooLargeError,
    NotADataSetError,
    TengxieError,
    TooManySamplesError,
    reading,
)
from ..engine.document.storage.document_file import is_document_file, open_document
from ..engine.imaging.scans import Scan
from ..engine.inputs import expand_folders, natural_order
from ..engine.pictures import MOST_MEGABYTES, load_scans

MOST_SAMPLES = 300_000
_TRAINING_PART = re.compile(r"train(ing)?[ _-]?(set|data)?|训练(集|数据)?", re.IGNORECASE)
_TESTING_PART = re.compile(r"test(ing)?[ _-]?(set|data)?|测试(集|数据)?", re.IGNORECASE)
_VALIDATION_PART = re.compile(
    r"(val(id(ation)?)?|dev)[ _-]?(set|data)?|验证(集|数据)?", re.IGNORECASE
)
Complain = Callable[[TengxieError], None]  # about a file that is passed over


class Sample(NamedTuple):
    name: str
    label: str
    grey: Ink  # as it was scanned


@dataclass(frozen=True)
class Dataset:
    names: list[str]
    labels: list[str]
    glyphs: Ink


def npz_samples(path: Path) -> Iterator[Sample]:
    with reading(path), np.load(path) as archive:
        if (
            size := sum(each.file_size for each in archive.zip.infolist())
        ) > MOST_MEGABYTES * 2**20:
            raise FileTooLargeError(path, limit=MOST_MEGABYTES)
        labels, shapes, pixels = archive["labels"], archive["shapes"].astype(int), archive["pixels"]
        if shapes.min() < 1 or shapes.prod(axis=1).sum() != len(pixels) or pixels.dtype != np.uint8:
            raise ValueError(size)
        pieces = np.split(pixels, np.cumsum(shapes.prod(axis=1))[:-1])
        samples = [
            Sample(f"{path.name}#{index}", chr(label), piece.reshape(shape))
            for index, (label, piece, shape) in enumerate(zip(labels, pieces, shapes, strict=True))
        ]
    yield from samples


def _idx_array(path: Path, dimensions: int) -> Ink:
    with reading(path), (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        magic, *shape = struct.unpack(f">{1 + dimensions}I", file.read(4 + 4 * dimensions))
        if magic != 0x800 + dimensions or not math.prod(shape):
            raise ValueError(magic)
        if math.prod(shape) > MOST_MEGABYTES * 2**20:
            raise FileTooLargeError(path, limit=MOST_MEGABYTES)
        return np.frombuffer(file.read(math.prod(shape)), np.uint8).reshape(shape)


def _idx_files(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.is_file())


def read_mnist(folder: Path, for_testing: bool) -> tuple[Path, Ink, Ink]:
    """The file, its pictures (light on dark) and their labels; of the wanted part, if it is there."""
    files = _idx_files(folder, "*images?idx3*")
    wanted = [each for each in files if ("train" not in each.name) == for_testing] or files
    if not wanted or not (
        labels := _idx_files(folder, wanted[0].name.split("images")[0] + "labels?idx1*")
    ):
        raise NotADataSetError(folder)
    pictures, digits = _idx_array(wanted[0], 3), _idx_array(labels[0], 1)
    with reading(labels[0]):
        return wanted[0], pictures, digits.reshape(len(pictures))


def _mnist_samples(folder: Path, for_testing: bool) -> Iterator[Sample]:
    path, pictures, digits = read_mnist(folder, for_testing)
    for index, (picture, digit) in enumerate(zip(255 - pictures, digits.tolist(), strict=True)):
        yield Sample(f"{path.name}#{index}", str(digit), picture)


def _gnt_samples(path: Path) -> Iterator[Sample]:
    with reading(path), path.open("rb") as file:
        index = 0
        while (header := file.read(10)) or not index:
            size, code, width, height = struct.unpack("<I2sHH", header)
            if size != 10 + width * height or not 0 < width * height < 2**24:
                raise ValueError(size)
            grey = np.frombuffer(file.read(width * height), np.uint8).reshape(height, width)
            yield Sample(f"{path.name}#{index}", code.strip(b"\0").decode("gb18030"), grey)
            index += 1


def _confirmed_samples(path: Path) -> Iterator[Sample]:
    """Only what the user confirmed or corrected: the rest would teach the engine its own mistakes."""
    from ..engine.recogniser import Recogniser
    from ..engine.segmentation.line_images import line_through, straighten

    recogniser = Recogniser("svm")
    for number, page in enumerate(open_document(path).pages, start=1):
        parts = recogniser.parts(Scan.of_page(page), page.framing)
        for index, char in enumerate(each for each in page.confirmed_chars if each.evidence):
            normalised = parts.at(char.box)
            area = normalised.normalised_box(char.box).grown(1)
            strip = straighten(
                normalised, line_through(normalised, [area]), recogniser.segmenter
            ).only([area])
            left, top, width, height = cv2.boundingRect(strip.ink)
            ink = np.pad(strip.ink[top : top + height, left : left + width], 4)
            ink = np.rot90(ink, -strip.columns)
            yield Sample(f"{path.name}#{number}.{index}", char.text, cv2.bitwise_not(ink.copy()))


def _label_of(folder: Path) -> str:
    """Spaces around a name, and zero-width ones anywhere, cannot be seen in a file manager."""
    visible = "".join(each for each in folder.name if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFC", visible.strip()) or folder.name


def _entries(folder: Path) -> list[Path]:
    with reading(folder):
        return sorted((each for each in folder.iterdir() if each.name[0] != "."), key=natural_order)


def _is_data_file(path: Path) -> bool:
    return path.suffix.lower() == ".gnt" or is_document_file(path)


def _is_data_set(folder: Path) -> bool:
    """Rather than one label's pictures, as is a folder for each writer with their characters in it."""
    entries, label = _entries(folder), _label_of(folder)
    inner = [_label_of(each) for each in entries if each.is_dir()]
    is_part = any(
        each.fullmatch(label) for each in (_TRAINING_PART, _TESTING_PART, _VALIDATION_PART)
    )
    has_characters = len(inner) > 1 and all(len(each) == 1 for each in inner)
    return is_part or (len(label) > 1 and (has_characters or any(map(_is_data_file, entries))))


def _wanted_parts(parts: list[Path], for_testing: bool) -> list[Path]:
    """Of a set that comes split into `train` and `test`, only the part for this use."""
    for name in (_TESTING_PART, _VALIDATION_PART) if for_testing else (_TRAINING_PART,):
        if wanted := [each for each in parts if name.fullmatch(_label_of(each))]:
            return wanted
    return parts


def _labelled_pictures(folder: Path, complain: Complain) -> Iterator[Sample]:
    label = _label_of(folder)
    for path in expand_folders([folder]):
        try:
            yield from (Sample(str(path), label, grey_of(scan)) for scan in load_scans(path))
        except TengxieError as error:
            complain(error)


def samples_in(path: Path, complain: Complain, for_testing: bool = False) -> Iterator[Sample]:
    readers = {".npz": npz_samples, ".gnt": _gnt_samples}
    if not os.path.isdir(path):
        with reading(path):
            path.stat()
        reader = _confirmed_samples if is_document_file(path) else readers.get(path.suffix.lower())
        if reader is None:
            raise NotADataSetError(path)
        yield from reader(path)
    elif _idx_files(path, "*idx[13]*"):
        yield from _mnist_samples(path, for_testing)
    else:
        parts = [each for each in _entries(path) if each.is_dir() or _is_data_file(each)]
        if not parts:
            raise NotADataSetError(path)
        for part in _wanted_parts(parts, for_testing):
            try:
                yield from (
                    _labelled_pictures(part, complain)
                    if part.is_dir() and not _is_data_set(part)
                    else samples_in(part, complain, for_testing)
                )
            except TengxieError as error:
                complain(error)


def load_dataset(
    paths: Sequence[Path],
    complain: Complain,
    count: Callable[[int], None] = lambda _: None,
    for_testing: bool = False,
    most_of_each: int = MOST_SAMPLES + 1,
) -> Dataset:
    """`count` is told now and then how many have been read."""
    names, labels, glyphs, seen = list[str](), list[str](), list[Ink](), Counter[str]()
    for name, label, grey in (
        each for path in paths for each in samples_in(path, complain, for_testing)
    ):
        if seen[label] >= most_of_each:
            continue
        if not cv2.hasNonZero(glyph := glyph_in(grey)):
            complain(BlankPictureError(name))
            continue
        seen[label] += 1
        names.append(name)
        labels.append(label)
        glyphs.append(glyph)
        if len(names) > MOST_SAMPLES:
            raise TooManySamplesError(paths[0], limit=MOST_SAMPLES)
        if len(names) % 100 == 0:
            count(len(names))
    if not names:
        raise NotADataSetError(paths[0])
    return Dataset(names, labels, np.stack(glyphs))
