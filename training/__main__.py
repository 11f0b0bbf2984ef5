"""Rebuild a shipped model or asset: `python -m tengxie.training WHAT --data FOLDER`."""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cv2

from ..engine.model_files import SHIPPED_MODELS, save_arrays
from .sources import Sources


def _characters(sources: Sources, minutes: float) -> None:
    from .characters.classes import choose_classes, count_characters
    from .characters.export import export_model
    from .characters.fit_network import fit_network
    from .characters.samples import Samples

    frequencies, checkpoint = count_characters(sources), sources.work / "network.safetensors"
    samples = Samples(sources, choose_classes(frequencies), frequencies, seed=0)
    fit_network(samples, checkpoint, minutes)
    export_model(sources, samples, checkpoint, SHIPPED_MODELS / "characters.npz")


def _language(sources: Sources) -> None:
    from .text.corpus import gather_paragraphs
    from .text.fit_language import fit_language

    fit_language(gather_paragraphs(sources), SHIPPED_MODELS / "language.npz")


def _search(sources: Sources) -> None:
    from ..engine.characters.classifier import Classifier
    from ..engine.language.model import LanguageModel
    from ..engine.recogniser import ENGINES
    from ..engine.search.weights import weights_path
    from .search.examples import load_tuning_pages
    from .search.fit_screen import fit_screen
    from .search.fit_weights import fit_weights, make_examples

    classifier, language = Classifier(), LanguageModel()
    pages = load_tuning_pages(sources, classifier)
    for engine in ENGINES:
        screen = fit_screen(pages, with_reader=engine == "best")
        examples = make_examples(pages, classifier, language, screen, with_reader=engine == "best")
        fit_weights(examples, language, screen).save(weights_path(engine))


def _reader(sources: Sources) -> None:
    from .search.fit_reader_means import fit_reader_means

    fit_reader_means(sources)


def _notes(sources: Sources) -> None:
    from ..engine.notes.reader import MODEL_FILE
    from .notes.fit import fit_notes

    save_arrays(MODEL_FILE, "notes", **fit_notes(sources))


def _assets(sources: Sources) -> None:
    from .make_assets import make_font, make_pictures

    make_font()
    make_pictures(sources)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tengxie.training", description=__doc__)
    parser.add_argument(
        "what", choices=("characters", "language", "search", "reader", "notes", "assets")
    )
    parser.add_argument("--data", type=Path, default=Path("data"), help="see docs/models.md")
    parser.add_argument(
        "--work", type=Path, default=Path("work"), help="for npm packages and checkpoints"
    )
    parser.add_argument("--minutes", type=float, default=118, help="of training for the network")
    options = parser.parse_args()
    sources = Sources(options.data, options.work)
    sources.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(0)
    if options.what == "characters":
        _characters(sources, options.minutes)
    else:
        {
            "language": _language,
            "search": _search,
            "reader": _reader,
            "notes": _notes,
            "assets": _assets,
        }[options.what](sources)


main()
