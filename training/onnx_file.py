"""Export a trained SVM, with its PCA, for other programs. It uses only ONNX's standard operators."""

import json
from itertools import pairwise

import numpy as np

from ..engine.core.onnx_graphs import Graph, Tensor, port
from ..engine.core.svm import Svm
from .fit import Trained


def _likeness(graph: Graph, svm: Svm, points: str) -> str:
    """Sample x support vector."""
    if svm.kernel == "rbf":
        products = graph.add("MatMul", points, svm.supports.T * 2)
        products = graph.add("Sub", products, graph.add("ReduceSumSquare", points, axes=(1,)))
        products = graph.add("Sub", products, np.square(svm.supports).sum(axis=1))
        return graph.add("Exp", graph.add("Mul", products, np.array(svm.gamma, np.float32)))
    if svm.kernel == "linear":
        return graph.add("MatMul", points, svm.supports.T)
    products = graph.add("MatMul", points, svm.supports.T * svm.gamma)
    if svm.kernel == "sigmoid":
        return graph.add("Tanh", products)
    products = graph.add("Add", products, np.array(1, np.float32))
    return graph.add("Pow", products, np.array(3, np.float32))


def _votes(graph: Graph, svm: Svm, likeness: str) -> str:
    """Sample x class: the duels that it wins."""
    count, second_axis, rows = len(svm.counts), np.array([1]), list[str]()
    for own, (start, end) in enumerate(pairwise([0, *np.cumsum(svm.counts)])):
        supports = graph.add("Slice", likeness, np.array([start]), np.array([end]), second_axis)
        row = graph.add("MatMul", supports, np.insert(svm.coefficients[start:end], own, 0, axis=1))
        rows.append(graph.add("Unsqueeze", row, second_axis))
    halves = graph.add("Concat", *rows, axis=1)
    intercepts, upper = np.zeros((count, count), np.float32), np.triu_indices(count, 1)
    intercepts[upper] = svm.intercepts
    duels = graph.add("Add", halves, graph.add("Transpose", halves, perm=(0, 2, 1)))
    duels = graph.add("Sign", graph.add("Add", duels, intercepts + intercepts.T))
    # A positive duel speaks for the first of its two classes.
    sides = np.sign(np.arange(count) - np.arange(count)[:, None]).astype(np.float32)
    return graph.add("ReduceSum", graph.add("Mul", duels, sides), np.array([2]), keepdims=0)


def onnx_file(trained: Trained) -> bytes:
    """Rows of features go in, and `label` comes out: an index into the metadata's `labels`."""
    graph, svm = Graph(), Svm.from_arrays(trained.arrays)
    points = graph.add("Sub", "X", svm.centre)
    points = graph.add("MatMul", points, svm.axes) if svm.axes.size else points
    scores = _likeness(graph, svm, points)
    if svm.counts.size:
        scores = _votes(graph, svm, scores)
    else:
        scores = graph.add("MatMul", scores, svm.coefficients) if svm.coefficients.size else scores
        scores = graph.add("Add", scores, svm.intercepts)
    label = graph.add("ArgMax", scores, result="label", axis=1, keepdims=0)
    metadata = {"labels": trained.arrays["labels"].tolist(), "features": trained.recipe.features}
    return graph.as_file(
        [port("X", Tensor.FLOAT, None, (trained.pca or trained.machine).n_features_in_)],
        port(label, Tensor.INT64, None),
        {key: json.dumps(value, ensure_ascii=False) for key, value in metadata.items()},
    )
