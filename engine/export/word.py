"""Word documents."""

import io
from collections.abc import Sequence
from itertools import product

import docx
from docx.document import Document as WordDocument
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.section import Section
from docx.shared import Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph

from ..core.progress import Progress, quietly
from ..document.model import Alignment, Document
from .cuttings import Cutting
from .flow import (
    LEADING,
    MARGIN,
    SHEET,
    TEXT_HEIGHT,
    TEXT_WIDTH,
    TITLE_SCALE,
    Paragraph,
    Run,
    text_of,
)
from .plain import printable
from .tables import Table, typed_papers, width_of

_ALIGNMENTS = {
    Alignment.LEFT: WD_ALIGN_PARAGRAPH.JUSTIFY,
    Alignment.CENTRE: WD_ALIGN_PARAGRAPH.CENTER,
    Alignment.RIGHT: WD_ALIGN_PARAGRAPH.RIGHT,
}


def _set_font(style: ParagraphStyle, size: float) -> None:
    style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
    fonts.attrib.clear()  # the template's theme fonts would win over ours
    for script in ("ascii", "hAnsi", "eastAsia"):
        fonts.set(qn(f"w:{script}"), "宋体")
    fonts.set(qn("w:hint"), "eastAsia")


def _write(target: WordParagraph, runs: tuple[Run, ...], size: float) -> None:
    for run in runs:
        if isinstance(run, Cutting):
            target.add_run().add_picture(io.BytesIO(run.png), width=Pt(run.width * size))
        else:
            target.add_run(printable(text_of(run)))


def _write_paragraph(target: WordParagraph, paragraph: Paragraph, size: float) -> None:
    look = target.paragraph_format
    if len(paragraph.cells) == 1:
        look.alignment = _ALIGNMENTS[paragraph.style.alignment]
        look.first_line_indent = Pt(min(paragraph.style.indent * size, TEXT_WIDTH / 2))
    look.space_before = Pt(paragraph.space_before * size)
    look.keep_with_next = paragraph.keeps_with_next or None
    for index, cell in enumerate(paragraph.cells):
        if index:
            look.tab_stops.add_tab_stop(Pt(TEXT_WIDTH * index / len(paragraph.cells)))
            target.add_run("\t")
        _write(target, cell, size)


def _write_table(target: WordTable, table: Table, size: float) -> None:
    size, widths = table.fitted(size, TEXT_WIDTH)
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


def _may_fill_a_sheet(items: Sequence[Paragraph | Table], size: float) -> bool:
    """Only Word knows for sure, since it sets the text in a font of its own."""
    rows = [row for each in items for row in (each.rows if isinstance(each, Table) else [each])]
    lines = sum(1 + max(map(width_of, row.texts)) * size // TEXT_WIDTH for row in rows)
    return size * (lines * LEADING + sum(row.space_before for row in rows) + 2) > TEXT_HEIGHT


def _number_sheets(section: Section, total: str) -> None:
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for text, field in (("第 ", ""), ("1", "PAGE"), (" 页　共 ", ""), ("2", total), (" 页", "")):
        run = footer.add_run(text)
        run.font.size = Pt(10.5)
        if field:
            run.element.addprevious(holder := OxmlElement("w:fldSimple", {qn("w:instr"): field}))
            holder.append(run.element)


def _new_file(size: float) -> WordDocument:
    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    section = word.sections[0]
    section.page_width, section.page_height = map(Pt, SHEET)
    section.left_margin = section.right_margin = Pt(MARGIN)
    section.top_margin = section.bottom_margin = Pt(MARGIN)
    section._sectPr.find(qn("w:cols")).addprevious(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))
    for name, scale, after in (("Normal", 1, 0), ("Heading 1", TITLE_SCALE, size)):
        _set_font(word.styles[name], size * scale)
        look = word.styles[name].paragraph_format
        look.line_spacing, look.space_after = Pt(LEADING * size * scale), Pt(after)
        look.line_spacing_rule = WD_LINE_SPACING.AT_LEAST
    return word


def word_file(document: Document, size: float, progress: Progress = quietly) -> bytes:
    """Each paper is a section, with its own page numbers."""
    word, papers = _new_file(size), typed_papers(document)
    for done, items in enumerate(papers):
        section = word.add_section() if done else word.sections[0]
        section.footer.is_linked_to_previous = False
        if _may_fill_a_sheet(items, size):
            _number_sheets(section, "SECTIONPAGES" if len(papers) > 1 else "NUMPAGES")
        for at, item in enumerate(items):
            progress((done + at / len(items)) / len(papers))
            if isinstance(item, Table):
                if at and isinstance(items[at - 1], Table):  # or Word would join the two
                    word.add_paragraph()
                table = word.add_table(len(item.rows), len(item.widths), "Table Grid")
                _write_table(table, item, size)
            else:
                style = "Heading 1" if item.style.title else None
                _write_paragraph(word.add_paragraph(style=style), item, size)
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()
