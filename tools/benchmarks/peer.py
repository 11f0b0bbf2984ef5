"""RapidOCR with default settings as a whole process: `peer.py pages|lines PATH`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import tengxie  # noqa: F401 (it turns onnxruntime's telemetry off)

# isort: split
from rapidocr import RapidOCR


def pictures_in(path: Path) -> Iterator[object]:
    if path.suffix != ".pdf":
        yield from sorted(path.iterdir()) if path.is_dir() else [path]
        return
    import pypdfium2

    for page in pypdfium2.PdfDocument(path):
        yield page.render(2000 / max(page.get_size())).to_numpy()  # it would shrink a larger one


if __name__ == "__main__":
    reader = RapidOCR(params={"Global.log_level": "error"})
    for picture in pictures_in(Path(sys.argv[2])):
        print(
            *getattr(reader(picture, use_det=sys.argv[1] == "pages"), "txts", None) or (), sep="\n"
        )
