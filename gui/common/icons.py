"""Line icons, drawn on a grid of 24 in the colours of the theme."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from .theme import colour

_LENS = "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20.5 20.5"
_SHEET = "M6 3h8l5 5v13H6zM14 3v5h5"
_CORNERS = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
_PATHS = {
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "check": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M8 12.5l3 3l5-6.5",
    "export": "M12 15V4M8 7.5L12 3.5l4 4M5 13v7h14v-7",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "ledger": "M3 5h18v14H3zM3 10h18M3 14.5h18M9 5v14",
    "undo": "M8.5 5L4 9.5L8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
    "redo": "M15.5 5L20 9.5L15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H14",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-7h8v7",
    "new": f"{_SHEET}M12.5 11.5v6M9.5 14.5h6",
    "guide": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
    "M9.5 9.8a2.5 2.5 0 1 1 3.7 2.1c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
    "zoom_in": f"{_LENS}M7.8 10.5h5.4M10.5 7.8v5.4",
    "zoom_out": f"{_LENS}M7.8 10.5h5.4",
    "find": _LENS,
    "turn_right": "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
    "original": "M3 5h18v14H3zM3 16l5-5l5 5l3-3l5 4M16 9v.1",
    "boxes": "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
    "lines": "M3 5h18v5H3zM3 14h12v5H3z",
    "add": f"{_CORNERS}M12 8.5v7M8.5 12h7",
    "add_note": "M2 7h20v11H2zM12 9.5v6M9 12.5h6",
    "split": "M9 6H4v12h5M15 6h5v12h-5M12 3v3M12 10.5v3M12 18v3",
    "merge": "M3 12h6M6 9l3 3l-3 3M21 12h-6M18 9l-3 3l3 3M12 5v14",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "title": "M5 7V4h14v3M12 4v16M9 20h6",
    "centre": "M4 6h16M7.5 12h9M5.5 18h13",
    "right": "M4 6h16M11 12h9M7 18h13",
    "indent": "M11 6h9M4 12h16M4 18h16M4 3.5l3 2.5l-3 2.5",
    "by_line": "M4 6v.1M8 6h12M4 12v.1M8 12h8M4 18v.1M8 18h10",
    "signatures": "M3 16c3-9 6-12 6-7s-2 8 1 5s3-3 4 0s3 0 6-1M3 20.5h18",
    "text_size": "M2 19L7.5 5L13 19M4 14h7M15 19l3.3-8.5L21.5 19M16.3 16h4",
    "point": "M6 3l13 8l-6 1.5L10 19z",
    "cut": "M3.5 7a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M3.5 17a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0"
    "M8 8.5L21 17M8 15.5L21 7",
    "join": "M12 20V9M8 13l4-4l4 4M5 4.5h14",
    "close": "M6 6l12 12M18 6L6 18",
    "docx": f"{_SHEET}M9 12h7M9 15h7M9 18h4",
    "pdf": f"{_SHEET}M12.5 11v6M10 14.5l2.5 2.5l2.5-2.5",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4M13 20h7",
    "pile": "M8 3h12v14H8zM4 7v14h12M11 8h6M11 12h6",
    "money": "M2 6h20v12H2zM9.5 8.8L12 12l2.5-3.2M12 12v3.6M9.8 13h4.4M5.5 12v.1M18.5 12v.1",
}  # fmt: skip
_SIDE = 96


@cache
def _pixmap(name: str, stroke: str) -> QPixmap:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{stroke}" '
        'stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(_SIDE, _SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return pixmap


def has_icon(name: str) -> bool:
    return name in _PATHS


def icon(name: str, shade: str = "text") -> QIcon:
    drawn = QIcon(_pixmap(name, colour(shade).name()))
    drawn.addPixmap(_pixmap(name, colour("faint").name()), QIcon.Mode.Disabled)
    return drawn


def set_icon(target: QAction | QAbstractButton, name: str, shade: str = "text") -> None:
    target.setProperty("drawn", f"{name} {shade}")
    target.setIcon(icon(name, shade))


def redraw_icons(window: QWidget) -> None:
    """After the theme has changed."""
    targets: list[QAction | QAbstractButton] = [
        *window.findChildren(QAction),
        *window.findChildren(QAbstractButton),
    ]
    for target in targets:
        if drawn := target.property("drawn"):
            set_icon(target, *drawn.split())
