"""Freeze the program into dist/Tengxie and check it. On Windows, also make the installer and the zip."""

import os
import subprocess
import sys
import venv

from package import CHECKOUT, package

ON_WINDOWS = sys.platform == "win32"


def build() -> None:
    # The installer packs the code far better, and stores the two programs' copies of it once.
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"
    # An environment of its own, since PyInstaller takes in whatever optional library it can find.
    venv.create(environment := CHECKOUT / "work/freezing", with_pip=True, clear=True)
    python = environment / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
    frozen, work = CHECKOUT / "dist/Tengxie", CHECKOUT / "work/pyinstaller"
    for arguments in (
        ["-m", "pip", "install", "-q", ".", "-r", "installer/requirements.txt"],
        ["-m", "tengxie", "models", "fetch"],
        [
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--log-level=WARN",
            f"--workpath={work}",
            "build.spec",
        ],
        ["installer/smoke_test.py", str(frozen / "tengxie-cli")],
    ):
        subprocess.run([python, *arguments], cwd=CHECKOUT, check=True)
    if ON_WINDOWS:
        package(frozen, work / "build/tengxie.ico", CHECKOUT / "dist")


if __name__ == "__main__":
    build()
