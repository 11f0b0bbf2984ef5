"""Turn a shipped network back into one that can be trained further."""

from collections import deque

import onnx
import torch
from torch import Tensor, nn

_EPSILON = 1e-5  # of batch normalisation
_NEW_GAIN = 0.05  # of a residual block that the shipped network lacks, so that it starts quietly


def _layers(network: bytes) -> deque[list[Tensor]]:
    """The weights and the bias of each product, in order and in floats."""
    graph, layers = onnx.load_from_string(network).graph, deque[list[Tensor]]()
    constants = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)).float()
        for each in graph.initializer
    }
    for node in graph.node:
        operands = [constants[name] for name in node.input if name in constants]
        if node.op_type == "DequantizeLinear" and node.input[0] in constants:
            levels, scales, *_ = operands
            constants[node.output[0]] = levels * (
                scales.view(-1, 1, 1, 1) if levels.ndim == 4 else scales
            )
        elif node.op_type in ("Conv", "ConvTranspose", "MatMul"):
            layers.append(operands)
        elif node.op_type == "BatchNormalization":
            gain, shift, mean, variance = operands
            gain = gain / (variance + _EPSILON).sqrt()
            layers.append([layers.pop()[0].T * gain[:, None], shift - gain * mean])
    return layers


@torch.no_grad()
def load_shipped(network: nn.Module, shipped: bytes, inputs: Tensor) -> None:
    """Batch normalisation was folded into the products. The `inputs` give it statistics again."""
    layers, folded = _layers(shipped), list[tuple[Tensor, Tensor]]()

    def load(product: nn.Conv2d, _: object) -> None:
        if layers[0][0].shape != product.weight.shape:
            return
        weights, bias = layers.popleft()
        if product.bias is None:
            lengths = weights.flatten(1).norm(dim=1) + 1e-9
            weights = (weights.flatten(1) / lengths[:, None]).view_as(weights)
            folded.append((lengths, bias))
        else:
            product.bias.copy_(bias)
        product.weight.copy_(weights)

    def calibrate(norm: nn.Module, maps: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(maps[0].transpose(0, 1).flatten(1), dim=1)
        state = {"running_mean": mean, "running_var": variance, "weight": 0 * mean + _NEW_GAIN}
        if folded:
            scale, bias = folded.pop()
            state |= {"weight": scale * (variance + _EPSILON).sqrt(), "bias": bias + scale * mean}
        norm.load_state_dict(state, strict=False)

    steps = dict.fromkeys((nn.Conv2d, nn.ConvTranspose2d, nn.Linear), load)
    hooks = [
        each.register_forward_pre_hook(steps.get(type(each), calibrate))
        for each in network.modules()
        if type(each) in (*steps, nn.BatchNorm1d, nn.BatchNorm2d)
    ]
    network.eval()(inputs)
    network.train()
    for hook in hooks:
        hook.remove()
