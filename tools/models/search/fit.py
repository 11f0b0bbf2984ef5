"""Fit the pruner and the search's weights, on generated pages and on real ones."""

from pathlib import Path

from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.parallel import in_order
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.ngram import LanguageModel

from ..pages.figure_pages import figure_pages
from ..pages.generate import generate_pages
from ..sources import Sources, Split
from .alignment import aligned
from .examples import PageLoader, TuningPage
from .fit_pruner import fit_pruner
from .fit_weights import fit_weights, lattices_of, make_examples, starting_weights

_EVERY_ESSAY = 7  # more would outweigh adults' writing


def tuning_pages(
    sources: Sources, classifier: Classifier, language: LanguageModel
) -> list[TuningPage]:
    loader = PageLoader(classifier)
    paths = [*generate_pages(sources, Split.TUNE), *figure_pages(sources, Split.TUNE)]
    generated = [each.result() for each in in_order(loader.generated, paths)]
    lattices = lattices_of(
        classifier, language, fit_pruner(generated, with_reader=True), with_reader=True
    )

    def real(labelled: tuple[Path, str]) -> TuningPage:
        page = loader.unlabelled(labelled[0])
        return aligned(page, labelled[1], lattices(page), starting_weights())

    labelled = [
        each
        for name, step in (("casia-pages", 1), ("casia-lines", 1), ("essays", _EVERY_ESSAY))
        for each in sources.prose(name, "train")[::step][: sources.scaled(None, 1)]
    ]
    pages = generated + [each.result() for each in in_order(real, labelled)]
    return [page for page in pages if page.line_images]


def fit_search(
    pages: list[TuningPage], classifier: Classifier, language: LanguageModel, engine: str
) -> Weights:
    pruner = fit_pruner(pages, with_reader=engine == "best")
    examples = make_examples(pages, lattices_of(classifier, language, pruner, engine == "best"))
    return fit_weights(examples, language, pruner)
