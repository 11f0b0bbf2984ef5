"""Fit the SVM that names a straightened note's design."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from sklearn.decomposition import PCA
from sklearn.svm import LinearSVC
from tengxie.engine.banknotes.appearance import CELLS, appearance
from tengxie.engine.banknotes.designs import DESIGNS
from tengxie.engine.core.arrays import Floats, Mask, Picture
from tengxie.engine.core.geometry import Box
from tengxie.engine.core.svm import Svm
from tengxie.engine.imaging.scans import Scan
from tengxie.training.svm import svm_from

from .views import View
from .wear import relit

_POSES_A_SNAPSHOT, _AXES = 4, 300


def _part(rng: Generator, visible: Mask) -> Mask:
    """Sometimes only one side of a slanting line, as when another note lies on top."""
    along = (CELLS * (2, 1)) @ rng.normal(size=2)
    part = visible & (along < np.quantile(along, rng.uniform(0.25, 0.9)))
    return part if rng.random() < 0.3 and part.mean() > 0.15 else visible


def _covered(rng: Generator, picture: Picture, others: Sequence[Picture]) -> Picture:
    """Sometimes with a part torn off or under a hand, which nobody tells the SVM about."""
    if rng.random() > 0.35:
        return picture
    rows, columns = np.ogrid[: len(picture), : picture.shape[1]]
    x, y = rng.random(2) * picture.shape[1::-1]
    hidden = np.hypot(columns - x, rows - y) < rng.uniform(0.1, 0.35) * picture.shape[1]
    other = others[int(rng.integers(len(others)))]
    cover = other[rows % len(other), columns % other.shape[1]]
    cover = cover if rng.random() < 0.4 else rng.integers(0, 256, 3).astype(np.uint8)
    return np.where(hidden[..., None], cover, picture)


def _samples(rng: Generator, view: View, others: Sequence[Picture]) -> tuple[list[Floats], Floats]:
    """A snapshot straightened nearly rightly a few times, and once quite wrongly."""
    picture, corners = view.snapshot(rng, most_degrees=3)
    picture, along = _covered(rng, picture, others), corners[1] - corners[0]
    width, visible, right = np.linalg.norm(along), view.shows(CELLS), []
    for _ in range(_POSES_A_SNAPSHOT):
        slips = rng.normal(0, rng.uniform(0.003, 0.02) * width, (4, 2))
        right.append(appearance(Scan.of(relit(rng, picture)), corners + slips, _part(rng, visible)))
    wrong = np.roll(corners, rng.choice([0, 2]), axis=0) + along * rng.choice(
        [-1, 1]
    ) * rng.uniform(0.2, 0.6)
    return right, appearance(Scan.of(picture), wrong, _part(rng, np.ones_like(visible)))


def fit_values(
    rng: Generator, views: Sequence[Sequence[View]], others: Sequence[Picture], snapshots: int
) -> Svm:
    """`views` holds those of each template, and `others` are pictures of anything else."""
    features, labels, designs = [], [], {each[0].design for each in views}
    for template in views:
        for index in rng.permutation(snapshots * len(template))[:snapshots].tolist():
            right, wrong = _samples(rng, template[index % len(template)], others)
            features += right + [wrong] * int(index % 3 == 0)
            labels += [DESIGNS.index(template[0].design)] * len(right) + [len(DESIGNS)] * int(
                index % 3 == 0
            )
    for other in [*others] * 12:
        corners = Box(0, 0, *other.shape[1::-1]).corners * (1 + rng.normal(0, 0.05, (4, 2)))
        features.append(
            appearance(
                Scan.of(relit(rng, other)), corners, _part(rng, np.ones(CELLS.shape[:2], bool))
            )
        )
        labels.append(len(DESIGNS))
    assert designs == set(DESIGNS)
    pca = PCA(_AXES, svd_solver="covariance_eigh").fit(features)
    return svm_from(LinearSVC(C=1, random_state=0).fit(pca.transform(features), labels), pca)
