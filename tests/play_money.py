"""Generated designs that stand in for real notes, whose pictures may not be redistributed."""

from functools import partial

import cv2
import numpy as np
from tengxie.engine.banknotes import cell_network
from tengxie.engine.banknotes.cell_network import (
    CELL,
    COLUMNS,
    PIXELS_PER_MILLIMETRE,
    ROWS,
    CellMaps,
    CellNetwork,
)
from tengxie.engine.banknotes.designs import DESIGNS
from tengxie.engine.banknotes.reader import MODEL_FILE, BanknoteReader
from tengxie.engine.banknotes.serial_images import SHAPES, shape_of
from tengxie.engine.banknotes.sightings import middles
from tengxie.engine.core.arrays import unit_length
from tengxie.engine.core.geometry import Box
from tengxie.engine.core.model_files import load_arrays

from tools.models.banknotes.fit_templates import template_arrays
from tools.models.banknotes.fit_values import fit_values
from tools.models.banknotes.typeface import drawn_glyph
from tools.models.banknotes.views import View

SCALE = 6  # pixels to a millimetre
TABLE, SHEET = (110, 80, 60), (250, 250, 250)
SERIALS = [0.17 + 0.8j, 0.94 + 0.5j]


def _print_serial(paper, serial, middle, upright):
    rng = np.random.default_rng(0)
    glyphs = [
        cv2.resize(
            drawn_glyph(rng, SHAPES[shape_of(each)], 5), (17, 26), interpolation=cv2.INTER_AREA
        )
        for each in serial
    ]
    ink = np.rot90(np.hstack(glyphs), upright)
    left, top = (
        int(middle.real * paper.shape[1] - ink.shape[1] / 2),
        int(middle.imag * len(paper) - len(ink) / 2),
    )
    area = paper[top : top + len(ink), left : left + ink.shape[1]]
    area[:] = area * (1 - 0.85 * ink[..., None] / 255)


def banknote(design, serial="", second_serial="", seed=None):
    rng = np.random.default_rng(DESIGNS.index(design) if seed is None else seed)
    width, height = np.multiply(design.size, SCALE).tolist()
    tint = rng.uniform(170, 250, 3)
    paper = np.full((height, width, 3), tint, np.uint8)
    for _ in range(260):
        middle, radii = rng.integers((width, height)).tolist(), rng.integers(4, 34, 2).tolist()
        colour = (tint * rng.uniform(0.15, 1, 3) * rng.uniform(0.5, 1)).tolist()
        cv2.ellipse(
            paper,
            middle,
            radii,
            rng.uniform(0, 180),
            0,
            rng.uniform(120, 360),
            colour,
            int(rng.choice([-1, 4])),
            cv2.LINE_AA,
        )
    paper[int(0.68 * height) : int(0.92 * height), : int(0.34 * width)] = tint
    paper[:, int(0.89 * width) :] = tint
    hues = cv2.resize(rng.uniform(0.7, 1, (14, 30, 3)), (width, height))  # no two parts are alike
    paper = np.uint8(paper * hues / hues.max(axis=2, keepdims=True))
    for text, middle, upright in zip((serial, second_serial), SERIALS, (0, 1), strict=True):
        if text:
            _print_serial(paper, text, middle, upright)
    return paper


def photo(*placed, size=(1200, 800)):
    """Each is a note, its middle and the degrees by which it is turned."""
    table = np.full((*size[::-1], 3), TABLE, np.uint8)
    for paper, middle, degrees in placed:
        own = np.array(paper.shape[1::-1]) / 2
        transform = cv2.getRotationMatrix2D(own, degrees, 1)
        transform[:, 2] += middle - own
        cv2.warpAffine(paper, transform, size, table, borderMode=cv2.BORDER_TRANSPARENT)
    return table


class PlayCells(CellNetwork):
    """A cell is described by the hues around it, and is paper unless it is table or sheet."""

    def __init__(self):
        parts = np.stack([self._parts_of(each) for each in DESIGNS])
        super().__init__(
            load_arrays(cell_network.MODEL_FILE, "cells") | {"parts": parts, "sharpness": 80}
        )

    @staticmethod
    def _described(picture, points):
        logs = cv2.GaussianBlur(np.log(np.float32(picture) + 1), (0, 0), 4)
        hues = logs - logs.mean(axis=2, keepdims=True)
        steps = [(x - 0.5, y - 0.5) for x in range(-10, 11, 5) for y in range(-10, 11, 5)]
        sample = partial(cv2.remap, interpolation=cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.dstack([sample(hues, np.float32(points + each), None) for each in steps])

    def _parts_of(self, design):
        paper = cv2.resize(
            banknote(design), None, None, *[PIXELS_PER_MILLIMETRE / SCALE] * 2, cv2.INTER_AREA
        )
        parts = middles(Box(0, 0, COLUMNS, ROWS), 1) / (COLUMNS, ROWS) * paper.shape[1::-1]
        on_table = cv2.copyMakeBorder(paper, 24, 24, 24, 24, cv2.BORDER_CONSTANT, value=TABLE)
        return self._described(on_table, parts + 24)

    def maps(self, picture):
        rows, columns = len(picture) // CELL, picture.shape[1] // CELL
        plain = unit_length(np.float32([TABLE, SHEET]))
        is_table = (unit_length(np.float32(picture)) @ plain.T).max(axis=2) > 0.9993
        quarters = (
            is_table.reshape(rows, 2, CELL // 2, columns, 2, CELL // 2).mean(axis=(2, 5)) < 0.5
        )
        paper = np.where(quarters.transpose(0, 2, 1, 3).reshape(rows, columns, 4), 9, -9)
        described = self._described(picture, middles(Box(0, 0, columns, rows), CELL))
        level, seam = paper.mean(axis=2), np.full((rows, columns), -9)
        return CellMaps(np.dstack([level, seam, paper, described]).astype(np.float32))


def fit_reader():
    rng = np.random.default_rng(0)
    views = [[View(design, banknote(design), is_stamped=False)] for design in DESIGNS]
    serials = [SERIALS if design.side == "front" else [] for design in DESIGNS]
    others = [banknote(DESIGNS[0], seed=seed) for seed in range(100, 106)]
    values = fit_values(rng, views, others, snapshots=8).as_arrays("values_")
    return BanknoteReader(
        load_arrays(MODEL_FILE, "notes") | template_arrays(rng, views, serials, 4) | values,
        PlayCells(),
    )
