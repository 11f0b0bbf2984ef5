"""The pictures as a PDF, with each character hidden on its own ink."""

import io

import numpy as np
from fpdf import FPDF
from fpdf.enums import TextMode

from ..core.geometry import Box
from ..core.progress import Progress, quietly, reported
from ..document.model import Document, Line, Page
from ..imaging.scans import Scan, encode
from .pdf_font import TICKS, new_pdf, require_glyphs
from .plain import printable

_A4 = (595.28, 841.89)
_LONGEST_SIDE = 3508  # A4 at 300 dpi


def _upright(box: Box, page: Page) -> Box:
    width, height = page.width, page.height
    for _ in range(page.turns):
        box = Box(box.top, width - box.right, box.bottom, width - box.left)
        width, height = height, width
    return box


def _hide_line(
    pdf: FPDF, page: Page, line: Line, scale: float, origin: tuple[float, float]
) -> None:
    chars = [char for char in line.chars if printable(char.written)]
    if not chars:
        return
    require_glyphs(pdf, "".join(char.text for char in chars))
    boxes = np.array([_upright(char.box, page) for char in chars]) * scale + np.tile(origin, 2)
    size = max(1.0, float(np.percentile(boxes[:, 3] - boxes[:, 1], 70)))
    pdf.set_font_size(size)
    lefts, rights, middles = boxes[:, 0], boxes[:, 2], boxes[:, [1, 3]].mean(axis=1)
    if (np.diff(lefts) > -size).all() and np.ptp(lefts) > np.ptp(middles):
        # Viewers break words at gaps and at steps, so neighbours abut on a smooth baseline.
        middles = np.polyval(np.polyfit(lefts, middles, 1), lefts)
        borders = np.maximum.accumulate((rights[:-1] + lefts[1:]) / 2)
        lefts, rights = np.append(lefts[0], borders), np.append(borders, rights[-1])
    for char, left, right, middle in zip(chars, lefts, rights, middles, strict=True):
        text = TICKS.get(char.text, char.text)
        pdf.set_stretching(100)
        pdf.set_stretching(100 * max(0.5, right - left) / max(1.0, pdf.get_string_width(text)))
        pdf.text(left, middle + 0.38 * size, text)


def searchable_pdf(document: Document, progress: Progress = quietly) -> bytes:
    pdf = new_pdf()
    pdf.text_mode = TextMode.INVISIBLE
    for page in reported(document.pages, progress):
        picture = np.ascontiguousarray(
            np.rot90(Scan.of_page(page).shrunk_to(_LONGEST_SIDE), page.turns)
        )
        width, height = (page.height, page.width) if page.turns % 2 else (page.width, page.height)
        # Pictures' own resolutions are often missing or absurd, so each is fitted to A4.
        pdf.add_page(format=_A4 if height >= width else (_A4[1], _A4[0]))
        scale = min(pdf.w / width, pdf.h / height)
        origin = ((pdf.w - width * scale) / 2, (pdf.h - height * scale) / 2)
        pdf.image(io.BytesIO(encode(picture, "JPEG")), *origin, w=width * scale, h=height * scale)
        for line in page.lines:
            _hide_line(pdf, page, line, scale, origin)
    return bytes(pdf.output())
