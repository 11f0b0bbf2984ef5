"""Read a page's lattices: once row by row, then again knowing what the rest of the page says."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..core.alphabet import code_points_of
from ..core.arrays import Floats, Integers
from ..core.kinds import KIND_OF, Kind
from ..document.model import Char
from ..language.masked import MaskedLanguageModel
from ..language.ngram import LanguageModel
from ..layout.paragraphs import Extent, begins_clause, flows_on
from ..segmentation.page import SIZE
from .beam import BestPath, Trellis, best_paths
from .gaps import FirstReading, gap_features
from .lattice import Lattice
from .look_alikes import Examples, context_hints, look_alike_features
from .paths import segments_on_path, trust_features
from .rescoring import confidences, rescore
from .segments import Segment
from .weights import Weights


@dataclass(frozen=True)
class InformedRow:
    trellis: Trellis
    alike: Floats  # edge x LOOK_ALIKE_FEATURES
    gaps: Floats = field(default_factory=lambda: np.zeros(0))  # edge x GAP_FEATURES

    def weighing(self, gap_weights: Floats) -> InformedRow:
        context = self.gaps @ gap_weights
        scores = self.trellis.scores - self.trellis.context + context
        return replace(self, trellis=replace(self.trellis, scores=scores, context=context))


def _boxes_on(lattice: Lattice, path: Integers) -> Integers:
    return lattice.candidates.boxes[lattice.owners[path]]


def _extent_of(lattice: Lattice, path: Integers) -> Extent:
    xs = lattice.line_image.corners_of(_boxes_on(lattice, path))[..., 0]
    return Extent(float(xs.min()), float(xs.max()), lattice.line_image.size)


def _in_context(
    lattices: Sequence[Lattice], trellises: list[Trellis], paths: list[Integers]
) -> list[Trellis]:
    """Tell each row what comes before and after it in its paragraph."""
    written = [row for row, path in enumerate(paths) if len(path)]
    if len(written) < 2:  # a line on its own may have been cut from anywhere
        return trellises
    trellises = [replace(trellis, before="\n") for trellis in trellises]
    texts = {row: "".join(map(chr, lattices[row].code_points[paths[row]])) for row in written}
    extents = [_extent_of(lattices[row], paths[row]) for row in written]
    for upper, lower, flows in zip(written, written[1:], flows_on(extents), strict=False):
        if flows and not begins_clause(texts[lower], texts[upper]):
            trellises[upper] = replace(trellises[upper], after=texts[lower])
            trellises[lower] = replace(trellises[lower], before=texts[upper])
    return trellises


class Decoder:
    def __init__(self, language: LanguageModel, weights: Weights) -> None:
        self._language, self._weights = language, weights

    def trellis(self, lattice: Lattice, before: str = "", after: str = "") -> Trellis:
        candidates, owners = lattice.candidates, lattice.owners
        tokens = self._language.tokens(lattice.code_points)
        scores = lattice.features @ self._weights.features + lattice.personal
        scores += self._weights.edge_network(lattice.inputs_for(slice(None)))
        return Trellis(
            candidates.firsts[owners], candidates.ends[owners], tokens, scores, before, after
        )

    def paths(self, trellises: Sequence[Trellis]) -> list[BestPath]:
        return best_paths(trellises, self._language, self._weights.path)

    def text_paths(self, trellises: Sequence[Trellis]) -> list[BestPath]:
        """Without the ink that is not text."""
        return [
            replace(path, edges=path.edges[trellis.tokens[path.edges] != 0])
            for trellis, path in zip(trellises, self.paths(trellises), strict=True)
        ]

    def text_of(self, lattice: Lattice) -> str:
        (path,) = self.text_paths([self.trellis(lattice)])
        return "".join(map(chr, lattice.code_points[path.edges]))

    def segments(self, lattice: Lattice, trellis: Trellis, path: BestPath) -> list[Segment]:
        trusts = self._weights.trust(trust_features(lattice, path))
        return segments_on_path(lattice, trellis, path.edges, trusts)

    def passage(
        self, lattices: Sequence[Lattice], trellises: Sequence[Trellis], paths: Sequence[BestPath]
    ) -> list[Segment | str]:
        passage: list[Segment | str] = []
        for lattice, trellis, path in zip(lattices, trellises, paths, strict=True):
            passage += self.segments(lattice, trellis, path)
            passage += "\n" if len(path.edges) and not trellis.after else ""
        return passage

    def inform(
        self,
        lattices: Sequence[Lattice],
        elsewhere: Sequence[Char] = (),
        masked: MaskedLanguageModel | None = None,
    ) -> list[InformedRow]:
        """Each row's trellis, with the text around it and the support of look-alike boxes."""
        trellises = [self.trellis(lattice) for lattice in lattices]
        first_paths = self.text_paths(trellises)
        paths = [path.edges for path in first_paths]
        trellises = _in_context(lattices, trellises, paths)
        passage = self.passage(lattices, trellises, first_paths)
        examples = self._examples(lattices, passage, paths, elsewhere)
        informed = []
        for row, (lattice, trellis) in enumerate(zip(lattices, trellises, strict=True)):
            alike = look_alike_features(lattice, row, examples)
            scores = trellis.scores + alike @ self._weights.alike
            informed.append(InformedRow(replace(trellis, scores=scores), alike))
        if not masked:
            return informed
        text = "".join(each if isinstance(each, str) else each.text for each in passage)
        places = np.flatnonzero([isinstance(each, Segment) for each in passage])
        bounds = np.cumsum([*map(len, paths)])
        rows = [
            FirstReading(*each)
            for each in zip(
                lattices,
                first_paths,
                np.split(places, bounds),
                np.split(examples.confidences, bounds),
                strict=False,
            )
        ]
        return [
            replace(row, gaps=gaps).weighing(self._weights.gaps)
            for row, gaps in zip(
                informed, gap_features(text, rows, self._language, masked), strict=True
            )
        ]

    def _examples(
        self,
        lattices: Sequence[Lattice],
        passage: Sequence[Segment | str],
        paths: list[Integers],
        elsewhere: Sequence[Char],
    ) -> Examples:
        rescorings = rescore(passage, self._language, self._weights)
        here = code_points_of("".join(rescored.ranking[0] for rescored in rescorings))
        lefts, _, rights, _ = np.concatenate(list(map(_boxes_on, lattices, paths, strict=True))).T
        widths = (rights - lefts)[KIND_OF[here] == Kind.COMMON]

        known = [(char, char.evidence) for char in elsewhere if char.evidence and char.written]
        embeddings = [rescored.segment.embedding for rescored in rescorings] + [
            each.vector for _, each in known
        ]
        return Examples(
            np.array(embeddings, np.float32).reshape(
                len(embeddings), lattices[0].embeddings.shape[1]
            ),
            np.append(here, code_points_of("".join(char.text for char, _ in known))),
            np.append(
                confidences(rescorings, self._weights), [char.confidence for char, _ in known]
            ),
            np.array([row for row, path in enumerate(paths) for _ in path] + [-1] * len(known)),
            np.append((lefts + rights) / 2, np.zeros(len(known))),
            float(np.median(np.append(widths, [0.9 * SIZE] * 2))),
            *context_hints(rescorings, self._language, self._weights.path[0]),
        )
