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
from play_money import note, photo
from tengxie.cli import notes as notes_command
from tengxie.engine.checks.amounts import whole_number
from tengxie.engine.document import Document, Place
from tengxie.engine.editing.chars import correct
from tengxie.engine.editing.notes import keep_notes, remove_note
from tengxie.engine.export.formats import export
from tengxie.engine.notes.designs import Design
from tengxie.engine.notes.reader import NoteReader
from tengxie.engine.notes.tally import Flag, entries_of, in_capitals, total_of
from tengxie.engine.pictures import load_scans
from tengxie.engine.scans import Scan
from tengxie.engine.storage.document_file import open_document, save_document

HUNDRED, JIAO, BACK = Design(5, 100, "front"), Design(4, 0.1, "front"), Design(5, 100, "back")


@pytest.fixture(scope="module")
def read(play_reader):
    return lambda picture: play_reader.read_page((scan := Scan.of(picture, "=a.png")).page(), scan)


def alone(paper, degrees=0):
    return photo((paper, (600, 550), degrees), size=(1200, 1100))


@pytest.mark.parametrize("degrees", [0, 37, 90, 180, 250])
def test_value_serial_and_corners_at_any_angle(read, degrees):
    page = read(alone(note(HUNDRED, "GB20481937"), degrees))
    (entry,) = entries_of([page])
    assert (entry.value, entry.note.series, entry.note.side, entry.serial) == (
        100,
        5,
        "front",
        "GB20481937",
    )
    top_left = complex(600, 550) + complex(-465, -231) * np.exp(-1j * np.radians(degrees))
    assert abs(complex(*entry.note.corners[0]) - top_left) < 15 and not entry.flags


def test_a_dim_torn_note(read):
    picture = alone(note(JIAO, "B8Y4976754"))
    picture[:, 700:] = picture[0, 0]
    (entry,) = entries_of([read(picture // 4)])
    assert (entry.value, entry.serial) == (Decimal("0.1"), "B8Y4976754")


def test_mixed_notes_are_totalled_and_double_counts_flagged(read):
    papers = [
        note(HUNDRED, "AB23456789"),
        note(BACK),
        note(JIAO, "AB23456789"),
        note(JIAO, "CD98765432"),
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
    assert read(alone(note(HUNDRED, "AB23456789", seed=999))).notes == ()


@pytest.mark.parametrize(
    ("serial", "is_doubtful"), [("OI23456701", False), ("A7B1023456", False), ("AO10234567", True)]
)
def test_the_pattern_tells_letters_from_digits_or_doubts(read, serial, is_doubtful):
    (entry,) = entries_of([read(alone(note(HUNDRED, serial)))])
    assert (entry.serial, entry.is_doubtful) == (serial, is_doubtful)


def test_the_second_printing_stands_in_and_contradicts(read):
    (covered,) = entries_of([read(alone(note(HUNDRED, "", "KT58273649")))])
    (at_odds,) = entries_of([read(alone(note(HUNDRED, "KT58273649", "KT58273449")))])
    assert (covered.serial, covered.flags, at_odds.flags) == (
        "KT58273649",
        (),
        (Flag.DOUBTFUL_SERIAL,),
    )


def test_a_missing_serial_is_left_empty_and_can_be_typed(read, tmp_path):
    page = read(alone(note(HUNDRED), 180))
    assert [(each.serial, each.flags) for each in entries_of([page])] == [("", (Flag.NO_SERIAL,))]
    typed = correct(page, Place(0, 0), "AB23456789")
    assert typed.lines[0].chars[0].box.left > typed.lines[0].chars[-1].box.left  # upside down
    save_document(Document((keep_notes(typed, page),)), tmp_path / "a.tengxie")
    (entry,) = entries_of(open_document(tmp_path / "a.tengxie").pages)
    assert (entry.value, entry.serial, entry.flags) == (100, "AB23456789", ())
    assert remove_note(typed, 0) == replace(page, notes=(), lines=())


def test_the_table_in_each_format(read):
    document = Document((read(alone(note(JIAO, "E2E3456789"))),))
    (row,) = csv.DictReader(io.StringIO(export(document, "notes-csv").decode()))
    assert (row["name"], row["label"], row["serial"]) == ("'=a.png", "0.1", "E2E3456789")
    notes, totals = openpyxl.load_workbook(io.BytesIO(export(document, "notes-xlsx")))
    assert [(cell.value, cell.data_type) for cell in notes[2][:2]] == [("=a.png", "s"), (0.1, "n")]
    assert notes["E2"].number_format == "@" and totals["D3"].value == "壹角"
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
    monkeypatch.setattr(notes_command, "NoteReader", lambda: play_reader)
    (folder := tmp_path / "钱").mkdir()
    Image.fromarray(alone(note(HUNDRED, "GB20481937"))).save(folder / "1.jpg")
    (folder / "2.jpg").write_bytes((folder / "1.jpg").read_bytes()[:5000])
    Image.new("RGB", (640, 480), "grey").save(folder / "3.jpg")
    status, output, messages = run("notes", folder, "--format", "json")
    found, blank = map(json.loads, output.splitlines())
    assert (status, blank["notes"], found["notes"][0]["serial"]) == (1, [], "GB20481937")
    assert "2.jpg" in messages and "壹佰元整" in messages
    run("notes", folder, "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text(encoding="utf-8").startswith("\ufeffname,label,")


def test_the_shipped_model_gives_no_value_to_writing_or_play_money():
    reader = NoteReader()
    for scan in (
        next(load_scans(PICTURES / "neat.png")),
        Scan.of(alone(note(HUNDRED))),
        Scan.of(np.zeros((1, 900, 3), np.uint8)),
    ):
        assert reader.read_page(scan.page(), scan).notes == ()


def test_real_notes(run, shared_data):
    folder = shared_data / "banknotes"
    rows = list(csv.DictReader((folder / "labels.tsv").read_text().splitlines(), delimiter="\t"))
    rows = [row for row in rows if row["source"] in ("tinymind", "foreign")][::8]
    output = run("notes", *(folder / row["file"] for row in rows))[1]
    found = [
        (row["label"] or "other", row["serial"]) for row in csv.DictReader(io.StringIO(output))
    ]
    assert found == [(row["value"], row["serial"]) for row in rows]
