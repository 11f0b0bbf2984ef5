"""Fit one multi-class SVM, all classes jointly, on the network's features."""

import torch
from tengxie.engine.core.arrays import Floats, Integers
from torch.nn import functional

_MARGIN = 0.15
_PULL_TO_START = 2.0  # the regulariser: per class, on the squared distance from its start
_BATCH, _RIVALS = 2048, 12


def fit_svm(
    features: Floats,
    labels: Integers,
    origins: Integers,
    handicaps: Floats,
    start: Floats,
    passes: int,
) -> Floats:
    """Minimise the squared hinge against every other class (Weston and Watkins).

    Separately fitted one-against-rest SVMs would score on uneven scales. `handicaps` has a row for
    each origin of samples, to be added to their scores: it makes up for uneven numbers of them.
    """
    points, truth, rows, offsets, origin = map(
        torch.from_numpy, (features, labels, origins, handicaps, start)
    )
    # Only the nearest rivals can be inside the margin, and the weights move too little to change them.
    nearest = torch.cat(
        [
            (part @ origin.T + offsets[row]).topk(_RIVALS).indices
            for part, row in zip(points.split(_BATCH), rows.split(_BATCH), strict=True)
        ]
    )
    weights = origin.clone().requires_grad_()
    optimiser, steps = torch.optim.Adam([weights], fused=True), passes * len(labels) // _BATCH + 1
    generator = torch.Generator().manual_seed(0)
    for step in range(steps):
        batch = torch.randint(len(points), (_BATCH,), generator=generator)
        classes = torch.column_stack([truth[batch], nearest[batch]])
        scores = (points[batch, None] * functional.embedding(classes, weights)).sum(2)
        scores = scores + offsets[rows[batch, None], classes]
        violations = functional.relu(_MARGIN + scores - scores[:, :1]) * (classes != classes[:, :1])
        loss = violations.square().sum(1).mean()
        loss = loss + _PULL_TO_START * (weights - origin).square().sum(1).mean()
        optimiser.param_groups[0]["lr"] = 1e-3 * (1 - step / steps)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return weights.detach().numpy()
