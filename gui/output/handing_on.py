"""What can be done with a file that was just exported."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QProcess, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from ..common.banner import Banner, Offer
from ..common.language import tr


def open_file(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))


def _show_in_folder(path: Path) -> None:
    if sys.platform == "win32":
        QProcess.startDetached("explorer.exe", ["/select,", str(path)])
    else:
        open_file(path.parent)


def _copy_file(path: Path, banner: Banner) -> None:
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    QApplication.clipboard().setMimeData(data)
    banner.tell(
        tr("The file is copied. In WeChat, click in the chat and press Ctrl+V."),
        *offers_for(path, banner),
    )


def offers_for(path: Path, banner: Banner) -> list[Offer]:
    return [
        (tr("Open it"), partial(open_file, path)),
        (tr("Show in folder"), partial(_show_in_folder, path)),
        (tr("Copy for WeChat"), partial(_copy_file, path, banner)),
    ]
