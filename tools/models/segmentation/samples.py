"""Inputs and targets for the two networks, cut from generated pages."""

import math
from collections.abc import Iterator
from random import choice, gauss, randint, random, uniform

import cv2
import numpy as np
from PIL import Image
from tengxie.engine.core.arrays import Floats, Ink, Picture
from tengxie.engine.core.geometry import shrunk_to
from tengxie.engine.core.inference import installed_file
from tengxie.engine.segmentation.networks import (
    LINE_HEIGHT,
    darkness_of_line,
    line_input,
    page_input,
)
from tengxie.engine.segmentation.page import SIZE

from ..sources import Sources
from . import camera
from .canvas import Canvas, Label, TrueLine, overlap
from .clutter import add_clutter, surround
from .layouts import write_page
from .palette import Palette, paper_colour
from .typefaces import load_typefaces

Sample = tuple[Floats, Ink]  # a network's input and its targets, each with planes first
_VIEW, _LINE_WIDTH = 256, 224
_PHOTOS = ("astronaut.png", "brick.png", "camera.png", "coffee.png", "coins.png", "grass.png",
           "gravel.png", "motorcycle_left.png", "rocket.jpg", "ihc.png")  # fmt: skip
_TURNED = [Label.DOWN, Label.ACROSS, Label.UPRIGHT_RULE, Label.LEVEL_RULE, *list(Label)[4:]]


def _paper_of(picture: Picture) -> Floats:
    return np.percentile(picture[::8, ::8], 75, axis=(0, 1))


def _page_sample(canvas: Canvas) -> Sample:
    map_x, map_y = camera.bent_view(_VIEW, (canvas.width, canvas.height))
    paper = _paper_of(canvas.picture).tolist()
    picture = cv2.remap(canvas.picture, map_x, map_y, cv2.INTER_LINEAR, borderValue=paper)
    coarse = [cv2.resize(each, None, fx=0.5, fy=0.5) for each in (map_x, map_y)]
    ways = [cv2.INTER_LINEAR if label < Label.LIGHT else cv2.INTER_NEAREST for label in Label]
    labels = np.stack(
        [cv2.remap(each, *coarse, way) for each, way in zip(canvas.labels, ways, strict=True)]
    )
    if random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), uniform(0.4, 0.9))
    if random() < 0.09:
        picture, labels[Label.LIGHT] = ~picture, ~labels[Label.LIGHT]
    picture = camera.recorded(camera.lit(picture))
    if random() < 0.3:  # a tight crop, padded as the engine pads it
        top, left = randint(0, 50), choice([0, randint(0, 40)])
        kept = np.zeros(labels.shape[1:], np.uint8)
        kept[top : top + randint(12, 120), left : choice([128, randint(80, 128)])] = 1
        labels *= kept
        picture[cv2.resize(kept, (_VIEW, _VIEW), interpolation=cv2.INTER_NEAREST) == 0] = _paper_of(
            picture
        )
    turns = choice([0] * 9 + [1, 2, 3])
    labels = np.rot90(labels[_TURNED] if turns % 2 else labels, turns, (1, 2))
    return page_input(np.ascontiguousarray(np.rot90(picture, turns))), labels


def _line_maps(true: TrueLine) -> tuple[Floats, Floats]:
    """Where a line image's pixels lie on the line's own ink, if it was found a little wrongly."""
    scale, length = true.size / SIZE * math.exp(gauss(0, 0.12)), len(true.line.centres)
    first = uniform(-1.2 * true.size, max(0, length + 1.2 * true.size - _LINE_WIDTH * scale))
    if true.line.struck.any() and random() < 0.7:
        first = np.flatnonzero(true.line.struck).mean() - uniform(0.2, 0.8) * _LINE_WIDTH * scale
    steps = np.arange(_LINE_WIDTH)
    xs = first + steps * scale * uniform(0.9, 1.1)
    error = gauss(0, 0.06) + gauss(0, 0.06) * np.sin(steps / uniform(30, 120) + uniform(0, 7))
    centres = np.interp(xs, np.arange(length), true.line.centres) + error * true.size
    across = (np.arange(LINE_HEIGHT)[:, None] + 0.5 - LINE_HEIGHT / 2) * scale
    return (xs + across * gauss(0, 0.05)).astype(np.float32), (centres + across - 0.5).astype(
        np.float32
    )


def _truth_along(
    canvas: Canvas, true: TrueLine, map_x: Floats, map_y: Floats
) -> tuple[Ink, Floats]:
    """The writing and the crossings-out. Lines level with this one count, as the engine may join them."""
    own, struck = np.zeros(map_x.shape, np.uint8), np.zeros(map_x.shape[1])
    for each in canvas.lines:
        rise = each.top + len(each.line.writing) / 2 - true.top - len(true.line.writing) / 2
        if abs(rise) < 0.5 * true.size:
            xs, ys = map_x - each.left, map_y - each.top
            own = cv2.max(own, cv2.remap(each.line.writing, xs, ys, cv2.INTER_LINEAR))
            columns = np.arange(len(each.line.struck))
            struck += np.interp(xs[LINE_HEIGHT // 2], columns, each.line.struck, 0, 0)
    return own, np.minimum(struck, 255)


def _line_sample(canvas: Canvas, true: TrueLine) -> Sample:
    map_x, map_y = _line_maps(true)
    on_page = map_x + true.left, map_y + true.top, cv2.INTER_LINEAR
    picture = cv2.remap(canvas.picture, *on_page, borderMode=cv2.BORDER_REFLECT)
    cover = cv2.remap(canvas.cover, *on_page, borderMode=cv2.BORDER_REFLECT)
    own, struck = _truth_along(canvas, true, on_page[0], on_page[1])
    masks, picture = np.dstack([own, cover]), camera.lit(~picture if true.light else picture)
    scale = choice([1, 1, uniform(0.5, 1), uniform(0.4, 0.8), uniform(0.25, 0.5)])
    shape, blur = (round(_LINE_WIDTH * scale), round(LINE_HEIGHT * scale)), uniform(0.2, 0.85)
    picture, masks = (
        cv2.GaussianBlur(cv2.resize(each, shape, interpolation=cv2.INTER_AREA), (0, 0), blur)
        for each in (picture, masks)
    )
    if random() < 0.12:
        picture = camera.thresholded(picture, masks[..., 0] > 100)
    picture, masks = (
        cv2.resize(each, (_LINE_WIDTH, LINE_HEIGHT), interpolation=cv2.INTER_CUBIC)
        for each in (camera.recorded(picture), masks)
    )
    beyond = (on_page[0] < 0) | (on_page[0] > canvas.width - 1)
    beyond |= (on_page[1] < 0) | (on_page[1] > canvas.height - 1)
    if random() < 0.2:  # a tight crop
        beyond[: randint(8, 22)] = beyond[LINE_HEIGHT - randint(8, 22) :] = True
    picture[beyond], masks[beyond] = _paper_of(picture), 0
    own, cover = cv2.split(masks.astype(np.float32))
    share = np.clip(1.15 * own / (cover + 8), 0, 1) * 255
    targets = np.stack([share, np.broadcast_to(struck, share.shape)]).astype(np.uint8)
    return line_input(darkness_of_line(picture)), targets


class Samples:
    def __init__(self, sources: Sources) -> None:
        self._hands, self._fonts = load_typefaces(sources)
        self.real_lines: list[Ink] = []
        paths = [installed_file("skimage", f"data/{name}") for name in _PHOTOS]
        paths += sorted((sources.data / "banknotes").rglob("*.jpg"))[::60]
        self._photos = [shrunk_to(np.array(Image.open(each).convert("RGB")), 700) for each in paths]

    def _canvas(self, width: int, height: int, size: float, for_lines: bool) -> Canvas:
        canvas = Canvas(width, height, paper_colour())
        palette = Palette.chosen(
            self._hands, self._fonts, self.real_lines, size, 0.4 if for_lines else 0.1
        )
        if for_lines or random() < 0.96:
            write_page(canvas, palette)
        add_clutter(canvas, palette, with_codes=not for_lines)
        return canvas

    def pages(self) -> Iterator[Sample]:
        while True:
            # Most pages are seen again with their writing at a set size.
            size = choice(
                [
                    math.exp(gauss(2.9, 0.2)),
                    math.exp(uniform(1.85, 3.4)),
                    math.exp(uniform(2.4, 4.3)),
                ]
            )
            canvas = self._canvas(416, 416, size, for_lines=False)
            if random() < 0.27:
                surround(canvas, self._photos)
            yield from (_page_sample(canvas) for _ in range(3))

    def lines(self) -> Iterator[Sample]:
        while True:
            canvas = self._canvas(560, 400, uniform(30, 44), for_lines=True)
            for true in canvas.lines:
                seen = overlap(canvas.cover, true.line.writing, true.left, true.top)[1]
                if len(seen) > 1.5 * true.size and seen.shape[1] > 0.3 * true.size:
                    count = int(seen.shape[1] / true.size / 7 + 0.3 + random())
                    yield from (_line_sample(canvas, true) for _ in range(count))
