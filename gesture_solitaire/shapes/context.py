"""Recognising a class of shape by shape contexts (Belongie, Malik and Puzicha), compared in outline order."""

from collections.abc import Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.progress import progress
from gesture_solitaire.shapes.outline import resample, tangents
from gesture_solitaire.shapes.silhouette import Shape

POINTS = 100
SECTORS = 12
RING_EDGES = np.array([0.25, 0.5, 1, 1.5])
"""In mean distances between points."""
HARMONICS = 16
"""Enough to find the best starting point, at a third of the cost of all of them."""
SHORTLIST = 60
BAND = 10
"""How many points ahead or behind the warp may run."""
STRETCH_COST = 0.1


def contexts(outline: Floats) -> Floats:
    """[point, ring, sector]: where the rest of the outline lies from each point, facing along it."""
    curve = resample(outline, POINTS)
    offsets = ((curve - curve[:, None]) / tangents(curve)[:, None])[~np.eye(POINTS, dtype=bool)]
    lengths = np.abs(offsets)
    rings = np.searchsorted(RING_EDGES * lengths.mean(), lengths)
    # Sectors are centred on the tangent, or a straight edge would flicker between two of them.
    sectors = np.round(np.angle(offsets) * (SECTORS / (2 * np.pi))).astype(int) % SECTORS
    shape = (POINTS, len(RING_EDGES) + 1, SECTORS)
    bins = np.ravel_multi_index((np.arange(POINTS).repeat(POINTS - 1), rings, sectors), shape)
    counts = np.bincount(bins, minlength=np.prod(shape)).reshape(shape)
    return np.sqrt(counts / (POINTS - 1), dtype=np.float32)


class ContextMatcher:
    def __init__(self, models: Sequence[Shape]) -> None:
        self._contexts = np.array(
            [contexts(model.outline).reshape(POINTS, -1) for model in progress(models, "Describing")]
        )
        self._spectra = np.stack([_spectrum(each) for each in self._contexts], axis=1)

    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        """From 0 to 1. Only a shortlist, found at the best shift and mirroring, is warped; the rest get 1."""
        seen = contexts(shape.outline)
        # In a mirror the points run backwards, and ahead swaps with behind.
        mirrored = seen[::-1, :, (SECTORS // 2 - np.arange(SECTORS)) % SECTORS]
        views = np.stack((seen, mirrored)).reshape(2, POINTS, -1)
        products = self._spectra @ np.stack([_spectrum(view).conj() for view in views], axis=-1)
        likeness = np.fft.irfft(products.transpose(1, 2, 0), POINTS)  # [model, view, shift]
        model, view = np.divmod(np.argsort(-likeness.max(axis=2), axis=None), 2)
        model, view = (column[model != without][:SHORTLIST] for column in (model, view))
        order = (np.arange(POINTS) + likeness[model, view].argmax(axis=1)[:, None]) % POINTS
        costs = 1 - views[view] @ self._contexts[model[:, None], order].transpose(0, 2, 1)
        distances = np.ones(len(likeness))
        np.minimum.at(distances, model, _warp(costs))
        return distances


def _spectrum(rows: Floats) -> Floats:
    return np.fft.rfft(rows, axis=0)[:HARMONICS].astype(np.complex64)


def _warp(costs: Floats) -> Floats:
    """For each [point, point] table, the mean cost of the cheapest path that keeps near its diagonal."""
    points = np.arange(POINTS)[:, None]
    banded = costs.transpose(1, 2, 0)[points, (points + np.arange(-BAND, BAND + 1)) % POINTS]
    totals = np.zeros_like(banded[0])
    for row in banded:
        stretched = totals + STRETCH_COST
        np.minimum(totals[1:], stretched[:-1], out=totals[1:])
        np.minimum(totals[:-1], stretched[1:], out=totals[:-1])
        totals += row
    return np.asarray(totals.min(axis=0) / POINTS)
