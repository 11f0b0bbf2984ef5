"""What use, light and a camera do to a picture of a note."""

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.core.arrays import Floats, Picture


def clouds(rng: Generator, like: Picture, cells: int = 4) -> Floats:
    """Smooth noise of about unit size."""
    coarse = rng.standard_normal((max(2, cells // 2), cells), np.float32)
    return cv2.resize(coarse, like.shape[1::-1], interpolation=cv2.INTER_CUBIC)[..., None]


def relit(rng: Generator, picture: Picture, cast: float = 0.1) -> Picture:
    """Faded or vivid, under coloured and uneven light, now and then with glare."""
    grey = np.full((3, 3), 1 / 3)
    mixing = grey + (np.eye(3) - grey) * np.exp(rng.normal(-0.1, 0.3))
    mixing *= np.exp(rng.normal(0, cast, (3, 1))) * rng.uniform(0.5, 1.15)
    lit = cv2.transform(picture.astype(np.float32), mixing) * (1 + 0.08 * clouds(rng, picture))
    if rng.random() < 0.2:
        lit += (255 - lit) * np.clip(0.4 * clouds(rng, picture) - 0.1, 0, 0.8)
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.25))
    return cv2.LUT(cv2.convertScaleAbs(lit), curve.astype(np.uint8))


def photographed(rng: Generator, picture: Picture, scale: float) -> Picture:
    """At `scale` times the size, blurred or sharpened, with grain, and saved as a JPEG."""
    method = (
        cv2.INTER_LINEAR if scale > 0.45 and rng.random() < 0.3 else cv2.INTER_AREA
    )  # gives moiré
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)
    soft = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.4, 1.0), sigmaY=rng.uniform(0.4, 1.0))
    crispness = rng.uniform(0, 2.2)
    small = cv2.addWeighted(small, crispness, soft, 1 - crispness, 0)
    grain = rng.standard_normal((*small.shape[:2], 1), np.float32) * rng.uniform(0, 5)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))]
    file = cv2.imencode(".jpg", cv2.convertScaleAbs(small + grain), quality)[1]
    return cv2.imdecode(file, cv2.IMREAD_COLOR)
