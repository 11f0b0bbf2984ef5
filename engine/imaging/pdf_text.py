"""The text that a PDF's page really shows, with a box for each character."""

import ctypes
import unicodedata
from collections.abc import Iterator
from contextlib import closing

import cv2
import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from ..core.arrays import Floats, Mask
from ..core.geometry import box_around
from ..document.model import Char, Omission

_MOST_CHARACTERS = 20_000
_MOST_UNMAPPED = 0.05  # a page with more has a font whose codes mean nothing
_CHECK_SIDE, _VISIBLE = 1200, 40  # pixels; grey levels


def _painted_by_text(page: pdfium.PdfPage) -> tuple[Mask, Floats]:
    """Where hiding the text changes the page, and the page without it.

    Text under a scan or a redaction changes nothing, nor does white on white.
    """

    def rendered() -> Floats:
        with closing(page.render(_CHECK_SIDE / max(page.get_size()), grayscale=True)) as bitmap:
            return bitmap.to_numpy().reshape(bitmap.height, -1).copy()

    shown = rendered()
    for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFTextObj_SetTextRenderMode(each, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    bare = rendered()
    return cv2.absdiff(shown, bare) > _VISIBLE, bare


def _is_struck(behind: Floats) -> bool:
    """Whether a line runs right through the middle of what lies behind a character."""
    if min(behind.shape) < 4:
        return False
    middles = (each[len(each) * 3 // 10 : len(each) * 7 // 10 + 1] for each in (behind, behind.T))
    return min(each.max(axis=1).min() for each in middles) < np.median(behind) - _VISIBLE


def _to_picture(page: pdfium.PdfPage, size: tuple[int, int]) -> Floats:
    """An affine transform, which takes in the page's rotation and crop."""
    points, moved = np.array([(0, 0), (1000, 0), (0, 1000)], np.float32), []
    for x, y in points.tolist():
        column, row = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, *size, 0, x, y, column, row)
        moved.append((column.value, row.value))
    return cv2.getAffineTransform(points, np.array(moved, np.float32))


def _characters(text: pdfium.PdfTextPage) -> Iterator[tuple[int, str]]:
    """With their indices. One that the font does not map is empty."""
    codes = [raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars())]
    for index, code in enumerate(codes):
        if 0xD800 <= code < 0xDC00:
            code = 0x10000 + (code - 0xD800 << 10) + sum(codes[index + 1 : index + 2]) - 0xDC00
        elif 0xDC00 <= code < 0xE000:
            continue
        character = "-" if raw.FPDFText_IsHyphen(text, index) == 1 else chr(min(code, 0x10FFFF))
        if character.isspace():
            yield index, " "
        elif (
            raw.FPDFText_HasUnicodeMapError(text, index)
            or not character.isprintable()
            or code == 0xFFFD
        ):
            yield index, ""
        else:  # some writers map Chinese characters to the radicals that look the same
            is_radical = 0x2E80 <= code < 0x2FE0
            yield index, unicodedata.normalize("NFKC", character) if is_radical else character


def visible_text(page: pdfium.PdfPage, size: tuple[int, int]) -> tuple[Char, ...]:
    """In a picture of that size. It changes the page, which must be closed afterwards."""
    with closing(page.get_textpage()) as text:
        if not 0 < text.count_chars() <= _MOST_CHARACTERS:
            return ()
        characters = list(_characters(text))
        if sum(not each for _, each in characters) > _MOST_UNMAPPED * len(characters):
            return ()
        # Slanting text is a watermark or a stamp.
        found = [
            (character, text.get_charbox(index))
            for index, character in characters
            if character and abs(np.sin(2 * raw.FPDFText_GetCharAngle(text, index))) < 0.7
        ]
    (painted, bare), transform, chars = _painted_by_text(page), _to_picture(page, size), []
    for character, sides in found:
        box = box_around(cv2.transform(np.reshape(sides, (1, 2, 2)), transform)[0])
        left, top, right, bottom = (max(0, round(side * len(painted) / size[1])) for side in box)
        area = np.s_[top : bottom + 1, left : right + 1]
        if character.isalnum() and painted[area].any() and _is_struck(bare[area]):
            chars.append(Char(character, box, doubtful=True, omission=Omission.CROSSED_OUT))
        elif character == " " or painted[area].any():
            chars.append(Char(character, box))
    return tuple(chars) if any(char.has_box for char in chars) else ()
