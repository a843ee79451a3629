"""A drawn person, as a laptop's camera sees them: head and shoulders."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point

type Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Person:
    skin_bgr: Colour = (122, 152, 204)
    hair_bgr: Colour = (34, 44, 62)
    shirt_bgr: Colour = (128, 92, 52)
    hair_length: float = 0.3
    """How far it hangs below the middle of the face, in face widths."""


def paint_person(picture: Image, person: Person, face: Point, width_px: float) -> None:
    """`face` is the middle of the face, and `width_px` its width."""

    def oval(
        x: float, y: float, across: float, down: float, colour: Colour | Floats, shade: float = 0
    ) -> None:
        """In face widths. It darkens towards its rim by `shade`."""
        middle = (face[0] + x * width_px, face[1] + y * width_px)
        for share in np.linspace(1, 0.3, 8 if shade else 1).tolist():
            tint = np.multiply(colour, 1 - shade * share**3).tolist()
            size = (share * across * width_px, share * down * width_px)
            cv2.ellipse(picture, (middle, size, 0), tint, cv2.FILLED, cv2.LINE_AA)

    skin = np.array(person.skin_bgr, float)
    oval(0, person.hair_length / 2 - 0.4, 1.2, 1 + person.hair_length, person.hair_bgr, 0.3)
    oval(0, 3.0, 3.3, 4.2, person.shirt_bgr, 0.3)
    oval(0, 1.5, 2.8, 1.3, person.shirt_bgr, 0.2)
    oval(0, 0.7, 0.56, 0.8, 0.82 * skin, 0.15)
    for side in (-1, 1):
        oval(0.5 * side, 0, 0.14, 0.28, 0.85 * skin)
    oval(0, -0.02, 1, 1.36, skin, 0.22)
    oval(0, -0.62, 0.92, 0.4, person.hair_bgr)
    for side in (-1, 1):
        oval(0.21 * side, -0.23, 0.25, 0.045, person.hair_bgr)
        oval(0.21 * side, -0.11, 0.25, 0.15, 0.85 * skin)
        oval(0.21 * side, -0.11, 0.18, 0.08, (222, 226, 230))
        oval(0.21 * side, -0.11, 0.085, 0.085, (36, 40, 48))
    oval(0, 0.15, 0.2, 0.08, 0.78 * skin)
    oval(0, 0.08, 0.12, 0.17, skin)
    oval(0, 0.35, 0.34, 0.1, skin * (0.68, 0.62, 0.82))
    oval(0, 0.32, 0.26, 0.04, skin * 0.95)
