"""Fit one multi-class SVM, all classes jointly, on the network's features."""

import torch
from tengxie.engine.core.arrays import Floats, Integers
from torch.nn import functional

_MARGIN = 0.15
_PULL_TO_START = 2.0  # the regulariser: per class, on the squared distance from its start
_BATCH = 2048


def fit_svm(features: Floats, labels: Integers, start: Floats, steps: int) -> Floats:
    """Minimise the squared hinge against every other class (Weston and Watkins).

    Separately fitted one-against-rest SVMs would score on uneven scales.
    """
    points, truth, origin = map(torch.from_numpy, (features, labels, start))
    weights = origin.clone().requires_grad_()
    optimiser = torch.optim.Adam([weights])
    generator = torch.Generator().manual_seed(0)
    for step in range(steps):
        batch = torch.randint(len(points), (_BATCH,), generator=generator)
        with torch.no_grad():  # only the nearest rivals can be inside the margin
            rivals = (points[batch].bfloat16() @ weights.bfloat16().T).topk(12).indices
        right = (points[batch] * weights[truth[batch]]).sum(1, keepdim=True)
        wrong = (points[batch, None] * functional.embedding(rivals, weights)).sum(2)
        violations = functional.relu(_MARGIN + wrong - right) * (rivals != truth[batch, None])
        loss = violations.square().sum(1).mean()
        loss = loss + _PULL_TO_START * (weights - origin).square().sum(1).mean()
        optimiser.param_groups[0]["lr"] = 1e-3 * (1 - step / steps)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return weights.detach().numpy()
