"""A jointed hand in three dimensions, lit and seen from any side.

Nearly every photographed fist faces the camera. These fill in its back, its side, and its knuckles end on.
Lengths are in palm radii: x is towards the thumb, y towards the elbow, and z out of the palm.
"""

import math
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from gesture_solitaire.images import Floats
from training.sprites import BEHIND, PALM, RADIUS_PX, SIZE, Sprite, skin_colour, sprite_of, with_clothes
from training.stills import Label

KNUCKLES = ((0.7, -0.8), (0.23, -0.88), (-0.23, -0.8), (-0.68, -0.62))
FINGER_LENGTHS, BONES = (0.93, 1.0, 0.94, 0.76), (1.0, 0.6, 0.42)
WRIST_Y = 1.17
CURLED_DEGREES = (82, 100, 62)
THUMBS = {
    "out": ((1.2, 0.35, 0.2), (1.7, -0.1, 0.25), (2.15, -0.45, 0.2)),
    "beside": ((1.05, 0.15, 0.25), (1.18, -0.55, 0.3), (1.2, -1.1, 0.25)),
    "across": ((1.1, 0.25, 0.55), (0.95, -0.3, 1.15), (0.35, -0.4, 1.4)),
    "on top": ((1.1, 0.2, 0.45), (1.15, -0.5, 0.8), (0.95, -1.0, 1.0)),
}
FAR = -30.0

type Chain = Floats
"""A row for each joint: x, y, z and radius."""


def rendered(is_fist: bool, random: Generator) -> Sprite:
    yaw = random.uniform(0, 360) if is_fist else random.choice([0, 180]) + random.uniform(-60, 60)
    pitch = random.uniform(-35, 85) if is_fist else random.uniform(-35, 45)
    turn = Rotation.from_euler("yx", (yaw, -pitch), degrees=True)
    middle = np.array([0, 0, 0.35 * is_fist])
    chains = [np.column_stack([turn.apply(c[:, :3] - middle), c[:, 3]]) for c in _hand(is_fist, random)]
    way = (
        turn.apply((0, 1, 0)) + np.array([0, 0.7, 0]) + random.normal(0, (0.4 if pitch > 50 else 0.2, 0, 0.2))
    )
    way, girth = way / np.linalg.norm(way), random.uniform(0.85, 1.15)
    for side in (-0.22, 0.22):
        wrist = turn.apply((side, WRIST_Y, 0) - middle)
        stops = ((0, 0.46), (0.6, 0.5), (4, 0.8), (8, 0.85))
        chains.append(np.array([(*wrist + way * far, girth * radius) for far, radius in stops]))

    depth = _depth(chains)
    colours = with_clothes(np.broadcast_to(skin_colour(random), (*depth.shape, 3)), BEHIND, random)
    alpha = cv2.GaussianBlur((depth > FAR).astype(np.float32), (0, 0), 0.5)
    facing = turn.apply((0, 0, 1))[2]
    front = float(facing > 0) if abs(facing) > 0.5 and not is_fist else math.nan
    label = Label(np.array(PALM), RADIUS_PX, turn.apply((0, -1, 0))[:2], float(not is_fist), front)
    return sprite_of(np.dstack([_lit(colours, depth, random), 255 * alpha]), label)


def _hand(is_fist: bool, random: Generator) -> list[Chain]:
    girth, length = random.uniform(0.9, 1.12), random.uniform(0.9, 1.1)
    curl = random.uniform(0.8, 1.05) if is_fist else random.uniform(0, 0.55) ** 2
    spread = -0.08 if is_fist else random.uniform(-0.08, 0.45)
    chains = []
    for (x, y), share in zip(KNUCKLES, FINGER_LENGTHS, strict=True):
        chains.append(np.array([(0.55 * x, WRIST_Y - 0.2, 0.05, 0.42), (x, 0.1, 0, 0.35), (x, y, 0, 0.29)]))
        joints, bend, fan = [np.array([x, y, 0.0])], 0.0, spread * x + random.normal(0, 0.02)
        for bone, degrees in zip(BONES, CURLED_DEGREES, strict=True):
            bend += math.radians(curl * degrees + random.normal(0, 4))
            joints.append(
                joints[-1] + length * share * bone * np.array([fan, -math.cos(bend), math.sin(bend)])
            )
        chains.append(np.column_stack([joints, girth * np.array([0.26, 0.24, 0.2, 0.17])]))
    one, other = (np.array(THUMBS[name]) for name in (("across", "on top") if is_fist else ("out", "beside")))
    thumb = np.vstack(
        [(0.4, 0.8, 0.2), one + random.random() * (other - one) + random.normal(0, 0.04, (3, 3))]
    )
    chains.append(np.column_stack([thumb, girth * np.array([0.48, 0.33, 0.26, 0.2])]))
    chains.append(np.array([(*thumb[1], 0.28), (0.7, -0.3, 0.1, 0.3)]))  # the web of the thumb
    return chains


def _depth(chains: list[Chain]) -> Floats:
    """The nearest surface at each pixel, of spheres strung closely along the bones."""
    depth = np.full(SIZE[::-1], FAR, np.float32)
    rows, columns = np.arange(SIZE[1])[:, None], np.arange(SIZE[0])
    for start, end in (bone for chain in chains for bone in pairwise(chain)):
        count = math.ceil(3 * math.dist(start[:3], end[:3]) / end[3]) + 1
        for x, y, z, radius in (np.linspace(start, end, count) * RADIUS_PX + (*PALM, 0, 0)).tolist():
            box = tuple(slice(max(int(at - radius), 0), max(int(at + radius) + 2, 0)) for at in (y, x))
            room = radius**2 - (rows[box[0]] - y) ** 2 - (columns[box[1]] - x) ** 2
            depth[box] = np.maximum(depth[box], np.where(room > 0, (z + np.sqrt(abs(room))) / RADIUS_PX, FAR))
    return depth


def _lit(colours: Floats, depth: Floats, random: Generator) -> Floats:
    inside = (depth > FAR).astype(np.float32)

    def smoothed(pixels: float) -> Floats:
        return cv2.GaussianBlur(depth * inside, (0, 0), pixels) / (
            cv2.GaussianBlur(inside, (0, 0), pixels) + 1e-6
        )

    down, across = np.gradient(RADIUS_PX * (smoothed(0.7) + smoothed(2)) / 2)
    normals = np.dstack([-across, -down, np.ones_like(down)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    lamp = random.normal((0, 0, 0.7), (0.7, 0.7, 0.3))
    facing = (normals @ (lamp / np.linalg.norm(lamp))).clip(0)
    hollow = (5 * (smoothed(1.3) - depth) + 1.2 * (smoothed(4) - depth)).clip(0, 1) * cv2.erode(
        inside, np.ones((5, 5))
    )
    mottle = sum(
        cv2.resize(random.normal(0, 0.025, (n, n)), SIZE, interpolation=cv2.INTER_CUBIC) for n in (16, 48)
    )
    direct = random.uniform(0.15, 0.7)
    shade = (1.1 - direct + direct * facing + mottle) * (1 - random.uniform(0.3, 0.75) * hollow)
    # Light that has been through skin comes out red.
    return (
        colours * shade.clip(0.02)[..., None] ** (1.12, 1.08, 0.9)
        + random.uniform(0, 35) * facing[..., None] ** 10
    )
