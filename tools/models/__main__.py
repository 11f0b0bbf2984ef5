"""Rebuild a shipped model or asset: `python -m tools.models WHAT --data FOLDER`."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2
from tengxie.engine.core.alphabet import SYMBOLS
from tengxie.engine.core.model_files import save_arrays

from .sources import Sources


def _characters(sources: Sources) -> None:
    from .characters.classes import choose_classes, count_characters
    from .characters.export import export_model
    from .characters.fit_network import fit_network
    from .characters.samples import Samples

    frequencies, checkpoint = count_characters(sources), sources.cache("network.safetensors")
    classes = choose_classes(frequencies)
    classes = sources.scaled(classes, classes[:30] + classes[classes.index(SYMBOLS[0]) :])
    samples = Samples(sources, classes, frequencies, seed=0)
    fit_network(samples, checkpoint, sources.training_minutes(118), sources.refine)
    export_model(sources, samples, checkpoint)


def _segmentation(sources: Sources) -> None:
    from .segmentation.fit import fit_segmentation

    fit_segmentation(sources, sources.training_minutes(64))


def _language(sources: Sources) -> None:
    from .text.corpus import gather_paragraphs
    from .text.fit_language import fit_language

    fit_language(gather_paragraphs(sources), sources.output("models/language.npz"))


def _search(sources: Sources) -> None:
    from tengxie.engine.characters.classifier import Classifier
    from tengxie.engine.decoding.weights import weights_path
    from tengxie.engine.language.ngram import LanguageModel
    from tengxie.engine.recogniser import ENGINES

    from .search.fit import fit_search, tuning_pages

    classifier, language = Classifier(), LanguageModel()
    pages = tuning_pages(sources, classifier, language)
    for engine in ENGINES:
        for name, weights in fit_search(pages, classifier, language, engine):
            weights.save(sources.output(f"models/{weights_path(name).name}"))


def _reader(sources: Sources) -> None:
    from .search.fit_reader_means import fit_reader_means

    fit_reader_means(sources)


def _banknotes(sources: Sources) -> None:
    from .banknotes.fit import fit_banknotes

    save_arrays(sources.output("models/banknotes.npz"), "notes", **fit_banknotes(sources))


def _banknote_cells(sources: Sources) -> None:
    from .banknotes.fit_cells import fit_cells

    save_arrays(sources.output("models/banknote-cells.npz"), "cells", **fit_cells(sources))


def _assets(sources: Sources) -> None:
    from .make_assets import make_font, make_pictures

    make_font(sources)
    make_pictures(sources)


_COMMANDS: dict[str, Callable[[Sources], None]] = {
    "characters": _characters,
    "segmentation": _segmentation,
    "language": _language,
    "search": _search,
    "reader": _reader,
    "banknotes": _banknotes,
    "banknote-cells": _banknote_cells,
    "assets": _assets,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.models", description=__doc__)
    add = parser.add_argument
    add("what", choices=_COMMANDS)
    add("--data", type=Path, default=Path("data"), help="see docs/models.md")
    add("--work", type=Path, default=Path("work"), help="for npm packages and checkpoints")
    add("--minutes", type=float, help="of training for a network, in place of the usual")
    add("--refine", action="store_true", help="train the shipped networks further")
    add("--trial", action="store_true", help="run each step on a little data, into WORK/trial")
    options = parser.parse_args()
    cv2.setNumThreads(0)
    _COMMANDS[options.what](
        Sources(options.data, options.work, options.trial, options.minutes, options.refine)
    )


if __name__ == "__main__":
    main()
