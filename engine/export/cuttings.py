"""Signatures and seals, cut out of a page's picture for its typed copy."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from ..core.geometry import Box
from ..core.memo import memoised
from ..core.spool import PictureFile
from ..document.model import Page
from ..imaging.scans import Scan, encode


@dataclass(frozen=True)
class Cutting:
    png: bytes
    width: float  # in characters of the text, as is the height
    height: float
    covers: int = 0  # how many characters of the text it stands for


@lru_cache(maxsize=1)  # a page's signatures and seals are cut one after another
def _scan_of(picture: PictureFile, name: str) -> Scan:
    return Scan.of_file(picture.read(), name)


def forget_picture() -> None:
    _scan_of.cache_clear()


@memoised
def _piece_of(picture: PictureFile, area: Box, turns: int, only_red: bool, name: str) -> bytes:
    piece = np.rot90(_scan_of(picture, name).part(area), turns)
    paper = np.maximum(np.percentile(piece, 85, axis=(0, 1)), 1)
    piece = np.clip(piece / paper * 270, 0, 255).astype(np.uint8)
    if only_red:  # the writing under a seal is typed elsewhere
        piece[cv2.subtract(piece[..., 0], piece[..., 1]) < 30] = 255
    return encode(piece, "PNG")


def cut_out(page: Page, box: Box, covers: int = 0, only_red: bool = False) -> Cutting:
    sides = [max(char.box.width, char.box.height) for _, char in page.places()]
    size = float(np.median(sides or [50]))
    area = box.grown(min(box.width, box.height) // 10).intersection(
        Box(0, 0, page.width, page.height)
    )
    width, height = (area.height, area.width) if page.turns % 2 else (area.width, area.height)
    png = _piece_of(page.picture, area, page.turns, only_red, page.source)
    scale = (0.8 if only_red else 1.15) * 1.4 / size
    return Cutting(png, width * scale, height * scale, covers)
