"""Turn a checkpoint into the shipped character model: an 8-bit network and its SVM."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from sklearn.linear_model import Ridge
from tengxie.engine.characters.classifier import Classifier, FeatureExtractor
from tengxie.engine.characters.glyphs import GLYPH_SIZE, normalise_glyph
from tengxie.engine.core.alphabet import SAME_SHAPES, code_points_of
from tengxie.engine.core.arrays import Floats, Ink, Integers, unit_length
from tengxie.engine.core.model_files import save_arrays
from tengxie.engine.core.parallel import in_order
from tengxie.engine.document.storage.embeddings import embedding_maps
from tengxie.training.svm import fit_sharpness
from torch.nn import functional

from ..ink.pen import draw, place, random_pen
from ..ink.traces import load_writer
from ..ink.wear import Wear
from ..sources import Sources, Split
from .fit_network import SHARPNESS, blend, load_learner, shipped_learner
from .fit_svm import fit_svm
from .network import FeatureNetwork
from .samples import Samples

_SVM_BATCHES = 200
_COPY_SHARE = 0.96  # a shape that two signs share is first the commoner one's


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, samples: Samples) -> None:
        self._batches: Iterator[dict[str, Ink]] = (
            {"glyphs": samples.batch(8)[0]} for _ in range(48)
        )

    def get_next(self) -> dict[str, Ink] | None:
        return next(self._batches, None)


def _quantised(network: FeatureNetwork, samples: Samples) -> bytes:
    example = torch.zeros((2, GLYPH_SIZE, GLYPH_SIZE), dtype=torch.uint8)
    with TemporaryDirectory() as folder:
        exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            network.eval().to(memory_format=torch.contiguous_format),
            (example,),
            exact,
            input_names=["glyphs"],
            dynamic_axes={"glyphs": [0]},
            dynamo=False,  # the newer exporter writes source paths into the model
        )
        nodes = onnx.load(exact).graph.node
        quantization.quantize_static(
            exact,
            small,
            _Calibration(samples),
            nodes_to_quantize=[node.name for node in nodes if node.name.startswith("/layers/")],
            op_types_to_quantize=["Conv", "Relu", "Add", "MatMul", "Flatten"],
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # full-range weights overflow on processors without VNNI
            extra_options={"CalibMovingAverage": True},
        )
        return small.read_bytes()


def _tuning_glyphs(sources: Sources, classes: str) -> tuple[Ink, Integers]:
    rng = np.random.default_rng(0)
    wear, glyphs, labels = Wear(rng), [], []
    for writer in sources.writers(Split.TUNE):
        shapes = load_writer(sources.data / f"characters/strokes/{writer}.npz")
        for label, shape in [each for each in shapes.items() if each[0] in classes][
            writer % 4 :: 4
        ]:
            trace = place(shape.trace, shape.width * 60, shape.height * 60, 0.8)
            glyphs.append(normalise_glyph(wear.apply(draw(trace, random_pen(rng, 60)), 60)))
            labels.append(classes.index(label))
    return np.stack(glyphs), np.array(labels)


def _fit_embedding_maps(earlier: Floats, later: Floats) -> Floats:
    """From every network that was shipped so far to the new one, by least squares."""
    step = Ridge(fit_intercept=False).fit(earlier, later).coef_.T
    print(f"Mapped embeddings: cosine {np.mean((unit_length(earlier @ step) * later).sum(1)):.3f}")
    return np.array([*(each @ step for each in embedding_maps()), step], np.float16)


def export_model(sources: Sources, samples: Samples, checkpoint: Path) -> None:
    learner, _ = load_learner(checkpoint)
    if sources.refine:
        blend(learner, shipped_learner(samples), samples)
    network, classes = _quantised(learner.network, samples), samples.classes
    extractor, shipped = FeatureExtractor(network), Classifier()
    batches = (samples.batch(2048) for _ in range(sources.scaled(_SVM_BATCHES, 1)))
    described = in_order(lambda batch: (extractor.features(batch[0]), *batch[1:]), batches)
    features, labels, origins = map(
        np.concatenate, zip(*(each.result() for each in described), strict=True)
    )
    start = functional.normalize(learner.directions.detach()).numpy()
    weights = fit_svm(features, labels, origins, samples.log_priors / SHARPNESS, start, passes=4)
    glyphs, truth = _tuning_glyphs(sources, classes)
    tuning_features = extractor.features(glyphs)
    scores = tuning_features @ weights.T
    sharpness = fit_sharpness(scores, truth)
    print(f"Tuning writers: softmax {np.mean((tuning_features @ start.T).argmax(1) == truth):.2%},")
    print(f"SVM {np.mean(scores.argmax(1) == truth):.2%}, sharpness {sharpness:.1f}")
    copies = _COPY_SHARE * weights[[classes.index(each) for each in SAME_SHAPES.values()]]
    glyphs = samples.batch(sources.scaled(20_000, 300))[0]
    maps = _fit_embedding_maps(shipped.features(glyphs), extractor.features(glyphs))
    save_arrays(
        sources.output("models/characters.npz"),
        "characters",
        network=np.frombuffer(network, np.uint8),
        classes=code_points_of(classes + "".join(SAME_SHAPES)).astype(np.uint32),
        weights=np.vstack([weights, copies]).astype(np.float16),
        sharpness=sharpness,
    )
    save_arrays(sources.output("models/embeddings.npz"), "embeddings", maps=maps)
