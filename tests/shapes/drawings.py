"""Shapes drawn for the tests."""

import cv2
import numpy as np

from gesture_solitaire.images import encode_png


def blob(seed, wobble_seed=None):
    """The outline of a lumpy shape, about 180 across. A `wobble_seed` gives another of the same kind."""
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    sizes, phases = np.random.default_rng(seed).random((2, 6, 1))
    if wobble_seed is not None:
        sizes = sizes + np.random.default_rng(wobble_seed).normal(0, 0.04, sizes.shape)
    radii = 70 + 14 * (sizes * np.cos(np.arange(2, 8)[:, None] * angles + 7 * phases)).sum(axis=0)
    return np.column_stack((radii * np.cos(angles), radii * np.sin(angles)))


def polygon(corners, radius=80):
    angles = np.arange(corners) * 2 * np.pi / corners
    return radius * np.column_stack((np.cos(angles), np.sin(angles)))


def posed(outline, degrees=0, scale=1, mirror=False):
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, scale)[:, :2]
    return (outline * (-1 if mirror else 1, 1)) @ matrix.T


def drawn(outline, side=400):
    """White on black, in the middle of the picture."""
    return cv2.fillPoly(
        np.zeros((side, side), np.uint8), [(outline + side / 2).round().astype(np.int32)], 255
    )


def save(path, picture):
    path.parent.mkdir(parents=True, exist_ok=True)
    is_png = path.suffix.lower() == ".png"
    path.write_bytes(
        encode_png(picture) if is_png else cv2.imencode(path.suffix.lower(), picture)[1].tobytes()
    )
    return path
