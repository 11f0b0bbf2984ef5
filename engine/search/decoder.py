"""Read a page's lattices: once row by row, then again knowing what the rest of the page says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Integers
from ..document import Char
from ..language.model import LanguageModel
from ..layout.paragraphs import flows_on
from .beam import Trellis, best_paths
from .kinds import KIND_OF, Kind
from .lattice import Lattice
from .look_alikes import Examples, alike_terms, context_hints
from .paths import slots_on_path
from .review import confidences, review
from .slots import Slot, look_of
from .weights import Weights


@dataclass(frozen=True)
class InformedRow:
    trellis: Trellis
    alike: Floats  # guess x ALIKE_TERMS


def _text_guesses(lattice: Lattice, path: Integers) -> Integers:
    return path[KIND_OF[lattice.code_points[path]] < Kind.CROSSED_OUT]


class Decoder:
    def __init__(self, language: LanguageModel, weights: Weights) -> None:
        self.language, self.weights = language, weights

    def trellis(self, lattice: Lattice, before: str = "", after: str = "") -> Trellis:
        candidates, owners = lattice.candidates, lattice.owners
        tokens = self.language.tokens(lattice.code_points)
        scores = lattice.terms @ self.weights.terms + lattice.personal
        return Trellis(
            candidates.firsts[owners], candidates.ends[owners], tokens, scores, before, after
        )

    def paths(self, trellises: Sequence[Trellis]) -> list[Integers]:
        return best_paths(trellises, self.language, self.weights.path)

    def inform(
        self, lattices: Sequence[Lattice], elsewhere: Sequence[Char] = ()
    ) -> list[InformedRow]:
        """Each row's trellis, with the text around it and the support of look-alike boxes."""
        trellises = [self.trellis(lattice) for lattice in lattices]
        paths = [_text_guesses(*each) for each in zip(lattices, self.paths(trellises), strict=True)]
        written = [index for index, path in enumerate(paths) if len(path)]
        texts = [
            "".join(map(chr, each.code_points[path]))
            for each, path in zip(lattices, paths, strict=True)
        ]
        boxes = [
            each.candidates.boxes[each.owners[path]]
            for each, path in zip(lattices, paths, strict=True)
        ]
        if len(written) > 1:  # a line on its own may have been cut from anywhere
            trellises = [replace(trellis, before="\n") for trellis in trellises]
        extents = [lattices[row].strip.extent_of(boxes[row]) for row in written]
        for upper, lower, flows in zip(written, written[1:], flows_on(extents), strict=False):
            if flows:
                trellises[upper] = replace(trellises[upper], after=texts[lower])
                trellises[lower] = replace(trellises[lower], before=texts[upper])

        passage: list[Slot | str] = []
        for row in written:
            passage += slots_on_path(
                lattices[row], trellises[row].scores, paths[row], self.weights.trust
            )
            passage += "" if trellises[row].after else "\n"
        verdicts = review(passage, self.language, self.weights)
        known = [(char, char.evidence) for char in elsewhere if char.evidence and char.written]
        looks = [each.slot.look for each in verdicts] + [look_of(evidence) for _, evidence in known]
        rows = [row for row in written for _ in paths[row]]
        examples = Examples(
            np.array(looks, np.float32).reshape(len(looks), lattices[0].looks.shape[1]),
            np.array(
                [ord(each.ranking[0]) for each in verdicts] + [ord(char.text) for char, _ in known],
                int,
            ),
            np.append(confidences(verdicts, self.weights), [char.confidence for char, _ in known]),
            np.array(rows + [-1] * len(known)),
            np.concatenate(
                [*(each[:, [0, 2]].mean(axis=1) for each in boxes), np.zeros(len(known))]
            ),
            *context_hints(verdicts, self.language, self.weights.path[0]),
        )
        informed = []
        for row, (lattice, trellis) in enumerate(zip(lattices, trellises, strict=True)):
            alike = alike_terms(lattice, row, examples)
            informed.append(
                InformedRow(
                    replace(trellis, scores=trellis.scores + alike @ self.weights.alike), alike
                )
            )
        return informed
