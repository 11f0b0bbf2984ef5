"""The two segmentation networks: one finds a page's lines and rules, the other a line's own ink."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..core.arrays import Floats, Picture, levels_at
from ..core.inference import start_session
from ..core.model_files import SHIPPED_MODELS, load_arrays
from ..imaging.ink import rectangle

MODEL_FILE = SHIPPED_MODELS / "segmentation.npz"
LINE_HEIGHT = 80
USUAL_LOG_SIZE = 2.9  # the page network gives sizes relative to this
MAP_STRIDE = 2  # pixels of a picture to one of its maps
_PAGE_MULTIPLE, _LINE_MULTIPLE = 32, 16  # each network's coarsest stride
_WIDEST_STROKE = 20  # on a line image
_FAINTEST_INK = 24
_LEVELS = np.arange(256, dtype=np.float32)
_ROWS = np.linspace(-1.5, 1.5, LINE_HEIGHT, dtype=np.float32)[:, None]


def page_input(picture: Picture) -> Floats:
    """Contrast with the surroundings, both as it is and evened out; two tints; and brightness."""
    blurred, planes = cv2.blur(picture, (25, 25)), np.empty((5, *picture.shape[:2]), np.float32)
    red, green, blue = (
        cv2.subtract(*pair, dtype=cv2.CV_16S)
        for pair in zip(cv2.split(picture), cv2.split(blurred), strict=True)
    )
    ground = cv2.cvtColor(blurred, cv2.COLOR_RGB2GRAY)
    gain = cv2.LUT(ground, 4 / (_LEVELS + 40))
    contrast = np.multiply(3 * red + 6 * green + blue, gain / 10, out=planes[0])
    np.divide(contrast, 2 * cv2.blur(np.abs(contrast), (41, 41)) + 0.1, out=planes[1])
    np.multiply(red - green, gain, out=planes[2])
    np.multiply(blue - green, gain, out=planes[3])
    cv2.LUT(ground, _LEVELS / 128 - 1.4, planes[4])
    return planes


def darkness_of_line(image: Picture) -> Picture:
    """In each colour, how much darker each pixel is than the paper around it."""
    reach = rectangle(_WIDEST_STROKE, _WIDEST_STROKE)
    paper = cv2.morphologyEx(cv2.blur(image, (3, 3)), cv2.MORPH_CLOSE, reach)
    # The floor keeps the grain of a dark table from being magnified into ink.
    floor = np.uint8(levels_at(paper[::8, ::8], 90)[0] * 0.4 + 1)
    return cv2.divide(cv2.subtract(paper, image), np.maximum(paper, floor), scale=255)


def line_input(darkness: Picture) -> Floats:
    """With a plane that tells each row's distance from the centre line."""
    middle = darkness[LINE_HEIGHT // 4 : -LINE_HEIGHT // 4 : 2, ::2]
    planes = np.empty((4, *darkness.shape[:2]), np.float32)
    planes[:3], planes[3] = darkness.transpose(2, 0, 1), _ROWS
    planes[:3] *= 1 / max(_FAINTEST_INK, levels_at(middle, 98.5)[0])
    return planes


def _probabilities(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


@dataclass(frozen=True)
class PageMaps:
    """Probabilities, but for the sizes. Each map is MAP_STRIDE times smaller than its picture."""

    across: Floats  # of a centre line that runs more across than down
    down: Floats
    level_rules: Floats
    upright_rules: Floats
    light: Floats  # of light writing on a dark ground
    log_sizes: Floats  # of the characters, in the picture's pixels

    def transposed(self) -> PageMaps:
        planes = (
            self.down,
            self.across,
            self.upright_rules,
            self.level_rules,
            self.light,
            self.log_sizes,
        )
        return PageMaps(*(plane.T for plane in planes))


class Segmenter:
    def __init__(self, path: Path = MODEL_FILE) -> None:
        arrays = load_arrays(path, "segmentation")
        self._page = start_session(arrays["page"].tobytes(), pooled=False)
        self._line = start_session(arrays["line"].tobytes())

    def page_maps(self, picture: Picture) -> PageMaps:
        height, width = picture.shape[:2]
        below, beside = -height % _PAGE_MULTIPLE, -width % _PAGE_MULTIPLE
        padded = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        ((outputs,),) = self._page.run(None, {"planes": page_input(padded)[None]})
        outputs = outputs[:, : -(-height // MAP_STRIDE), : -(-width // MAP_STRIDE)]
        across, down, level, upright, light = _probabilities(outputs[:-1])
        return PageMaps(across, down, level, upright, light, outputs[-1] + USUAL_LOG_SIZE)

    def line_masks(self, darkness: Picture) -> tuple[Floats, Floats]:
        """How likely each pixel is the line's own writing, and each column crossed out."""
        width, middle = darkness.shape[1], LINE_HEIGHT // 2
        padded = cv2.copyMakeBorder(darkness, 0, 0, 0, -width % _LINE_MULTIPLE, cv2.BORDER_CONSTANT)
        (((own, struck),),) = self._line.run(None, {"planes": line_input(padded)[None]})
        struck = struck[middle - 8 : middle + 8, :width].mean(axis=0)
        return _probabilities(own[:, :width]), _probabilities(struck)
