"""Rebuild a shipped model or asset: `python -m tools.models WHAT --data FOLDER`."""

import argparse
from pathlib import Path

import cv2
from tengxie.engine.core.alphabet import SYMBOLS
from tengxie.engine.core.model_files import save_arrays

from .sources import Sources


def _characters(sources: Sources, minutes: float) -> None:
    from .characters.classes import choose_classes, count_characters
    from .characters.export import export_model
    from .characters.fit_network import fit_network
    from .characters.samples import Samples

    frequencies, checkpoint = count_characters(sources), sources.cache("network.safetensors")
    classes = choose_classes(frequencies)
    classes = sources.scaled(classes, classes[:30] + classes[classes.index(SYMBOLS[0]) :])
    samples = Samples(sources, classes, frequencies, seed=0)
    fit_network(samples, checkpoint, minutes)
    export_model(sources, samples, checkpoint, sources.output("models/characters.npz"))


def _language(sources: Sources) -> None:
    from .text.corpus import gather_paragraphs
    from .text.fit_language import fit_language

    fit_language(gather_paragraphs(sources), sources.output("models/language.npz"))


def _search(sources: Sources) -> None:
    from tengxie.engine.characters.classifier import Classifier
    from tengxie.engine.decoding.weights import weights_path
    from tengxie.engine.language.ngram import LanguageModel
    from tengxie.engine.recogniser import ENGINES

    from .search.examples import load_tuning_pages
    from .search.fit_pruner import fit_pruner
    from .search.fit_weights import fit_weights, make_examples

    classifier, language = Classifier(), LanguageModel()
    pages = load_tuning_pages(sources, classifier)
    for engine in ENGINES:
        screen = fit_pruner(pages, with_reader=engine == "best")
        examples = make_examples(pages, classifier, language, screen, with_reader=engine == "best")
        fit_weights(examples, language, screen).save(
            sources.output(f"models/{weights_path(engine).name}")
        )


def _reader(sources: Sources) -> None:
    from .search.fit_reader_means import fit_reader_means

    fit_reader_means(sources)


def _banknotes(sources: Sources) -> None:

    from .banknotes.fit import fit_banknotes

    save_arrays(sources.output("models/banknotes.npz"), "notes", **fit_banknotes(sources))


def _assets(sources: Sources) -> None:
    from .make_assets import make_font, make_pictures

    make_font(sources)
    make_pictures(sources)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.models", description=__doc__)
    parser.add_argument(
        "what", choices=("characters", "language", "search", "reader", "banknotes", "assets")
    )
    parser.add_argument("--data", type=Path, default=Path("data"), help="see docs/models.md")
    parser.add_argument(
        "--work", type=Path, default=Path("work"), help="for npm packages and checkpoints"
    )
    parser.add_argument("--minutes", type=float, default=118, help="of training for the network")
    parser.add_argument(
        "--trial", action="store_true", help="run each step on a little data, into WORK/trial"
    )
    options = parser.parse_args()
    sources = Sources(options.data, options.work, options.trial)
    cv2.setNumThreads(0)
    if options.what == "characters":
        _characters(sources, sources.scaled(options.minutes, 0.01))
    else:
        {
            "language": _language,
            "search": _search,
            "reader": _reader,
            "banknotes": _banknotes,
            "assets": _assets,
        }[options.what](sources)


if __name__ == "__main__":
    main()
