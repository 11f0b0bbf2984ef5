"""Face values and serial numbers on sources that were left out of the fitting, beside two peers."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidocr import RapidOCR
from tengxie.engine.banknotes import counter
from tengxie.engine.banknotes.cell_network import load_cell_network
from tengxie.engine.banknotes.designs import cut_out
from tengxie.engine.banknotes.finder import BanknoteFinder
from tengxie.engine.banknotes.reader import BanknoteReader
from tengxie.engine.banknotes.tally import entries_on
from tengxie.engine.core.arrays import Picture
from tengxie.engine.core.model_files import Arrays, load_arrays, save_arrays
from tengxie.engine.document.denominations import SIZES
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.pictures import load_scans

from ..models.banknotes.fit import SerialFitter, fit_finder
from ..models.banknotes.photos import Photo, load_photos
from ..models.banknotes.wear import relit
from ..models.sources import Sources
from .banknote_scenes import HARDSHIPS, together
from .common import parse_sources, print_table, real_cases
from .resnet import ResNet

# `several` shares its notes with `phone`. The specimens set the frames, so they are always fitted on.
LEFT_OUT = {
    "challenge": ("tinymind", "tinymind-samples", "tinymind-figures", "foreign"),
    "phone": ("phone", "several", "older-series"),
}
VALUES = [None, *sorted({value for _, value in SIZES})]


@dataclass(frozen=True)
class Fold:
    fitted_on: list[Photo]
    left_out: list[Photo]
    arrays: Arrays


def make_fold(sources: Sources, photos: Sequence[Photo], name: str) -> Fold:
    kept = [each for each in photos if each.source not in LEFT_OUT[name]]
    if not (path := sources.work / f"notes-without-{name}.npz").exists():
        save_arrays(path, "notes", **fit_finder(sources, kept))
    return Fold(kept, [each for each in photos if each not in kept], load_arrays(path, "notes"))


def counter_of(fold: Fold) -> counter.Counter:
    return counter.Counter(BanknoteFinder(fold.arrays), load_cell_network())


def values_in(notes: counter.Counter, scan: Scan) -> list[float]:
    return [each.fit.template.design.value for each in notes.count(scan).notes]


def fitted_resnet(photos: Sequence[Photo]) -> ResNet:
    """It sees each value equally often, relit, and under the hardships that it is then tested on."""
    rng, resnet, by_value = np.random.default_rng(0), ResNet(len(VALUES)), defaultdict(list)
    for photo in photos:
        by_value[VALUES.index(photo.value)].append(photo.scan().shrunk_to(400))

    def draw() -> tuple[Picture, int]:
        label = int(rng.choice(list(by_value)))
        picture = relit(rng, by_value[label][int(rng.integers(len(by_value[label])))])
        for hardship in HARDSHIPS.values():
            picture = hardship(rng, picture) if rng.random() < 0.3 else picture
        return picture, label

    resnet.fit(draw)
    return resnet


def face_values(folds: Sequence[Fold]) -> None:
    rng, outcomes = np.random.default_rng(0), defaultdict(list)
    for fold in folds:
        notes, resnet = counter_of(fold), fitted_resnet(fold.fitted_on)
        for index, photo in enumerate(fold.left_out):
            pictures = {photo.source: photo.picture()}
            if photo.value and index % 3 == 0:
                pictures |= {
                    name: each(rng, pictures[photo.source]) for name, each in HARDSHIPS.items()
                }
            for name, picture in pictures.items():
                start, found = (
                    time.perf_counter(),
                    set(values_in(notes, Scan.of(picture)) or VALUES[:1]),
                )
                middle, theirs = time.perf_counter(), VALUES[resnet.classify(picture)]
                times = (middle - start, time.perf_counter() - middle)
                outcomes[name].append((found == {photo.value}, theirs == photo.value, *times))
                if name == photo.source and found != {photo.value}:
                    print(f"{photo.path.name}: labelled {photo.value}, found {found}")
    print_table(
        ["Value right", "Pictures", "Tengxie", resnet.name, "ms Tengxie", f"ms {resnet.name}"],
        (
            [
                name,
                len(rows),
                *(f"{each:.1%}" for each in means[:2]),
                *(f"{1000 * each:.0f}" for each in means[2:]),
            ]
            for name, rows in sorted(outcomes.items(), key=lambda each: each[0] in HARDSHIPS)
            for means in [np.mean(rows, axis=0)]
        ),
    )


def mixed_values(folds: Sequence[Fold]) -> None:
    rng, totals = np.random.default_rng(0), Counter[str]()
    for fold in folds:
        finder, by_value = BanknoteFinder(fold.arrays), defaultdict(list)
        for photo in (each for each in fold.left_out if each.value and each.source != "several"):
            by_value[photo.value or 0].append(photo)
        for count in [*range(2, 8), 12] * 3:
            values, banknotes = rng.choice(list(by_value), count).tolist(), []
            for value in values:
                scan = by_value[value][int(rng.integers(len(by_value[value])))].scan()
                fit = finder.find(scan)[0][0].fit
                width, height = fit.template.design.size
                banknotes.append(cut_out(scan, fit.corners, (5 * width, 5 * height)))
            true, found = (
                Counter(values),
                Counter(values_in(counter_of(fold), Scan.of(together(rng, banknotes)))),
            )
            totals.update(
                {"Composed photos": 1, "Wholly right": int(true == found), "Notes": count}
            )
            totals.update(
                {"Missed": (true - found).total(), "Wrong or extra": (found - true).total()}
            )
    print_table(list(totals), [list(totals.values())])


def serials(sources: Sources, photos: Sequence[Photo], folds: Sequence[Fold]) -> None:
    """`tinymind` is cross-validated in five parts, and each other source is left out whole."""
    peer, outcomes = RapidOCR(params={"Global.log_level": "error"}), defaultdict(list)
    for fold in folds:
        fitter, parts = (
            SerialFitter(sources, photos, fold.arrays),
            defaultdict(list),
        )
        for index, photo in enumerate(each for each in fold.left_out if each.serial):
            parts[photo.source, index % 5 * (photo.source == "tinymind")].append(photo)
        for part in parts.values():
            reader = BanknoteReader(fold.arrays | fitter.fit(left_out=part))
            for photo in part:
                start, scan = time.perf_counter(), photo.scan()
                entry = entries_on(reader.read_page(scan.page(with_picture=False), scan))[0]
                middle, texts = time.perf_counter(), getattr(peer(str(photo.path)), "txts", None)
                times = (middle - start, time.perf_counter() - middle)
                right, theirs = (
                    entry.serial == photo.serial,
                    photo.serial in "".join(texts or ()).replace(" ", ""),
                )
                outcomes[photo.source].append(
                    (right, theirs, entry.is_doubtful, not right and not entry.is_doubtful, *times)
                )
                if not right and photo.source != "tinymind-figures":
                    print(f"{photo.path.name}: labelled {photo.serial}, read {entry.serial}")
                time.sleep(0.05)  # the peer's threads spin for a moment
    print_table(
        [
            "Serial exactly right",
            "Pictures",
            "Tengxie",
            "RapidOCR",
            "Marked doubtful",
            "Wrong and unmarked",
            "ms Tengxie",
            "ms RapidOCR",
        ],
        (
            [
                name,
                len(rows),
                *(f"{each:.0f}" for each in sums[:4]),
                *(f"{1000 * each / len(rows):.0f}" for each in sums[4:]),
            ]
            for name, rows in outcomes.items()
            for sums in [np.sum(rows, axis=0)]
        ),
    )


if __name__ == "__main__":
    data = parse_sources(__doc__)
    everything = load_photos(data)
    both = [make_fold(data, everything, name) for name in LEFT_OUT]
    serials(data, everything, both)
    mixed_values(both)
    shipped, written = BanknoteReader().counter, list(real_cases(data))
    valued = sum(bool(values_in(shipped, next(load_scans(case.path)))) for case in written)
    print_table(["Handwritten pages and lines", "Given a value"], [[len(written), valued]])
    face_values(both)
