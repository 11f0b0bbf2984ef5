"""Generated designs that stand in for real notes, whose pictures may not be redistributed."""

import cv2
import numpy as np
from tengxie.engine.banknotes import cell_network
from tengxie.engine.banknotes.cell_network import (
    COLUMNS,
    LEVEL,
    PAPER,
    ROWS,
    SEAM,
    CellMaps,
    CellNetwork,
)
from tengxie.engine.banknotes.designs import DESIGNS
from tengxie.engine.banknotes.reader import MODEL_FILE, BanknoteReader
from tengxie.engine.banknotes.serial_images import SHAPES, shape_of
from tengxie.engine.banknotes.sightings import CELL_SIZE, cells_of, middles, view
from tengxie.engine.core.arrays import unit_length
from tengxie.engine.core.geometry import Box, transform_points, turning
from tengxie.engine.core.model_files import load_arrays
from tengxie.engine.imaging.scans import Scan

from tools.models.banknotes.fit_templates import template_arrays
from tools.models.banknotes.fit_values import fit_values
from tools.models.banknotes.typeface import drawn_glyph
from tools.models.banknotes.views import View

SCALE = 6  # pixels to a millimetre
TABLE = (110, 80, 60)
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
    """The shipped network describes the parts; paper is whatever is not the table's flat colour."""

    def __init__(self):
        arrays = load_arrays(cell_network.MODEL_FILE, "cells")
        super().__init__(arrays)
        super().__init__(arrays | {"parts": np.stack([self._parts_of(each) for each in DESIGNS])})

    def _parts_of(self, design):
        paper = banknote(design, "AB12345678" * (design.side == "front"))
        scan = Scan.of(photo((paper, (600, 400), 0)))
        corners = design.frame * SCALE + (600, 400) - np.multiply(design.size, SCALE / 2)
        seen = []
        for degrees in (-6, 0, 6):
            pose = design.pose_at(corners) @ turning(degrees)
            cells = view(self, scan, pose, area := cells_of(design).grown(4)).embeddings
            parts = middles(Box(0, 0, COLUMNS, ROWS), 1) / (COLUMNS, ROWS) * design.size
            where = transform_points(parts, turning(-degrees)) / CELL_SIZE - area[:2] - 0.5
            seen.append(cv2.remap(cells, np.float32(where), None, cv2.INTER_LINEAR))
        return np.mean(seen, axis=0)

    def maps(self, picture):
        outputs = super().maps(picture).outputs
        is_table = unit_length(np.float32(picture)) @ unit_length(np.float32(TABLE)) > 0.9993
        quarters = cv2.resize(np.float32(is_table), None, None, 0.25, 0.25, cv2.INTER_AREA) < 0.5
        quarters = quarters.reshape(len(outputs), 2, -1, 2).transpose(0, 2, 1, 3)
        outputs[..., PAPER] = np.where(quarters.reshape(*outputs.shape[:2], 4), 9, -9)
        outputs[..., LEVEL], outputs[..., SEAM] = outputs[..., PAPER].mean(axis=2), -9
        return CellMaps(outputs)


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
