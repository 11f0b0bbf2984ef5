"""Choose each template's keypoints: those that recur most over snapshots of it."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from sklearn.decomposition import PCA
from tengxie.engine.banknotes.designs import DESIGNS
from tengxie.engine.banknotes.keypoints import Keypoints, as_pairs, find_keypoints
from tengxie.engine.banknotes.templates import Fit, Templates
from tengxie.engine.core.arrays import unit_length
from tengxie.engine.core.model_files import Arrays
from tengxie.engine.imaging.scans import Scan

from .photos import FRONTS, Photo
from .views import View

_KEYPOINTS, _DESCRIPTOR_LENGTH = 480, 48


def _snapshot_keypoints(rng: Generator, view: View) -> Keypoints:
    picture, corners = view.snapshot(rng)
    scale = max(1.0, rng.uniform(220, 440) / float(np.linalg.norm(corners[1] - corners[0])))
    seen = find_keypoints(Scan.of(picture), scale).moved(
        np.linalg.inv(view.design.pose_at(corners))
    )
    return seen[view.shows(as_pairs(seen.points) / view.design.size)]


def _keypoints(rng: Generator, views: Sequence[View], snapshots: int) -> Keypoints:
    order = rng.permutation(len(views)).tolist()
    chosen = [views[order[index % len(views)]] for index in range(snapshots)]
    parts = [_snapshot_keypoints(rng, view) for view in chosen]
    points, arrows, descriptors = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("points", "arrows", "descriptors")
    )
    by_x = np.argsort(points.real)
    points, arrows, descriptors = points[by_x], arrows[by_x], descriptors[by_x]
    fellows = []
    for point, arrow, descriptor in zip(points, arrows, descriptors, strict=True):
        near = np.arange(*points.real.searchsorted([point.real - 1.5, point.real + 1.5]))
        near = near[(abs(points[near] - point) < 1.5) & (abs(arrows[near] / arrow - 1) < 0.35)]
        fellows.append(near[descriptors[near] @ descriptor > 0.88])
    chances = sum(view.shows(as_pairs(points) / view.design.size) for view in chosen)
    # The portrait would take every place, though the pale parts are what tell designs apart.
    worth = np.array([len(each) for each in fellows]) / (chances + 4)
    taken, groups, crowding = np.zeros(len(points), bool), [], np.zeros((12, 6))
    for index in np.argsort(-worth):
        if taken[fellows[index]].mean() < 0.3:
            taken[fellows[index]] = True
            cell = tuple(
                (as_pairs(points[index]) / views[0].design.size * crowding.shape).astype(int)
            )
            crowding[cell] += 1
            groups.append((worth[index] / (1 + 0.08 * crowding[cell]), fellows[index]))
    best = [group for _, group in sorted(groups, key=lambda each: -each[0])]
    best = (best * _KEYPOINTS)[:_KEYPOINTS]  # every template has the same number
    return Keypoints(
        *(
            np.array([each[group].mean(axis=0) for group in best])
            for each in (points, arrows, descriptors)
        )
    )


def template_arrays(
    rng: Generator,
    views: Sequence[Sequence[View]],
    serials: Sequence[Sequence[complex]],
    snapshots: int,
) -> Arrays:
    """For each template, from its views and from the middles of its serials, in shares of the note."""
    marks = [_keypoints(rng, each, snapshots) for each in views]
    descriptors = unit_length(np.stack([each.descriptors for each in marks]))
    pca = PCA(_DESCRIPTOR_LENGTH, random_state=0).fit(
        descriptors.reshape(-1, descriptors.shape[-1])
    )
    shortened = unit_length((descriptors - pca.mean_) @ pca.components_.T)
    shares = np.array([[*each, np.nan, np.nan][:2] for each in serials], np.complex64)
    widths, heights = np.array([each[0].design.size for each in views]).T[..., None]
    return {
        "designs": np.array([DESIGNS.index(each[0].design) for each in views]),
        "serials": shares.real * widths + 1j * shares.imag * heights,
        "points": np.stack([each.points for each in marks]),
        "arrows": np.stack([each.arrows for each in marks]),
        "descriptors": np.rint(127 * shortened / abs(shortened).max()).astype(np.int8),
        "descriptor_centre": pca.mean_,
        "descriptor_axes": np.ascontiguousarray(pca.components_.T),
    }


def locate(templates: Templates, photo: Photo, scan: Scan) -> Fit | None:
    """The pose of a note whose design is known, if it is beyond doubt."""
    scale = min(2.0, (160_000 / scan.box.area) ** 0.5)
    seen = templates.shorten(find_keypoints(scan, scale))
    matches, free = templates.match(seen), np.ones(len(seen), bool)
    fits = [
        templates.fit(template, seen, matches, templates.votes(template, seen, matches, free), free)
        for template in templates.templates
        if template.design == photo.design
    ]
    sound = (fit for fit in fits if fit and fit.strength >= 30 and fit.spread > 0.4)
    return max(sound, key=lambda fit: fit.strength, default=None)


def gather_views(
    rng: Generator, photos: Sequence[Photo], snapshots: int
) -> tuple[list[list[View]], list[list[complex]]]:
    """Each template's views and serials. A specimen sets the frame to which the others are fitted."""
    specimens = [photo for photo in photos if photo.source == "specimen"]
    # The editions of a back differ too little to need templates of their own.
    backs = {photo.design: photo for photo in specimens if photo.side == "back"}
    anchors = [photo for photo in specimens if photo.path.stem in FRONTS] + list(backs.values())
    views, serials = [], [FRONTS.get(anchor.path.stem, []) for anchor in anchors]
    for anchor in anchors:
        assert anchor.design is not None
        scan = anchor.scan()
        views.append([View.of(anchor.design, scan, scan.box.corners, is_stamped=True)])
    templates = Templates(template_arrays(rng, views, serials, snapshots))
    for photo in photos:
        if photo.design and photo not in anchors:
            scan = photo.scan()
            if fit := locate(templates, photo, scan):
                view = View.of(photo.design, scan, fit.corners, photo.is_stamped)
                views[templates.templates.index(fit.template)].append(view)
    return views, serials
