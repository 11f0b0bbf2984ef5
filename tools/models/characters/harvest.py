"""Cut real characters, crossings-out and wrong cuts from labelled prose, by forced alignment."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.alphabet import CROSSED_OUT, NOT_A_CHARACTER, code_points_of
from tengxie.engine.core.arrays import Ink, Integers
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.core.parallel import CORES
from tengxie.engine.decoding.candidates import inks_of, outlines_of
from tengxie.engine.decoding.decoder import Decoder
from tengxie.engine.decoding.lattice import Lattice
from tengxie.engine.decoding.score_features import SCORE_FEATURES
from tengxie.engine.decoding.weights import load_weights, weights_path
from tengxie.engine.language.ngram import LanguageModel
from tengxie.training.datasets import npz_samples

from ...data.characters import save_scans
from ..search.alignment import align, label_codes
from ..search.examples import PageLoader, same_mark
from ..search.gains import lattices_of
from ..sources import Sources, Split

_PICTURES_A_FILE = 40
_SURE = 2.2  # of 3, from both scorers
_WRONG_CUTS_A_CHARACTER = 0.3
_LEAST_STRAY_SHARE = 0.2  # of a character's ink, lost or gained, that makes a cut wrong
_SVM_ODDS, _READER_ODDS, _WHOLE = map(SCORE_FEATURES.index, ("svm_odds", "reader_odds", "whole"))


def _are_trusted(lattice: Lattice, candidates: Integers, codes: Integers) -> Integers:
    """A label may correct its writer, and the path may have slipped by a character."""
    odds = lattice.features[:, [_SVM_ODDS, _READER_ODDS]]
    own = lattice.owners == candidates[:, None]
    is_right = own & (same_mark(lattice.code_points) == same_mark(codes)[:, None])
    # A bare dot for a comma is how people write, and is to be learnt.
    is_other = own & ~is_right & (KIND_OF[codes] != Kind.PUNCTUATION)[:, None]
    is_refuted = (is_other & (odds.min(axis=1) > _SURE)).any(axis=1)
    is_found = is_right.any(axis=1) | (codes == ord(CROSSED_OUT))
    is_clear = np.pad((is_right & (odds.max(axis=1) > 1)).any(axis=1), 1, constant_values=True)
    is_anchored = is_clear[:-2] & is_clear[2:]
    return is_found & ~is_refuted & (is_anchored | is_clear[1:-1] & (is_clear[:-2] | is_clear[2:]))


def _wrong_cuts(lattice: Lattice, right: Integers, rng: np.random.Generator) -> Integers:
    """Among the ink of trusted characters; mostly those that pass for whole."""
    candidates, masses = lattice.candidates, lattice.slices.masses
    slices = np.arange(len(masses))
    holds = (candidates.firsts[:, None] <= slices) & (slices < candidates.ends[:, None])
    shared = (holds * masses) @ holds[right].T
    stray = (candidates.masses[:, None] - 2 * shared) / candidates.masses[right] + 1
    swallows = (shared > 0.99 * candidates.masses[right]).sum(axis=1) > 1  # a comma weighs little
    is_wrong = (
        ((stray.min(axis=1) > _LEAST_STRAY_SHARE) | swallows)
        & ~(holds & ~holds[right].any(axis=0)).any(axis=1)
        # A lone stroke or dot is, as ink, a 1 or a comma.
        & (outlines_of(candidates.boxes)[:, :2].min(axis=1) > 0.28)
    )
    bounds = lattice.owners.searchsorted(np.arange(len(holds)))
    wholeness = np.minimum.reduceat(lattice.features[:, _WHOLE], bounds)
    order = np.argsort(-wholeness - 1.5 * rng.gumbel(size=len(holds)))
    return order[is_wrong[order]][: round(_WRONG_CUTS_A_CHARACTER * len(right))]


class _Harvester:
    def __init__(self) -> None:
        cv2.setNumThreads(0)
        classifier, language = Classifier(), LanguageModel()
        weights = load_weights(weights_path("best"))
        self._loader, self._decoder = PageLoader(classifier), Decoder(language, weights)
        self._lattices = lattices_of(classifier, language, weights.pruner, with_reader=True)

    def samples(self, picture: Path, label: str) -> Iterator[tuple[Ink, int]]:
        lattices, codes = self._lattices(self._loader.unlabelled(picture)), label_codes(label)
        scores = [self._decoder.trellis(lattice).scores for lattice in lattices]
        rng = np.random.default_rng(0)
        for lattice, path in zip(lattices, align(lattices, scores, codes), strict=True):
            candidates, places = (
                np.array([each for each in path if each[1] >= 0], int).reshape(-1, 2).T
            )
            trusted = _are_trusted(lattice, candidates, codes[places])
            if trusted.sum() <= len(trusted) / 2:  # a neighbouring line, which has no label
                continue
            wrong = _wrong_cuts(lattice, candidates[trusted], rng)
            chosen = lattice.candidates.take(np.append(candidates[trusted], wrong))
            labels = np.append(codes[places[trusted]], code_points_of(NOT_A_CHARACTER * len(wrong)))
            yield from zip(inks_of(lattice.line_image, lattice.slices, chosen), labels, strict=True)


_harvester = cache(_Harvester)  # one for each process


def _harvest_into(path: Path, labelled: Sequence[tuple[Path, str]]) -> None:
    samples = [each for pair in labelled for each in _harvester().samples(*pair)]
    save_scans(path, [(chr(label), 255 - ink) for ink, label in samples])


def harvest(sources: Sources, split: Split, name: str) -> list[tuple[str, Ink]]:
    """Labelled ink from one of PROSE, as the shipped models align it. It is cached in WORK/harvest."""
    labelled = sources.prose(name, split)[: sources.scaled(None, 1)]
    count = -(-len(labelled) // _PICTURES_A_FILE)
    paths = [sources.cache(f"harvest/{name}-{split.name.lower()}-{at}.npz") for at in range(count)]
    Parallel(CORES)(
        delayed(_harvest_into)(path, labelled[at::count])
        for at, path in enumerate(paths)
        if not path.exists()
    )
    return [(label, 255 - grey) for path in paths for _, label, grey in npz_samples(path)]
