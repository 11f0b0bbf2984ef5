"""What build.spec makes on the way: the icon, the version information, the models and the notices."""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ImageQt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from tengxie import __version__
from tengxie.engine.core.inference import installed_file
from tengxie.engine.core.model_files import SHIPPED_MODELS
from tengxie.engine.lines.reader import READY_FILE, quantised_reader

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_PREFACE = """Tengxie includes the software below, each part under its own licence.

Qt and PySide6 (https://www.qt.io), fpdf2 (https://github.com/py-pdf/fpdf2), and libheif and libde265
(https://github.com/strukturag) are under the GNU LGPL version 3; their source is at those addresses.
Their libraries in the _internal folder may be replaced, and Tengxie's own source can be frozen again
with other versions of them.

The line reader is PaddleOCR's PP-OCRv6 small as distributed by RapidOCR (Apache License 2.0), with
its weights rounded to 8 bits. The large language model is Google's bert-base-chinese (Apache License
2.0), likewise rounded. The character model is learnt from CASIA and UNIPEN data, which are for
research use, and from Visual-C3 (Li and others, ACL 2024)."""


def write_models(folder: Path) -> Path:
    """Unpacked, since the installer packs them better, and they then load sooner."""
    (folder := folder / "models").mkdir(exist_ok=True)
    for path in SHIPPED_MODELS.glob("*.npz"):
        np.savez(folder / path.name, allow_pickle=False, **np.load(path))
    (folder / READY_FILE.name).write_bytes(quantised_reader())
    return folder


def write_icon(folder: Path) -> Path:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(installed_file("tengxie", "assets/icon.svg"))).render(painter)
    ImageQt.fromqimage(image).save(path := folder / "tengxie.ico")
    return path


def version_information(program: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info  # needs a library that only Windows has

    numbers = (*(int(each) for each in __version__.split(".")), 0)
    fields = {
        "CompanyName": "Tengxie",
        "FileDescription": "誊写 Tengxie",
        "FileVersion": __version__,
        "LegalCopyright": "MIT licence",
        "OriginalFilename": f"{program}.exe",
        "ProductName": "誊写 Tengxie",
        "ProductVersion": __version__,
    }
    chinese = info.StringTable("080404B0", [info.StringStruct(*each) for each in fields.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0804, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([chinese]), languages]
    )


def _notice(distribution: metadata.Distribution) -> str:
    about = distribution.metadata.json
    files = [
        each
        for each in distribution.files or ()
        if _LICENCE_FILE.search(str(each)) and each.suffix not in (".py", ".pyc")
    ]
    texts = [
        Path(str(each.locate())).read_text(encoding="utf-8", errors="replace") for each in files
    ]
    kind = about.get("license_expression") or about.get("license") or ""
    return "\n\n".join([f"{distribution.name} {distribution.version}", str(kind), *texts])


def write_notices(folder: Path, contents: Iterable[str]) -> None:
    """For every package that has a module or a file among the `contents`."""
    owners, tops = (
        metadata.packages_distributions(),
        {re.split(r"[./\\]", each)[0] for each in contents},
    )
    names = {name for top in tops for name in owners.get(top, ())} | {"rapidocr", "pyinstaller"}
    pythons = list(Path(sys.base_prefix).glob("LICENSE*.txt"))
    pythons += Path(sys.base_prefix).glob("lib/python3*/LICENSE.txt")
    parts = [
        _PREFACE,
        *(_notice(metadata.distribution(each)) for each in sorted(names, key=str.lower)),
    ]
    parts += [f"Python\n\n{each.read_text(encoding='utf-8')}" for each in pythons[:1]]
    (folder / "NOTICES.txt").write_text(f"\n\n{'=' * 100}\n\n".join(parts), encoding="utf-8")
