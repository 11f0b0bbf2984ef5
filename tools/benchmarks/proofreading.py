"""A scripted user follows the guided check in the real window; and how quickly the window answers."""

import os
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from tengxie.engine.document.model import Document, Place, Spot
from tengxie.gui.application import configure
from tengxie.gui.common.worker import Worker
from tengxie.gui.main_window import MainWindow

from .common import casia_pages, parse_sources, print_table
from .scoring import Tally, scored, true_readings

KEYS_FOR_A_CHARACTER = 3  # in Pinyin


def settle(window: MainWindow) -> None:
    """A person takes a moment to look, by which time the background work is done."""
    while window.reading.is_busy or any(worker.pending for worker in window.findChildren(Worker)):
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()


def type_with_input_method(widget: QWidget, text: str) -> None:
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(widget, event)


class ScriptedUser:
    """Reads the picture without fail, but looks only at what the window puts up."""

    def __init__(self, window: MainWindow, truths: list[str]) -> None:
        self._window, self._truths = window, truths
        self.presses = 0

    def _press(self, key: Qt.Key) -> None:
        self.presses += 1
        QTest.keyClick(self._window.check_panel.field, key)

    def _wanted(self, spot: Spot) -> tuple[str, str]:
        """What a box says, and what it should."""
        pages = self._window.store.document.pages
        index = [page.id for page in pages].index(spot.page_id)
        written = pages[index].char_at(spot.place).written
        wanted = true_readings(pages[index], self._truths[index]).get(spot.place, written)
        return written, wanted if scored(wanted) != scored(written) else written

    def _put_right(self, text: str) -> None:
        panel = self._window.check_panel
        offered = [
            index
            for index, choice in enumerate(panel.choices)
            if text and choice.text()[-1:] == text
        ]
        if offered:
            self.presses += 1
            panel.choices[offered[0]].click()
        elif text:
            self.presses += KEYS_FOR_A_CHARACTER * len(text)
            type_with_input_method(panel.field, text)
            self._press(Qt.Key.Key_Return)
        else:
            self._press(Qt.Key.Key_Delete)

    def _answer_offer(self, text: str, spots: list[Spot]) -> None:
        right = [spot for spot in spots if self._wanted(spot)[1] == text]
        if right:
            self.presses += 1 + len(spots) - len(right)  # one click, after unticking the others
            self._window.guide.apply_offer(right)
        else:
            self._window.guide.decline_offer()  # free: the offer goes with the next answer

    def proofread(self) -> None:
        guide = self._window.guide
        while guide.review_queue.waiting:
            if guide.offer:
                self._answer_offer(*guide.offer)
            elif guide.finding is None:
                self.presses += 1
                self._window.commands["check"].trigger()
            elif wrong := [
                spot for spot in guide.finding.spots if len(set(self._wanted(spot))) > 1
            ]:
                self.presses += len(guide.finding.spots) > 1  # a click on the wrong one among them
                self._window.store.select([wrong[0].place], wrong[0].page_id)
                self._put_right(self._wanted(wrong[0])[1])
            else:
                self._press(Qt.Key.Key_Return)
            settle(self._window)


def longest_stall(window: MainWindow, paths: list[Path]) -> float:
    ticks, timer = [time.perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    window.files.open(paths)
    settle(window)
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks)) * 1000


def time_edits(window: MainWindow) -> list[list[str]]:
    """Until the window has redrawn, on a page whose lines are repeated to 1,500 characters."""
    store, page = window.store, window.store.document.pages[0]
    store.start(Document((replace(page, lines=page.lines * (1500 // len(page.text) + 1)),)))

    def resize(place: Place) -> None:
        window.canvas.reshaped.emit(place, page.box_at(place).grown(3))

    def answer(_: Place) -> None:
        type_with_input_method(window.check_panel.field, "借")
        QTest.keyClick(window.check_panel.field, Qt.Key.Key_Return)

    edits: dict[str, Callable[[Place], None]] = {
        "Resize a box and read it again": resize,
        "Answer in the guided check": answer,
        "Type in the text": lambda _: type_with_input_method(window.text, "条"),
        "Undo": lambda _: store.undo(),
    }
    rows = []
    for name, edit in edits.items():
        times = []
        for place in [place for place, _ in page.places()][5::15][:14]:
            store.select([place])
            settle(window)
            start = time.perf_counter()
            edit(place)
            QApplication.processEvents()  # which paints
            times.append((time.perf_counter() - start) * 1000)
        rows.append([name, f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"])
    return rows


def open_window(folder: Path) -> MainWindow:
    """With its settings and its own data in a folder that is thrown away."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    configure(QApplication([]))
    window = MainWindow(folder)
    window.resize(1366, 768)
    window.show()
    QApplication.processEvents()
    return window


def main(folder: Path) -> None:
    cases, window = casia_pages(parse_sources(__doc__)), open_window(folder)
    stall = longest_stall(window, [case.path for case in cases])
    as_read, before, after = window.store.document, Tally(), Tally()
    user = ScriptedUser(window, [case.truth for case in cases])
    user.proofread()
    for case, first, last in zip(cases, as_read.pages, window.store.document.pages, strict=True):
        before.add(case.truth, first.text)
        after.add(case.truth, last.text)
    retyping = KEYS_FOR_A_CHARACTER * before.length
    share = f"{user.presses} ({user.presses / retyping:.0%})"
    print_table(
        ["Keys to retype", "Keys and clicks used", "CER as read", "CER after"],
        [[retyping, share, f"{before.rate:.1%}", f"{after.rate:.1%}"]],
    )
    window.store.start(as_read)
    print_table(
        ["Step", "Median", "Longest"],
        [*time_edits(window), ["A stall while reading", "", f"{stall:.0f} ms"]],
    )
    window.stop_work()
    window.autosave.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
