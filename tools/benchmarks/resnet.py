"""The peer for face values: one of timm's pretrained ResNets, fine-tuned on our own split."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from safetensors.torch import load_file
from tengxie.engine.core.arrays import Picture
from torch import Tensor
from torch.nn import functional

_SIZE, _BATCH, _STEPS = (256, 160), 24, 200
_MEAN, _SPREAD = np.array([124, 116, 104], np.float32), np.array([58, 57, 57], np.float32)


def _pretrained() -> tuple[str, dict[str, Tensor]]:
    for name in ("resnet34", "resnet18"):
        try:
            return name, load_file(hf_hub_download(f"timm/{name}.a1_in1k", "model.safetensors"))
        except HfHubHTTPError, LocalEntryNotFoundError:
            continue
    raise SystemExit("Neither ResNet could be downloaded.")


def _batch(pictures: Sequence[Picture]) -> Tensor:
    wide = (np.rot90(each).copy() if len(each) > each.shape[1] else each for each in pictures)
    small = np.stack([cv2.resize(each, _SIZE, interpolation=cv2.INTER_AREA) for each in wide])
    return torch.from_numpy((small - _MEAN) / _SPREAD).permute(0, 3, 1, 2)


class ResNet:
    """Run from its weights' names, since timm itself needs a torchvision that matches the PyTorch."""

    def __init__(self, classes: int) -> None:
        self.name, weights = _pretrained()
        self._weights = weights | {
            "fc.weight": torch.zeros(classes, 512),
            "fc.bias": torch.zeros(classes),
        }

    def _layer(
        self, maps: Tensor, convolution: str, norm: str, stride: int, training: bool
    ) -> Tensor:
        kernel = self._weights[f"{convolution}.weight"]
        statistics = (
            self._weights[f"{norm}.{each}"]
            for each in ("running_mean", "running_var", "weight", "bias")
        )
        maps = functional.conv2d(maps, kernel, None, stride, kernel.shape[-1] // 2)
        return functional.batch_norm(maps, *statistics, training)

    def _scores(self, maps: Tensor, training: bool) -> Tensor:
        maps = functional.max_pool2d(self._layer(maps, "conv1", "bn1", 2, training).relu(), 3, 2, 1)
        for block in sorted({name[:8] for name in self._weights if name.startswith("layer")}):
            stride = 2 if f"{block}.downsample.0.weight" in self._weights else 1
            branch = self._layer(maps, f"{block}.conv1", f"{block}.bn1", stride, training).relu()
            branch = self._layer(branch, f"{block}.conv2", f"{block}.bn2", 1, training)
            if stride == 2:
                maps = self._layer(
                    maps, f"{block}.downsample.0", f"{block}.downsample.1", 2, training
                )
            maps = (maps + branch).relu()
        return functional.linear(
            maps.mean((2, 3)), self._weights["fc.weight"], self._weights["fc.bias"]
        )

    def fit(self, draw: Callable[[], tuple[Picture, int]]) -> None:
        learnt = [
            each.requires_grad_()
            for name, each in self._weights.items()
            if name.endswith(("weight", "bias"))
        ]
        optimiser = torch.optim.AdamW(learnt, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-3, total_steps=_STEPS)
        for _ in range(_STEPS):
            pictures, labels = zip(*(draw() for _ in range(_BATCH)), strict=True)
            with torch.autocast("cpu", torch.bfloat16):
                loss = functional.cross_entropy(
                    self._scores(_batch(pictures), True), torch.tensor(labels)
                )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()

    def classify(self, picture: Picture) -> int:
        with torch.no_grad():
            return int(self._scores(_batch([picture]), False).argmax())
