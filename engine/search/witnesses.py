"""Ask every witness about one strip, the cheap ones first."""

import numpy as np

from ..characters.classifier import Classifier
from ..language.model import LanguageModel
from ..layout.strips import Strip
from ..line_reader import Frames, LineReader
from .candidates import Screen, glyphs_of, list_candidates, worth_reading
from .cuts import cut
from .handwriting import Handwriting
from .lattice import Guesser, Lattice
from .own_witness import OwnWitness

_SCREEN_SLACK, _SLACK_WHERE_SURE = 9.0, 5.5


class Witnesses:
    def __init__(
        self,
        classifier: Classifier,
        language: LanguageModel,
        screen: Screen,
        reader: LineReader | None,
    ):
        self._classifier, self._screen, self._reader = classifier, screen, reader
        self._guesser = Guesser(classifier, language)

    def listen(self, strip: Strip) -> Frames | None:
        return self._reader.read(strip.soft_ink) if self._reader else None

    def lattice(
        self,
        strip: Strip,
        frames: Frames | None,
        hand: Handwriting,
        whole: bool = False,
        own: OwnWitness | None = None,
    ) -> Lattice:
        """With `whole`, all of the strip's ink is taken as one character."""
        slices = cut(strip.ink, frames.borders() if frames else np.zeros(0))
        candidates = list_candidates(slices, frames, whole)
        odds = np.zeros(1) if whole else self._screen.odds(candidates)
        are_sure = frames.are_sure_about(*candidates.spans.T) if frames else False
        chosen = worth_reading(
            candidates, odds, np.where(are_sure, _SLACK_WHERE_SURE, _SCREEN_SLACK)
        )
        candidates = candidates.take(chosen)
        looks = self._classifier.features(glyphs := glyphs_of(strip, slices, candidates))
        opinion = own.opinion(glyphs, looks, odds[chosen] + 9 * whole) if own else None
        return self._guesser.lattice(strip, candidates, looks, odds[chosen], frames, hand, opinion)
