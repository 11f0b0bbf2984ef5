"""The network that gives the serial SVM its features. It learns from rendered serials alone."""

import io
import time

import torch
from tengxie.engine.banknotes.serial_images import HEIGHT, NOTHING, WIDTH
from torch import Tensor, nn
from torch.nn import functional

from ..layers import convolution
from ..muon import Muon
from .rendered_serials import UNCLEAR, RenderedSerials

_FEATURES, _BATCH = 96, 32


class SerialNetwork(nn.Module):
    """Strips in; for each frame, its features and the row at which the character lies."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(3, 24, 2, size=5),
            convolution(24, 48, 2),
            convolution(48, 48),
            convolution(48, 64, (2, 1)),
            convolution(64, _FEATURES),
        )
        self.attention = nn.Conv2d(_FEATURES, 1, (1, 7), padding="same")
        self.mixing = nn.Sequential(
            nn.Conv1d(_FEATURES, _FEATURES, 3, padding=1), nn.BatchNorm1d(_FEATURES), nn.ReLU()
        )

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        pixels = images.float().permute(0, 3, 1, 2)
        pixels = pixels - pixels.mean((2, 3), keepdim=True)
        maps = self.layers(pixels / (pixels.abs().mean((1, 2, 3), keepdim=True) + 2))
        shares = self.attention(maps).float().softmax(2)
        rows = (shares[:, 0] * torch.arange(0.0, HEIGHT, 8)[:, None]).sum(1)
        return self.mixing((maps * shares).sum(2)).transpose(1, 2).float(), rows


def fit_serial_network(serials: RenderedSerials, minutes: float) -> bytes:
    """As an ONNX file."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    network, head = SerialNetwork(), nn.Linear(_FEATURES, NOTHING + 1)
    network.layers.to(memory_format=torch.channels_last)
    matrices: list[Tensor] = [
        each for each in network.parameters() if each.ndim > 1 and each.numel() > 5000
    ]
    others = [each for each in network.parameters() if all(each is not one for one in matrices)]
    muon, adam = Muon(matrices), torch.optim.AdamW([*others, *head.parameters()], fused=True)
    start, step = time.process_time(), 0
    while (done := (time.process_time() - start) / 60 / minutes) < 1:
        images, labels, rows = map(torch.from_numpy, serials.batch(_BATCH))
        with torch.autocast("cpu", torch.bfloat16):
            features, found_rows = network(images)
        loss = functional.cross_entropy(
            head(features).transpose(1, 2), labels, ignore_index=UNCLEAR
        )
        on_characters = (labels >= 0) & (labels < NOTHING)
        loss = loss + 0.02 * functional.smooth_l1_loss(
            found_rows[on_characters], rows[on_characters]
        )
        network.zero_grad()
        head.zero_grad()
        loss.backward()
        step += 1
        pace = min(1.0, step / 30) * (1 - done)
        adam.param_groups[0]["lr"] = 0.006 * pace
        adam.step()
        muon.step(0.02 * pace)
        if step % 200 == 0:
            print(f"{done:.0%}, {step * _BATCH:,} strips, loss {loss.item():.3f}", flush=True)
    file = io.BytesIO()
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros((1, HEIGHT, WIDTH, 3), dtype=torch.uint8),),
        file,
        input_names=["strips"],
        dynamic_axes={"strips": [0]},
        dynamo=False,
    )
    return file.getvalue()
