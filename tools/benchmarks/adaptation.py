"""What one corrected page teaches about its writer's other pages, over every writer who has several."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from tengxie.engine.core.parallel import in_order
from tengxie.engine.decoding.relearning import learn
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document
from tengxie.engine.recogniser import Recogniser

from ..models.sources import Sources
from .common import (
    Case,
    casia_pages,
    parse_sources,
    print_table,
    read_file,
    real_cases,
    recognisers,
)
from .scoring import Tally, scored, true_readings


def writers(sources: Sources) -> dict[str, list[list[Case]]]:
    """By set. A file's name starts with its writer's number."""
    found: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for case in real_cases(sources):
        if case.group in ("casia-pages", "essays"):
            found[case.group, case.path.stem.replace("_", "-").split("-")[0]].append(case)
    sets = {"casia-pages": [casia_pages(sources)], "essays": []}
    for (group, _), cases in found.items():
        sets[group] += [cases] * (len(cases) > 1)
    return sets


def errors_of(recogniser: Recogniser, cases: Sequence[Case]) -> list[int]:
    """The longest page is corrected. Errors on the others: alone, in their boxes, and read afresh."""
    first, *others = sorted(cases, key=lambda case: -len(scored(case.truth)))
    corrected = read_file(recogniser, first.path)
    for place, text in reversed(
        true_readings(corrected, first.truth.replace("\ufffd", "")).items()
    ):
        corrected = correct(corrected, place, text)
    plain = [read_file(recogniser, case.path) for case in others]
    learnt = learn(Document((corrected, *plain)), recogniser).pages[1:]
    afresh = [read_file(recogniser, case.path, corrected.confirmed_chars) for case in others]
    return [
        sum(Tally().add(case.truth, page.text) for case, page in zip(others, pages, strict=True))
        for pages in (plain, learnt, afresh)
    ]


if __name__ == "__main__":
    sets, rows = writers(parse_sources(__doc__)), []
    for name, engine in recognisers().items():
        for group, each_ones in sets.items():
            outcomes = in_order(partial(errors_of, engine), each_ones)
            errors = np.sum([each.result() for each in outcomes], axis=0)
            rows.append([name, group, len(each_ones), *errors])
    print_table(["Engine", "Set", "Writers", "Errors alone", "Boxes kept", "Read afresh"], rows)
