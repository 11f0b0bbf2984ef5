"""500 generated amounts and dates with signs: how many come out wrong, and how many of those unmarked."""

from collections.abc import Iterator
from pathlib import Path

from tengxie.engine.core.geometry import Box, enclose
from tengxie.engine.document.model import Page

from ..models.pages.figure_pages import figure_pages
from ..models.pages.generate import load_truth
from ..models.sources import Split
from .common import parse_sources, print_table, read_file, recognisers
from .scoring import scored


def outcomes(page: Page, path: Path) -> Iterator[tuple[str, str, bool]]:
    """For each line: the figure after its label, what was read there, and whether any of it is marked."""
    for line in load_truth(path):
        colon = [char.text for char in line].index("：")
        boxes = [Box(*map(round, char.box)) for char in line]
        size, whole = boxes[0].height, enclose(boxes[colon + 1 :])
        area = whole._replace(left=boxes[colon].right, right=whole.right + size).grown(size // 20)
        area = area._replace(top=area.top - size // 3, bottom=area.bottom + size // 3)
        chars = [char for _, char in page.places() if char.has_box and area.holds(char.box.centre)]
        truth = scored("".join(char.text for char in line[colon + 1 :]))
        text = scored("".join(char.written for char in chars)).lstrip(":")
        yield truth, text, any(char.doubtful for char in chars)


if __name__ == "__main__":
    paths, rows = figure_pages(parse_sources(__doc__), Split.MEASURE), []
    for engine, recogniser in recognisers().items():
        for kind in ("printed", "written"):
            own = (path for path in paths if path.name.startswith(kind))
            results = [each for path in own for each in outcomes(read_file(recogniser, path), path)]
            wrong = [marked for truth, text, marked in results if truth != text]
            marked = sum(each for _, _, each in results)
            rows.append([engine, kind, len(results), len(wrong), wrong.count(False), marked])
    print_table(["Engine", "Figures", "Count", "Wrong", "Wrong and unmarked", "Marked"], rows)
