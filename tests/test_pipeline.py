"""The commands and Python go on with a saved document as the window would."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import docx
import pytest
import tengxie
from helpers import error_rate, page_of, place_of, printed
from own_data import write_folders
from PIL import Image
from play_money import banknote, photo
from tengxie.engine import pipeline
from tengxie.engine.banknotes.designs import Design
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document, Framing, Place
from tengxie.engine.lines.reader import installed_reader


@pytest.fixture
def money(play_reader, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline.Pipeline, "banknote_reader", play_reader)
    paper = banknote(Design(5, 50, "front"), "GB20481937")
    Image.fromarray(photo((paper, (600, 400), 3))).save(tmp_path / "money.png")
    return tmp_path / "money.png"


def test_a_document_saved_during_a_second_reading_keeps_its_serial(run, money, tmp_path):
    (page,) = tengxie.read_banknotes(money).pages
    page = correct(replace(page, framing=Framing()), Place(0, 1), "R")
    tengxie.export(Document((replace(page, unread=True),)), path := tmp_path / "a.tengxie")
    assert (
        json.loads(run("notes", path, "--format", "json")[1])["notes"][0]["serial"] == "GR20481937"
    )
    assert "50元\tGR20481937" in run("read", path)[1]
    assert [(each.value, each.serial) for each in tengxie.tally(tengxie.read(path))] == [
        (50, "GR20481937")
    ]


def test_a_written_page_saved_during_a_second_reading_stays_written(run, neat_page, tmp_path):
    page = replace(correct(neat_page, place_of(neat_page, "兰"), "𠮷"), unread=True)
    tengxie.export(Document((page,)), path := tmp_path / "a.tengxie")
    assert tengxie.read_banknotes(path).text == page.text == run("read", path)[1].rstrip()


def test_only_earlier_pages_of_the_same_file_lend_examples():
    first, second, third = (replace(page_of("借条"), number=each) for each in (1, 2, 3))
    assert pipeline.lending_pages(third, [third, first, second]) == [first, second]
    assert pipeline.lending_pages(first, [first, second]) == []
    assert pipeline.lending_pages(second, [replace(first, source="other.png")]) == []


def test_python_gives_what_the_command_gives(run, neat_file, tmp_path):
    document = tengxie.read(str(neat_file))
    tengxie.export(document, tmp_path / "a.json")
    tengxie.export(document, tmp_path / "a.docx")
    assert isinstance(document, tengxie.Document)
    assert document.text + "\n" == run("read", neat_file)[1]
    assert (tmp_path / "a.json").read_text("utf-8") == run("read", neat_file, "--format", "json")[1]
    assert docx.Document(tmp_path / "a.docx").paragraphs[0].text == "借条"


def test_python_exports_banknotes_as_their_table(money, tmp_path):
    tengxie.export(tengxie.read_banknotes(money), tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_text("utf-8"))["notes"][0]["value"] == 50


def test_python_raises_our_errors_and_spares_originals(neat_page, tmp_path):
    printed([])[0].save(scan := tmp_path / "scan.pdf")
    with pytest.raises(tengxie.TengxieError, match=r"gone\.png"):
        tengxie.read(tmp_path / "gone.png")
    for target in (scan, tmp_path / "a.doc"):
        with pytest.raises(tengxie.TengxieError, match=target.name):
            tengxie.export(Document((neat_page,)), target)
    with pytest.raises(ValueError, match="best, svm"):
        tengxie.read(scan, engine="other")


def test_importing_loads_no_large_library():
    code = "import sys, tengxie; print({'numpy', 'onnxruntime', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("page", ["python.md", "training.md"])
def test_the_examples_in_the_docs_run(run, neat_file, tmp_path, monkeypatch, capsys, page):
    text = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    run("train", write_folders(Path("字"), "甲乙", 3), "-o", "mine.npz", "--onnx", "mine.onnx")
    Path("字/甲/0.png").rename("picture.png")
    for name in ("contract.jpg", "money.jpg"):
        Image.open(neat_file).convert("RGB").save(name, quality=95)
    for example in re.findall("```python\n(.*?)```", text, re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out.startswith("借条" if page == "python.md" else "甲")


def test_another_line_reader_is_used_and_a_bad_one_named_once(run, neat_file, neat_text):
    status, output, _ = run("read", neat_file, "--reader-model", installed_reader())
    assert status == 0 and error_rate(neat_text, output) < 0.025
    status, output, messages = run("read", neat_file, neat_file, "--reader-model", neat_file)
    assert (status, output, messages.count("neat.png is damaged")) == (1, "", 1)


def test_debug_writes_a_picture_of_each_stage(run, neat_file, tmp_path):
    assert run("read", neat_file, "--debug", tmp_path)[1] == run("read", neat_file)[1]
    stages = ["1-outline", "2-ink", "3-regions", "4-lines", "5-cuts", "6-path"]
    assert sorted(path.stem for path in tmp_path.iterdir()) == [
        f"001-neat-{each}" for each in stages
    ]
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == len(stages)
