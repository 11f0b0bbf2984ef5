"""A PDF's own text is used where it can be seen, and only there."""

import io

import pypdfium2
import pytest
import tengxie
from fpdf.enums import TextMode
from helpers import place_of, printed
from tengxie.engine.document.storage.document_file import open_document
from tengxie.engine.export.pdf_font import new_pdf
from tengxie.engine.imaging.scans import Scan

EXACT = ["甲方：郃志强 账号 6222020200112233445", "编号 HT-IlO0，金额 ¥1,250,000.50 费率0.05‰"]


@pytest.fixture
def pdf():
    pdf = new_pdf()
    pdf.add_page()
    pdf.set_font_size(16)
    for row, text in enumerate(EXACT):
        pdf.text(60, 100 + 30 * row, text)
    return pdf


def read(pdf, tmp_path, engine="best"):
    pdf.output(tmp_path / "a.pdf")
    return tengxie.read(tmp_path / "a.pdf", engine).pages[0]


@pytest.mark.parametrize("engine", ["best", "svm"])
def test_visible_text_comes_through_exactly_with_its_boxes(pdf, tmp_path, engine):
    page = read(pdf, tmp_path, engine)
    assert page.text.splitlines() == EXACT and not page.doubtful_places
    assert page.box_at(place_of(page, "甲")).holds((68 * 300 / 72, 94 * 300 / 72))


def test_a_rotated_page(pdf, tmp_path):
    turned = pypdfium2.PdfDocument(bytes(pdf.output()))
    turned[0].set_rotation(90)
    turned.save(tmp_path / "a.pdf")
    assert tengxie.read(tmp_path / "a.pdf").text.splitlines() == EXACT


def test_writing_on_such_a_page_is_still_read(pdf, tmp_path):
    pdf.text(60, 160, "签字：")
    pdf.text(220, 160, "（盖章）")
    pdf.image(printed([(10, 10, "王建国")], shape=(160, 64))[0], 112, 141, h=26)
    assert (
        read(pdf, tmp_path).text.replace(" ", "").replace("\t", "").endswith("签字：王建国（盖章）")
    )


@pytest.mark.parametrize("hidden", ["invisible", "white", "under a scan", "under a white patch"])
def test_text_that_cannot_be_seen_is_not_used(pdf, tmp_path, hidden):
    scan = io.BytesIO()
    printed([(10, 10, "借款三万元")], shape=(260, 64))[0].save(scan, "PNG")
    if not hidden.startswith("under"):
        pdf.image(scan, 56, 142, h=25)
    with pdf.local_context(
        text_mode=TextMode.INVISIBLE if hidden == "invisible" else TextMode.FILL,
        text_color=(255, 255, 255) if hidden == "white" else (0, 0, 0),
    ):
        pdf.text(60 + 200 * (hidden in ("white", "under a white patch")), 160, "借款八万元")
    if hidden.startswith("under"):
        pdf.set_fill_color(255)
        pdf.rect(250, 140, 120, 30, "F")
        pdf.image(scan, 56, 142, h=25)
    assert read(pdf, tmp_path).text.splitlines() == [*EXACT, "借款三万元"]


def test_it_is_kept_for_reading_a_saved_page_again(best, pdf, tmp_path):
    tengxie.export(tengxie.Document((read(pdf, tmp_path),)), tmp_path / "a.tengxie")
    (page,) = open_document(tmp_path / "a.tengxie").pages
    assert best.read_page(page, best.parts(Scan.of_page(page))).text.splitlines() == EXACT


def test_struck_text_is_left_out_and_marked_but_underlined_text_is_not(pdf, tmp_path):
    pdf.text(60, 160, "押金 5000 8000元")
    left = 60 + pdf.get_string_width("押金 ")
    pdf.line(left - 1, 154, left + pdf.get_string_width("5000") + 1, 154)
    pdf.line(55, 103, 400, 103)
    page = read(pdf, tmp_path)
    assert page.text.replace(" ", "").endswith("押金8000元") and page.text.startswith(EXACT[0])
    assert len(page.doubtful_places) == 4
