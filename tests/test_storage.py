import base64
import errno
import json
import os
import time
import weakref
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import PICTURES, place_of
from own_data import variants
from tengxie.engine.banknotes.tally import entries_of
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.characters.glyphs import unpack_glyph
from tengxie.engine.characters.own_model import load_own_model
from tengxie.engine.characters.profiles import Profiles
from tengxie.engine.characters.single import glyph_in
from tengxie.engine.core import errors, spool
from tengxie.engine.core.files import write_file
from tengxie.engine.decoding.relearning import confirmed_chars, learn
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document, Framing
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.document.storage.drafts import Draft
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.pictures import load_scans

FORMAT_1 = PICTURES.parent / "formats" / "1"


@pytest.fixture
def document(neat_page):
    page = correct(neat_page, place_of(neat_page, "兰"), "𠮷")
    return Document(
        (
            page,
            replace(
                neat_page, id="a" * 32, framing=Framing(1, False, ((0, 0), (9, 0), (9, 9), (0, 9)))
            ),
        )
    )


def test_a_document_reopens_whole(document, tmp_path):
    save_document(document, tmp_path / "借条 😀.tengxie")
    reopened = open_document(tmp_path / "借条 😀.tengxie")
    assert (
        reopened == document
        and reopened.pages[1].picture.read() == document.pages[1].picture.read()
    )


def test_files_in_released_format_1_still_open(best):
    document = open_document(FORMAT_1 / "document.tengxie")
    assert document.text == "今借到王秀𠮷"
    assert Scan.of_page(document.pages[0]).level(0).shape[1] == document.pages[0].width
    remembered = Profiles(FORMAT_1).load("妈妈")
    assert [char.text for char in remembered] == ["𠮷"]
    assert learn(document, best, remembered).text == document.text


def test_files_in_released_format_2_still_open():
    written, money = open_document(FORMAT_1.with_name("2") / "document.tengxie").pages
    assert (written.text, len(written.framing.regions)) == ("今借到王秀𠮷", 1)
    assert [(each.value, each.serial) for each in entries_of([money])] == [(50, "GB20481937")]


def test_files_in_released_format_3_still_open():
    (page,) = open_document(FORMAT_1.with_name("3") / "document.tengxie").pages
    assert (page.text, page.signatures) == ("费用\t\n水费\t-3.50\n电费\t", "blank")
    assert page.lines[1].cell == "joins-left" and page.embedded[0].text == "费"


def test_files_in_released_format_4_still_open():
    document = open_document(FORMAT_1.with_name("4") / "document.tengxie")
    assert (document.text, document.writer) == ("今借到王秀𠮷", "妈妈")
    (remembered,) = Profiles(FORMAT_1.with_name("2")).load("妈妈")
    assert remembered.text == "𠮷" and unpack_glyph(remembered.evidence.glyph).any()


def test_files_in_released_format_5_still_open():
    first, second = open_document(FORMAT_1.with_name("5") / "document.tengxie").pages
    assert (first.text, first.entries) == ("今借到王秀𠮷", (("amount", "500"),))
    assert first.lines[0].title and first.lines[0].arranged and len(first.sheet) == 4
    assert first.lines[0].chars[3].column == "出借人"
    assert (second.begins_paper, second.runs_on) == (False, True)


def test_files_in_released_format_6_still_open():
    paper, money = open_document(FORMAT_1.with_name("6") / "document.tengxie").pages
    assert paper.set_aside == (money.banknotes[0].corners, *money.uncounted)
    assert money.dismissed == (((5, 5), (9, 5), (9, 9), (5, 9)),)


def test_files_in_released_format_7_still_open():
    paper, money = open_document(FORMAT_1.with_name("7") / "document.tengxie").pages
    assert paper.set_aside == (money.banknotes[0].shown,) == (((1, 1), (8, 1), (4, 6)),)
    assert money.banknotes[0].joined


def test_a_profile_from_the_first_network_still_helps(engine, neat_file):
    remembered = Profiles(FORMAT_1).load("爸爸")  # he writes 酬 as others write 翻
    assert "酬修" in engine.read_scan(next(load_scans(neat_file)), remembered).text


def test_embeddings_in_an_old_document_are_carried_over(best):
    (page,) = open_document(FORMAT_1 / "document.tengxie").pages
    old, new = (
        np.stack([char.evidence.vector for _, char in each.places()])
        for each in (page, best.read_scan(Scan.of_page(page)))
    )
    assert (old * new).sum(axis=1).min() > 0.8


def test_a_profile_does_not_depend_on_the_network(document, tmp_path):
    (kept,) = Profiles(tmp_path).remember("妈妈", confirmed_chars(document))
    profile = json.loads((path := next(tmp_path.iterdir())).read_bytes())
    profile["chars"][0]["evidence"]["look"] = base64.b64encode(bytes(512)).decode()
    path.write_text(json.dumps(profile | {"network": 0}))
    (loaded,) = Profiles(tmp_path).load("妈妈")
    assert loaded.evidence.vector @ kept.evidence.vector > 0.98


def test_a_users_model_in_released_format_1_still_answers():
    model = load_own_model(FORMAT_1 / "own-model.npz")
    glyphs = np.stack([glyph_in(next(variants(each, 1, seed=5))) for each in "甲乙"])
    assert [model.labels[each] for each in model.probabilities(glyphs).argmax(axis=1)] == [
        "甲",
        "乙",
    ]


def test_a_full_disk_leaves_the_earlier_file_whole(document, tmp_path, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.tengxie"
    save_document(document, path)
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(errors.CannotWriteError, match="No space"):
        save_document(Document(), path)
    assert open_document(path) == document and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        ({"format": 99, "leaves": []}, errors.TooNewError),
        ({"format": 1, "pages": ["../../outside"]}, errors.DamagedFileError),
        ({"format": 1, "pages": ["b" * 32]}, errors.DamagedFileError),
        ({"format": "one"}, errors.DamagedFileError),
    ],
)
def test_unusable_documents_say_why(tmp_path, manifest, expected):
    with zipfile.ZipFile(tmp_path / "a.tengxie", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
    with pytest.raises(expected, match=r"a\.tengxie"):
        open_document(tmp_path / "a.tengxie")


def test_a_damaged_document_is_refused_or_whole(document, tmp_path):
    path, rng, refused = tmp_path / "a.tengxie", np.random.default_rng(0), 0
    save_document(document, path)
    whole = path.read_bytes()
    for position in [
        *rng.integers(len(whole), size=20),
        *(len(whole) - rng.integers(1, 500, size=80)),
    ]:
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 0xFF]) + whole[position + 1 :])
        try:
            assert open_document(path) == document
        except errors.TengxieError:
            refused += 1
    assert refused > 20


def test_a_draft_follows_edits_and_forgets_removed_pages(document, tmp_path):
    draft = Draft(tmp_path)
    draft.store(document)
    later = Document((correct(document.pages[0], place_of(document.pages[0], "王"), "汪"),))
    draft.store(later)
    assert Draft(tmp_path).recover() == later and len(list(tmp_path.iterdir())) == 3


def test_handwriting_is_remembered_under_any_name_and_forgotten(document, tmp_path):
    profiles, name = Profiles(tmp_path / "hands"), "../妈:妈"
    profiles.remember(name, confirmed_chars(document))
    assert profiles.names() == [name] and [char.text for char in profiles.load(name)] == ["𠮷"]
    profiles.forget(name)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_model_holding_a_pickle_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", kind="characters", format=1, network=np.array([print]))
    with pytest.raises(errors.DamagedFileError):
        Classifier(tmp_path / "model.npz")


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_is_held_open_is_waited_for_or_saved_beside(tmp_path, monkeypatch, refusals):
    def held(draft, target, real=Path.replace, attempts=iter(range(99))):
        if next(attempts) < refusals:
            raise PermissionError(13, "The process cannot access the file")
        real(draft, target)

    (path := tmp_path / "借条.docx").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if refusals == 2:
        write_file(path, b"new")
        expected = {"借条.docx": b"new"}
    else:
        with pytest.raises(errors.SavedBesideError, match=r"借条 \(2\).*Close it in Word"):
            write_file(path, b"new")
        expected = {"借条.docx": b"old", "借条 (2).docx": b"new"}
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == expected


def test_the_stored_keys_are_pinned(document, tmp_path):
    """Fields may be renamed in the code, but never in the file."""
    save_document(document, tmp_path / "a.tengxie")
    page = json.loads(zipfile.ZipFile(tmp_path / "a.tengxie").read(f"{'a' * 32}.json"))
    line = page["lines"][0]
    char = line["chars"][0]
    assert [" ".join(each) for each in (page, page["framing"], line, char, char["evidence"])] == [
        "source number width height picture framing unread lines seals turns direction id notes "
        "signatures embedded writer sheet begins_paper runs_on entries uncounted dismissed set_aside "
        "network",
        "turns columns corners regions banknotes",
        "box chars start alignment indent direction cell title arranged",
        "text box confidence doubtful alternatives confirmed omission drawn evidence column",
        "look readings scores trust glyph context",
    ]


def test_a_spool_goes_with_its_last_picture(monkeypatch):
    monkeypatch.setattr(spool, "_SPOOLS", weakref.WeakSet())
    first, second = spool.PictureFile(b"one"), spool.PictureFile(b"two")
    (file,) = (each.file for each in spool._SPOOLS)
    del first
    assert second.read() == b"two"
    del second
    assert file.closed
