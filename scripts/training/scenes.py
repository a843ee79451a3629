"""Pictures to crop from: the stills, the tables, and drawn clutter."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from gesture_solitaire.images import Image
from gesture_solitaire.simulation.person import Person, paint_person
from training.masks import HandMask
from training.sprites import placing, pyramid, skin_colour
from training.stills import Label, Still

LEVELS = 4
CLUTTER_PX = 224


@dataclass(frozen=True)
class Scene:
    levels: list[Image]
    hands: list[Label] = field(default_factory=list)
    masks: list[HandMask] = field(default_factory=list)
    faces: list[list[float]] | None = field(default_factory=list)
    is_empty: bool = True
    """Otherwise it may hold a hand that nobody marked."""

    @classmethod
    def of(cls, picture: Image) -> Scene:
        return cls(pyramid(picture, LEVELS))

    @classmethod
    def of_still(cls, still: Still, masks: list[HandMask], random: Generator) -> Scene:
        picture = still.picture.copy()
        if random.random() < 0.3:  # a head is still a head when it is out of focus
            for x, y, width, height in still.faces or ():
                _blur_face(picture, x, y, width, height)
        return cls(pyramid(picture, LEVELS), still.hands, masks, still.faces, still.is_empty)

    @cached_property
    def colour(self) -> tuple[float, ...]:
        return cv2.mean(self.levels[-1])

    @property
    def size(self) -> tuple[int, int]:
        return self.levels[0].shape[1::-1]


def clutter(textures: Sequence[Image], random: Generator) -> Image:
    """Overlapping shapes, bars and grids, flat or cut from photographs."""
    size = (CLUTTER_PX, CLUTTER_PX)

    def fill() -> Image:
        texture = textures[random.integers(len(textures))]
        middle = random.uniform(0, 1, 2) * texture.shape[1::-1]
        place = placing(middle, np.divide(size, 2), random.uniform(0.6, 3), random.uniform(0, 7))
        patch = cv2.warpAffine(texture, place, size, borderMode=cv2.BORDER_REFLECT)
        is_skin = random.random() < 0.25
        colour = skin_colour(random) if is_skin else random.uniform(10, 255) * random.uniform(0.65, 1, 3)
        plain = random.choice([0, 0.7, 0.9, 1])
        return cv2.transform(patch, np.column_stack([np.eye(3) * (1 - plain), plain * colour]))

    picture = fill()
    for _ in range(random.choice([2, 6, 15, 40])):
        cover = cv2.GaussianBlur(_shape(random), (0, 0), random.choice([0.5, 0.7, 1.2, 3]))
        share = cover.astype(np.float32) / 255
        picture = cv2.blendLinear(fill(), picture, share, 1 - share)
    return picture


def drawn_person(backdrop: Image, random: Generator) -> Scene:
    picture, width = backdrop.copy(), random.uniform(30, 70)
    x, y = (random.uniform(0.25, 0.65, 2) * CLUTTER_PX).tolist()
    colours = (
        skin_colour(random),
        random.uniform(15, 130) * np.array([0.6, 0.8, 1]),
        random.uniform(20, 220, 3),
    )
    paint_person(picture, Person(*map(tuple, colours), random.uniform(0, 1)), (x, y), width)
    return Scene(pyramid(picture, LEVELS), faces=[[x - width / 2, y - width / 2, width, width]])


def _shape(random: Generator) -> Image:
    mask = np.zeros((CLUTTER_PX, CLUTTER_PX), np.uint8)
    middle, reach = random.uniform(0, CLUTTER_PX, 2), 5 * 16 ** random.random()
    degrees, sides = random.uniform(0, 180), reach * random.uniform(0.4, 2, 2)
    match random.integers(5):
        case 0:
            cv2.ellipse(mask, (middle, sides, degrees), (255,), int(random.choice([-1, -1, 2, 5])))
        case 1:
            cv2.fillPoly(mask, [cv2.boxPoints((middle, 2 * sides, degrees)).astype(np.int32)], (255,))
        case 2:
            corners = middle + random.normal(0, reach, (random.integers(3, 9), 2))
            cv2.fillPoly(mask, [corners.astype(np.int32)], (255,))
        case 3:
            cable = middle + random.normal(0, reach, (random.integers(2, 6), 2)).cumsum(axis=0)
            cv2.polylines(mask, [cable.astype(np.int32)], False, (255,), int(random.integers(1, 12)))
        case _:  # keys, slats or tiles
            pitch = random.uniform(4, 16) * np.array([1, random.choice([1, 1, 5])])
            for place in np.ndindex(*random.integers((3, 1), (10, 5))):
                corner = (middle + pitch * place).astype(int)
                cv2.rectangle(mask, corner, corner + (0.65 * pitch).astype(int), (255,), cv2.FILLED)
    return mask


def _blur_face(picture: Image, x: int, y: int, width: int, height: int) -> None:
    oval = np.zeros(picture.shape[:2], np.float32)
    cv2.ellipse(oval, ((x + width / 2, y + height / 2), (0.8 * width, height), 0), (1,), cv2.FILLED)
    oval = cv2.blur(oval, (width // 8 + 1,) * 2)
    picture[:] = cv2.blendLinear(cv2.blur(picture, (width // 3 + 1,) * 2), picture, oval, 1 - oval)
