"""Make the installer and the portable zip: `package.py FROZEN_FOLDER ICON OUTPUT_FOLDER`. Needs NSIS."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
_MOST_MEGABYTES = 200
_USUAL_NSIS = r"C:\Program Files (x86)\NSIS\makensis.exe"


def package(frozen: Path, icon: Path, folder: Path) -> Path:
    version = runpy.run_path(str(CHECKOUT / "__init__.py"))["__version__"]
    folder.mkdir(exist_ok=True)
    installer = folder / f"Tengxie-Setup-{version}.exe"
    settings = {
        "VERSION": version,
        "SOURCE": frozen.resolve(),
        "ICON": icon.resolve(),
        "OUT": installer.resolve(),
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    makensis, script = shutil.which("makensis") or _USUAL_NSIS, CHECKOUT / "installer/tengxie.nsi"
    with subprocess.Popen(
        [makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, str(script)]
    ) as nsis:
        shutil.make_archive(
            str(folder / f"Tengxie-{version}-portable"), "zip", frozen.parent, frozen.name
        )
    if nsis.returncode:
        sys.exit("NSIS failed")
    print(f"{installer}: {(megabytes := installer.stat().st_size / 1e6):.0f} MB")
    if megabytes > _MOST_MEGABYTES:
        sys.exit(f"The installer is larger than {_MOST_MEGABYTES} MB")
    return installer


if __name__ == "__main__":
    package(*map(Path, sys.argv[1:]))
