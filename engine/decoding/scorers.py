"""Ask every scorer about one line image, the cheap ones first."""

import numpy as np

from ..characters.classifier import Classifier
from ..core.perceptron import Perceptron
from ..language.ngram import LanguageModel
from ..lines.reader import Frames, LineReader
from ..segmentation.line_images import LineImage
from .candidates import glyphs_of, list_candidates, prune
from .cuts import cut
from .lattice import Lattice, LatticeBuilder
from .own_scorer import OwnScorer
from .writer_adapter import WriterAdapter

_PRUNER_SLACK, _SLACK_WHERE_SURE = 9.0, 5.5


class Scorers:
    def __init__(
        self,
        classifier: Classifier,
        language: LanguageModel,
        pruner: Perceptron,
        reader: LineReader | None,
    ):
        self._classifier, self._pruner, self._reader = classifier, pruner, reader
        self._builder = LatticeBuilder(classifier, language)

    def infer(self, line_image: LineImage) -> Frames | None:
        return self._reader.read(line_image.soft_ink) if self._reader else None

    def lattice(
        self,
        line_image: LineImage,
        frames: Frames | None,
        adapter: WriterAdapter,
        whole: bool = False,
        own: OwnScorer | None = None,
    ) -> Lattice:
        """With `whole`, all of the line image's ink is taken as one character."""
        line_image = line_image.with_faint_marks(frames.marks) if frames else line_image
        slices = cut(line_image.ink, frames.borders() if frames else np.zeros(0))
        candidates = list_candidates(slices, frames, whole)
        odds = np.zeros(1) if whole else self._pruner(candidates.geometric_features)
        are_sure = frames.are_sure_about(*candidates.spans.T) if frames else False
        chosen = prune(candidates, odds, np.where(are_sure, _SLACK_WHERE_SURE, _PRUNER_SLACK))
        candidates = candidates.take(chosen)
        embeddings = self._classifier.features(glyphs := glyphs_of(line_image, slices, candidates))
        opinion = own.opinion(glyphs, embeddings, odds[chosen] + 9 * whole) if own else None
        return self._builder.lattice(
            line_image, slices, candidates, embeddings, odds[chosen], frames, adapter, opinion
        )
