"""The character SVM and the network that supplies its features."""

from pathlib import Path

import numpy as np

from ..core.alphabet import CROSSED_OUT, NOT_A_CHARACTER
from ..core.arrays import Floats, Ink
from ..core.inference import start_session
from ..core.model_files import SHIPPED_MODELS, load_arrays
from ..core.onnx_graphs import Graph, Tensor, in_eight_bits, port

SHIPPED_CLASSIFIER = SHIPPED_MODELS / "characters.npz"
_BATCH = 32  # keeps the network's maps in the processor's cache


class FeatureExtractor:
    def __init__(self, network: bytes) -> None:
        self._session = start_session(network)

    def features(self, glyphs: Ink) -> Floats:
        batches = (glyphs[start : start + _BATCH] for start in range(0, len(glyphs), _BATCH))
        return np.concatenate([self._session.run(None, {"glyphs": each})[0] for each in batches])


def _product_with(weights: Floats) -> bytes:
    """In 8 bits, the weights stay in the processor's cache from one line to the next."""
    graph = Graph()
    scores = graph.add("DynamicQuantizeMatMul", "features", *in_eight_bits(weights))
    return graph.as_file([port("features", Tensor.FLOAT)], port(scores, Tensor.FLOAT), {})


class Classifier(FeatureExtractor):
    def __init__(self, path: Path = SHIPPED_CLASSIFIER) -> None:
        arrays = load_arrays(path, "characters")
        super().__init__(arrays["network"].tobytes())
        self.code_points = arrays["classes"].astype(np.int64)
        self.classes = "".join(map(chr, self.code_points))
        self.weights = arrays["weights"].astype(np.float32)
        self.sharpness = float(arrays["sharpness"])
        self._svm = start_session(_product_with(self.weights.T * self.sharpness))
        self.not_a_character = self.classes.index(NOT_A_CHARACTER)
        self.crossed_out = self.classes.index(CROSSED_OUT)
        self.class_of = np.full(0x110000, -1, np.int16)
        self.class_of[self.code_points] = np.arange(len(self.classes))

    def scores(self, features: Floats) -> Floats:
        """SVM scores, calibrated as logits under equal odds for every class."""
        return self._svm.run(None, {"features": features})[0]
