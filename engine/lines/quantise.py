"""Rewrite a network so that its large matrix products run in 8 bits, which nearly halves its time.

The line reader's weights are not ours to ship, so this is done on loading. We ship only the mean
input of each product, with which the bias makes up for the rounding of the weights.
"""

from collections.abc import Mapping

import numpy as np

from ..core.arrays import Floats
from ..core.onnx_graphs import (
    MICROSOFT,
    Message,
    Model,
    Node,
    attribute_of,
    in_eight_bits,
    tensor_of,
)

_FEWEST_WEIGHTS = 18_000  # in a product that is worth it


def _array(tensor: Message) -> Floats:
    return np.frombuffer(tensor.raw_data, "<f4").reshape(tensor.dims)


def _transpose(source: str, result: str, order: tuple[int, ...]) -> Message:
    attribute = attribute_of("perm", order)
    return Node(op_type="Transpose", input=[source], output=[result], attribute=[attribute])


class Quantiser:
    def __init__(self, network: bytes) -> None:
        self._model = Model.FromString(network)
        self._constants = {each.name: each for each in self._model.graph.initializer}
        self._nodes = self._without_identities()
        self._users: dict[str, list[Message]] = {}
        for node in self._nodes:
            for name in node.input:
                self._users.setdefault(name, []).append(node)

    def _without_identities(self) -> list[Message]:
        nodes, same = [], dict[str, str]()
        outputs = {each.name for each in self._model.graph.output}
        for node in self._model.graph.node:
            node.input[:] = [same.get(name, name) for name in node.input]
            if node.op_type == "Identity" and node.output[0] not in outputs:
                same[node.output[0]] = node.input[0]
            else:
                nodes.append(node)
        return nodes

    def _is_plain_product(self, node: Message) -> bool:
        if node.op_type not in ("Conv", "MatMul") or len(node.input) != 2:
            return False
        shape = tuple(getattr(self._constants.get(node.input[1]), "dims", ()))
        settings = {each.name: max([each.i, *each.ints]) for each in node.attribute}
        return (
            (settings.get("group", 1), settings.get("strides", 1), settings.get("pads", 0))
            == (1, 1, 0)
            and shape[2:] == ((1, 1) if node.op_type == "Conv" else ())
            and bool(np.prod(shape) >= _FEWEST_WEIGHTS)
        )

    def products(self) -> list[Message]:
        return list(filter(self._is_plain_product, self._nodes))

    def _bias_after(self, node: Message, length: int) -> tuple[str, Floats]:
        """With the name of the sum; or zeros, if no bias is added."""
        add, *others = self._users.get(node.output[0], [node])
        bias = self._constants.get(add.input[1]) if add.op_type == "Add" and not others else None
        if bias and tuple(bias.dims) == (
            (1, length, 1, 1) if node.op_type == "Conv" else (length,)
        ):
            return add.output[0], _array(bias).ravel()
        return node.output[0], np.zeros(length, np.float32)

    def _product(self, node: Message, mean: Floats) -> list[Message]:
        is_map, weights = node.op_type == "Conv", _array(self._constants[node.input[1]])
        weights = weights[..., 0, 0].T if is_map else weights
        output, bias = self._bias_after(node, weights.shape[1])
        levels, scales = in_eight_bits(weights)
        arrays = (levels, scales, bias + mean @ (weights - levels * scales))
        names = [f"{output}/{each}" for each in ("weights", "scales", "bias")]
        self._constants |= {
            name: tensor_of(name, each) for name, each in zip(names, arrays, strict=True)
        }
        source, result = (f"{output}/in", f"{output}/out") if is_map else (node.input[0], output)
        inputs = [source, *names[:2], "", names[2]]
        product = Node(
            op_type="DynamicQuantizeMatMul", input=inputs, output=[result], domain=MICROSOFT
        )
        if not is_map:
            return [product]
        # onnxruntime cancels the transposes that meet, so channels stay last between two products.
        return [
            _transpose(node.input[0], source, (0, 2, 3, 1)),
            product,
            _transpose(result, output, (0, 3, 1, 2)),
        ]

    def quantised(self, means: Mapping[str, Floats]) -> bytes:
        """Only the products whose outputs are named in `means` are changed."""
        nodes, done = list[Message](), set[str]()
        for node in self._nodes:
            if node.output[0] in means and self._is_plain_product(node):
                nodes += self._product(node, means[node.output[0]])
                done.add(nodes[-1].output[0])
            elif node.output[0] not in done:
                nodes.append(node)
        used, old = {name for node in nodes for name in node.input}, self._model
        constants = [tensor for name, tensor in self._constants.items() if name in used]
        return Model(
            ir_version=old.ir_version,
            opset_import=[*old.opset_import, {"domain": MICROSOFT, "version": 1}],
            metadata_props=old.metadata_props,
            graph={
                "name": old.graph.name,
                "node": nodes,
                "input": old.graph.input,
                "output": old.graph.output,
                "initializer": constants,
            },
        ).SerializeToString()
