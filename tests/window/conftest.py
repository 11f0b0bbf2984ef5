import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from tengxie.engine.document.model import Document
from tengxie.gui.application import configure
from tengxie.gui.main_window import MainWindow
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
    QSettings().setValue("large_model_offered", True)
    return qapp


@pytest.fixture
def start(application, qtbot, tmp_path):
    windows = []

    def start(*paths):
        windows.append(window := MainWindow(tmp_path / "data"))
        window.resize(1366, 730)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        window.start_with(list(paths))
        return User(window, qtbot)

    yield start
    for window in windows:
        window.stop_work()
        window.hide()
        window.deleteLater()
    QSettings().remove("own_model")
    QCoreApplication.sendPostedEvents(
        None, QEvent.Type.DeferredDelete
    )  # frees each window's models


@pytest.fixture
def newcomer(start):
    return start()


@pytest.fixture
def user(newcomer, neat_page):
    """With a page already read."""
    newcomer.window.store.start(Document((neat_page,)))
    newcomer.wait()
    return newcomer
