import unicodedata
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein
from tengxie.engine.core.geometry import Box
from tengxie.engine.document.model import Char, Document, Line, Page, Start
from tengxie.engine.export.pdf_font import FONT_FILE
from tengxie.engine.imaging.scans import Scan

PICTURES = Path(__file__).parent / "pictures"


def letters(text):
    return "".join(each for each in unicodedata.normalize("NFKC", text) if each.isalnum())


def error_rate(truth, text):
    return Levenshtein.distance(letters(truth), letters(text)) / len(letters(truth))


def printed(rows, size=44, shape=(1100, 700), colour="black"):
    """A picture with each (x, y, text) printed on it, and the means to draw more."""
    image = Image.new("RGB", shape, "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT_FILE, size)
    for x, y, text in rows:
        draw.text((x, y), text, colour, font, anchor="lt" if len(text) > 1 else "la")
    return image, draw


def read(engine, image):
    return engine.read_scan(Scan.of(np.ascontiguousarray(image)))


def page_of(text):
    """A page with a 50-pixel box for each character. A leading + carries on a paragraph."""
    lines = []
    for row, blocks in enumerate(text.split("\n")):
        start, column = Start.CONTINUES if blocks.startswith("+") else Start.PARAGRAPH, 0
        for block in blocks.removeprefix("+").split("\t"):
            box = Box(column * 50, row * 80, (column + max(1, len(block))) * 50, row * 80 + 50)
            chars = tuple(
                Char(each, part) for each, part in zip(block, box.sliced(len(block)), strict=True)
            )
            lines.append(Line(box, chars, start))
            start, column = Start.BESIDE, column + len(block) + 4
    return Page("page.png", 1, 3000, 3000, unread=False, lines=tuple(lines))


def document_of(*texts):
    """The pages of one file."""
    return Document(tuple(replace(page_of(text), number=at) for at, text in enumerate(texts, 1)))


def place_of(page, text):
    """The first character of the first occurrence."""
    written = [(place, char.text) for place, char in page.places() if char.written]
    return written["".join(each for _, each in written).index(text)][0]
