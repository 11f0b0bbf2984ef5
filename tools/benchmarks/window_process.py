"""The window as a whole process: `window_process.py [PATH…]` quits once everything is read and shown."""

import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
from tengxie.cli.main import main


class Watcher(QObject):
    def __init__(self, has_files: bool) -> None:
        super().__init__()
        self._has_files, self._timer = has_files, QTimer(interval=10)
        self._ticks: list[float] = []

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QMainWindow) and event.type() == QEvent.Type.Paint:
            if not self._has_files:
                os._exit(0)
            QApplication.instance().removeEventFilter(self)  # type: ignore[union-attr]
            self._timer.timeout.connect(lambda: self._tick(watched))
            self._timer.start()
        return False

    def _tick(self, window: QMainWindow) -> None:
        self._ticks.append(time.perf_counter())
        if window.store.document.pages and not window.reading.is_busy:  # type: ignore[attr-defined]
            window.repaint()
            stall = max(
                (b - a for a, b in zip(self._ticks, self._ticks[1:], strict=False)), default=0
            )
            print(f"{stall * 1000:.0f}", flush=True)
            os._exit(0)


if __name__ == "__main__":
    watcher, start = Watcher(len(sys.argv) > 1), QApplication.exec

    def watched_start() -> int:
        QApplication.instance().installEventFilter(watcher)  # type: ignore[union-attr]
        return start()

    QApplication.exec = staticmethod(watched_start)  # type: ignore[method-assign]
    main(sys.argv[1:])
