"""Muon (Jordan and others, 2024): momentum, orthogonalised. It needs far fewer steps than Adam."""

import torch
from torch import Tensor


def _orthogonalised(matrix: Tensor, precision: torch.dtype) -> Tensor:
    result = (matrix / (matrix.norm() + 1e-9)).to(precision)
    for _ in range(5):
        gram = result @ result.T
        result = 3.4445 * result + (-4.775 * gram + 2.0315 * gram @ gram) @ result
    return result.float()


class Muon:
    """For weights followed by batch normalisation, whose length is held fixed."""

    def __init__(self, weights: list[Tensor], precision: torch.dtype = torch.bfloat16) -> None:
        self._weights, self._precision = weights, precision
        self._momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self._weights, self._momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            update = weight.grad.lerp(momentum, 0.93).reshape(len(weight), -1)
            weight.mul_(len(weight) ** 0.5 / weight.norm())
            weight.sub_(_orthogonalised(update, self._precision).view(weight.shape), alpha=rate)
