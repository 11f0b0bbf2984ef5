# One folder holding the window and the command-line program. Freezes the *installed* package:
#     pip install . pyinstaller && pyinstaller build.spec
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from tengxie.engine.line_reader import installed_reader

package = Path(find_spec("tengxie").origin).parent
analysis = Analysis(
    [str(Path(SPECPATH, "installer", "launch.py"))],
    datas=[
        (str(package / "assets"), "tengxie/assets"),
        (str(package / "models"), "tengxie/models"),
        # Only RapidOCR's line-reading network is used, found beside its __init__.py.
        (str(installed_reader()), "rapidocr/models"),
        (find_spec("rapidocr").origin, "rapidocr"),
        *collect_data_files("docx"),
    ],
    excludes=[
        "matplotlib", "numba", "onnx", "pytest", "rapidocr", "scipy", "setuptools", "sklearn",
        "tengxie.training", "tkinter", "torch", "PySide6.QtNetwork",
    ],
)
code = PYZ(analysis.pure)
# Windows file names ignore case, so the two programs need different ones.
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False)
    for name, console in (("Tengxie", False), ("tengxie-cli", True))
]
COLLECT(*programs, analysis.binaries, analysis.datas, name="Tengxie", upx=False)
