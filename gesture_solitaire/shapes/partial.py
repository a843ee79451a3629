"""Recognising one particular shape when part of it is missing or hidden.

Arcs that look alike propose poses. The promising poses are refined, and a model is judged by how much of
the two outlines then coincides. Lengths are in units of a shape's radius.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial import KDTree

from gesture_solitaire.images import Floats
from gesture_solitaire.progress import progress
from gesture_solitaire.shapes.outline import Curve, resample, tangents
from gesture_solitaire.shapes.silhouette import Shape

POINTS = 256
ARC_POINTS = 16
ARC_TERMS = 6
# Lengths as shares of the outline, and how many arcs of each length. A cut shape's outline is shorter.
MODEL_ARCS = np.geomspace(0.08, 0.8, 14), 64
QUERY_ARCS = np.geomspace(0.12, 0.85, 8), 32
PROPOSALS = 3
"""For each of the query's arcs."""
GRID = 96
GRID_REACH = 1.25
SLACK = 0.03
"""How far along its tangent a model's point stands in for the outline: the gap to the next point, or so."""


class Round(NamedTuple):
    poses: int | None
    """How many of the best poses enter it."""
    points: int
    steps: int
    tolerance: float
    """The gap at which a point half coincides."""


ROUNDS = (Round(None, 32, 1, 0.015), Round(120, 64, 2, 0.01), Round(20, POINTS, 3, 0.005))


class Poses(NamedTuple):
    """Ways to lay the query on a model, as columns: its point z goes to turn * z + shift."""

    model: Floats
    turn: Curve
    shift: Curve


class Contact(NamedTuple):
    """How the query's points meet their model's outline. Each field is [pose, point]."""

    placed: Curve
    normals: Curve
    """Of the model, at its closest point."""
    gaps: Floats
    """Along those normals."""
    closeness: Floats
    """From 1 on the outline down to 0 far from it, or facing the wrong way."""


class PartialMatcher:
    def __init__(self, models: Sequence[Shape]) -> None:
        self._curves = np.array([_standard(model) for model in models])
        self._normals = np.array([1j * tangents(curve) for curve in self._curves])
        self._lengths = np.array([_length(curve) for curve in self._curves])
        self._closest = np.array([_closest_points(curve) for curve in self._curves])
        count = len(MODEL_ARCS[0]) * MODEL_ARCS[1]
        looks = np.empty((len(models), count, 2 * ARC_TERMS - 2))  # filled in place: it is most of the memory
        self._centres, self._axes = np.empty((2, len(models), count), np.complex64)
        for index, curve in enumerate(progress(self._curves, "Describing")):
            looks[index], self._centres[index], self._axes[index] = _arcs(curve, *MODEL_ARCS)
        self._tree = KDTree(looks.reshape(-1, looks.shape[2]), leafsize=32, balanced_tree=False)

    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        """From 0 for a model that coincides with the shape to 1 for one that has nothing in common."""
        curve = _standard(shape)
        distances = np.ones(len(self._curves))
        for view in (curve, curve[::-1].conj()):  # as it is, and turned over
            poses, scores = self._refine(view, self._propose(view, without))
            np.minimum.at(distances, poses.model[:, 0], 1 - scores)
        return distances

    def _propose(self, curve: Curve, without: int | None) -> Poses:
        looks, centres, axes = _arcs(curve, *QUERY_ARCS)
        # A model that is left out would take all the nearest places itself.
        arcs = np.asarray(self._tree.query(looks, PROPOSALS if without is None else 4 * PROPOSALS, eps=1)[1])
        model = arcs // self._axes.shape[1]
        turn = self._axes.take(arcs) / axes[:, None]
        shift = self._centres.take(arcs) - turn * centres[:, None]
        others = model != without
        kept = others & (others.cumsum(axis=1) <= PROPOSALS)
        return Poses(*(column[kept, None] for column in (model, turn, shift)))

    def _refine(self, curve: Curve, poses: Poses) -> tuple[Poses, Floats]:
        normals = 1j * tangents(curve)
        scores = np.zeros(len(poses.model))
        for keep, count, steps, tolerance in ROUNDS:
            best = np.argsort(-scores)[:keep]
            poses = Poses(*(column[best] for column in poses))
            sample = curve[:: POINTS // count], normals[:: POINTS // count]
            for _ in range(steps):
                poses = _nudge(poses, self._contact(poses, *sample, 2 * tolerance))
            of_query = self._contact(poses, *sample, tolerance).closeness.mean(axis=1)
            of_model = of_query * (np.abs(poses.turn) * _length(curve) / self._lengths[poses.model])[:, 0]
            # Much of the model may be missing, so its share counts for less.
            scores = of_query * np.minimum(of_model, 1) ** 0.25
        return poses, scores

    def _contact(self, poses: Poses, points: Curve, facings: Curve, tolerance: float) -> Contact:
        placed = poses.turn * points + poses.shift
        closest = poses.model * POINTS + self._closest.take(poses.model * GRID**2 + _cells(placed))
        normals = self._normals.take(closest)
        offsets = (self._curves.take(closest) - placed) * normals.conj()
        squares = offsets.real**2 + np.maximum(np.abs(offsets.imag) - SLACK, 0) ** 2
        agreeing = (normals.conj() * facings * poses.turn).real > np.abs(poses.turn) / 2
        return Contact(placed, normals, offsets.real, agreeing / (1 + squares / tolerance**2))


def _nudge(poses: Poses, contact: Contact) -> Poses:
    """One closest-point step: the small change of pose that best closes the gaps that are already small."""
    levers = contact.placed * contact.normals.conj()
    slopes = np.stack((levers.real, -levers.imag, contact.normals.real, contact.normals.imag), axis=1)
    weighted = slopes * contact.closeness[:, None] ** 2
    damping = 0.01 * np.eye(4, dtype=np.float32)  # a straight edge or a circle leaves the pose open
    change = np.linalg.solve(weighted @ slopes.mT + damping, weighted @ contact.gaps[..., None])
    grow, slide = 1 + change[:, 0] + 1j * change[:, 1], change[:, 2] + 1j * change[:, 3]
    return Poses(poses.model, poses.turn * grow, poses.shift * grow + slide)


def _standard(shape: Shape) -> Curve:
    curve = resample(shape.outline, POINTS).astype(np.complex64)
    curve -= curve.mean()
    return np.asarray(curve / np.abs(curve).max())


def _length(curve: Curve) -> float:
    return float(np.abs(curve - np.roll(curve, 1)).sum())


def _arcs(curve: Curve, lengths: Floats, count: int) -> tuple[Floats, Curve, Curve]:
    """Each arc's look, which no pose changes; its centre; and its axis, for its size and direction."""
    along = (np.arange(ARC_POINTS) + 0.5) / ARC_POINTS
    places = np.arange(count)[:, None] / count + lengths[:, None, None] * along
    arcs = curve[(places * POINTS).round().astype(int).reshape(-1, ARC_POINTS) % POINTS]
    terms = arcs @ np.cos(np.pi * np.outer(along, np.arange(ARC_TERMS + 1))).astype(np.float32) / ARC_POINTS
    axes = (np.linalg.norm(terms[:, 1:], axis=1) + 1e-6) * np.exp(1j * np.angle(terms[:, 1]))
    return (terms[:, 2:] / axes[:, None]).view(np.float32), terms[:, 0], axes


def _cells(points: Curve) -> Floats:
    """The cell of the grid that each point lies in, counted row by row."""
    x, y = (
        np.clip((part + GRID_REACH) * (GRID / (2 * GRID_REACH)), 0, GRID - 1).astype(np.int32)
        for part in (points.real, points.imag)
    )
    return np.asarray(y * GRID + x)


def _closest_points(curve: Curve) -> Floats:
    """For each cell of the grid, which of the curve's points is closest."""
    cells = _cells(curve)
    away = np.ones((GRID, GRID), np.uint8)
    away.put(cells, 0)
    _, regions = cv2.distanceTransformWithLabels(away, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    regions = regions.astype(np.intp)
    points = np.zeros(int(regions.max()) + 1, np.uint8)
    points[regions.take(cells)] = np.arange(POINTS)
    return np.asarray(points[regions.ravel()])
