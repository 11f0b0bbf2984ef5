"""A PDF with our Chinese font embedded."""

from pathlib import Path

from fpdf import FPDF

from ..core.errors import MissingGlyphError

FONT_FILE = Path(__file__).parents[2] / "assets" / "fonts" / "TengxieSong.otf"
# The font has no ticked boxes, so each is an empty box with a mark drawn over it.
TICKS = {"☑": "✓", "☒": "×"}
WITHOUT_TICKS = str.maketrans(dict.fromkeys(TICKS, "□"))


def new_pdf() -> FPDF:
    pdf = FPDF(unit="pt", format="A4")
    pdf.add_font("song", fname=FONT_FILE)
    pdf.set_font("song")
    pdf.set_auto_page_break(False)
    return pdf


def require_glyphs(pdf: FPDF, text: str) -> None:
    """A name with a character silently missing would be worse than no printout."""
    known = getattr(pdf.current_font, "cmap", {})
    if missing := {
        each
        for each in text.translate(WITHOUT_TICKS)
        if ord(each) not in known and not each.isspace()
    }:
        raise MissingGlyphError(" ".join(sorted(missing)))
