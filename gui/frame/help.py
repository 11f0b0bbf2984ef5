"""The user's guide, shown inside the program."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from ..common.language import ASSETS, chosen_language, tr


def show_guide(parent: QWidget) -> None:
    dialog, browser = QDialog(parent), QTextBrowser(openLinks=False)
    dialog.setWindowTitle(tr("User's guide"))
    guide = ASSETS / "guide" / f"{chosen_language()}.md"
    browser.setSource(QUrl.fromLocalFile(guide), QTextDocument.ResourceType.MarkdownResource)
    browser.document().setDocumentMargin(20)
    QVBoxLayout(dialog).addWidget(browser)
    dialog.resize(980, max(400, parent.height() - 60))
    dialog.show()
