"""Fit the whole banknote model, on all the pictures or on those that a measurement leaves."""

from collections.abc import Sequence

import numpy as np
from tengxie.engine.banknotes.serials import SerialFeatures, SerialReader
from tengxie.engine.banknotes.templates import Templates
from tengxie.engine.core.model_files import Arrays

from ..sources import Sources
from .fit_serials import fit_serials, real_frames, rendered_frames
from .fit_templates import gather_views, template_arrays
from .fit_values import fit_values
from .photos import Photo, load_photos
from .rendered_serials import RenderedSerials

_NETWORK_MINUTES = 20


def serial_network(sources: Sources) -> bytes:
    """Kept in the work folder, since it needs PyTorch and depends on the specimens alone."""
    path = sources.cache("serials.onnx")
    if not path.exists():
        from .serial_network import fit_serial_network

        path.write_bytes(
            fit_serial_network(
                RenderedSerials(load_photos(sources), 0), sources.training_minutes(_NETWORK_MINUTES)
            )
        )
    return path.read_bytes()


def fit_finder(sources: Sources, photos: Sequence[Photo]) -> Arrays:
    rng = np.random.default_rng(0)
    views, serials = gather_views(rng, photos, sources.scaled(6, 2))
    others = [photo.picture() for photo in photos if photo.value is None]
    return template_arrays(rng, views, serials, sources.scaled(36, 2)) | fit_values(
        rng, views, others, sources.scaled(70, 3)
    ).as_arrays("values_")


class SerialFitter:
    """Gathers the frames once, so that the SVM can be fitted with any of the photos left out."""

    def __init__(self, sources: Sources, photos: Sequence[Photo], finder: Arrays) -> None:
        rng, serials = np.random.default_rng(0), RenderedSerials(photos, 1)
        self._network = network = serial_network(sources)
        self._rendered = rendered_frames(
            rng, SerialFeatures(network), serials, sources.scaled(4000, 128)
        )
        self._calibration = rendered_frames(
            rng, SerialFeatures(network), serials, sources.scaled(1000, 128)
        )
        first = SerialReader(network, fit_serials([self._rendered], self._calibration))
        self._real = dict(real_frames(rng, first, Templates(finder), photos))

    def fit(self, left_out: Sequence[Photo] = ()) -> Arrays:
        real = [frames for photo, frames in self._real.items() if photo not in left_out]
        svm = fit_serials([self._rendered, *real], self._calibration)
        return svm.as_arrays("serials_") | {"network": np.frombuffer(self._network, np.uint8)}


def fit_banknotes(sources: Sources) -> Arrays:
    photos = load_photos(sources)
    finder = fit_finder(sources, photos)
    return finder | SerialFitter(sources, photos, finder).fit()
