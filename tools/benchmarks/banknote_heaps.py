"""Totals of notes that are fanned, shingled, heaped, folded or torn, composed from held-out photos."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from tengxie.engine.banknotes.reader import BanknoteReader
from tengxie.engine.banknotes.tally import Flag, entries_on
from tengxie.engine.core.arrays import Picture
from tengxie.engine.core.geometry import box_around, scaling, shifting, turning
from tengxie.engine.imaging.scans import Scan

from ..models.banknotes.backdrops import backdrop
from ..models.banknotes.cell_samples import Located, located, straightened
from ..models.banknotes.heaps import (
    Laid,
    centred,
    fanned,
    heaped,
    owners,
    painted,
    parted,
    shingled,
    side_by_side,
    torn,
)
from ..models.banknotes.photos import Photo, held_out, load_photos
from ..models.banknotes.wear import photographed
from .common import parse_sources, print_table

SCENES = 40  # of each kind
_QUARTER = 0.22  # the least that shows of any note


def _shares(notes: Sequence[Laid]) -> list[float]:
    """How much of each shows."""
    shown = owners([each.moved(shifting(500, 500)) for each in notes], (1000, 1000))
    return [
        np.mean(shown == at) * 1e6 / np.prod(each.view.design.size) for at, each in enumerate(notes)
    ]


def _heap(rng: Generator, notes: Sequence[Laid]) -> list[Laid]:
    while min(_shares(laid := heaped(rng, notes, 38))) < _QUARTER:
        pass
    return laid


def _fan(rng: Generator, notes: Sequence[Laid]) -> list[Laid]:
    degrees = 8.0
    while min(_shares(laid := fanned(rng, notes, degrees))) < _QUARTER:
        degrees += 1
    return laid


def _folded(rng: Generator, notes: Sequence[Laid]) -> list[Laid]:
    return [parted(rng, notes[0])[rng.integers(2)]]


def _folded_twice(rng: Generator, notes: Sequence[Laid]) -> list[Laid]:
    frame = notes[0].view.design.frame
    return [replace(notes[0], outline=(frame + frame[rng.integers(4)]) / 2)]


LAYOUTS: dict[str, Callable[[Generator, Sequence[Laid]], list[Laid]]] = {
    "fanned": _fan,
    "shingled": lambda rng, notes: shingled(rng, notes, 0.26),
    "heaped": _heap,
    "folded": _folded,
    "torn in two": lambda rng, notes: torn(rng, notes[0]),
    "only edges show": lambda rng, notes: shingled(rng, notes, rng.uniform(0.05, 0.15)),
    "folded twice": _folded_twice,
    "side by side": lambda rng, notes: side_by_side(rng, notes, (180, 95)),
}


@dataclass(frozen=True)
class Scene:
    layout: str
    picture: Picture
    notes: list[Located]


def scenes(notes: Sequence[Located], count: int, seed: int = 0) -> Iterator[Scene]:
    """The series take turns. A third of the scenes hold one value only."""
    by_value = defaultdict(list)
    for note in notes:
        by_value[note.photo.series, note.photo.value].append(note)
    for number, (name, layout) in enumerate(LAYOUTS.items()):
        for index in range(count):
            rng = np.random.default_rng([seed, number, index])
            kinds = [kind for (series, _), kind in by_value.items() if series == 4 + index % 2]
            kinds = [kinds[rng.integers(len(kinds))]] if index % 3 == 0 else kinds
            picked = [kinds[at] for at in rng.integers(len(kinds), size=rng.integers(3, 7))]
            chosen = [kind[rng.integers(len(kind))] for kind in picked]
            scale = rng.uniform(2.5, 5)  # pixels to a millimetre
            laid = layout(rng, [centred(straightened(each, scale)) for each in chosen])
            camera = scaling(scale) @ turning(rng.uniform(0, 360))
            camera[:2, :2] *= (1, rng.uniform(0.85, 1))
            area = box_around(np.vstack([each.moved(camera).on_table for each in laid]))
            area = area.grown(int(scale * rng.uniform(10, 50)))
            laid = [each.moved(shifting(-area.left, -area.top) @ camera) for each in laid]
            table = backdrop(rng, (area.width, area.height), ())
            picture = photographed(rng, painted(rng, table, laid, shadow=0.7 * scale), 1)
            yield Scene(name, picture, chosen[: len({id(each.view) for each in laid})])


def outcome(reader: BanknoteReader, scene: Scene) -> tuple[float, ...]:
    start, scan = time.perf_counter(), Scan.of(scene.picture)
    page = reader.read_page(scan.page(with_picture=False), scan)
    seconds, entries = time.perf_counter() - start, entries_on(page)
    values = sorted(float(each.value) for each in entries if each.value)
    is_right = values == sorted(each.photo.value or 0 for each in scene.notes)
    warnings = {Flag.UNCOUNTED, Flag.DOUBTFUL_VALUE, Flag.JOINED, Flag.NOT_RECOGNISED}
    is_flagged = any(warnings.intersection(each.flags) for each in entries)
    serials = {each.photo.serial for each in scene.notes}
    sure = [each.serial for each in entries if each.serial and not each.is_doubtful]
    wrong = sum(each not in serials for each in sure) if "" not in serials else 0
    return is_right, not (is_right or is_flagged), is_right and bool(page.uncounted), wrong, seconds


def print_outcomes(outcomes: dict[str, list[tuple[float, ...]]]) -> None:
    print_table(
        ["Notes", "Scenes", "All values right", "Wrong and not flagged", "Right but incomplete",
         "Serials wrong and unmarked", "Seconds each"],
        (
            [name, len(rows), *(f"{each:.0f}" for each in sums[:4]), f"{sums[4] / len(rows):.2f}"]
            for name, rows in outcomes.items()
            for sums in [np.sum(rows, axis=0)]
        ),
    )  # fmt: skip


def print_single_notes(reader: BanknoteReader, photos: Sequence[Photo]) -> None:
    """Real photos, each of one whole note."""
    rows = []
    for photo in (each for each in photos if each.value and each.source != "several"):
        page = reader.read_page((scan := photo.scan()).page(with_picture=False), scan)
        rows.append(
            (1, [each.value for each in page.banknotes] == [photo.value], bool(page.uncounted))
        )
    print_table(["Single notes", "Right", "Called incomplete"], [np.sum(rows, axis=0).tolist()])


def main() -> None:
    reader, outcomes = BanknoteReader(), defaultdict(list)
    photos = held_out(load_photos(parse_sources(__doc__)))
    for scene in scenes(list(located(reader.finder.templates, photos)), SCENES):
        outcomes[scene.layout].append(outcome(reader, scene))
    print_outcomes(outcomes)
    print_single_notes(reader, photos)


if __name__ == "__main__":
    main()
