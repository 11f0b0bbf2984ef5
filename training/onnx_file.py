"""Export a trained SVM, with its PCA, for other programs."""

import json
import warnings

import numpy as np
from skl2onnx import to_onnx
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from .fit import Trained


def onnx_file(trained: Trained) -> bytes:
    """Rows of features go in, and `label` comes out: an index into the metadata's `labels`."""
    machine, pca = trained.machine, trained.pca
    options = {} if isinstance(machine, LinearSVC) else {"zipmap": False}
    if isinstance(machine, OneVsRestClassifier):
        options["raw_scores"] = True
    example = np.zeros((1, (pca or machine).n_features_in_), np.float32)
    pipeline, versions = make_pipeline(*filter(None, [pca]), machine), {"": 17, "ai.onnx.ml": 1}
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # skl2onnx's own
        model = to_onnx(
            pipeline, example, "tengxie", options={id(machine): options}, target_opset=versions
        )
    for key, value in (
        ("labels", trained.arrays["labels"].tolist()),
        ("features", trained.recipe.features),
    ):
        model.metadata_props.add(key=key, value=json.dumps(value, ensure_ascii=False))
    return model.SerializeToString()
