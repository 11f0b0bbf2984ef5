"""Train the feature network for a set time on two cores, resuming from its checkpoint."""

import copy
import os
import time
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from tengxie.engine.characters.classifier import SHIPPED_CLASSIFIER, Classifier
from tengxie.engine.core.alphabet import code_points_of
from tengxie.engine.core.arrays import unit_length
from tengxie.engine.core.model_files import load_arrays
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn, update_bn

from ..layers import PRECISION, mixed_precision
from ..muon import Muon
from ..warm_start import load_shipped
from .network import Learner
from .samples import Samples

_BATCH, _BATCHES_A_STEP = 160, 2
SHARPNESS, _MARGIN = 26.0, 0.05
_MUON_RATE, _ADAM_RATE = 0.016, 0.003
_STALEST_STEPS = 3
_REFINING_PACE = 0.13  # of the rates, for a network that starts from the shipped one
_KEPT = 0.3  # the share of the shipped weights in a refined network
_SAMPLES_OF_A_NEW_CLASS = 8


def _add_gradients(learner: Learner, samples: Samples) -> float:
    log_priors = torch.from_numpy(samples.log_priors)
    total = 0.0
    for _ in range(_BATCHES_A_STEP):
        glyphs, labels, origins = map(torch.from_numpy, samples.batch(_BATCH))
        with mixed_precision():
            cosines = learner(glyphs)
        logits = torch.add(log_priors[origins], cosines, alpha=SHARPNESS)
        logits[torch.arange(_BATCH), labels] -= SHARPNESS * _MARGIN
        loss = functional.cross_entropy(logits, labels)
        loss.backward()
        total += loss.item()
    return total / _BATCHES_A_STEP


class _SpareCore:
    """A low-priority process that adds gradients when a core is free.

    Two threads in step would both wait whenever anything else ran on the machine.
    """

    def __init__(self, learner: Learner, samples: Samples, seed: int) -> None:
        self._learner = learner.share_memory()
        self._gradients = [torch.zeros_like(each).share_memory_() for each in learner.parameters()]
        context = get_context("fork")
        self._step, self._computed_at = context.RawValue("i", 0), context.RawValue("i", 0)
        self._ready, self._taken = context.Semaphore(0), context.Semaphore(1)
        self.process = context.Process(target=self._work, args=(samples, seed), daemon=True)
        self.process.start()

    def _work(self, samples: Samples, seed: int) -> None:
        os.nice(19)
        samples.reseed(seed)
        own = copy.deepcopy(self._learner)
        while True:
            step = self._step.value
            own.load_state_dict(self._learner.state_dict())
            own.zero_grad()
            _add_gradients(own, samples)
            self._taken.acquire()
            for shared, parameter in zip(self._gradients, own.parameters(), strict=True):
                assert parameter.grad is not None
                shared.copy_(parameter.grad)
            self._computed_at.value = step
            self._ready.release()

    def contribute(self) -> bool:
        self._step.value += 1
        if not self._ready.acquire(block=False):
            return False
        fresh = bool(self._step.value - self._computed_at.value <= _STALEST_STEPS)
        if fresh:
            for shared, parameter in zip(self._gradients, self._learner.parameters(), strict=True):
                assert parameter.grad is not None
                parameter.grad.add_(shared)
        self._taken.release()
        return fresh


def shipped_learner(samples: Samples) -> Learner:
    learner, classifier = Learner(len(samples.classes)), Classifier()
    shipped = load_arrays(SHIPPED_CLASSIFIER, "characters")["network"].tobytes()
    load_shipped(learner.network, shipped, torch.from_numpy(samples.batch(1024)[0]))
    known = classifier.class_of[code_points_of(samples.classes)]
    directions = classifier.weights[known]
    for label in np.flatnonzero(known < 0):
        glyphs = samples.glyphs(np.full(_SAMPLES_OF_A_NEW_CLASS, label))
        directions[label] = classifier.features(glyphs).mean(axis=0)
    learner.directions.data = torch.from_numpy(unit_length(directions))
    return learner


def load_learner(checkpoint: Path) -> tuple[Learner, float]:
    """The running average of the weights, and the seconds of training behind it."""
    state: dict[str, Tensor] = load_file(checkpoint)
    seconds = float(state.pop("seconds"))
    learner = Learner(len(state["directions"]))
    learner.load_state_dict(state)
    return learner, seconds


@torch.no_grad()
def blend(learner: Learner, start: Learner, samples: Samples) -> None:
    """Part of the way back to where refining began is better than either end."""
    for each in (learner, start):
        each.directions.copy_(functional.normalize(each.directions))
    for own, earlier in zip(learner.parameters(), start.parameters(), strict=True):
        own.lerp_(earlier, _KEPT)
    update_bn((torch.from_numpy(samples.batch(256)[0]) for _ in range(16)), learner.network)


def _save(learner: torch.nn.Module, seconds: float, checkpoint: Path) -> None:
    state = {name: value.contiguous() for name, value in learner.state_dict().items()}
    save_file(state | {"seconds": torch.tensor(seconds)}, checkpoint.with_suffix(".part"))
    checkpoint.with_suffix(".part").replace(checkpoint)


def fit_network(samples: Samples, checkpoint: Path, minutes: float, refine: bool) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    if checkpoint.exists():
        learner, seconds = load_learner(checkpoint)
    else:
        learner, seconds = (
            shipped_learner(samples) if refine else Learner(len(samples.classes)),
            0.0,
        )
    samples.reseed(int(seconds))
    average = AveragedModel(learner, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    matrices: list[Tensor] = [each for each in learner.network.parameters() if each.ndim > 1][1:]
    others = [each for each in learner.parameters() if all(each is not one for one in matrices)]
    muon, adam = (
        Muon(matrices, PRECISION),
        torch.optim.AdamW(others, weight_decay=0.02, fused=True),
    )
    spare = _SpareCore(learner, samples, int(seconds) + 10**6)
    start, step, seen, losses = time.monotonic() - seconds, 0, 0, []
    while (seconds := time.monotonic() - start) < minutes * 60:
        step += 1
        learner.zero_grad()
        losses.append(_add_gradients(learner, samples))
        seen += _BATCH * _BATCHES_A_STEP * (1 + spare.contribute())
        pace = (
            min(1.0, step / 40) * (1 - seconds / (minutes * 60)) * (_REFINING_PACE if refine else 1)
        )
        adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        adam.step()
        muon.step(_MUON_RATE * pace)
        if step % 4 == 0:
            average.update_parameters(learner)
        if step % 100 == 0:
            _save(average.module, seconds, checkpoint)
            print(
                f"{seconds / 60:.1f} min, {seen:,} samples, loss {np.mean(losses):.3f}", flush=True
            )
            losses.clear()
    spare.process.terminate()
    _save(average.module, seconds, checkpoint)
