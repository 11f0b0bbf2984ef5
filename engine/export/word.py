"""Word documents."""

import io
from itertools import product

import docx
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph

from ..document.model import Alignment, Document
from .flow import Paragraph, Run, paragraphs_of
from .tables import Table, with_tables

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


def _write_table(target: WordTable, table: Table, size: float) -> None:
    size, widths = table.fitted(size, Mm(_TEXT_WIDTH).pt)
    target.autofit = False
    for column, width in zip(target.columns, widths, strict=True):
        column.width = Pt(width)
    cells = [row.cells for row in target.rows]
    for row, column in product(range(len(cells)), range(len(widths))):
        cells[row][column].width = Pt(widths[column])
    for row, column, rows, columns in table.spans:
        cell = cells[row][column]
        if rows * columns > 1:
            cell = cell.merge(cells[row + rows - 1][column + columns - 1])
        cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        _write(cell.paragraphs[0], table.rows[row].cells[column], size)
        for run in cell.paragraphs[0].runs:
            run.font.size = Pt(size)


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
    follows_table = False
    for item in with_tables(paragraphs_of(document)):
        if isinstance(item, Table):
            if follows_table:  # or Word would join the two
                word.add_paragraph()
            _write_table(word.add_table(len(item.rows), len(item.widths), "Table Grid"), item, size)
        else:
            _write_paragraph(
                word.add_paragraph(style="Heading 1" if item.is_title else None), item, size
            )
        follows_table = isinstance(item, Table)
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()
