"""Chinese or English, as the system or the user says."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from ...engine.core.errors import TengxieError

ASSETS = Path(__file__).parents[2] / "assets"


def tr(text: str) -> str:
    """Every text is in one context, so that one translation serves wherever it is used."""
    return QCoreApplication.translate("Tengxie", text)


def message_for(error: TengxieError) -> str:
    name = error.details["name"]
    short = Path(str(name)).name
    return tr(error.template).format(**error.details | {"name": short or name})


def chosen_language() -> str:
    system = "zh" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
    return str(QSettings().value("language", "")) or system


def install_translations(application: QCoreApplication) -> None:
    if chosen_language() == "zh":
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (
            ("qtbase_zh_CN", qt_folder),
            ("tengxie_zh_CN", str(ASSETS / "translations")),
        ):
            translator = QTranslator(application)
            translator.load(name, folder)
            application.installTranslator(translator)
