"""Damaged input and failing parts: nothing crashes, and nothing is lost."""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace

import cv2
import docx
import numpy as np
import pytest
from helpers import PICTURES, document_of, printed
from hypothesis import given
from hypothesis import strategies as st
from own_data import write_gnt, write_mnist, write_npz
from tengxie.engine.characters.own_model import load_own_model
from tengxie.engine.characters.profiles import Profiles
from tengxie.engine.core import errors
from tengxie.engine.decoding.relearning import learn
from tengxie.engine.decoding.writer_adapter import WriterAdapter
from tengxie.engine.document.model import Document
from tengxie.engine.document.storage.document_file import open_document
from tengxie.engine.document.storage.drafts import Draft
from tengxie.engine.export.formats import BANKNOTE_SUFFIXES, export
from tengxie.engine.export.naming import title_of
from tengxie.engine.fields.review_queue import review_queue_of
from tengxie.engine.pictures import scans_of_bytes
from tengxie.engine.recogniser import Recogniser
from tengxie.training.datasets import load_dataset

from tools.benchmarks.damage import damaged, document_with_odd_value, with_odd_value
from tools.benchmarks.kills import work_lost_by_a_kill
from tools.benchmarks.variants import saved

FORMATS = PICTURES.parent / "formats"


def refusals(attempt, count):
    """Any error but one of ours fails the test."""
    rng, refused = np.random.default_rng(0), 0
    for _ in range(count):
        try:
            attempt(rng)
        except errors.TengxieError:
            refused += 1
    return refused


@pytest.mark.parametrize(
    "kind", ["JPEG", "PNG", "BMP", "GIF", "WEBP", "AVIF", "TIFF", "PDF", "HEIC"]
)
@pytest.mark.filterwarnings("ignore")
def test_a_damaged_picture_is_decoded_or_refused(kind):
    image = printed([(20, 20, "借条")], shape=(200, 90))[0]
    file = (PICTURES / "line.heic").read_bytes() if kind == "HEIC" else saved(image, kind)
    assert (
        refusals(
            lambda rng: [scan.shrunk_to(99) for scan in scans_of_bytes(damaged(rng, file), "a")], 40
        )
        > 3
    )


@pytest.mark.filterwarnings("error")
def test_a_document_with_odd_values_is_refused_or_usable(tmp_path, best):
    path, file = tmp_path / "a.tengxie", (FORMATS / "2/document.tengxie").read_bytes()

    def attempt(rng):
        path.write_bytes(document_with_odd_value(rng, file))
        document = learn(open_document(path), best)
        review_queue_of(document)
        for kind in ("txt", "json", "xlsx", *BANKNOTE_SUFFIXES):
            export(document, kind)

    assert 100 < refusals(attempt, 200) < 200


def test_a_damaged_profile_is_refused_or_usable(tmp_path):
    (stored,) = (FORMATS / "2").glob("*.json")

    def attempt(rng):
        (tmp_path / stored.name).write_bytes(
            (damaged if rng.random() < 0.3 else with_odd_value)(rng, stored.read_bytes())
        )
        WriterAdapter(Profiles(tmp_path).load("妈妈"))

    assert refusals(attempt, 150) > 50


def test_damaged_data_sets_and_models_are_refused_or_usable(tmp_path):
    (tmp_path / "model").write_bytes((FORMATS / "1/own-model.npz").read_bytes())
    mnist = write_mnist(tmp_path / "mnist", 2)
    for path, load in (
        (write_gnt(tmp_path / "a.gnt", "甲", 2), lambda path: load_dataset([path], print)),
        (write_npz(tmp_path / "a.npz", "甲", 2), lambda path: load_dataset([path], print)),
        (mnist / "train-images-idx3-ubyte.gz", lambda _: load_dataset([mnist], print)),
        (tmp_path / "model", load_own_model),
    ):
        whole = path.read_bytes()
        assert refusals(lambda rng: (path.write_bytes(damaged(rng, whole)), load(path)), 40) > 5  # noqa: B023


@pytest.mark.parametrize(
    ("change", "words"),
    [({"format": 2}, "newer"), ({"labels": ["甲"]}, "damaged"), ({"kind": "language"}, "damaged")],
)
def test_an_unusable_model_says_why(run, tmp_path, neat_file, change, words):
    np.savez(tmp_path / "a.npz", **dict(np.load(FORMATS / "1/own-model.npz")) | change)
    status, output, messages = run("classify", neat_file, "--model", tmp_path / "a.npz")
    assert (status, output) == (1, "") and words in messages and "a.npz" in messages


def test_names_in_a_document_cannot_reach_outside_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.tengxie", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 2, "pages": ["../escaped"]}))
        archive.writestr("../escaped.json", "{}")
    with pytest.raises(errors.DamagedFileError):
        open_document(tmp_path / "a.tengxie")


@given(
    st.text(st.characters(exclude_characters="\n\t", exclude_categories=["Cs"]), max_size=30).map(
        "<w:b/>=甲".__add__
    )
)
def test_any_text_stays_text(text):
    document = document_of(text)
    (paragraph,) = docx.Document(io.BytesIO(export(document, "docx"))).paragraphs
    assert paragraph.text == re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", "", text)
    assert re.sub("[-.…]", "", title_of(document)).isalnum()
    with suppress(errors.MissingGlyphError):
        assert export(document, "pdf").startswith(b"%PDF")


@given(
    st.text("0123456789０²٣零一二十万壹拾佰元角整￥.,年月日至-身份证电话：借款人X ", max_size=40)
)
def test_the_checks_take_any_text(text):
    assert all(finding.spots for finding in review_queue_of(document_of(text)).waiting)


@pytest.mark.parametrize("step", ["build_lattices", "decode"])
def test_a_failing_engine_fails_one_page_without_quoting_it(run, tmp_path, monkeypatch, step):
    for name, text in (("1.png", "借条"), ("2.png", "欠条")):
        printed([(20, 20, text)], shape=(200, 90))[0].save(tmp_path / name)
    working = getattr(Recogniser, step)
    monkeypatch.setattr(
        Recogniser,
        step,
        lambda self, page, *rest: (
            {}["秘密"] if page.source.endswith("1.png") else working(self, page, *rest)
        ),
    )
    status, output, messages = run("read", tmp_path, "--engine", "svm")
    assert (status, output) == (1, "欠条\n") and "1.png" in messages and "秘密" not in messages


def test_a_full_device_is_named(run, neat_file):
    if sys.platform != "linux":
        pytest.skip("only Linux has /dev/full")
    status, _, messages = run("read", neat_file, "--engine", "svm", "-o", "/dev/full")
    assert status == 1 and "No space left" in messages


@pytest.mark.parametrize("seconds", [0.4, 2.4])
def test_a_kill_while_saving_loses_at_most_two_seconds(neat_page, tmp_path, seconds):
    document = Document(tuple(replace(neat_page, id=f"{index:032x}") for index in range(5)))
    assert work_lost_by_a_kill(document, tmp_path, seconds) < 2


def test_a_damaged_draft_is_set_aside(neat_page, tmp_path):
    (folder := tmp_path / "draft").mkdir()
    Draft(folder).store(Document((neat_page,)))
    (folder / f"{neat_page.id}.json").write_bytes(b"{")
    with pytest.raises(errors.DamagedFileError):
        Draft(folder).recover()
    assert (
        tmp_path / f"draft.damaged/{neat_page.id}.picture"
    ).read_bytes() == neat_page.picture.read()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_full_standard_output_is_named():
    with open("/dev/full", "wb") as full:
        command = [sys.executable, "-m", "tengxie", "read", FORMATS / "1/document.tengxie"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert re.fullmatch(r"tengxie: Standard output could not .*No space left.*\n", done.stderr)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: np.zeros(2**60, np.uint8),
        lambda: cv2.resize(np.zeros((2, 2), np.float64), (2**28, 2**28)),
        lambda: exec('raise RuntimeError("can\'t start new thread")'),
    ],
)
def test_too_little_memory_is_not_called_a_fault_or_damage(attempt):
    with pytest.raises(Exception) as raw:
        attempt()
    assert isinstance(errors.explained(raw.value, "a"), errors.OutOfMemoryError)
    with pytest.raises(errors.OutOfMemoryError), errors.reading("a"):
        attempt()


TERMINATED_WHILE_WRITING = """
import os, signal, sys
from tengxie.cli.main import main
os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)
main()
"""


def test_termination_leaves_no_part_of_a_file(tmp_path):
    arguments = ["read", FORMATS / "1/document.tengxie", "-o", tmp_path / "a.txt"]
    done = subprocess.run([sys.executable, "-c", TERMINATED_WHILE_WRITING, *arguments])
    assert done.returncode == 143 and list(tmp_path.iterdir()) == []
