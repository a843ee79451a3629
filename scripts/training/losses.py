"""How far the network's answers for a batch of crops are from their labels."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from gesture_solitaire.vision.finder import CELL_PX, LARGEST_PX, RADIUS_PX, SMALLEST_PX, Channel
from training.crops import Crop

MOST = 4
"""Hands, or faces, in a crop."""
FAR_PX = 1e4
FACE_WIDTHS_PX = (10, 64)
UNMARKED = 0.35
"""The weight of a cell where a hand may have gone unmarked."""


def losses(cells: Tensor, mask: Tensor, crops: Sequence[Crop]) -> dict[str, Tensor]:
    cells, side = cells.float(), cells.shape[-1] * CELL_PX
    hands = [[(*h.palm, h.radius_px, *h.direction, h.openness, h.front) for h in c.hands] for c in crops]
    (x, y, radius, ux, uy, openness, front), (dx, dy), distance = _nearest(hands, 7, cells.shape[-1])
    is_inside = (torch.minimum(x, y) > 0) & (torch.maximum(x, y) < side - 1)
    in_range = is_inside & (radius > SMALLEST_PX - 0.3) & (radius < LARGEST_PX + 1)
    is_centre = torch.maximum(dx.abs(), dy.abs()) <= CELL_PX / 2
    is_palm = in_range & (is_centre | (distance < 0.5 * radius))
    # Near a palm, or on one that is just out of range, either answer will do.
    is_either = (distance < (1.2 * radius).clamp(min=CELL_PX)) & (radius < 1.7 * LARGEST_PX)
    trust = torch.tensor([UNMARKED if crop.hands and not crop.scene.is_empty else 1.0 for crop in crops])[
        :, None, None
    ]
    near = (in_range & (is_palm | (distance < 0.9 * radius))) / (1 + (radius / CELL_PX) ** 2)

    def binary(channel: Channel, truth: Tensor, weight: Tensor) -> Tensor:
        weight = weight * ~truth.isnan()
        return binary_cross_entropy_with_logits(
            cells[:, channel], truth.nan_to_num(), weight, reduction="sum"
        )

    def regress(channel: Channel, truth: Tensor) -> Tensor:
        return (
            smooth_l1_loss(cells[:, channel], truth * (near > 0), reduction="none", beta=0.1) * near
        ).sum()

    faces = [crop.faces or [] for crop in crops]
    (_, _, width), (face_dx, face_dy), from_face = _nearest(faces, 3, cells.shape[-1])
    is_face = torch.maximum(face_dx.abs(), face_dy.abs()) <= (0.15 * width).clamp(min=CELL_PX / 2)
    is_face &= (width > FACE_WIDTHS_PX[0]) & (width < FACE_WIDTHS_PX[1])
    are_marked = torch.tensor([crop.faces is not None for crop in crops])[:, None, None]
    truths, weights = (
        torch.from_numpy(np.array(each)) / 255
        for each in zip(*((crop.mask, crop.mask_weight) for crop in crops), strict=True)
    )
    parts = {
        "palm": binary(Channel.PALM, is_palm.float(), torch.where(is_palm, 1.0, trust * ~is_either)),
        "place": regress(Channel.X, dx / CELL_PX) + regress(Channel.Y, dy / CELL_PX),
        "radius": 2 * regress(Channel.LOG_RADIUS, (radius / RADIUS_PX).log()),
        "direction": 0.5 * (regress(Channel.DIRECTION_X, ux) + regress(Channel.DIRECTION_Y, uy)),
        "open": 2 * binary(Channel.OPEN, openness, near),
        "front": 0.3 * binary(Channel.FRONT, front, near),
        "face": 0.15
        * binary(Channel.FACE, is_face.float(), are_marked * (is_face | (from_face > 0.6 * width))),
    }
    if mask.shape[-1] == truths.shape[-1]:
        errors = binary_cross_entropy_with_logits(mask[:, 0].float(), truths, weights, reduction="none")
        parts["mask"] = 6 * errors.mean(dim=(1, 2)).sum()
    return {name: part / len(crops) for name, part in parts.items()}


def _nearest(rows: list[list[tuple[float, ...]]], fields: int, cells: int) -> tuple[Tensor, Tensor, Tensor]:
    """For each cell: the nearest row, whose first fields are x and y; the way to it; and how far that is."""
    table = np.ones((len(rows), MOST, fields), np.float32)
    table[..., :2] = FAR_PX
    for crop, each in zip(table, rows, strict=True):
        if each:
            crop[: len(each[-MOST:])] = each[-MOST:]
    middles = (np.indices((cells, cells), np.float32)[::-1] + 0.5) * CELL_PX - 0.5
    distances = np.hypot(*(table[..., axis, None, None] - middles[axis] for axis in (0, 1)))
    nearest = np.moveaxis(table[np.arange(len(rows))[:, None, None], distances.argmin(axis=1)], -1, 0)
    return torch.tensor(nearest), torch.tensor(nearest[:2] - middles[:, None]), torch.tensor(distances.min(1))
