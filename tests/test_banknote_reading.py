import csv
import io
import json
from dataclasses import replace
from decimal import Decimal

import numpy as np
import openpyxl
import pytest
from helpers import PICTURES
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from play_money import banknote, photo
from tengxie.engine import pipeline
from tengxie.engine.banknotes.designs import Design
from tengxie.engine.banknotes.edits import merge_banknotes, remove_banknote
from tengxie.engine.banknotes.reader import BanknoteReader
from tengxie.engine.banknotes.tally import Flag, entries_of, total_of
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document, Place
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.export.formats import export
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.language.numerals import in_capitals, whole_number
from tengxie.engine.pictures import load_scans

HUNDRED, JIAO, BACK = Design(5, 100, "front"), Design(4, 0.1, "front"), Design(5, 100, "back")


@pytest.fixture(scope="module")
def read(play_reader):
    return lambda picture: play_reader.read_page((scan := Scan.of(picture, "=a.png")).page(), scan)


def alone(paper, degrees=0):
    return photo((paper, (600, 550), degrees), size=(1200, 1100))


@pytest.mark.parametrize("degrees", [0, 37, 90, 180, 250])
def test_value_serial_and_corners_at_any_angle(read, degrees):
    page = read(alone(banknote(HUNDRED, "GB20481937"), degrees))
    (entry,) = entries_of([page])
    assert (entry.value, entry.banknote.series, entry.banknote.side, entry.serial) == (
        100,
        5,
        "front",
        "GB20481937",
    )
    top_left = complex(600, 550) + complex(-465, -231) * np.exp(-1j * np.radians(degrees))
    assert abs(complex(*entry.banknote.corners[0]) - top_left) < 15 and not entry.flags


def test_a_dim_torn_note(read):
    picture = alone(banknote(JIAO, "B8Y4976754"))
    picture[:, 700:] = picture[0, 0]
    (entry,) = entries_of([read(picture // 4)])
    assert (entry.value, entry.serial) == (Decimal("0.1"), "B8Y4976754")


def test_mixed_notes_are_totalled_and_double_counts_flagged(read):
    papers = [
        banknote(HUNDRED, "AB23456789"),
        banknote(BACK),
        banknote(JIAO, "AB23456789"),
        banknote(JIAO, "CD98765432"),
    ]
    places = [((520, 300), 4), ((1540, 330), 170), ((500, 950), 20), ((1500, 960), -8)]
    entries = entries_of(
        [
            read(
                photo(
                    *((each, *at) for each, at in zip(papers, places, strict=True)),
                    size=(2100, 1300),
                )
            )
        ]
    )
    assert total_of(entries) == Decimal("200.2")
    assert [entry.flags for entry in entries] == [
        (Flag.REPEATED_SERIAL,),
        (Flag.BACK_OF_A_FRONT,),
        (Flag.REPEATED_SERIAL,),
        (),
    ]


def test_an_unknown_design_gets_no_value(read):
    assert read(alone(banknote(HUNDRED, "AB23456789", seed=999))).banknotes == ()


@pytest.mark.parametrize(
    ("serial", "is_doubtful"), [("OI23456701", False), ("A7B1023456", False), ("AO10234567", True)]
)
def test_the_pattern_tells_letters_from_digits_or_doubts(read, serial, is_doubtful):
    (entry,) = entries_of([read(alone(banknote(HUNDRED, serial)))])
    assert (entry.serial, entry.is_doubtful) == (serial, is_doubtful)


def test_the_second_printing_stands_in_and_contradicts(read):
    (covered,) = entries_of([read(alone(banknote(HUNDRED, "", "KT58273649")))])
    (at_odds,) = entries_of([read(alone(banknote(HUNDRED, "KT58273649", "KT58273449")))])
    assert (covered.serial, covered.flags, at_odds.flags) == (
        "KT58273649",
        (),
        (Flag.DOUBTFUL_SERIAL,),
    )


def test_a_missing_serial_is_left_empty_and_can_be_typed(read, tmp_path):
    page = read(alone(banknote(HUNDRED), 180))
    assert [(each.serial, each.flags) for each in entries_of([page])] == [("", (Flag.NO_SERIAL,))]
    typed = correct(page, Place(0, 0), "AB23456789")
    assert typed.lines[0].chars[0].box.left > typed.lines[0].chars[-1].box.left  # upside down
    save_document(Document((merge_banknotes(typed, page),)), tmp_path / "a.tengxie")
    (entry,) = entries_of(open_document(tmp_path / "a.tengxie").pages)
    assert (entry.value, entry.serial, entry.flags) == (100, "AB23456789", ())
    assert remove_banknote(typed, 0) == replace(
        page, banknotes=(), lines=(), dismissed=(page.banknotes[0].corners,)
    )


def test_the_table_in_each_format(read):
    document = Document((read(alone(banknote(JIAO, "E2E3456789"))),))
    (row,) = csv.DictReader(io.StringIO(export(document, "notes-csv").decode()))
    assert (row["name"], row["label"], row["serial"]) == ("'=a.png", "0.1", "E2E3456789")
    banknotes, totals = openpyxl.load_workbook(io.BytesIO(export(document, "notes-xlsx")))
    assert [(cell.value, cell.data_type) for cell in banknotes[2][:2]] == [
        ("=a.png", "s"),
        (0.1, "n"),
    ]
    assert banknotes["E2"].number_format == "@" and totals["D3"].value == "壹角"
    assert "0.1元\tE2E3456789" in export(document, "txt").decode()


@given(st.integers(1, 2 * 10**9))
def test_capitals_read_back_as_the_same_amount(yuan):
    assert whole_number(in_capitals(Decimal(yuan)).removesuffix("元整")) == yuan


@pytest.mark.parametrize(
    ("total", "words"), [("0", "零元整"), ("10", "壹拾元整"), ("100500.3", "壹拾万零伍佰元叁角")]
)
def test_capitals(total, words):
    assert in_capitals(Decimal(total)) == words


def test_the_command_reads_a_folder_and_a_bad_file_fails_alone(
    run, play_reader, tmp_path, monkeypatch
):
    monkeypatch.setattr(pipeline, "BanknoteReader", lambda: play_reader)
    (folder := tmp_path / "钱").mkdir()
    Image.fromarray(alone(banknote(HUNDRED, "GB20481937"))).save(folder / "1.jpg")
    (folder / "2.jpg").write_bytes((folder / "1.jpg").read_bytes()[:5000])
    Image.new("RGB", (640, 480), "grey").save(folder / "3.jpg")
    status, output, messages = run("notes", folder, "--format", "json")
    found, blank = map(json.loads, output.splitlines())
    assert (status, blank["notes"], found["notes"][0]["serial"]) == (1, [], "GB20481937")
    assert "2.jpg" in messages and "壹佰元整" in messages
    run("notes", folder, "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text(encoding="utf-8").startswith("\ufeffname,label,")


def test_the_shipped_model_gives_no_value_to_writing_or_play_money():
    reader = BanknoteReader()
    for scan in (
        next(load_scans(PICTURES / "neat.png")),
        Scan.of(alone(banknote(HUNDRED))),
        Scan.of(np.zeros((1, 900, 3), np.uint8)),
    ):
        assert reader.read_page(scan.page(), scan).banknotes == ()
