"""Start the window."""

import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QFont, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

from .common.language import ASSETS, install_translations
from .common.theme import apply_theme, text_points
from .main_window import MainWindow


def configure(application: QApplication) -> None:
    application.setOrganizationName("Tengxie")
    application.setApplicationName("Tengxie")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    install_translations(application)
    application.setStyle("Fusion")  # the one style that has a dark mode on every system
    application.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    # Our own font comes last, for rare characters and for systems without Chinese.
    QFontDatabase.addApplicationFont(str(ASSETS / "fonts" / "TengxieSong.otf"))
    families = [
        "Microsoft YaHei UI",
        "PingFang SC",
        "Noto Sans CJK SC",
        "WenQuanYi Micro Hei",
        "Tengxie Song",
    ]
    font = QFont(families)
    font.setPointSizeF(text_points())
    application.setFont(font)
    apply_theme(application)


def _end_cleanly_when_terminated(application: QApplication, window: MainWindow) -> None:
    """Saves under way are finished, and unsaved work stays for the next start."""

    def end() -> None:
        window.stop_work()
        application.exit(128 + signal.SIGTERM)

    signal.signal(signal.SIGTERM, lambda *_: QTimer.singleShot(0, end))
    timer = QTimer(application, interval=500)
    timer.timeout.connect(lambda: None)  # Python handles a signal only when it gets to run
    timer.start()


def run(paths: list[Path]) -> int:
    if "WINEPREFIX" in os.environ:  # Qt fails when it asks Wine 8 for the desktop's settings
        QApplication.setDesktopSettingsAware(False)
    application = QApplication(["tengxie"])
    configure(application)
    data_folder = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )
    with suppress(OSError):  # autosave tells the user if this folder cannot be written
        data_folder.mkdir(parents=True, exist_ok=True)
        logging.basicConfig(
            filename=data_folder / "errors.log", encoding="utf-8", format="%(asctime)s %(message)s"
        )
    window = MainWindow(data_folder)
    application.styleHints().colorSchemeChanged.connect(window.commands.restyle)
    sys.excepthook = lambda _, error, __: window.report(error)
    window.resize(window.screen().availableSize())
    window.showMaximized()
    QTimer.singleShot(0, lambda: window.start_with(paths))
    _end_cleanly_when_terminated(application, window)
    return application.exec()
