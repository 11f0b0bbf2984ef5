"""One self-contained HTML page of tables, plots and pictures."""

import base64
import html
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from ..engine.core.arrays import Ink, Integers
from ..engine.core.files import write_file
from ..engine.export.pdf_font import FONT_FILE
from ..engine.export.plain import printable
from ..engine.imaging.scans import encode

_STYLE = """
body { font: 16px/1.5 sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; margin: 1em 0 } img { max-width: 100% }
th, td { border-bottom: 1px solid #ccc; padding: .25em .9em; text-align: right }
th:first-child, td:first-child { text-align: left }
figure { display: inline-block; width: 7.5em; margin: .4em; text-align: center; vertical-align: top }
figcaption { overflow-wrap: anywhere }
figure img { width: 96px; border: 1px solid #ccc } small { color: #666 }
"""
_MOST_IN_A_MATRIX = 30


def _text(value: object) -> str:
    return html.escape(printable(str(value)))


def _image(png: bytes, description: str) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img alt="{_text(description)}" src="{source}">'


class Report:
    def __init__(self, title: str) -> None:
        fontManager.addfont(FONT_FILE)
        self._parts = [
            f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{_text(title)}</title>',
            f"<style>{_STYLE}</style><h1>{_text(title)}</h1>",
        ]

    def heading(self, text: str) -> None:
        self._parts.append(f"<h2>{_text(text)}</h2>")

    def paragraph(self, text: str) -> None:
        self._parts.append(f"<p>{_text(text)}</p>")

    def table(self, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = ["".join(f"<th>{_text(cell)}</th>" for cell in heading)]
        lines += ["".join(f"<td>{_text(cell)}</td>" for cell in row) for row in rows]
        self._parts.append("<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>")

    def gallery(self, items: Iterable[tuple[Ink, str, str]]) -> None:
        """Glyphs, each with a caption and a line of small print."""
        self._parts += [
            f"<figure>{_image(encode(255 - glyph, 'PNG'), caption)}"
            f"<figcaption>{_text(caption)}<br><small>{_text(detail)}</small></figcaption></figure>"
            for glyph, caption, detail in items
        ]

    @contextmanager
    def plot(
        self, title: str, x: str, y: str, size: tuple[float, float] = (7, 3.6)
    ) -> Iterator[Axes]:
        # Our own font has the Chinese. A label with a $ in it is not mathematics.
        settings = {"font.family": ["DejaVu Sans", "Tengxie Song"], "text.parse_math": False}
        with (
            matplotlib.rc_context(settings),
            warnings.catch_warnings(action="ignore", category=UserWarning),
        ):
            figure, file = Figure(size, layout="constrained"), io.BytesIO()
            axes = figure.add_subplot(title=title, xlabel=x, ylabel=y)
            yield axes
            if axes.get_legend_handles_labels()[0]:
                axes.legend()
            figure.savefig(file, format="png", dpi=110)
        self._parts.append(f"<p>{_image(file.getvalue(), title)}</p>")

    def confusion(
        self, title: str, labels: Sequence[str], truths: Integers, answers: Integers
    ) -> None:
        """Of many classes, only those that are most confused."""
        wrong = truths != answers
        trouble = np.bincount(np.append(truths[wrong], answers[wrong]), minlength=len(labels))
        used = np.union1d(truths, answers)
        shown = np.sort(used[np.argsort(-trouble[used], kind="stable")[:_MOST_IN_A_MATRIX]])
        counts = (truths == shown[:, None]).astype(np.float32) @ (answers == shown[:, None]).T
        title += f" (the {len(shown)} most confused classes)" * (len(shown) < len(used))
        with self.plot(title, "read as", "truth", (3.5 + len(shown) / 4.5,) * 2) as axes:
            axes.imshow(np.log1p(counts), "Blues", vmax=1.7 * np.log1p(counts.max()))
            names = [printable(labels[index])[:8] or "–" for index in shown]
            axes.set_xticks(range(len(shown)), names, rotation=90 * (max(map(len, names)) > 2))
            axes.set_yticks(range(len(shown)), names)
            for row, column in np.argwhere(counts):
                axes.text(
                    column, row, f"{counts[row, column]:.0f}", ha="center", va="center", size=8
                )

    def save(self, folder: Path) -> Path:
        write_file(path := folder / "report.html", "\n".join(self._parts).encode())
        return path
