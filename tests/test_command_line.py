import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import document_of, error_rate, place_of, printed
from tengxie.cli.main import main
from tengxie.engine.document.edits.chars import correct, replace_chars
from tengxie.engine.document.model import Document, Signatures
from tengxie.engine.document.storage.document_file import save_document

from tools.benchmarks.variants import saved


def test_text_is_utf8_whatever_the_console(neat_file, neat_text):
    command = [sys.executable, "-m", "tengxie", "read", "--engine", "svm", neat_file]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "gbk"}
    )
    assert error_rate(neat_text, done.stdout.decode()) < 0.025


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


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """The working folder, holding one of each thing that a result must not replace."""
    monkeypatch.chdir(tmp_path)
    image = printed([(20, 20, "借条")], shape=(200, 90))[0]
    for name, kind in (("a.jpg", "JPEG"), ("b.jpg", "JPEG"), ("IMG1", "JPEG"), ("scan.pdf", "PDF")):
        (tmp_path / name).write_bytes(saved(image, kind))
    save_document(document_of("借条"), tmp_path / "w.tengxie")
    return {path: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("read -o a.jpg", 2),
        ("read -o w.tengxie", 2),
        ("read -o x.doc", 2),
        ("read -o x.xls", 2),
        ("read -o x.unheard-of", 2),
        ("read --format txt -o a.jpg", 2),
        ("read --format pdf -o x.docx", 2),
        ("notes -o a.jpg", 2),
        ("classify -o a.jpg", 2),
        ("train -o w.tengxie", 2),
        ("read -o scan.pdf", 1),
        ("read -o IMG1", 1),
    ],
)
def test_an_output_neither_destroys_nor_misleads(run, originals, tmp_path, arguments, status):
    result = run(*arguments.split(), "b.jpg")
    assert result[0] == status and arguments.split()[-1] in result[2]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == originals


@pytest.mark.parametrize("arguments", ["-o x.pdf", "-o x", "-o x.jsonl", "--format txt -o x.out"])
def test_an_earlier_result_can_be_written_again(run, originals, arguments):
    assert [run("read", "w.tengxie", *arguments.split())[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("target", ["-o gone/x.txt", "-o folder.txt", "--each-into a.jpg/x"])
def test_an_unwritable_target_is_found_before_any_input_is_opened(run, originals, target):
    os.mkdir("folder.txt")
    status, _, messages = run("read", "missing.png", *target.split())
    assert status == 1 and "could not be written" in messages and "missing" not in messages


def test_wildcards_are_expanded_where_the_shell_does_not(run, originals):
    assert run("read", "*.jpg", "--engine", "svm")[:2] == (0, "借条\n\n借条\n")
    assert "*.gif cannot be opened" in run("read", "*.gif")[2]


def test_an_unreadable_subfolder_is_named(run, originals, monkeypatch, tmp_path):
    def scandir(path, real=os.scandir):
        if str(path).endswith("locked"):  # no file mode stops the administrator
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    os.makedirs("in/locked")
    os.rename("w.tengxie", "in/w.tengxie")
    monkeypatch.setattr(os, "scandir", scandir)
    status, output, messages = run("read", "in")
    assert (status, output) == (1, "借条\n") and "locked cannot be opened (Permission" in messages


def test_plain_output_tells_of_doubt_and_quotes_doubtful_numbers(run, tmp_path):
    sure, page = document_of("借条", "一起借到3了0\n+00元，利息500元。\n于2月30日").pages
    doubted = (place_of(page, each) for each in "起了")
    page = replace_chars(page, {at: [replace(page.char_at(at), doubtful=True)] for at in doubted})
    save_document(Document((sure, replace(page, number=2))), path := tmp_path / "a.tengxie")
    assert run("read", path)[2] == (
        "tengxie: page.png, page 2: 3 places need checking; doubtful numbers: “3了000元” “2月30日”\n"
    )
    assert run("read", path, "--format", "json")[2] == ""


def test_signatures_that_are_not_typed_are_named(run, neat_page, tmp_path):
    blank = Document((neat_page,)).with_signatures(Signatures.BLANK)
    save_document(blank, path := tmp_path / "a.tengxie")
    assert "left blank: 李建国, 张明" in run("read", path, "-o", tmp_path / "a.docx")[2]
    assert "blank" not in run("read", path, "-o", tmp_path / "a.docx", "--signatures", "typed")[2]
