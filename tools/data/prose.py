"""Running handwriting, split so that no writer and no text is both trained and measured on."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_CASIA_SETS = {"para_zh_real_casia": "casia-pages", "line_zh_real_casia": "casia-lines"}
_SAME_TEXT = 10  # characters in a row


class Labelled(NamedTuple):
    set_name: str
    picture: Path
    text: str
    writer: str


def _runs(text: str) -> set[str]:
    letters = "".join(filter(str.isalnum, text))
    return {letters[at : at + _SAME_TEXT] for at in range(len(letters) - _SAME_TEXT + 1)}


def _write(items: Sequence[Labelled], data: Path, measured_every: int) -> None:
    measured = set(sorted({each.writer for each in items})[::measured_every])
    held_out = {run for each in items if each.writer in measured for run in _runs(each.text)}
    rows: dict[Path, list[str]] = {}
    for name, picture, text, writer in items:
        if writer in measured or held_out.isdisjoint(_runs(text)):
            folder = data / "prose" / name / ("measure" if writer in measured else "train")
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(picture, folder)
            lines = "\\n".join(each.strip() for each in text.splitlines())
            rows.setdefault(folder, ["file\ttext\twriter\n"]).append(
                f"{picture.name}\t{lines}\t{writer}\n"
            )
    for folder, own in rows.items():
        (folder / "labels.tsv").write_text("".join(own), encoding="utf-8")


def convert_casia(index: Path, data: Path) -> None:
    """From Ocean-OCR's `handwritten_zh.json`, with its folders of pictures anywhere beside it."""
    pictures, items = {each.name: each for each in index.parent.rglob("*-P*")}, []
    for entry in json.loads(index.read_text(encoding="utf-8")):
        folder, *_, name = entry["image"].split("/")
        if folder in _CASIA_SETS:
            text = entry["conversations"][1]["value"]
            items.append(Labelled(_CASIA_SETS[folder], pictures[name], text, name.split("-")[0]))
    _write(items, data, measured_every=5)


def convert_essays(index: Path, data: Path) -> None:
    """From Visual-C3's `tgt_train.txt`, with `imgs` beside it. There U is an unreadable character."""
    entries = (line.split(maxsplit=1) for line in index.read_text(encoding="utf-8").splitlines())
    items = [
        Labelled(
            "essays", index.parent / "imgs" / name, text.replace("U", "\ufffd"), name.split("_")[0]
        )
        for name, text in (each for each in entries if len(each) == 2)
    ]
    _write([each for each in items if each.picture.exists()], data, measured_every=17)
