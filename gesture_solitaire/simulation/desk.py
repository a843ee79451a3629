"""A drawn desk under a drawn webcam, with a hand and forearm that can be put anywhere on it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.simulation.anatomy import FOREARM_LENGTH, Pose, draw_limb, limbs

Colour = tuple[int, int, int]

GRIP_STEPS = 6
SPRITE_PALM = (3.0, 3.4)
"""Where the palm is in a picture of the arm, in palm radii."""
SHOULDER = (3.5, 20.0)
"""The arm swings about this point, in palm radii to the right of and below the desk's middle."""


@dataclass(frozen=True)
class Scene:
    size: tuple[int, int] = (640, 480)
    table_bgr: Colour = (112, 104, 88)
    skin_bgr: Colour = (122, 152, 204)
    sleeve_bgr: Colour | None = None
    pose: Pose = Pose()  # noqa: RUF009 (frozen)
    radius_px: float = 32.0
    turn_degrees: float = 0.0
    """Where the arm comes in: 0 at the bottom, 90 on the right, 180 at the top, 270 on the left."""
    shadow: float = 0.25
    noise: float = 2.0
    seed: int = 0


class Desk:
    """Between frames, callers may paint on `table` and change `light`, a gain for each channel."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._random = np.random.default_rng(scene.seed)
        self.table = _wood(scene, self._random)
        self.light = (1.0, 1.0, 1.0)
        width, height = scene.size
        self._noise = (
            self._random.normal(0, scene.noise, (height + 32, width + 32, 3)).round().astype(np.int8)
        )
        self._arms = [_arm(scene, step / GRIP_STEPS) for step in range(GRIP_STEPS + 1)]

    def shoot(self, palm: Point | None, grip: float = 0.0) -> Image:
        """One frame. `palm` is None for no hand; `grip` runs from 0, open, to 1, a fist."""
        frame = self.table.copy()
        if palm is not None:
            self.paint_arm(frame, palm, grip)
        if self.light != (1.0, 1.0, 1.0):
            frame = cv2.transform(frame, np.diag(self.light))
        top, left = self._random.integers(32, size=2)
        noise = self._noise[top : top + frame.shape[0], left : left + frame.shape[1]]
        return cv2.add(frame, noise, dtype=cv2.CV_8U)

    def paint_arm(self, picture: Image, palm: Point, grip: float) -> None:
        scene, sprite = self.scene, self._arms[round(grip * GRIP_STEPS)]
        turn = math.radians(scene.turn_degrees)
        x, y = (np.subtract(palm, np.divide(scene.size, 2))) / scene.radius_px
        sideways = x * math.cos(turn) - y * math.sin(turn)
        lean = math.atan2((-1 if scene.pose.left else 1) * SHOULDER[0] - sideways, SHOULDER[1])
        anchor = np.multiply(SPRITE_PALM, scene.radius_px)
        place: Floats = cv2.getRotationMatrix2D(tuple(anchor), math.degrees(turn + lean), 1)
        place[:, 2] += palm - anchor
        # Only the part of the picture that the arm can touch is worked on.
        rows, columns = sprite.shape[:2]
        corners = np.array([[0, 0, 1], [columns, 0, 1], [0, rows, 1], [columns, rows, 1]]) @ place.T
        left, top = corners.min(axis=0).clip(0, scene.size).astype(int)
        right, bottom = corners.max(axis=0).clip(0, scene.size).astype(int)
        if left < right and top < bottom:
            place[:, 2] -= (left, top)
            arm = cv2.warpAffine(sprite, place, (int(right - left), int(bottom - top)))
            part = picture[top:bottom, left:right]
            through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(arm, 3)), cv2.COLOR_GRAY2BGR)
            part[:] = cv2.add(
                cv2.multiply(part, through, scale=1 / 255), cv2.cvtColor(arm, cv2.COLOR_BGRA2BGR)
            )


def _wood(scene: Scene, random: np.random.Generator) -> Image:
    def streaks(across: int, down: int) -> Image:
        return cv2.resize(
            random.standard_normal((down, across), np.float32), scene.size, None, 0, 0, cv2.INTER_CUBIC
        )

    x, y = np.meshgrid(*(np.linspace(-1, 1, length) for length in scene.size))
    shade = 1 + 0.03 * streaks(4, 24) + 0.03 * streaks(14, 200) - 0.08 * (x**2 + y**2)
    table: Image = (shade[..., None] * scene.table_bgr).clip(0, 255).astype(np.uint8)
    return table


def _arm(scene: Scene, grip: float) -> Image:
    """The shaded arm with its shadow: BGRA, with the colours already multiplied by alpha."""
    radius = scene.radius_px
    shape = (round((SPRITE_PALM[1] + FOREARM_LENGTH) * radius), round(2 * SPRITE_PALM[0] * radius))
    palm = (SPRITE_PALM[0] * radius, SPRITE_PALM[1] * radius)
    relief = np.zeros(shape, np.float32)
    for chain in limbs(replace(scene.pose, grip=grip)):
        limb = np.zeros(shape, np.uint8)
        draw_limb(limb, chain, palm, radius)
        relief = np.maximum(relief, cv2.distanceTransform(limb, cv2.DIST_L2, 5) / radius)
    cover = cv2.GaussianBlur((relief > 0).astype(np.float32), (0, 0), 0.6)
    height = cv2.GaussianBlur(np.sqrt(relief.clip(0, 0.6)), (0, 0), radius / 16)
    shade = 0.74 + 0.38 * height + 0.06 * radius * np.gradient(height, axis=1)
    colours = np.full((*shape, 3), scene.skin_bgr, np.float32)
    if scene.sleeve_bgr is not None:
        colours[round(palm[1] + 2 * radius) :] = scene.sleeve_bgr
    cast = cv2.warpAffine(cover, np.array([[1, 0, 0.3 * radius], [0, 1, 0.4 * radius]]), shape[::-1])
    shadow = scene.shadow * cv2.blur(cast, (round(radius / 2),) * 2)
    alpha = 255 * (1 - (1 - cover) * (1 - shadow))
    return np.dstack([colours * (shade * cover)[..., None], alpha]).clip(0, 255).astype(np.uint8)
