"""Rebuild the PDF font, the sample page and the tests' pictures, all from open fonts alone."""

import json
from dataclasses import replace

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image
from tengxie.engine.core.alphabet import SYMBOLS

from .ink import fonts
from .ink.symbols import invent_symbols
from .ink.traces import Shape, load_median, skeleton_of
from .pages import paper
from .pages.writing import HEIGHT, WIDTH, Scribe, Style
from .sources import Sources

_SAMPLE = [
    "^借条",
    "今借到王秀兰人民币叁万元整（￥30000元），用于翻修老家的房屋。"
    "借期一年，自2026年3月8日起至2027年3月7日止，到期一次还清。",
    "如果到期未还，愿按每月150元支付违约金。口说无凭，特立此据。",
    "<借款人：李建国\t见证人：张明",
    ">2026年3月8日",
]
_FONT_RANGES = [
    (0x20, 0x17F), (0x1CD, 0x1DC), (0x391, 0x451), (0x2010, 0x27BF), (0x3000, 0x30FF),
    (0x3200, 0x9FFF), (0xFE30, 0xFE4F), (0xFF00, 0xFFEF), (0x20000, 0x323AF),
]  # fmt: skip


def make_font(sources: Sources) -> None:
    """Noto Serif CJK SC without Hangul, vertical forms or hints, and so under another name."""
    path, face = fonts.SONG
    font = TTFont(path, fontNumber=face)
    unwanted = ["GSUB", "GPOS", "BASE", "vhea", "vmtx", "VORG"]
    options = subset.Options(
        layout_features=[], hinting=False, drop_tables=unwanted, name_IDs=[0, 1, 2, 4, 6, 13, 14]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(
        unicodes=[
            code
            for first, last in _FONT_RANGES[: sources.scaled(None, 1)]
            for code in range(first, last + 1)
        ]
    )
    subsetter.subset(font)
    names = {1: "Tengxie Song", 4: "Tengxie Song", 6: "TengxieSong"}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.toUnicode())
    font["CFF "].cff.fontNames = [names[6]]
    font.save(sources.output("assets/fonts/TengxieSong.otf"))


def _open_shapes(sources: Sources, text: str) -> dict[str, list[Shape]]:
    """Handwriting that owes nothing to the research data."""
    shapes = {label: [shape] for label, shape in invent_symbols(np.random.default_rng(4)).items()}
    others = "".join(set(text) & set(SYMBOLS) - set(shapes))
    for label, ink in fonts.render_font(fonts.KAI_FONTS[1], others, 90).items():
        if skeleton := skeleton_of(ink, 72):
            shapes[label] = [skeleton]
    for label in sorted(set(text) - set(SYMBOLS)):
        if median := load_median(sources.npm("hanzi-writer-data"), label):
            shapes[label] = [median]
    return shapes


def make_pictures(sources: Sources) -> None:
    shapes = _open_shapes(sources, "".join(_SAMPLE))
    hurried = Style(size=108, gap=0.1, pitch=1.85, unsteadiness=1.4, joining=0.3, haste=0.85)
    neat = replace(hurried, unsteadiness=0.6, joining=0.0, haste=0.2, slope=0.002, narrowing=0.95)
    for path, style in (
        (sources.output("assets/samples/iou.jpg"), replace(hurried, size=94, pitch=2.0)),
        (sources.output("tests/pictures/neat.png"), neat),
        (
            sources.output("tests/pictures/tight.png"),
            replace(neat, gap=-0.04, pitch=1.2, number_gap=0.0),
        ),
        (sources.output("tests/pictures/amended.png"), replace(neat, slips=0.05, pitch=2.0)),
    ):
        page = Scribe(shapes, style, seed=3).write(_SAMPLE)
        picture = np.full((HEIGHT, WIDTH, 3), (250, 248, 240), np.uint8)
        paper.lay_on(picture, page.ink, paper.BLUE)
        image = Image.fromarray(picture[:2500]).reduce(2)
        if path.suffix == ".jpg":
            image.save(path, quality=88)
            continue
        image.convert("L").quantize(8).save(path, optimize=True)
        truth = [
            [[char.text, *(round(side / 2) for side in char.box)] for char in line]
            for line in page.lines
        ]
        path.with_suffix(".json").write_text(
            json.dumps(truth, ensure_ascii=False) + "\n", encoding="utf-8"
        )
