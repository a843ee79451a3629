"""Training crops, of the two kinds that the tracker shows the network: close-ups, and parts of a search."""

import math
from collections import deque
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image
from gesture_solitaire.vision.finder import (
    CLOSE_UP_PALM,
    CLOSE_UP_PX,
    LARGEST_PX,
    RADIUS_PX,
    SMALLEST_PX,
    standardised,
)
from training import sprites
from training.camera import Camera
from training.library import Library
from training.scenes import Scene
from training.sprites import Sprite, placing, turn_upright
from training.stills import Label

SEARCH_PX = 96
MISTAKES = 12_000
UPRIGHT_FACE = 0.75
"""The cosine of the tilt up to which a face is to be found."""


@dataclass
class Crop:
    scene: Scene
    transform: Floats
    picture: Image
    hands: list[Label]
    faces: list[tuple[float, float, float]] | None
    """x, y and width, or None where they are not known."""
    is_pasted: bool = False
    mask: Image = field(default_factory=lambda: np.zeros((CLOSE_UP_PX // 2,) * 2, np.uint8))
    mask_weight: Image = field(default_factory=lambda: np.zeros((CLOSE_UP_PX // 2,) * 2, np.uint8))


class Cropper:
    def __init__(self, library: Library, seed: int) -> None:
        self._library = library
        self._random, self._arrays = Random(seed), np.random.default_rng(seed)
        self._camera = Camera(seed)
        self.mistakes: deque[tuple[Scene, Label]] = deque(maxlen=MISTAKES)
        """Places that the network has lately taken for a hand."""

    def close_up(self) -> Crop:
        random, library, kind = self._random, self._library, self._random.random()
        is_sloppy = random.random() < 0.2  # the hand has moved, or the search misjudged it
        slop = 2.2 if is_sloppy else 1
        radius = min(max(RADIUS_PX * math.exp(random.gauss(0, 0.14 * slop)), 5.5), LARGEST_PX + 1)
        palm = [min(max(random.gauss(at, 3.5 * slop), 6), CLOSE_UP_PX - 6) for at in CLOSE_UP_PALM]
        turn = random.uniform(0, math.tau) if is_sloppy and random.random() < 0.5 else random.gauss(0, 0.3)
        if kind < 0.33:
            scene = library.with_hands.draw(random) if kind < 0.28 else random.choice(library.tight)
            label = scene.hands[0]
            crop = self._round(scene, label, palm, radius, turn + turn_upright(label.direction))
            self._mask_photographed(crop)
        elif kind < 0.68:
            crop = self._anywhere(self._backdrop(), CLOSE_UP_PX)
            crop.mask_weight[:] = 0 if crop.hands else 255
            self._paste(crop, library.hands.draw(random), palm, radius, turn)
        elif kind < 0.85 and self.mistakes:
            scene, label = random.choice(self.mistakes)
            palm, radius = np.add(palm, CLOSE_UP_PALM) / 2, (radius + RADIUS_PX) / 2
            crop = self._round(scene, label, palm, radius, turn / 2 + turn_upright(label.direction))
        else:
            crop = self._anywhere(self._backdrop(), CLOSE_UP_PX)
            if kind > 0.94:
                self._paste(crop, random.choice(library.things), palm, radius, turn)
            elif kind > 0.92:
                self._cast_shadow(crop, palm, radius, turn)
        if random.random() < 0.2:
            self._cut_off(crop, palm, radius)
        crop.picture = standardised(self._camera.shoot(crop.picture))
        return crop

    def search(self) -> Crop:
        random, library, kind = self._random, self._library, self._random.random()
        if kind < 0.45:
            scene = library.with_hands.draw(random)
            # Some hands are far too large, so that a finger or a knuckle is not taken for a fist.
            radius = self._radius() if random.random() < 0.8 else random.uniform(24, 60)
            crop = self._round(scene, scene.hands[0], self._spot(), radius, self._tilt(), SEARCH_PX)
        else:
            crop = self._anywhere(self._backdrop(), SEARCH_PX)
        if random.random() < 0.08:
            self._cast_shadow(crop, self._spot(), self._radius(), self._tilt())
        for _ in range(random.choice((0, 0, 1) if kind < 0.45 else (0, 1, 2, 2))):
            sprite = library.hands.draw(random) if random.random() < 0.8 else random.choice(library.things)
            palm, radius = self._spot(), self._radius()
            if all(math.dist(palm, each.palm) > 2.8 * (radius + each.radius_px) for each in crop.hands):
                self._paste(crop, sprite, palm, radius, self._tilt())
        # In a search, the whole picture sets the levels, and not this part of it.
        levels = standardised(self._camera.shoot(crop.picture))
        crop.picture = levels * random.uniform(0.55, 1.2) + random.gauss(0, 0.35)
        return crop

    def note_mistake(self, crop: Crop, found: Label) -> None:
        """What a search wrongly finds is shown again in close-up, just as the tracker would show it."""
        found = found.moved(cv2.invertAffineTransform(crop.transform))
        on_face = any(
            0 < found.palm[0] - x < w and 0 < found.palm[1] - y < h for x, y, w, h in crop.scene.faces or ()
        )
        # Anything of a marked hand's size may be that hand, or its unmarked fellow.
        may_be_hand = any(
            0.45 < found.radius_px / hand.radius_px < 2
            and (not on_face or math.dist(hand.palm, found.palm) < 2 * hand.radius_px)
            for hand in crop.scene.hands
        )
        is_inside = (found.palm > 0).all() and (found.palm < crop.scene.size).all()
        if is_inside and not (crop.is_pasted or may_be_hand):
            self.mistakes.append((crop.scene, found))

    def _radius(self) -> float:
        return SMALLEST_PX * (LARGEST_PX / SMALLEST_PX) ** self._random.random()

    def _spot(self) -> list[float]:
        return [self._random.uniform(3, SEARCH_PX - 3) for _ in range(2)]

    def _tilt(self) -> float:
        return (
            self._random.gauss(0, 0.2) if self._random.random() < 0.5 else self._random.uniform(0, math.tau)
        )

    def _backdrop(self) -> Scene:
        pool = self._library.empty if self._random.random() < 0.7 else self._library.with_hands
        return pool.draw(self._random)

    def _anywhere(self, scene: Scene, side: int) -> Crop:
        random = self._random
        span = max(min(scene.size) * 0.2 ** random.random(), 0.6 * side)
        middle = [random.uniform(0.35 * span, length - 0.35 * span) for length in scene.size]
        place = placing(middle, (side / 2, side / 2), side / span, self._tilt(), random.random() < 0.5)
        crop = self._cropped(scene, place, side)
        if scene.is_empty and not scene.faces and random.random() < 0.3:
            crop.picture = np.ascontiguousarray(crop.picture[..., random.sample(range(3), 3)])
        return crop

    def _round(
        self,
        scene: Scene,
        label: Label,
        palm: list[float],
        radius: float,
        turn: float,
        side: int = CLOSE_UP_PX,
    ) -> Crop:
        return self._cropped(scene, self._placed(label.palm, palm, radius / label.radius_px, turn), side)

    def _placed(self, source: Floats, target: list[float], scale: float, turn: float) -> Floats:
        """With a little stretch and shear, as a tilted hand has."""
        random = self._random
        place = placing(source, (0, 0), scale, turn, random.random() < 0.5)
        stretch, shear = math.exp(random.gauss(0, 0.09)), random.gauss(0, 0.1)
        place = np.array([[stretch, shear], [0, 1 / stretch]]) @ place
        place[:, 2] += target
        return place

    def _cropped(self, scene: Scene, place: Floats, side: int) -> Crop:
        random = self._random
        is_tight = min(scene.size) < 5 * max((hand.radius_px for hand in scene.hands), default=0)
        border = cv2.BORDER_REPLICATE if random.random() < (0.6 if is_tight else 0.2) else cv2.BORDER_CONSTANT
        picture = _warped(scene.levels, place, side, border, self._blank(scene))
        scale, faces = math.hypot(*place[:, 1]), None
        if scene.faces == [] or (scene.faces and place[1, 1] > UPRIGHT_FACE * scale):
            faces = [(*place @ (x + w / 2, y + h / 2, 1), w * scale) for x, y, w, h in scene.faces]
        hands = [hand.moved(place) for hand in scene.hands]
        hands = [hand for hand in hands if abs(hand.palm - side / 2).max() < side / 2 + 3 * hand.radius_px]
        return Crop(scene, place, picture, hands, faces)

    def _blank(self, scene: Scene) -> tuple[float, ...]:
        """Beyond the picture: its mean colour, as the tracker has it, or a camera's black bars."""
        return self._random.choices((scene.colour, (0, 0, 0), (self._random.randrange(256),) * 3), (7, 1, 2))[
            0
        ]

    def _mask_photographed(self, crop: Crop) -> None:
        mask, hand = crop.scene.masks[0], crop.hands[0]
        place = crop.transform @ np.vstack([mask.to_picture, (0, 0, 1)])
        cover = cv2.warpAffine(mask.mask, place, (CLOSE_UP_PX,) * 2)
        crop.mask = _halved(cover)
        crop.mask_weight[:] = 255 if mask.is_exact else 60
        # The mask stops near the wrist, so nothing is known of the forearm.
        wrist, elbow = ((hand.palm - hand.direction * hand.radius_px * far) / 2 for far in (2.5, 6))
        cv2.line(crop.mask_weight, wrist.astype(int), elbow.astype(int), (0,), round(1.6 * hand.radius_px))
        if mask.is_exact and self._random.random() < 0.15:
            colour = np.array(cv2.mean(crop.picture, cover)[:3]) + 1
            _blend(crop, cv2.transform(crop.picture, self._dye(colour)), cv2.blur(cover, (3, 3)))

    def _paste(self, crop: Crop, sprite: Sprite, palm: list[float], radius: float, turn: float) -> None:
        random, side = self._random, len(crop.picture)
        place = self._placed(sprites.PALM, palm, radius / sprites.RADIUS_PX, turn)
        pasted = _warped(sprite.levels, place, side, cv2.BORDER_REPLICATE)
        colours, cover = cv2.cvtColor(pasted, cv2.COLOR_BGRA2BGR), cv2.extractChannel(pasted, 3)
        if random.random() < 0.6:
            colours = cv2.transform(colours, self._dye(sprite.colour, crop.picture))
        if random.random() < 0.5:
            self._shade(crop, cover, random.choice((0.7, 0.7, 2)) * radius, radius)
        _blend(crop, colours, cover)
        crop.is_pasted = True
        if sprite.label:
            crop.hands = [hand for hand in crop.hands if math.dist(hand.palm, palm) > 1.5 * radius]
            crop.hands.append(sprite.label.moved(place))
            if side == CLOSE_UP_PX:
                crop.mask = _halved(cover)

    def _cast_shadow(self, crop: Crop, palm: list[float], radius: float, turn: float) -> None:
        """Of a hand that is itself out of sight."""
        place = self._placed(sprites.PALM, palm, radius / sprites.RADIUS_PX, turn)
        hand = _warped(
            self._library.hands.draw(self._random).levels, place, len(crop.picture), cv2.BORDER_REPLICATE
        )
        self._shade(crop, cv2.extractChannel(hand, 3), 0, radius)

    def _shade(self, crop: Crop, cover: Image, away_px: float, radius: float) -> None:
        random = self._random
        cast = np.array([[1, 0, random.gauss(0, away_px)], [0, 1, random.gauss(0, away_px)]])
        shadow = cv2.warpAffine(cover, cast, cover.shape, borderMode=cv2.BORDER_REPLICATE)
        shadow = cv2.blur(shadow, (2 + round(radius * random.random() ** 2),) * 2)
        light = cv2.convertScaleAbs(shadow, alpha=-random.uniform(0.1, 0.6), beta=255)
        crop.picture = cv2.multiply(crop.picture, cv2.merge([light] * 3), scale=1 / 255)

    def _dye(self, colour: Floats, behind: Image | None = None) -> Floats:
        """A matrix that gives another skin, a glove, a silhouette, or nearly the colour of what is behind."""
        random, kind = self._random, self._random.random()
        if kind < 0.08 and behind is not None:
            wanted = np.array(cv2.mean(behind)[:3]) * self._arrays.uniform(0.8, 1.2, 3) + 8
        elif kind < 0.28:
            wanted = self._arrays.uniform(0.3, 1, 3) * random.uniform(40, 255)
        else:
            wanted = sprites.skin_colour(self._arrays)
        # Dark skin shines, and a hand against the light is flat: contrast need not follow brightness.
        gains = wanted / colour * math.exp(random.gauss(-0.05, 0.35))
        return np.column_stack([np.diag(gains), wanted - gains * colour])

    def _cut_off(self, crop: Crop, palm: list[float], radius: float) -> None:
        """As the picture's edge does, most often behind the hand."""
        random = self._random
        turn = random.gauss(0, 1.2)
        outwards = np.array([math.sin(turn), math.cos(turn)])
        distance = radius * random.uniform(0.2 if outwards[1] > 0 else 1.2, 2.4)
        corners = cv2.boxPoints((palm + outwards * (distance + 100), (200, 200), -math.degrees(turn)))
        cv2.fillConvexPoly(crop.picture, corners.astype(np.int32), self._blank(crop.scene))
        cv2.fillConvexPoly(crop.mask_weight, (corners / 2).astype(np.int32), (0,))


def _warped(
    levels: list[Image], place: Floats, side: int, border: int, blank: tuple[float, ...] = (0,)
) -> Image:
    level = min(max(round(-math.log2(math.hypot(*place[:, 1])) - 0.15), 0), len(levels) - 1)
    step = 2**level
    place = place @ np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]])
    return cv2.warpAffine(levels[level], place, (side, side), borderMode=border, borderValue=blank)


def _halved(cover: Image) -> Image:
    return cv2.resize(cover, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _blend(crop: Crop, colours: Image, cover: Image) -> None:
    share = cover * np.float32(1 / 255)
    crop.picture = cv2.blendLinear(colours, crop.picture, share, 1 - share)
