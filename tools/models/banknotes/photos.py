"""The labelled banknote pictures, and what a model read off the specimens among them."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tengxie.engine.banknotes.designs import Design
from tengxie.engine.core.arrays import Picture
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.pictures import load_scans

from ..sources import Sources

# Where the 图样 stamp may lie on a specimen, in shares of the note: left, top, right, bottom.
STAMP = (0.0, 0.27, 0.44, 0.69)

# The specimen that sets the frame of each front's template, with the middles of its serials in shares
# of its width and height. The second serial, which only some editions have, runs upwards.
FRONTS = {
    "f81f17c880": [0.441 + 0.866j], "fb32fc0116": [0.460 + 0.882j], "bd52bbfccf": [0.315 + 0.876j],
    "c686af5875": [0.647 + 0.858j], "2b6d9ad6b8": [0.657 + 0.865j], "e84e3d159c": [0.659 + 0.839j],
    "029eb7a29e": [0.661 + 0.888j], "7a2097c7e1": [0.880 + 0.612j], "4502c74926": [0.868 + 0.620j],
    "58147bf230": [0.145 + 0.772j], "272f0dc26f": [0.146 + 0.809j],
    "bd6b726372": [0.160 + 0.731j], "e6c1f1a460": [0.160 + 0.725j],
    "d91739ca82": [0.146 + 0.755j], "4602951bec": [0.145 + 0.757j, 0.940 + 0.550j],
    "fc58c739bc": [0.155 + 0.763j], "dff7b6a18d": [0.157 + 0.766j, 0.954 + 0.587j],
    "4abefc0ce8": [0.125 + 0.746j, 0.924 + 0.581j], "f9889ecea8": [0.137 + 0.749j, 0.944 + 0.532j],
    "c7fb8b934d": [0.134 + 0.775j, 0.944 + 0.613j], "138d4569e0": [0.129 + 0.775j, 0.950 + 0.593j],
}  # fmt: skip


@dataclass(frozen=True)
class Photo:
    path: Path
    source: str
    series: int | None
    value: float | None  # None for anything but a note that we recognise
    side: str  # may be unknown
    serial: str

    @property
    def design(self) -> Design | None:
        known = self.series and self.value and self.side
        return Design(self.series, self.value, self.side) if known else None  # type: ignore[arg-type]

    @property
    def is_stamped(self) -> bool:
        return self.source in ("specimen", "older-series")

    def scan(self) -> Scan:
        return next(load_scans(self.path))

    def picture(self) -> Picture:
        return self.scan().level(0)


def load_photos(sources: Sources) -> list[Photo]:
    folder = sources.data / "banknotes"
    lines = (folder / "labels.tsv").read_text(encoding="utf-8").splitlines()
    return [
        Photo(
            folder / row["file"],
            row["source"],
            int(row["series"]) if row["series"] else None,
            None if row["value"] == "other" else float(row["value"]),
            row["side"],
            row["serial"],
        )
        for index, row in enumerate(csv.DictReader(lines, delimiter="\t"))
        if row["source"] == "specimen" or index % sources.scaled(1, 100) == 0
    ]


def held_out(photos: Sequence[Photo]) -> list[Photo]:
    """What the cell network never sees: `several`, and every fourth photo of each other kind."""
    kinds = defaultdict(list)
    for photo in (each for each in photos if not each.is_stamped):
        kinds[photo.source, photo.value].append(photo)
    return [
        photo
        for (source, _), kind in kinds.items()
        for photo in (kind if source == "several" else kind[3::4])
    ]
