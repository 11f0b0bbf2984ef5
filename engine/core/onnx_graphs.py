"""The parts from which we build ONNX graphs."""

import runpy
from typing import Any

import numpy as np

from .arrays import Floats, Integers
from .inference import installed_file

# The schema alone: importing the whole onnx package holds the interpreter for half a second.
_SCHEMA = runpy.run_path(str(installed_file("onnx", "onnx_ml_pb2.py")))
Model, Node, Tensor, Attribute = (
    _SCHEMA[f"{each}Proto"] for each in ("Model", "Node", "Tensor", "Attribute")
)
Message = Any  # an instance of one of those

MICROSOFT = "com.microsoft"  # the domain of onnxruntime's own operators
_TYPES = {"int8": Tensor.INT8, "float32": Tensor.FLOAT}


def tensor_of(name: str, array: Floats) -> Message:
    kind = _TYPES[array.dtype.name]
    return Tensor(name=name, dims=array.shape, data_type=kind, raw_data=array.tobytes())


def in_eight_bits(weights: Floats) -> tuple[Integers, Floats]:
    """Levels, and a scale for each column.

    Without VNNI, a processor adds neighbouring products in 16 bits, so each pair must stay small.
    """
    even = np.pad(weights, ((0, len(weights) % 2), (0, 0)))
    largest = np.maximum(abs(weights).max(axis=0), abs(even[::2] + even[1::2]).max(axis=0))
    scales = np.maximum(largest, 1e-12) / 127
    return np.rint(weights / scales).astype(np.int8), scales
