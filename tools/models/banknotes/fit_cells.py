"""Train the cell network, and with it a vector for each part of each design."""

import io
import time
from collections.abc import Iterator

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from tengxie.engine.banknotes import cell_network
from tengxie.engine.banknotes.cell_network import COLUMNS, EMBEDDING, LEVEL, PAPER, ROWS, SEAM
from tengxie.engine.banknotes.designs import DESIGNS
from tengxie.engine.banknotes.reader import MODEL_FILE
from tengxie.engine.banknotes.templates import Templates
from tengxie.engine.core.model_files import Arrays, load_arrays
from torch import Tensor, nn
from torch.nn import functional

from ..layers import PRECISION, Residual, convolution, mixed_precision
from ..muon import Muon
from ..sources import Sources
from ..warm_start import load_shipped
from .backdrops import load_things
from .cell_samples import UNSURE, CellSamples, Sample, located
from .photos import held_out, load_photos

_MINUTES, _BATCH, _POOL = 40, 8, 400
_DIMENSIONS, _SHARPNESS = 40, 24.0
_CELLS_A_STEP = 1024  # whose parts are learnt; their true parts are each other's wrong answers
_STEPS_A_CHECKPOINT = 200


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            convolution(3, 16, 2, size=4),
            convolution(16, 48, 2, size=4),
            Residual(48),
            convolution(48, 80, 2, size=4),
            Residual(80),
        )
        # Only its surroundings tell a plain part of a note from a plain table.
        self.far = nn.Sequential(
            convolution(80, 64, 2), Residual(64), Residual(64), convolution(64, 80)
        )
        self.head = nn.Sequential(
            Residual(80),
            convolution(80, 192, size=1),
            nn.Conv2d(192, EMBEDDING.start + _DIMENSIONS, 1),
        )
        self.parts = nn.Parameter(0.1 * torch.randn(len(DESIGNS) * ROWS * COLUMNS, _DIMENSIONS))
        self.register_buffer("seconds", torch.tensor(0.0))

    def forward(self, planes: Tensor) -> Tensor:
        near = self.near(planes)
        far = functional.interpolate(self.far(near), scale_factor=2.0)
        return self.head(near + far[..., : near.shape[2], : near.shape[3]]).permute(0, 2, 3, 1)


def _part_loss(embeddings: Tensor, designs: Tensor, places: Tensor, parts: Tensor) -> Tensor:
    """A cell is shared among the four parts around it, so that places are finer than parts."""
    corners = places.floor()[:, None] + torch.tensor([[0, 0], [0, 1], [1, 0], [1, 1]])
    shares = (1 - (corners - places[:, None]).abs()).prod(dim=2)
    rows, columns = corners[..., 0].clamp(0, ROWS - 1), corners[..., 1].clamp(0, COLUMNS - 1)
    wanted = (designs[:, None] * ROWS + rows.long()) * COLUMNS + columns.long()
    # The same place in other designs is the likeliest mistake.
    twins = torch.randint_like(designs, len(DESIGNS)) * ROWS * COLUMNS + wanted[:, 0] % (
        ROWS * COLUMNS
    )
    classes, which = torch.cat([wanted, twins[:, None]], dim=1).unique(return_inverse=True)
    logits = _SHARPNESS * functional.normalize(embeddings) @ functional.normalize(parts[classes]).T
    return -(logits.log_softmax(dim=1).gather(1, which[:, :4]) * shares).sum(dim=1).mean()


def _losses(network: Network, batch: Sample) -> Tensor:
    planes, paper, seam, level, designs, places = map(torch.from_numpy, batch)
    with mixed_precision():
        outputs = network(planes.contiguous(memory_format=torch.channels_last)).float()
    quarters = functional.pixel_unshuffle(paper[:, None], 2).permute(0, 2, 3, 1)
    cells = (level.flatten() == 1).nonzero()[:, 0]
    cells = cells[torch.randperm(len(cells))[:_CELLS_A_STEP]]
    chosen = (each.flatten(0, 2)[cells] for each in (outputs[..., EMBEDDING], designs, places))
    binary = functional.binary_cross_entropy_with_logits
    return torch.stack(
        [
            _part_loss(*chosen, parts=network.parts),  # type: ignore[misc]
            6 * binary(outputs[..., PAPER], quarters),
            2 * binary(outputs[..., SEAM], seam),
            2 * binary(outputs[..., LEVEL], level.clamp(0).float(), (level != UNSURE).float()),
        ]
    )


def _batches(samples: CellSamples, pooled: int, seed: int, count: int = _BATCH) -> Iterator[Sample]:
    rng = np.random.default_rng(seed)
    pool = [samples.sample(rng) for _ in range(pooled)]
    while True:
        for index in rng.integers(pooled, size=_BATCH // 2):
            pool[index] = samples.sample(rng)
        chosen = [pool[index] for index in rng.integers(pooled, size=count)]
        yield Sample(*map(np.stack, zip(*chosen, strict=True)))


def _load_shipped(network: Network, batch: Sample) -> None:
    arrays = load_arrays(cell_network.MODEL_FILE, "cells")
    load_shipped(network, arrays["network"].tobytes(), torch.from_numpy(batch.planes))
    network.parts.data = functional.normalize(torch.from_numpy(arrays["parts"]).float())


def _train(network: Network, samples: CellSamples, sources: Sources) -> None:
    checkpoint = sources.cache("cell-network.safetensors")
    if checkpoint.exists():
        network.load_state_dict(load_file(checkpoint))
    elif sources.refine:
        _load_shipped(network, next(_batches(samples, 64, 0, count=64)))
    network.to(memory_format=torch.channels_last)
    matrices = [each for each in network.parameters() if each.ndim > 2][1:-1]
    others = [each for each in network.parameters() if all(each is not one for one in matrices)]
    muon, adam = Muon(matrices, PRECISION), torch.optim.AdamW(others, fused=True)
    before, history = float(network.get_buffer("seconds")), []
    batches = _batches(samples, sources.scaled(_POOL, 16), int(before))
    origin = time.process_time() - before
    for step, batch in enumerate(batches, start=1):
        seconds = time.process_time() - origin
        done = seconds / 60 / sources.training_minutes(_MINUTES)
        network.zero_grad()
        (losses := _losses(network, batch)).sum().backward()
        pace = max(0, min(1, step / 30, (1 - done) / 0.8)) * (0.4 if sources.refine else 1)
        adam.param_groups[0]["lr"] = 0.005 * pace
        adam.step()
        muon.step(0.012 * pace)
        history.append(losses.detach().numpy())
        if done >= 1 or step % _STEPS_A_CHECKPOINT == 0:
            network.get_buffer("seconds").fill_(seconds)
            state = {name: each.contiguous() for name, each in network.state_dict().items()}
            save_file(state, checkpoint)
            print(f"{seconds:.0f} s, losses {np.mean(history, axis=0).round(3)}", flush=True)
            history.clear()
        if done >= 1:
            return


def cell_arrays(network: Network) -> Arrays:
    file = io.BytesIO()
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, 64, 64),),
        file,
        input_names=["planes"],
        dynamic_axes={"planes": {2: "height", 3: "width"}},
        dynamo=False,
    )
    parts = functional.normalize(network.parts).detach().numpy()
    return {
        "network": np.frombuffer(file.getvalue(), np.uint8),
        "parts": np.rint(127 * parts / abs(parts).max()).astype(np.int8),
        "sharpness": np.array(_SHARPNESS, np.float32),
    }


def fit_cells(sources: Sources) -> Arrays:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    photos, network = load_photos(sources), Network()
    measured = held_out(photos)
    notes = located(
        Templates(load_arrays(MODEL_FILE, "notes")),
        (each for each in photos if each not in measured),
    )
    older = [each.picture() for each in photos if each.source == "older-series"]
    _train(network, CellSamples(notes, older, load_things(sources)), sources)
    return cell_arrays(network)
