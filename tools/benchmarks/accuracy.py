"""Errors and time for each source, beside RapidOCR in the same run."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rapidocr import RapidOCR
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.characters.single import ShippedModel
from tengxie.engine.core.alphabet import COMMON, is_chinese
from tengxie.engine.core.geometry import Box
from tengxie.engine.document.model import Page
from tengxie.engine.recogniser import Recogniser
from tengxie.training.datasets import load_dataset

from ..models.pages.generate import generate_pages, load_truth, true_text
from ..models.sources import Sources, Split
from .common import (
    Case,
    forms,
    parse_sources,
    print_table,
    read_file,
    real_cases,
    recognisers,
)
from .scoring import Tally, doubt_counts, form_counts, scored, without_punctuation

PEER, GENERATED, TURNED = "RapidOCR", "generated, upright", "generated, turned"
_SURE_SCORE = 0.98


def generated_cases(sources: Sources) -> Iterator[Case]:
    for path in generate_pages(sources, Split.MEASURE):
        look = path.stem.split("-")[0]  # the peer does not try to read turned pages
        group, source = (TURNED, TURNED) if look == "turned" else (GENERATED, look)
        yield Case(group, source, path, true_text(load_truth(path)))


def well_boxed(page: Page, path: Path) -> list[bool]:
    found = [char.box for _, char in page.places()]
    true = [char for line in load_truth(path) for char in line if is_chinese(char.text)]
    return [any(Box(*map(round, char.box)).overlap(box) >= 0.6 for box in found) for char in true]


def single_characters(sources: Sources) -> None:
    model, rows = ShippedModel(Classifier()), []
    for name in ("first100-test", "unscanned-classes-test"):
        scans = load_dataset([sources.data / f"characters/scans/{name}.npz"], print)
        truth = np.array([model.labels.index(label) for label in scans.labels])
        odds = [model.probabilities(scans.glyphs, alphabet) for alphabet in (COMMON, ())]
        shares = [np.mean(each.argmax(axis=1) == truth) for each in odds] + [
            odds[0].max(axis=1).mean()
        ]
        rows.append([name, *(f"{share:.1%}" for share in shares)])
    print_table(
        ["Single characters", "3,755-way", "All classes", "Mean confidence, 3,755-way"], rows
    )


def _is_clearly_worse(ours: int, theirs: int, length: int) -> bool:
    return ours - theirs > max(0.02 * length, 3)


def pages_and_lines(sources: Sources, engines: dict[str, Recogniser], peer: RapidOCR) -> None:
    tallies: dict[tuple[str, str], dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    doubts: dict[tuple[str, str], list[tuple[int, ...]]] = defaultdict(list)
    boxes: dict[str, list[bool]] = defaultdict(list)
    worse = Counter[tuple[str, str]]()
    letters: dict[tuple[str, str], Tally] = defaultdict(Tally)
    for case in (*real_cases(sources), *generated_cases(sources)):
        keys, errors = dict.fromkeys([(case.group, case.group), (case.group, case.source)]), {}
        for name in (*engines, PEER) if case.group != TURNED else engines:
            start = time.perf_counter()
            if name == PEER:
                result = peer(str(case.path), use_det=not case.is_one_line)
                text = "".join(getattr(result, "txts", None) or ())
            else:
                page = read_file(engines[name], case.path)
                text = page.text
            seconds = time.perf_counter() - start
            for key in keys:
                errors[name] = tallies[key][name].add(case.truth, text, seconds)
            if name == PEER:
                time.sleep(0.05)  # its threads spin for a moment, which would slow the next engine
                if _is_clearly_worse(errors["large"], errors[PEER], len(scored(case.truth))):
                    worse.update(list(keys))
            else:
                letters[case.group, name].add(
                    without_punctuation(case.truth), without_punctuation(text)
                )
                doubts[case.group, name].append(doubt_counts(page, case.truth))
                boxes[name] += well_boxed(page, case.path) if case.group == GENERATED else []

    names, groups = [*engines, PEER], list(dict.fromkeys(group for group, _ in tallies))
    rows = []
    for group, source in sorted(
        tallies, key=lambda key: (groups.index(key[0]), key[1] != key[0], key[1])
    ):
        row = [tallies[group, source][name] for name in names]
        rates = (f"{each.rate:.1%}" if each.files else "" for each in row)
        times = (f"{each.seconds / each.files:.2f}" if each.files else "" for each in row)
        losses = f"{worse[group, source]} of {row[0].files}" if row[-1].files else ""
        title = f"**{group}**" if source == group else source
        rows.append([title, row[0].length, *rates, losses, *times])
    print_table(
        [
            "Source",
            "Characters",
            *(f"CER {name}" for name in names),
            "Files clearly worse",
            *(f"s {name}" for name in names),
        ],
        rows,
    )
    totals = {key: np.sum(counts, axis=0).tolist() for key, counts in doubts.items()}
    print_table(
        [
            "Source",
            "Engine",
            "CER without punctuation",
            "Files with a CER over 30%",
            "Wrong characters marked",
            "All characters marked",
        ],
        (
            [
                group,
                name,
                f"{letters[group, name].rate:.1%}",
                tallies[group, group][name].bad_files,
                f"{caught / max(1, wrong):.0%}",
                f"{marked / count:.1%}",
            ]
            for (group, name), (caught, wrong, marked, count) in totals.items()
        ),
    )
    print_table(
        ["Engine", "Chinese characters boxed at IoU 0.6"],
        ([name, f"{np.mean(hits):.1%}"] for name, hits in boxes.items()),
    )


def unlabelled_forms(sources: Sources, engines: dict[str, Recogniser], peer: RapidOCR) -> None:
    counts = defaultdict(list)
    for path in forms(sources):
        result = peer(str(path), use_det=True)
        lines = zip(result.txts, result.scores, strict=True)
        sure = [text for text, score in lines if score >= _SURE_SCORE]
        for name, recogniser in engines.items():
            counts[name].append(form_counts(sure, read_file(recogniser, path).text))
    print_table(
        ["Forms, of the peer's sure lines", "Characters kept", "Numbers kept exactly"],
        (
            [name, f"{kept / length:.1%}", f"{exact:.0f} of {numbers:.0f} ({exact / numbers:.0%})"]
            for name, rows in counts.items()
            for kept, length, exact, numbers in [np.sum(rows, axis=0)]
        ),
    )


if __name__ == "__main__":
    data = parse_sources(__doc__)
    ours = recognisers()
    single_characters(data)
    rapid = RapidOCR(params={"Global.log_level": "error"})
    pages_and_lines(data, ours, rapid)
    unlabelled_forms(data, ours, rapid)
