"""A drawn room before a laptop's camera, with a drawn person who sways a little and can raise a hand."""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Image, Point
from gesture_solitaire.simulation.arm import FPS
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.simulation.person import Person, paint_person

FACE, FACE_RADII = (0.58, 0.4), 3.4
"""Where the face is, as shares of the picture, and its width in palm radii."""
SWAY_RADII, SWAY_S = 0.2, 7.0
WALL_BGR = (196, 206, 208)
FURNISHINGS = (
    ((0.04, 0.08, 0.3, 0.4), (232, 236, 238)),  # a window: its frame, and two panes
    ((0.055, 0.1, 0.163, 0.38), (226, 198, 160)),
    ((0.177, 0.1, 0.285, 0.38), (226, 198, 160)),
    ((0.8, 0.42, 1.0, 0.44), (70, 96, 128)),  # a shelf of books
    ((0.83, 0.29, 0.86, 0.42), (72, 70, 150)),
    ((0.865, 0.31, 0.89, 0.42), (110, 130, 70)),
    ((0.895, 0.28, 0.93, 0.42), (140, 100, 60)),
)
"""Left, top, right and bottom as shares of the picture, and the colour."""


class Room(Desk):
    """Each frame is a thirtieth of a second after the last."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        width, height = scene.size
        light = np.linspace(1, 0.82, width)[None, :, None] * np.linspace(1, 0.9, height)[:, None, None]
        self._empty: Image = (light * WALL_BGR).astype(np.uint8)
        for (left, top, right, bottom), colour in FURNISHINGS:
            corners = (
                (round(left * width), round(top * height)),
                (round(right * width), round(bottom * height)),
            )
            cv2.rectangle(self._empty, *corners, colour, cv2.FILLED)
        self._poses: dict[int, Image] = {}
        self._frames = 0

    def shoot(self, palm: Point | None, grip: float = 0.0) -> Image:
        scene, self._frames = self.scene, self._frames + 1
        sway_px = round(SWAY_RADII * scene.radius_px * math.sin(math.tau * self._frames / FPS / SWAY_S))
        if sway_px not in self._poses:
            picture = self._poses[sway_px] = self._empty.copy()
            face = FACE[0] * scene.size[0] + sway_px, FACE[1] * scene.size[1]
            person = Person(scene.skin_bgr, shirt_bgr=scene.sleeve_bgr or Person.shirt_bgr)
            paint_person(picture, person, face, FACE_RADII * scene.radius_px)
        self.table = self._poses[sway_px]
        return super().shoot(palm, grip)
