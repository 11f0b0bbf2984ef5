"""Train the page network and the line network side by side, and save them as one model."""

import io
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from tengxie.engine.core.model_files import load_arrays, save_arrays
from tengxie.engine.segmentation.networks import MODEL_FILE
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from ..layers import PRECISION, mixed_precision
from ..muon import Muon
from ..sources import Sources
from ..warm_start import load_shipped
from .network import UNet, line_losses, line_network, page_losses, page_network
from .real_lines import load_real_lines
from .samples import Sample, Samples

_POOL = 500  # samples, from which batches are drawn; each is used about twice
_MUON_RATE, _ADAM_RATE = 0.011, 0.003
_WARM_UP, _COOL_DOWN = 0.005, 0.85  # shares of the training time
_GENERATED_ONLY = 0.3  # likewise; after it the networks can cut real pages into lines
_REFINING_PACE = 0.45  # of the rates, for networks that start from the shipped ones
_SECONDS_A_CHECKPOINT = 30


@dataclass(frozen=True)
class Task:
    name: str
    network: Callable[[], UNet]
    samples: Callable[[Samples], Iterator[Sample]]
    losses: Callable[[Tensor, Tensor, Tensor], Tensor]
    batch: int

    def checkpoint(self, sources: Sources) -> Path:
        return sources.cache(f"{self.name}-network.safetensors")

    def load(self, sources: Sources) -> tuple[UNet, float]:
        """With the seconds of training behind it."""
        network = self.network()
        if not self.checkpoint(sources).exists():
            return network, 0.0
        state = load_file(self.checkpoint(sources))
        seconds = float(state.pop("seconds"))
        network.load_state_dict(state)
        return network, seconds


TASKS = (
    Task("page", page_network, Samples.pages, page_losses, 6),
    Task("line", line_network, Samples.lines, line_losses, 12),
)


def _batches(samples: Iterator[Sample], size: int, pooled: int) -> Iterator[tuple[Tensor, Tensor]]:
    pool = list(islice(samples, pooled))
    while True:
        for sample in islice(samples, size // 2):
            pool[random.randrange(pooled)] = sample
        inputs, targets = (np.stack(each) for each in zip(*random.sample(pool, size), strict=True))
        maps = torch.from_numpy(inputs).contiguous(memory_format=torch.channels_last)
        yield maps, torch.from_numpy(targets).float()


def _save(network: UNet, seconds: float, checkpoint: Path) -> None:
    state = {name: value.contiguous() for name, value in network.state_dict().items()}
    save_file(state | {"seconds": torch.tensor(seconds)}, checkpoint.with_suffix(".part"))
    checkpoint.with_suffix(".part").replace(checkpoint)


def fit(task: Task, samples: Samples, sources: Sources, minutes: float, until: float) -> None:
    """Train `until` that share of the minutes, which are of this process's own time on a processor."""
    torch.manual_seed(0)
    network, seconds = task.load(sources)
    random.seed(seconds)
    np.random.seed(int(seconds))
    batches = _batches(task.samples(samples), task.batch, sources.scaled(_POOL, 12))
    if sources.refine and not seconds:
        shipped = load_arrays(MODEL_FILE, "segmentation")[task.name].tobytes()
        load_shipped(network, shipped, torch.cat([inputs for inputs, _ in islice(batches, 8)]))
    network = network.to(memory_format=torch.channels_last)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    matrices = [each for each in network.parameters() if each.ndim > 1][1:-1]
    others = [each for each in network.parameters() if all(each is not one for one in matrices)]
    muon, adam = Muon(matrices, PRECISION), torch.optim.AdamW(others, fused=True)
    origin, saved, history = time.process_time() - seconds, seconds, []
    for inputs, targets in batches:
        seconds = time.process_time() - origin
        if (done := seconds / 60 / minutes) >= until:
            break
        rate = min(1, done / _WARM_UP, (1 - done) / _COOL_DOWN + 0.01)
        rate *= _REFINING_PACE if sources.refine else 1
        network.zero_grad()
        with mixed_precision():
            outputs = network(inputs)
        losses = task.losses(inputs, outputs.float(), targets)
        losses.sum().backward()
        adam.param_groups[0]["lr"] = rate * _ADAM_RATE
        adam.step()
        muon.step(rate * _MUON_RATE)
        average.update_parameters(network)
        history.append(losses.detach().numpy())
        if seconds > saved + _SECONDS_A_CHECKPOINT:
            _save(average.module, saved := seconds, task.checkpoint(sources))
            mean = np.mean(history, axis=0).round(4)
            print(f"{task.name}: {seconds:.0f} s, {len(history)} steps, losses {mean}", flush=True)
            history.clear()
    _save(average.module, seconds, task.checkpoint(sources))


def _as_onnx(network: UNet) -> bytes:
    file, free = io.BytesIO(), {2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, network.down[0][0][0].in_channels, 64, 64),),
        file,
        input_names=["planes"],
        dynamic_axes={"planes": free},
        dynamo=False,  # the newer exporter writes source paths into the model
    )
    return file.getvalue()


def export(sources: Sources) -> None:
    networks = {task.name: _as_onnx(task.load(sources)[0]) for task in TASKS}
    arrays = {name: np.frombuffer(each, np.uint8) for name, each in networks.items()}
    save_arrays(sources.output(f"models/{MODEL_FILE.name}"), "segmentation", **arrays)


def _fit_both(samples: Samples, sources: Sources, minutes: float, until: float) -> None:
    jobs = [
        get_context("fork").Process(target=fit, args=(task, samples, sources, minutes, until))
        for task in TASKS
    ]
    for job in jobs:
        job.start()
    for job in jobs:
        job.join()
    if any(job.exitcode for job in jobs):
        raise SystemExit("Training failed; run it again to resume.")
    export(sources)


def fit_segmentation(sources: Sources, minutes: float) -> None:
    torch.set_num_threads(1)  # a pool of threads would not survive the fork
    samples = Samples(sources)
    _fit_both(samples, sources, minutes, 0 if sources.refine else _GENERATED_ONLY)
    samples.real_lines = load_real_lines(sources)
    print(f"{len(samples.real_lines)} real lines", flush=True)
    _fit_both(samples, sources, minutes, 1)
