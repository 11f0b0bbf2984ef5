"""Rebuild the PDF font and the sample page, both from open fonts alone."""

from pathlib import Path

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image

from ..engine.characters.alphabet import SYMBOLS
from .ink import fonts
from .ink.symbols import invent_symbols
from .ink.traces import Shape, load_median, skeleton_of
from .pages import paper
from .pages.writing import HEIGHT, WIDTH, Scribe, Style
from .sources import Sources

ASSETS = Path(__file__).parents[1] / "assets"
SAMPLE = [
    "^借条",
    "今借到王秀兰人民币叁万元整（￥30000元），用于翻修老家的房屋。借期一年，自2026年3月8日起至2027年3月7日止，到期一次还清。",
    "如果到期未还，愿按每月150元支付违约金。口说无凭，特立此据。",
    "<借款人：李建国\t见证人：张明",
    ">2026年3月8日",
]
_FONT_RANGES = [
    (0x20, 0x17F), (0x1CD, 0x1DC), (0x391, 0x451), (0x2010, 0x27BF), (0x3000, 0x30FF), (0x3200, 0x9FFF),
    (0xFE30, 0xFE4F), (0xFF00, 0xFFEF), (0x20000, 0x323AF),
]  # fmt: skip


def make_font() -> None:
    """Noto Serif CJK SC without Hangul, vertical forms or hints, and so under another name."""
    path, face = fonts.SONG
    font = TTFont(path, fontNumber=face)
    subsetter = subset.Subsetter(
        subset.Options(
            layout_features=[],
            hinting=False,
            drop_tables=["GSUB", "GPOS", "BASE", "vhea", "vmtx", "VORG"],
            name_IDs=[0, 1, 2, 4, 6, 13, 14],
        )
    )
    subsetter.populate(
        unicodes=[code for first, last in _FONT_RANGES for code in range(first, last + 1)]
    )
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = {1: "Tengxie Song", 4: "Tengxie Song", 6: "TengxieSong"}.get(
            record.nameID, record.toUnicode()
        )
    font["CFF "].cff.fontNames = ["TengxieSong"]
    font.save(ASSETS / "fonts" / "TengxieSong.otf")


def open_shapes(sources: Sources, text: str) -> dict[str, list[Shape]]:
    """Handwriting that owes nothing to the research data: stroke medians and a brush font."""
    shapes = {label: [shape] for label, shape in invent_symbols(np.random.default_rng(4)).items()}
    for label, ink in fonts.render_font(
        fonts.KAI_FONTS[1], "".join(set(text) & set(SYMBOLS) - set(shapes)), 90
    ).items():
        if skeleton := skeleton_of(ink, 80):
            shapes[label] = [skeleton]
    medians = {
        label: load_median(sources.npm("hanzi-writer-data"), label)
        for label in set(text) - set(SYMBOLS)
    }
    return shapes | {label: [median] for label, median in medians.items() if median}


def make_sample(sources: Sources) -> None:
    style = Style(size=108, gap=0.1, pitch=1.85, unsteadiness=1.25, joining=0.3, haste=0.7)
    page = Scribe(open_shapes(sources, "".join(SAMPLE)), style, seed=3).write(SAMPLE)
    picture = np.full((HEIGHT, WIDTH, 3), (250, 248, 240), np.uint8)
    paper.lay_on(picture, page.ink, paper.BLUE)
    sample = Image.fromarray(picture[: int(WIDTH * 0.95)]).reduce(2)
    sample.save(ASSETS / "samples" / "iou.jpg", quality=88)
