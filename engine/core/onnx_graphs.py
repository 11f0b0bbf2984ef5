"""The parts from which we build ONNX graphs."""

import runpy
from collections.abc import Mapping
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
_OWN_OPERATORS = ("DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu")
_TYPES = {"int8": Tensor.INT8, "int64": Tensor.INT64, "float32": Tensor.FLOAT}


def tensor_of(name: str, array: Floats) -> Message:
    kind = _TYPES[array.dtype.name]
    return Tensor(name=name, dims=array.shape, data_type=kind, raw_data=array.tobytes())


def in_eight_bits(weights: Floats, most: int = 127) -> tuple[Integers, Floats]:
    """Levels up to `most`, and a scale for each column.

    Without VNNI, a processor adds neighbouring products in 16 bits, so each pair must stay small.
    """
    even = np.pad(weights, ((0, len(weights) % 2), (0, 0)))
    largest = np.maximum(abs(weights).max(axis=0), abs(even[::2] + even[1::2]).max(axis=0))
    scales = np.maximum(largest, 1e-12) / most
    return np.rint(weights / scales).astype(np.int8), scales


def attribute_of(name: str, value: float | tuple[int, ...]) -> Message:
    if isinstance(value, tuple):
        return Attribute(name=name, ints=value, type=Attribute.INTS)
    if isinstance(value, int):
        return Attribute(name=name, i=value, type=Attribute.INT)
    return Attribute(name=name, f=value, type=Attribute.FLOAT)


def port(name: str, kind: int = Tensor.INT64, *shape: int | None) -> dict[str, object]:
    """An input or output of a graph. A length of None is free."""
    lengths = {"shape": {"dim": [{"dim_value": each} for each in shape]}} if shape else {}
    return {"name": name, "type": {"tensor_type": {"elem_type": kind, **lengths}}}


class Graph:
    def __init__(self) -> None:
        self._nodes, self._constants = list[Message](), list[Message]()

    def add(
        self,
        operator: str,
        *inputs: str | Floats,
        result: str = "",
        **settings: float | tuple[int, ...],
    ) -> str:
        """Returns the name of the operation's result."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        node = Node(
            op_type=operator,
            domain=MICROSOFT * (operator in _OWN_OPERATORS),
            input=names,
            output=[result or f"result{len(self._nodes)}"],
            attribute=[attribute_of(*each) for each in settings.items()],
        )
        self._nodes.append(node)
        return node.output[0]

    def constant(self, array: Floats) -> str:
        self._constants.append(tensor_of(f"constant{len(self._constants)}", array))
        return self._constants[-1].name

    def as_file(
        self,
        inputs: list[dict[str, object]],
        output: dict[str, object],
        metadata: Mapping[str, str],
    ) -> bytes:
        domains = sorted({each.domain for each in self._nodes})
        return Model(
            ir_version=8,
            opset_import=[{"domain": each, "version": 1 if each else 17} for each in domains],
            metadata_props=[{"key": key, "value": value} for key, value in metadata.items()],
            graph={
                "name": "tengxie",
                "node": self._nodes,
                "input": inputs,
                "output": [output],
                "initializer": self._constants,
            },
        ).SerializeToString()
