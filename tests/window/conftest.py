import pytest
from PySide6.QtCore import QSettings
from tengxie.engine.document import Document
from tengxie.gui.application import configure
from tengxie.gui.main_window import MainWindow
from tengxie.gui.session import engines
from user import User


@pytest.fixture(scope="session")
def application(qapp, tmp_path_factory):
    QSettings.setPath(
        QSettings.Format.IniFormat,
        QSettings.Scope.UserScope,
        str(tmp_path_factory.mktemp("settings")),
    )
    QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Tengxie", "Tengxie").setValue(
        "language", "en"
    )
    configure(qapp)
    return qapp


@pytest.fixture
def start(application, qtbot, best, tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "Recogniser", lambda: best)  # the same models, loaded once
    windows = []

    def start():
        windows.append(window := MainWindow(tmp_path / "data"))
        window.resize(1366, 730)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        window.start_with([])
        return User(window, qtbot)

    yield start
    for window in windows:
        window.stop_work()
        window.hide()
        window.deleteLater()


@pytest.fixture
def newcomer(start):
    return start()


@pytest.fixture
def user(newcomer, neat_page):
    """With a page already read."""
    newcomer.window.store.start(Document((neat_page,)))
    newcomer.wait()
    return newcomer
