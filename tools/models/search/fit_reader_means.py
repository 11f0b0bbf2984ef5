"""Measure the mean input of the line reader's large products, which running them in 8 bits needs."""

import numpy as np
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.arrays import Floats
from tengxie.engine.core.inference import start_session
from tengxie.engine.core.model_files import save_arrays
from tengxie.engine.core.onnx_graphs import Model
from tengxie.engine.lines.quantise import Quantiser
from tengxie.engine.lines.reader import MEANS_FILE, installed_reader, network_input
from tengxie.engine.pictures import load_scans
from tengxie.engine.segmentation.line_images import straighten
from tengxie.engine.segmentation.networks import Segmenter
from tengxie.engine.segmentation.normalise import normalise_page

from ..pages.generate import generate_pages
from ..sources import Sources, Split


def _lines(sources: Sources) -> list[Floats]:
    segmenter, classifier, lines = Segmenter(), Classifier(), []
    for path in list(generate_pages(sources, Split.TUNE))[::2]:
        normalised = normalise_page(next(load_scans(path)), segmenter, classifier)
        line = max(normalised.lines, key=lambda each: each.length)
        lines.append(network_input(straighten(normalised, line, segmenter).soft_ink))
    return lines


def fit_reader_means(sources: Sources) -> None:
    network, lines = installed_reader().read_bytes(), _lines(sources)
    products = Quantiser(network).products()
    model = Model.FromString(network)
    for node in products:
        model.graph.output.add(name=node.input[0])
    session = start_session(model.SerializeToString())
    means: dict[str, Floats] = {node.output[0]: np.zeros((), np.float32) for node in products}
    for line in lines:
        for node, values in zip(products, session.run(None, {"x": line})[1:], strict=True):
            axes = (0, 2, 3) if node.op_type == "Conv" else (0, 1)
            means[node.output[0]] = means[node.output[0]] + values.mean(axis=axes) / len(lines)
    parts = list(means.values())
    ends = np.cumsum([len(each) for each in parts])
    save_arrays(
        sources.output(f"models/{MEANS_FILE.name}"),
        "reader-means",
        names=list(means),
        means=np.concatenate(parts),
        ends=ends,
    )
