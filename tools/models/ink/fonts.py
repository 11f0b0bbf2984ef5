"""Open fonts, for printed characters and for those that no recorded writer wrote."""

from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont
from tengxie.engine.core.arrays import Ink

from ..sources import Sources

_DEBIAN = Path("/usr/share/fonts")
# Each with its face within a collection; face 2 of Noto is Simplified Chinese.
SONG = (_DEBIAN / "opentype/noto/NotoSerifCJK-Regular.ttc", 2)
KAI_FONTS = [
    (_DEBIAN / "truetype/arphic/ukai.ttc", 0),
    (_DEBIAN / "truetype/lxgw-wenkai/LXGWWenKai-Regular.ttf", 0),
]
LATIN_FONTS = [
    (_DEBIAN / "truetype/liberation/LiberationSerif-Regular.ttf", 0),
    (_DEBIAN / "truetype/liberation/LiberationSans-Regular.ttf", 0),
]
SCRIPT_FONTS = [  # their letters join
    (_DEBIAN / "opentype/dancingscript/DancingScript-Regular.otf", 0),
    (_DEBIAN / "opentype/kaushanscript/KaushanScript-Regular.otf", 0),
    (_DEBIAN / "truetype/liberation/LiberationSerif-Italic.ttf", 0),
]
PRINT_FONTS = [
    SONG,
    (_DEBIAN / "opentype/noto/NotoSerifCJK-Bold.ttc", 2),
    (_DEBIAN / "opentype/noto/NotoSansCJK-Regular.ttc", 2),
    (_DEBIAN / "opentype/noto/NotoSansCJK-Bold.ttc", 2),
    (_DEBIAN / "truetype/arphic/uming.ttc", 0),
    *KAI_FONTS,
    *LATIN_FONTS,
]


def brush_fonts(sources: Sources) -> list[tuple[Path, int]]:
    return [
        (sources.npm(f"@fontsource/{name}") / f"files/{name}-chinese-simplified-400-normal.woff", 0)
        for name in ("zhi-mang-xing", "long-cang", "ma-shan-zheng", "liu-jian-mao-cao")
    ]


def render_font(font: tuple[Path, int], characters: str, size: int) -> dict[str, Ink]:
    """Each of the characters that the font has, cropped to its ink."""
    path, face = font
    covered = TTFont(path, fontNumber=face, lazy=True).getBestCmap() or {}
    typeface = ImageFont.truetype(path, size, index=face, layout_engine=ImageFont.Layout.BASIC)
    glyphs = {}
    for character in characters:
        if ord(character) in covered:
            canvas = Image.new("L", (2 * size, 2 * size))
            ImageDraw.Draw(canvas).text((size, size), character, 255, typeface, anchor="mm")
            ink = np.asarray(canvas)
            left, top, width, height = cv2.boundingRect(ink)
            if width:
                glyphs[character] = ink[top : top + height, left : left + width].copy()
    return glyphs
