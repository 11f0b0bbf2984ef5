import json
import os
import subprocess
import sys

import pytest
from helpers import error_rate, place_of, printed
from tengxie.cli.main import main
from tengxie.engine.document import Document
from tengxie.engine.editing.chars import correct
from tengxie.engine.storage.document_file import save_document


def test_text_is_utf8_whatever_the_console(neat_file, neat_text):
    command = [sys.executable, "-m", "tengxie", "read", "--engine", "svm", neat_file]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "gbk"}
    )
    assert error_rate(neat_text, done.stdout.decode()) < 0.025 and done.stderr == b""


def test_json_has_the_promised_fields(run, neat_file):
    status, output, _ = run("read", neat_file, "--format", "json")
    page = json.loads(output)
    assert (status, page["file"], page["page"], page["width"], page["height"]) == (
        0,
        str(neat_file),
        1,
        1240,
        1250,
    )
    assert (
        page["lines"][0]["text"]
        == "借条"
        == "".join(char["text"] for char in page["lines"][0]["chars"])
    )
    assert set(page["lines"][0]["chars"][0]) == {
        "text",
        "box",
        "confidence",
        "doubtful",
        "alternatives",
    }


def test_a_bad_file_fails_alone(run, tmp_path):
    (tmp_path / "1 空的.png").touch()
    printed([(20, 20, "借条")], shape=(200, 90))[0].save(tmp_path / "2.png")
    status, output, messages = run("read", tmp_path, "--engine", "svm")
    assert (status, output) == (1, "借条\n")
    assert "1 空的.png" in messages and messages.count("\n") == 1


def test_an_input_is_never_overwritten(run, tmp_path, neat_file):
    (tmp_path / "a.png").write_bytes(neat_file.read_bytes())
    assert run("read", tmp_path, "-o", tmp_path / "a.png")[0] == 1
    assert (tmp_path / "a.png").read_bytes() == neat_file.read_bytes()


def test_a_saved_document_is_exported_with_its_corrections(run, tmp_path, neat_page):
    save_document(
        Document((correct(neat_page, place_of(neat_page, "兰"), "𠮷"),)), tmp_path / "a.tengxie"
    )
    assert run("read", tmp_path / "a.tengxie", "-o", tmp_path / "出.txt")[0] == 0
    assert "王秀𠮷" in (tmp_path / "出.txt").read_text(encoding="utf-8")


def test_classify_keeps_to_an_alphabet(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, character in (("=a.png", "借"), ("b.png", "O")):
        printed([(20, 0, character)], 90, (130, 140))[0].save(name)
    heading, first, _ = run("classify", ".")[1].splitlines()
    assert (
        heading == "file,label,confidence"
        and first.startswith("'=a.png,借,")
        and float(first.split(",")[2]) > 0.8
    )
    assert (
        run("classify", "b.png", "--alphabet", "0123456789")[1]
        .splitlines()[1]
        .startswith("b.png,0,")
    )


@pytest.mark.parametrize(
    "arguments", [["read"], ["raed", "a.png"], ["read", "a.png", "--engine", "other"]]
)
def test_wrong_usage_exits_with_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
