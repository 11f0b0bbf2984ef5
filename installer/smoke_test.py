"""Put an installed or frozen command line through each command: `smoke_test.py COMMAND…`."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

SAMPLE = Path(__file__).resolve().parents[1] / "assets/samples/iou.jpg"


def check(command: list[str], folder: Path) -> None:
    def run(*arguments: str) -> str:
        done = subprocess.run(
            [*command, *arguments], cwd=folder, capture_output=True, encoding="utf-8", input=""
        )
        assert done.returncode == 0 and "Warning" not in done.stderr, (arguments, done.stderr)
        return done.stdout

    shutil.copy(SAMPLE, folder / "样张 😀.jpg")
    page = json.loads(run("read", "样张 😀.jpg", "--format", "json"))
    assert "人民币" in "".join(line["text"] for line in page["lines"])
    for name in ("出.docx", "出.pdf", "出.xlsx"):
        run("read", "样张 😀.jpg", "--engine", "svm", "-o", name)
    assert "人民币" in zipfile.ZipFile(folder / "出.docx").read("word/document.xml").decode()
    assert "人民币" in zipfile.ZipFile(folder / "出.xlsx").read("xl/sharedStrings.xml").decode()
    assert "人民币" in run("read", "出.pdf")
    assert json.loads(run("ledger", "样张 😀.jpg", "--format", "json"))["amount"] == 30000
    assert json.loads(run("notes", "样张 😀.jpg", "--format", "json"))["notes"] == []

    picture = Image.open(SAMPLE)
    picture.save(folder / "样张.avif")
    assert "人民币" in run("read", "*.avif")
    for char in page["lines"][1]["chars"][:6]:
        (label := folder / "字" / char["text"]).mkdir(parents=True, exist_ok=True)
        picture.crop(char["box"]).save(label / "1.png")
    run("train", "字", "-o", "模型.npz", "--onnx", "模型.onnx")
    assert "100.00%" in run("evaluate", "模型.npz", "字", "-o", "报告")
    assert (folder / "报告/report.html").exists() and (folder / "模型.onnx").exists()
    assert run("classify", "字", "--model", "模型.npz").startswith("file,label,confidence")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check(sys.argv[1:], Path(scratch))
    print("The smoke test passed.")
