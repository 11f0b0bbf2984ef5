"""Fit the SVM that scores the frames of a serial's image."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from sklearn.svm import LinearSVC
from tengxie.engine.banknotes.reader import regions_of
from tengxie.engine.banknotes.serial_images import NOTHING, PIXELS_PER_MILLIMETRE, WIDTH, shape_of
from tengxie.engine.banknotes.serials import SerialFeatures, SerialReader
from tengxie.engine.banknotes.templates import Templates
from tengxie.engine.core.arrays import Floats, Integers, Picture
from tengxie.engine.core.svm import Svm
from tengxie.training.svm import calibrated, svm_from

from .fit_templates import locate
from .photos import Photo
from .rendered_serials import UNCLEAR, RenderedSerials, frame_labels
from .wear import relit

Frames = tuple[Floats, Integers]  # features, and the class of each


def _frames(rng: Generator, network: SerialFeatures, images: Picture, labels: Integers) -> Frames:
    kept = (labels != UNCLEAR) & ((labels != NOTHING) | (rng.random(labels.shape) < 0.3))
    return network.features(images)[0][kept], labels[kept]


def _joined(parts: Sequence[Frames]) -> Frames:
    return np.concatenate([each[0] for each in parts]), np.concatenate([each[1] for each in parts])


def rendered_frames(
    rng: Generator, network: SerialFeatures, serials: RenderedSerials, count: int
) -> Frames:
    return _joined([_frames(rng, network, *serials.batch(20)[:2]) for _ in range(count // 20)])


def real_frames(
    rng: Generator, reader: SerialReader, templates: Templates, photos: Sequence[Photo]
) -> Iterator[tuple[Photo, Frames]]:
    """A reader fitted on rendered serials finds the characters; their label says what they are."""
    for photo in (each for each in photos if each.serial):
        scan, shapes = photo.scan(), np.array([shape_of(each) for each in photo.serial])
        if not (fit := locate(templates, photo, scan)):
            continue
        reading = reader.read_region(scan, regions_of(fit)[0])
        if (reading.log_odds.argmax(axis=1) == shapes).sum() < 8 or reading.presence.min() < 0.5:
            continue
        shifts = rng.normal(0, 0.8, (6, 2)) @ (1, 1j)
        regions = [replace(reading.region, middle=reading.region.middle + each) for each in shifts]
        images = np.stack([relit(rng, each.image(scan)) for each in regions])
        columns = [
            (reading.places - each.middle).real * PIXELS_PER_MILLIMETRE + WIDTH / 2
            for each in regions
        ]
        yield (
            photo,
            _frames(
                rng, reader, images, np.stack([frame_labels(each, shapes) for each in columns])
            ),
        )


def fit_serials(parts: Sequence[Frames], calibration: Frames) -> Svm:
    fitted = LinearSVC(C=2, multi_class="crammer_singer", tol=0.05, random_state=0).fit(
        *_joined(parts)
    )
    return calibrated(svm_from(fitted), *calibration)
