# One folder holding the window and the command-line program. Freezes the *installed* package;
# docs/building.md has the commands.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, str(Path(SPECPATH, "installer")))
import resources

from tengxie.engine.core.inference import installed_file
from tengxie.engine.language.masked import large_model_path

LEFT_OUT = [
    "torch", "numba", "skimage", "pandas", "sympy",
    # Only RapidOCR's line-reading network is used, and it goes in ready-made.
    "rapidocr", "tengxie.engine.lines.quantise",
    # So does the large language model, and nothing here can download.
    "safetensors", "tengxie.engine.language.fetching",
    "PySide6.QtNetwork",
    "onnx",  # only its schema is used, which goes in as a file
    "onnxruntime.quantization", "onnxruntime.tools", "onnxruntime.transformers",
    "pytest", "setuptools", "tkinter", "IPython", "pydoc_data", "yaml", "charset_normalizer",
]
UNUSED_FILES = re.compile(
    r"opengl32sw|opencv_videoio_ffmpeg|Qt6(Network|Pdf|Qml|Quick|OpenGL|VirtualKeyboard|EglFS|Wayland)"
    r"|PySide6/.*(translations/(?!qtbase_zh_CN)|plugins/(tls|network|generic|egl|wayland|xcbgl)|qdirect2d|qpdf|qicns|qtga|qwbmp|qminimal)"
    r"|mpl-data/(sample_data|images|plot_directive|fonts/(afm|pdfcorefonts|ttf/(?!DejaVuSans\.|LastResort|LICENSE)))"
    r"|cv2/data|sklearn/(datasets|.*/tests)/|onnxruntime/capi/(lib)?onnxruntime\.(dll|so)"
)

made = Path(workpath)
analysis = Analysis(
    [str(Path(SPECPATH, "installer", "launch.py"))],
    datas=[
        (str(installed_file("tengxie", "assets")), "tengxie/assets"),
        (str(resources.write_models(made)), "tengxie/models"),
        (str(large_model_path()), "tengxie/models"),
        (str(installed_file("onnx", "onnx_ml_pb2.py")), "onnx"),
        *collect_data_files("docx"),
    ],
    hiddenimports=[
        *(f"tengxie.cli.{each}" for each in ("read", "notes", "ledger", "classify", "train", "models")),
        *(f"google.protobuf.{each}" for each in ("internal.builder", "runtime_version", "symbol_database")),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    excludes=LEFT_OUT,
    optimize=2,  # the libraries' docstrings are a third of their code
)
files = [
    each for each in analysis.binaries + analysis.datas
    if not UNUSED_FILES.search(Path(each[0]).as_posix())
]
code = PYZ(analysis.pure)
icon = resources.write_icon(made)
# Windows file names ignore case, so the two programs need different ones.
programs = [
    EXE(
        code, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False,
        **({"icon": str(icon), "version": resources.version_information(name)} if sys.platform == "win32" else {}),
    )
    for name, console in (("Tengxie", False), ("tengxie-cli", True))
]
folder = COLLECT(*programs, files, name="Tengxie", upx=False)
resources.write_notices(Path(folder.name), [each[0] for each in analysis.pure + files])
