"""Whole processes, from start to exit, through the command line and the window, beside RapidOCR."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .common import parse_sources, print_table, real_cases
from .inputs import Inputs
from .processes import TENGXIE, Run, race, script


def cells(results: dict[str, Run], names: Sequence[str]) -> list[str]:
    def cell(name: str) -> str:
        if not (run := results.get(name)):
            return ""
        peer = results.get("peer") if name != "peer" else None
        ratio = f"**{peer.seconds / run.seconds:.1f}×**, " if peer else ""
        return f"{run.seconds:.2f} s, {ratio}{run.megabytes:.0f} MB"

    return [cell(name) for name in ("peer", *names)]


def main(settings: str) -> None:
    sources = parse_sources(__doc__)
    inputs, peer, window = Inputs(sources), script("peer.py"), script("window_process.py")
    line = next(case.path for case in real_cases(sources) if case.source == "ept")
    a4 = inputs.pictures("scans", 1, 8.7)
    cases: list[tuple[str, str, Path, int]] = [
        ("25 CASIA scans", "read", inputs.real("prose/casia-pages/measure"), 3),
        ("11 handwritten pages", "read", inputs.real("handwriting/pages"), 3),
        ("10 forms", "read", inputs.real("papers/forms"), 3),
        ("6 snapshots", "read", inputs.real("papers/snapshots"), 3),
        ("One line", "read", line, 5),
        ("One A4 scan", "read", a4, 5),
        ("One dense page", "read", inputs.dense_page(), 3),
        ("One 48 MP photo", "read", inputs.pictures("photos", 1, 48), 3),
        ("20 photos of 12 MP", "read", inputs.pictures("photos", 20, 12), 1),
        ("100-page PDF", "read", inputs.pdf(100), 1),
        ("1,000-page PDF", "read", inputs.pdf(1000), 1),
        ("One banknote", "notes", inputs.banknotes(1), 5),
        ("100 banknotes", "notes", inputs.banknotes(100), 1),
        ("1,000 banknotes", "notes", inputs.banknotes(1000), 1),
        ("10,000 characters", "classify", inputs.characters(10_000), 1),
    ]
    names, stalls = ("command", "best", "svm", "window"), []
    headings = ["RapidOCR", "Command line", "`--no-large-model`", "`--engine svm`", "Window"]
    print_table(["Input", *headings], [], end="")
    for title, command, path, rounds in cases:
        has_lines = path == line or command == "classify"
        # A fresh folder of settings each time, or the window would offer the last run's unsaved work.
        fresh = ("sh", "-c", f'export XDG_DATA_HOME=$(mktemp -d -p {settings}); exec "$@"', "sh")
        commands = {
            "peer": (*peer, "lines" if has_lines else "pages", path),
            "command": (*TENGXIE, command, path),
        }
        if command == "read":
            commands["best"] = (*TENGXIE, command, path, "--no-large-model")
            commands["svm"] = (*TENGXIE, command, path, "--engine", "svm")
        if command != "classify":
            commands["window"] = (*fresh, *window, path)
        if title.startswith("1,000"):  # for the window's memory; the same pages come round again
            commands = {"window": commands["window"]}
        if path == a4:
            commands["start"] = (*fresh, *window)
        results = race(commands, rounds)
        print("|", " | ".join([title, *cells(results, names)]), "|", flush=True)
        if "start" in results:
            row = cells(results, ("", "", "", "start"))
            print("|", " | ".join(["Window appears; the peer reads that scan", *row]), "|")
        stalls += (
            [f"{title}: {results['window'].output.split()[-1]} ms"] if "window" in results else []
        )
    print("\nLongest stall of the window:", "; ".join(stalls))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = scratch
        main(scratch)
