"""How the user likes to see things. It is no part of the document."""

from enum import StrEnum

from PySide6.QtCore import QObject, QSettings, Signal

from ...engine.export.flow import TEXT_SIZE


class Boxes(StrEnum):
    ALL = "all"
    DOUBTFUL = "doubtful"
    NONE = "none"


class Preferences(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        stored = QSettings()
        self.boxes = next((each for each in Boxes if each == stored.value("boxes")), Boxes.ALL)
        self.text_size = int(str(stored.value("text_size", TEXT_SIZE)))
        self.by_line = stored.value("by_line") in (True, "true")
        self.original = self.ledger = False

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        if name in ("boxes", "text_size", "by_line"):
            QSettings().setValue(name, str(value).lower())
        self.changed.emit()

    def toggle(self, name: str) -> None:
        self.set(name, not getattr(self, name))
