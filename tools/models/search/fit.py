"""Fit the pruner and the search's weights, on generated pages and on real ones."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.parallel import in_order
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.masked import MaskedLanguageModel, large_model_path
from tengxie.engine.language.ngram import LanguageModel

from ..pages.figure_pages import figure_pages
from ..pages.generate import generate_pages
from ..sources import PROSE, Sources, Split
from .alignment import aligned
from .examples import PageLoader, TuningPage
from .fit_gaps import fit_gaps
from .fit_pruner import fit_pruner
from .fit_weights import fit_weights, starting_weights
from .gains import lattices_of, make_examples

# Adults' writing is scarce, so it counts for more, and comes again with another width and slant.
_ADULTS, _ADULTS_WEIGHT = ("casia-pages", "casia-lines"), 3.0
_STYLES = ((0.86, 0.12), (1.14, -0.12), (0.93, -0.2))


def tuning_pages(
    sources: Sources, classifier: Classifier, language: LanguageModel
) -> list[TuningPage]:
    loader = PageLoader(classifier)
    paths = [*generate_pages(sources, Split.TUNE), *figure_pages(sources, Split.TUNE)]
    generated = [each.result() for each in in_order(loader.generated, paths)]
    lattices = lattices_of(
        classifier, language, fit_pruner(generated, with_reader=True), with_reader=True
    )

    def real(name: str, labelled: tuple[Path, str]) -> list[TuningPage]:
        copies = [page := loader.unlabelled(labelled[0])]
        if name in _ADULTS:
            copies += [loader.restyled(page, *style) for style in _STYLES]
            copies = [replace(each, weight=_ADULTS_WEIGHT) for each in copies]
        return [aligned(each, labelled[1], lattices(each), starting_weights()) for each in copies]

    pages = generated
    for name in PROSE:
        labelled = sources.prose(name, Split.TUNE)[: sources.scaled(None, 1)]
        pages += [
            page for each in in_order(partial(real, name), labelled) for page in each.result()
        ]
    return [page for page in pages if page.line_images]


def fit_search(
    pages: list[TuningPage], classifier: Classifier, language: LanguageModel, engine: str
) -> Iterator[tuple[str, Weights]]:
    """With the name of each set of weights."""
    pruner = fit_pruner(pages, with_reader=engine == "best")
    examples = make_examples(pages, lattices_of(classifier, language, pruner, engine == "best"))
    yield engine, (weights := fit_weights(examples, language, pruner))
    if engine == "best" and not large_model_path().exists():
        print("search-large.npz is not rebuilt; for that, run `tengxie models fetch` first.")
    elif engine == "best":
        yield (
            "large",
            fit_gaps(examples, language, MaskedLanguageModel(large_model_path()), weights),
        )
