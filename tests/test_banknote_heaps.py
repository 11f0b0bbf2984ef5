import csv
import io
import json
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from helpers import error_rate
from PIL import Image
from play_money import banknote, photo
from tengxie.engine import pipeline
from tengxie.engine.banknotes.designs import Design
from tengxie.engine.banknotes.edits import confirm_count, merge_banknotes, remove_banknote
from tengxie.engine.banknotes.tally import entries_of
from tengxie.engine.batch import Batch
from tengxie.engine.document.model import Document
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.export.formats import export
from tengxie.engine.imaging.scans import Scan

HUNDRED, FIFTY, TEN = (Design(5, value, "front") for value in (100, 50, 10))


@pytest.fixture(scope="module")
def read(play_reader):
    def read(*placed):
        scan = Scan.of(photo(*placed, size=(1400, 1100)), "a.png")
        return play_reader.read_page(scan.page(), scan)

    return read


@pytest.fixture(scope="module")
def shingled(read):
    return read(
        (banknote(TEN, "CD98765432"), (700, 700), 0),
        (banknote(HUNDRED, "HK56273849"), (700, 530), 2),
        (banknote(HUNDRED, "GB20481937"), (700, 360), 0),
    )


@pytest.fixture(scope="module")
def with_a_stranger(read):
    return read(
        (banknote(TEN, seed=999), (700, 650), 5), (banknote(FIFTY, "GB20481937"), (700, 450), 0)
    )


def found(page):
    return [(each.value, each.serial) for each in entries_of([page])]


def test_notes_under_others_are_counted_with_their_own_serials(shingled):
    assert found(shingled) == [(100, "GB20481937"), (100, "HK56273849"), (10, "CD98765432")]
    assert not shingled.uncounted
    assert np.min(shingled.banknotes[2].shown, axis=0)[1] == pytest.approx(760, abs=50)


def test_a_covered_serial_is_not_taken_from_the_note_on_top(read):
    page = read(
        (banknote(FIFTY, "HK56273849"), (700, 400), 0),
        (banknote(HUNDRED, "GB20481937"), (700, 580), 0),
    )
    assert found(page) == [(100, "GB20481937"), (50, "")]


def test_two_halves_are_one_note_and_two_like_halves_are_two(read):
    paper, other = banknote(FIFTY, "GB20481937"), banknote(FIFTY, "HK56273849")
    torn = read((paper[:, :450], (400, 500), 0), (paper[:, 450:], (940, 520), 4))
    folded = read((paper[:, :450], (400, 500), 0), (other[:, :450], (940, 520), 4))
    assert found(torn) == [(50, "GB20481937")] and not torn.uncounted
    assert [each.joined for each in torn.banknotes + folded.banknotes] == [True, False, False]
    assert sorted(found(folded)) == [(50, "GB20481937"), (50, "HK56273849")]


def test_a_note_folded_over_itself_is_one(read):
    front, back = banknote(FIFTY, "GB20481937"), banknote(Design(5, 50, "back"))
    page = read((front[:, :400], (500, 500), 0), (back[:, :250], (825, 500), 0))
    assert found(page) == [(50, "GB20481937")]


def test_paper_that_is_left_over_makes_every_total_a_least_one(with_a_stranger):
    document = Document((with_a_stranger,))
    (outline,) = with_a_stranger.uncounted
    assert found(with_a_stranger) == [(50, "GB20481937")] and np.mean(outline, axis=0)[1] > 660
    assert json.loads(export(document, "notes-json"))["incomplete"] is True
    (row,) = csv.DictReader(io.StringIO(export(document, "notes-csv").decode()))
    assert row["incomplete"] == "yes"
    assert "至少￥50.00" in export(document, "txt").decode()
    totals = openpyxl.load_workbook(io.BytesIO(export(document, "notes-xlsx")))["Totals"]
    assert totals["A3"].value == "Total, at least" and "Spread them out" in totals["A4"].value


def test_the_chinese_workbook_has_no_english(with_a_stranger):
    page = replace(with_a_stranger, source="钱", lines=())
    book = openpyxl.load_workbook(
        io.BytesIO(export(Document((page,)), "notes-xlsx", language="zh"))
    )
    words = [*book.sheetnames, *(cell for sheet in book for row in sheet.values for cell in row)]
    text = "".join(each for each in words if isinstance(each, str))
    assert (
        "正面" in text
        and "合计至少" in text
        and not any(each.isascii() and each.isalpha() for each in text)
    )


def test_what_the_user_removed_stays_removed(shingled, with_a_stranger, tmp_path):
    pages = remove_banknote(shingled, 1), confirm_count(with_a_stranger)
    save_document(Document(pages), tmp_path / "a.tengxie")
    fewer, settled = open_document(tmp_path / "a.tengxie").pages
    for _ in range(2):
        fewer, settled = merge_banknotes(fewer, shingled), merge_banknotes(settled, with_a_stranger)
    assert found(fewer) == [(100, "GB20481937"), (10, "CD98765432")]
    assert found(settled) == [(50, "GB20481937")] and not settled.uncounted


@pytest.mark.parametrize("tucked", [0, 480])
def test_a_paper_and_money_give_both(
    play_reader, neat, neat_text, monkeypatch, tmp_path, run, tucked
):
    monkeypatch.setattr(pipeline, "BanknoteReader", lambda: play_reader)
    height, width = neat.shape[:2]
    picture = photo(
        (banknote(FIFTY, "GB20481937"), (width + 500 - tucked, 400), 177),
        size=(width + 1000, height),
    )
    picture[:height, :width] = neat
    Image.fromarray(picture).save(path := tmp_path / "a.png")
    paper, money = Batch(pipeline.Pipeline(), pipeline.Content.LIKELY_BANKNOTES).read([path])
    assert error_rate(neat_text, paper.text) < 0.025 and found(money) == [(50, "GB20481937")]
    assert found(paper) == []
    _, text, messages = run("read", path)
    assert error_rate(neat_text, text) < 0.025 and "tengxie notes" in messages


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("notes-fan", [5, 10, 20, 50, 100]),
        ("notes-shingled", [5, 10, 20, 50, 100]),
        ("notes-real-two", [100] * 2),
        ("notes-real-fan", [50] * 4),
        ("folded-50", [50]),
        ("iou-with-note", [100]),
    ],
)
def test_real_notes(run, shared_data, name, values):
    output = run("notes", shared_data.parent / f"cases/{name}.jpg", "--format", "json")[1]
    assert sorted(each["value"] for each in json.loads(output)["notes"]) == values
