import io

import docx
import numpy as np
import openpyxl
import pypdfium2
import pytest
from helpers import document_of, letters, place_of
from tengxie.engine.core.errors import MissingGlyphError
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document, Signatures
from tengxie.engine.export.formats import SUFFIXES, export
from tengxie.engine.export.naming import title_of
from tengxie.engine.imaging.scans import Scan


def text_in(file, kind):
    if kind == "docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(file)).paragraphs)
    if kind == "xlsx":
        return "".join(
            cell or ""
            for row in openpyxl.load_workbook(io.BytesIO(file)).active.values
            for cell in row
        )
    if "pdf" in kind:
        return "".join(
            page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(file)
        )
    return file.decode()


@pytest.mark.parametrize("kind", SUFFIXES)
def test_corrections_and_rare_characters_reach_every_format(neat_page, kind):
    page = correct(neat_page, place_of(neat_page, "秀"), "郃")
    page = correct(page, place_of(page, "兰"), "𠮷¥")
    text = text_in(export(Document((page,)), kind), kind)
    assert "王郃𠮷¥人民币" in text and "秀兰" not in text and "￥" in text


def test_word_has_a_centred_title_and_real_paragraphs(neat_page):
    word = docx.Document(io.BytesIO(export(Document((neat_page,)), "docx")))
    title, first, second, signatures, date = word.paragraphs
    assert (title.text, title.style.name, title.alignment.name) == ("借条", "Heading 1", "CENTER")
    assert first.text.startswith("今借到") and first.text.endswith("还清。")
    assert second.paragraph_format.first_line_indent.pt == 28
    assert signatures.text == "借款人：李建国\t见证人：张明" and date.alignment.name == "RIGHT"


def test_a_paragraph_runs_on_across_pages_only_when_unfinished():
    document = document_of("租期一年，到期以后乙方应当", "交还房屋。", "特此约定。")
    assert (
        text_in(export(document, "docx"), "docx")
        == "租期一年，到期以后乙方应当交还房屋。\n特此约定。"
    )


@pytest.mark.parametrize("kind", ["docx", "pdf"])
def test_signatures_can_be_blanks_or_pictures(neat_page, kind):
    blank, picture = (
        export(Document((neat_page,)).with_signatures(each), kind)
        for each in (Signatures.BLANK, Signatures.PICTURE)
    )
    assert "借款人：____" in text_in(blank, kind) and "王秀兰" in text_in(blank, kind)
    assert "李建国" not in text_in(picture, kind)
    pictures = (
        docx.Document(io.BytesIO(picture)).inline_shapes
        if kind == "docx"
        else pypdfium2.PdfDocument(picture)[0].get_objects([3])
    )
    assert len(list(pictures)) == 2


def test_a_long_text_fills_a4_pages_within_their_margins():
    text = "乙方应当按时支付租金12345元，不得转租。" * 90
    pdf = pypdfium2.PdfDocument(export(document_of(text), "pdf", 16))
    body = "".join(page.get_textpage().get_text_bounded(bottom=60) for page in pdf)
    assert len(pdf) == 3 and letters(body) == letters(text)
    assert [letters(page.get_textpage().get_text_bounded(top=60)) for page in pdf] == [
        f"第{number}页共3页" for number in (1, 2, 3)
    ]
    for page in pdf:
        assert page.get_size() == pytest.approx((595.3, 841.9), abs=0.1)
        ink = page.render().to_numpy()[:-50].min(axis=2) < 200
        assert ink[68:-18, 68:-68].sum() == ink.sum() > 0
        assert not any(
            line[0] in "，。" for line in page.get_textpage().get_text_bounded().splitlines()
        )


@pytest.mark.parametrize("turns", [0, 1])
def test_hidden_text_lies_on_its_ink(best, neat, neat_page, turns):
    picture = np.ascontiguousarray(np.rot90(neat, turns))
    page = best.read_page((scan := Scan.of(picture)).page(), best.parts(scan))
    text = pypdfium2.PdfDocument(export(Document((page,)), "searchable-pdf"))[0].get_textpage()
    left, bottom, right, top = text.get_charbox(text.search("违约金").get_next()[0])
    scale = 595.28 / 1240
    found = ((left + right) / 2 / scale, 625 + (841.89 / 2 - (top + bottom) / 2) / scale)
    assert neat_page.box_at(place_of(neat_page, "违")).holds(found)


def test_cells_stay_text():
    document = document_of("=1+1\t007\t110105194912310021\n<b>&\x07\t+86\t@a")
    sheet = openpyxl.load_workbook(io.BytesIO(export(document, "xlsx"))).active
    assert list(sheet.values) == [("=1+1", "007", "110105194912310021"), ("<b>&", "+86", "@a")]
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert docx.Document(io.BytesIO(export(document, "docx"))).tables[0].cell(1, 0).text == "<b>&"


def test_a_character_that_cannot_be_printed_is_named():
    with pytest.raises(MissingGlyphError, match="😀"):
        export(document_of("你好😀"), "pdf")


@pytest.mark.parametrize(
    "whole", ["￥150,000.00", "-264.70", "2026-03-08", "3‰", "11010519491231002X", "——", "……"]
)
def test_a_printed_line_never_ends_within_a_number_or_a_double_mark(whole):
    """At every place in the line, and even where the handwriting wrapped it."""
    rows = (f"{'甲' * count}{whole[:1]}\n+{whole[1:]}乙。" for count in range(20, 33))
    lines = text_in(export(document_of("\n".join(rows)), "pdf"), "pdf").splitlines()
    assert sum(whole in line.replace(" ", "") for line in lines) == 13


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("借款3.5万元！", "借款3.5万元"),
        ("2026/3/8：收据", "2026-3-8收据"),
        ("甲" * 27 + "30000元", "甲" * 27),
        ("com1.5", "com1-5_"),
    ],
)
def test_a_file_name_keeps_its_numbers_true(text, title):
    assert title_of(document_of(text)) == title


@pytest.mark.parametrize(("kind", "shown"), [("pdf", "□✓"), ("searchable-pdf", "✓"), ("docx", "☑")])
def test_a_ticked_box_can_be_printed(neat_page, kind, shown):
    page = correct(neat_page, place_of(neat_page, "秀"), "☑")
    assert shown in text_in(export(Document((page,)), kind), kind).replace(" ", "")
