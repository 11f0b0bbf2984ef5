"""Word documents."""

import io

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph as WordParagraph

from ..document.model import Alignment, Document
from .flow import Paragraph, Run, paragraphs_of, tables_of

_ALIGNMENTS = {
    Alignment.LEFT: WD_ALIGN_PARAGRAPH.LEFT,
    Alignment.CENTRE: WD_ALIGN_PARAGRAPH.CENTER,
    Alignment.RIGHT: WD_ALIGN_PARAGRAPH.RIGHT,
}
_TEXT_WIDTH = 160  # millimetres


def _set_font(style: ParagraphStyle, size: float) -> None:
    style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
    fonts.attrib.clear()  # the template's theme fonts would win over ours
    for script in ("ascii", "hAnsi", "eastAsia"):
        fonts.set(qn(f"w:{script}"), "宋体")
    fonts.set(qn("w:hint"), "eastAsia")


def _write(target: WordParagraph, runs: tuple[Run, ...], size: float) -> None:
    for run in runs:
        if isinstance(run, str):
            target.add_run(run)
        else:
            target.add_run().add_picture(io.BytesIO(run.png), width=Pt(run.width * size))


def _write_paragraph(target: WordParagraph, paragraph: Paragraph, size: float) -> None:
    if len(paragraph.cells) == 1:
        target.alignment = _ALIGNMENTS[paragraph.alignment]
    target.paragraph_format.page_break_before = paragraph.starts_page or None
    target.paragraph_format.first_line_indent = Pt(paragraph.indent * size)
    for index, cell in enumerate(paragraph.cells):
        if index:
            target.paragraph_format.tab_stops.add_tab_stop(
                Mm(_TEXT_WIDTH * index / len(paragraph.cells))
            )
            target.add_run("\t")
        _write(target, cell, size)


def word_file(document: Document, size: float) -> bytes:
    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    section = word.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(25)
    _set_font(word.styles["Normal"], size)
    _set_font(word.styles["Heading 1"], size * 1.5)
    word.styles["Normal"].paragraph_format.line_spacing = 1.5
    word.styles["Normal"].paragraph_format.space_after = Pt(0)
    word.styles["Heading 1"].paragraph_format.space_after = Pt(size)
    for rows in tables_of(paragraphs_of(document)):
        if len(rows) == 1:
            _write_paragraph(
                word.add_paragraph(style="Heading 1" if rows[0].is_title else None), rows[0], size
            )
            continue
        table = word.add_table(len(rows), len(rows[0].cells), "Table Grid")
        for row, paragraph in zip(table.rows, rows, strict=True):
            for cell, runs in zip(row.cells, paragraph.cells, strict=True):
                _write(cell.paragraphs[0], runs, size)
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()
