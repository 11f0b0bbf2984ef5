"""The light and dark looks, and sizes of type that suit the screen."""

from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from .language import ASSETS

_COLOURS = {
    "window": ("#f5f6f8", "#1e2128"),
    "base": ("#ffffff", "#292d36"),
    "backdrop": ("#e6e9ee", "#15171c"),
    "text": ("#1f2430", "#e8eaee"),
    "muted": ("#5b6475", "#a6aebc"),
    "faint": ("#a9b0bc", "#616978"),
    "border": ("#d5d9e0", "#3d4350"),
    "hover": ("#e9ecf1", "#343945"),
    "accent": ("#0b57d0", "#2f6fe0"),
    "link": ("#0b57d0", "#8ab4f8"),
    "on_accent": ("#ffffff", "#ffffff"),
    "tint": ("#e3edfd", "#263652"),
    "warning": ("#b45309", "#f0b35a"),
    "caution": ("#ffeab3", "#5a4516"),
}
_ROLES = {
    "window": "Window", "base": "Base Button AlternateBase ToolTipBase", "accent": "Highlight Accent",
    "text": "Text WindowText ButtonText ToolTipText", "muted": "PlaceholderText", "link": "Link",
    "on_accent": "HighlightedText", "border": "Mid Midlight Light Dark",
}  # fmt: skip
THEMES = ("system", "light", "dark")
_SHORT_SCREEN = 620  # logical pixels; such a screen is magnified already


def chosen_theme() -> str:
    return str(QSettings().value("theme", THEMES[0]))


def colour(name: str) -> QColor:
    return QColor(_COLOURS[name][QApplication.palette().window().color().lightness() < 128])


def text_points() -> float:
    return 12 if QApplication.primaryScreen().availableSize().height() > _SHORT_SCREEN else 9.5


def apply_theme(application: QApplication) -> None:
    system_is_dark = application.styleHints().colorScheme() is Qt.ColorScheme.Dark
    is_dark = {"light": False, "dark": True}.get(chosen_theme(), system_is_dark)
    colours = {name: pair[is_dark] for name, pair in _COLOURS.items()}
    palette = QPalette(QColor(colours["base"]), QColor(colours["window"]))
    for name, roles in _ROLES.items():
        for role in map(QPalette.ColorRole.__getitem__, roles.split()):
            palette.setColor(role, QColor(colours[name]))
            if name == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["faint"]))
    application.setPalette(palette)
    scales = {"small": 0.88, "large": 1.17, "larger": 1.35, "largest": 2.1}
    sizes = {
        name: f"{application.font().pointSizeF() * each:.1f}pt" for name, each in scales.items()
    }
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(colours | sizes))
