"""Each model-building command runs to its end on a little data, and what it writes can be used."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from tengxie.engine.banknotes.cell_network import CellNetwork
from tengxie.engine.banknotes.reader import BanknoteReader
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.model_files import load_arrays
from tengxie.engine.decoding.weights import load_weights
from tengxie.engine.language.ngram import LanguageModel
from tengxie.engine.segmentation.networks import Segmenter

CHECKOUT = Path(__file__).parents[1]
CELLS = "models/banknote-cells.npz"
USES = {
    "characters": lambda built: "‰" in Classifier(built / "models/characters.npz").classes,
    "segmentation": lambda built: Segmenter(built / "models/segmentation.npz"),
    "language": lambda built: LanguageModel(built / "models/language.npz").context("合同"),
    "search": lambda built: np.isfinite(load_weights(built / "models/search-svm.npz").doubt).all(),
    "reader": lambda built: load_arrays(built / "models/reader-means.npz", "reader-means")[
        "means"
    ].any(),
    "banknotes": lambda built: BanknoteReader(load_arrays(built / "models/banknotes.npz", "notes")),
    "banknote-cells": lambda built: CellNetwork(load_arrays(built / CELLS, "cells")),
    "assets": lambda built: Image.open(built / "assets/samples/iou.jpg").width == 1240,
}


@pytest.mark.parametrize("command", USES)
def test_a_trial_run(shared_data, tmp_path, command):
    packages = CHECKOUT / "work/node_modules"
    if not (find_spec("torch") and packages.is_dir() and shutil.which("tslminfo")):
        pytest.skip("building models needs the packages that docs/models.md lists")
    (tmp_path / "node_modules").symlink_to(packages)
    options = ["--trial", "--data", shared_data, "--work", tmp_path]
    subprocess.run(
        [sys.executable, "-m", "tools.models", command, *options], cwd=CHECKOUT, check=True
    )
    assert USES[command](tmp_path / "trial")
