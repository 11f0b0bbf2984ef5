"""Run work off the window's thread, and hand its outcome back to that thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, Signal


class Worker(QObject):
    """Jobs start in turn. A failure without a handler is raised on the window's thread."""

    started = Signal()
    finished = Signal()
    _posted = Signal(object)

    def __init__(self, parent: QObject, threads: int = 1) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(threads)
        self._stopped = False
        self.pending = 0
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, action: Callable[[], None]) -> None:
        if not self._stopped:
            action()

    def post(self, action: Callable[[], object]) -> None:
        """From a job: have the window's thread do something."""
        self._posted.emit(action)

    def run[Result](
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        def finish(future: Future[Result]) -> None:
            self.pending -= 1
            self.finished.emit()
            if failed and (error := future.exception()):
                failed(error)
            else:
                done(future.result())

        if not self._stopped:
            self.pending += 1
            self.started.emit()
            self._thread.submit(job).add_done_callback(
                lambda future: self.post(lambda: finish(future))
            )

    def stop(self, finish_jobs: bool = False) -> None:
        self._stopped = True
        self._thread.shutdown(cancel_futures=not finish_jobs)
