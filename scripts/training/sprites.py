"""Things to paste into a scene: hands on drawn forearms, drawn hands, and things that are not hands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from gesture_solitaire.images import Floats, Image
from gesture_solitaire.simulation.anatomy import Pose
from gesture_solitaire.simulation.desk import GRIP_STEPS, SHOULDER, Desk, Scene
from training.masks import HandMask
from training.stills import Label, Still

RADIUS_PX = 16
SIZE, PALM = (128, 144), (64.0, 64.0)
UP = np.array([0.0, -1.0])
CUTOUT_PALM, CUTOUT_RADIUS_PX = (120, 160), 40
ACROSS, BEHIND = (np.indices(SIZE[::-1], np.float32)[::-1] - np.float32(PALM)[:, None, None]) / RADIUS_PX
"""Each pixel's place, in palm radii."""


@dataclass(frozen=True)
class Sprite:
    levels: list[Image]
    """BGRA, at full, half and quarter size. Its last row, repeated, carries the arm on."""
    colour: Floats
    label: Label | None


def pyramid(picture: Image, levels: int) -> list[Image]:
    pictures = [picture]
    while len(pictures) < levels and min(pictures[-1].shape[:2]) >= 16:
        pictures.append(cv2.resize(pictures[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return pictures


def placing(source: Floats, target: Floats, scale: float, turn: float, mirrored: bool = False) -> Floats:
    """The transform that turns and scales about `source`, and takes it to `target`."""
    cos, sin, side = scale * math.cos(turn), scale * math.sin(turn), -1 if mirrored else 1
    a, b, c, d = side * cos, -side * sin, sin, cos
    (x, y), (to_x, to_y) = source, target
    return np.array([[a, b, to_x - a * x - b * y], [c, d, to_y - c * x - d * y]])


def turn_upright(direction: Floats) -> float:
    return -math.atan2(direction[0], -direction[1])


def skin_colour(random: Generator) -> Floats:
    """From the palest to the darkest, evenly."""
    red = random.uniform(45, 240)
    green = red * random.uniform(0.66, 0.88)
    colour = np.array([green * random.uniform(0.68, 0.98), green, red])
    return colour + random.choice([0, 0, 0.7]) * (colour.mean() - colour)  # greyer, as in shade or haze


def photographed(still: Still, label: Label, mask: HandMask, random: Generator) -> Sprite:
    place = placing(label.palm, PALM, RADIUS_PX / label.radius_px, turn_upright(label.direction))
    softened = cv2.GaussianBlur(still.picture, (0, 0), max(0.35 / math.hypot(*place[0, :2]), 0.1))
    colours = cv2.warpAffine(softened, place, SIZE, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.warpAffine(np.full(still.picture.shape[:2], 255, np.uint8), place, SIZE)
    alpha = cv2.warpAffine(mask.mask, place @ np.vstack([mask.to_picture, (0, 0, 1)]), SIZE)
    # The mask is a little generous, and a rim of the old background would give the pasting away.
    alpha = (cv2.GaussianBlur(np.minimum(alpha, inside), (0, 0), 0.9) / 255 * 1.7 - 0.7).clip(0, 1)
    return _on_forearm(colours, alpha, label.moved(place), random)


def cutouts(folder: Path, copies: int, random: Generator) -> Iterator[Sprite]:
    for path in sorted(folder.glob("*/*.png")):
        cutout = cv2.GaussianBlur(cv2.imread(str(path), cv2.IMREAD_UNCHANGED), (0, 0), 0.9)
        hand = cv2.warpAffine(cutout, placing(CUTOUT_PALM, PALM, RADIUS_PX / CUTOUT_RADIUS_PX, 0), SIZE)
        label = Label(np.array(PALM), RADIUS_PX, UP, float(path.parent.name == "open"), 0.0)
        for _ in range(copies):
            yield _on_forearm(hand[..., :3], hand[..., 3] / 255, label, random)


def drawn(random: Generator) -> Iterator[Sprite]:
    """One drawn hand, from flat to a fist."""
    pose = Pose(
        spread=random.uniform(0, 1),
        thumb=random.uniform(0, 1),
        finger_length=random.uniform(1.2, 1.9),
        fist_length=random.uniform(0, 0.3),
        knuckle_width=random.uniform(0.9, 1.1),
        wrist_width=random.uniform(1.25, 1.7),
        forearm_width=random.uniform(1.7, 2.4),
    )
    sleeve = tuple(random.integers(20, 220, 3).tolist()) if random.random() < 0.3 else None
    desk = Desk(Scene((256, 144), sleeve_bgr=sleeve, pose=pose, radius_px=RADIUS_PX, shadow=0))
    x = round(128 + SHOULDER[0] * RADIUS_PX)  # straight above the shoulder, the arm is upright
    for grip in np.linspace(0, 1, GRIP_STEPS + 1).tolist():
        on_black, on_white = (np.full((144, 256, 3), level, np.uint8) for level in (0, 255))
        for picture in (on_black, on_white):
            desk.paint_arm(picture, (x, PALM[1]), grip)
        alpha = 1 - (on_white[..., :1] - on_black[..., :1].astype(float)) / 255
        arm = np.dstack([on_black / alpha.clip(0.05), 255 * alpha])[:, x - 64 : x + 64]
        openness = float(np.interp(grip, (0.4, 0.8), (1, 0)))
        yield sprite_of(arm, Label(np.array(PALM), RADIUS_PX, UP, openness, 0.0))


def thing(textures: Sequence[Image], random: Generator) -> Sprite:
    """A lump or a bare limb, so that being pasted and skin-coloured is no sign of a hand."""
    if random.random() < 0.35:
        half = random.uniform(0.6, 1.3)
        depth = half - np.hypot(ACROSS, np.minimum(BEHIND - random.uniform(-1, 0), 0))
    else:
        angle = np.arctan2(BEHIND, ACROSS)
        lobes = sum(random.normal(0, 0.12 / n) * np.cos(n * angle + random.uniform(0, 7)) for n in (2, 3, 4))
        power = random.choice([2, 2, 3, 6])
        reach = (abs(ACROSS) ** power + abs(BEHIND * random.uniform(0.6, 1.2)) ** power) ** (1 / power)
        depth = 1.2 * (1 + lobes * random.choice([0, 1, 2])) - reach
    texture = textures[random.integers(len(textures))]
    middle = random.uniform(0.3, 0.7, 2) * texture.shape[1::-1]
    place = placing(middle, PALM, random.uniform(0.3, 1.5), random.uniform(0, 7))
    colours = cv2.warpAffine(texture, place, SIZE, borderMode=cv2.BORDER_REFLECT).astype(np.float32)
    plain = random.choice([0, 0.6, 1])
    shade = 1 - random.uniform(0, 0.5) * (1 - np.sqrt(depth.clip(0, 1)))
    colours = (plain * skin_colour(random) + (1 - plain) * colours) * shade[..., None]
    if random.random() < 0.2:
        colours = colours[..., random.permutation(3)]
    return sprite_of(np.dstack([colours, 255 * (depth * RADIUS_PX).clip(0, 1)]), None)


def with_clothes(skin: Floats, behind: Floats, random: Generator) -> Floats:
    """Perhaps with a sleeve, and perhaps with a watch or a bracelet."""
    colours = skin.copy()
    if random.random() < 0.45:
        colours[behind > random.uniform(1.2, 3)] = random.uniform(15, 235) * random.uniform(0.5, 1.1, 3)
    if random.random() < 0.25:
        is_strap = abs(behind - random.uniform(1.4, 2)) < random.uniform(0.08, 0.3)
        colours[is_strap] = random.uniform(0, 1) ** 2 * random.uniform(80, 255, 3)
    return colours


def _on_forearm(colours: Image, alpha: Floats, label: Label, random: Generator) -> Sprite:
    near_wrist = alpha * np.exp(-(ACROSS**2 + (BEHIND - 0.7) ** 2) / 0.3) + 1e-6
    skin = np.tensordot(near_wrist, colours, 2) / near_wrist.sum()
    middle = float((near_wrist * ACROSS).sum() / near_wrist.sum())
    alpha = alpha * ((random.uniform(1.3, 1.8) - BEHIND) / 0.5).clip(0, 1)
    is_hidden = random.random() < 0.08  # as when a fist points at the camera
    half = np.interp(BEHIND, (1.2, 5), (random.uniform(0.65, 0.88), random.uniform(0.85, 1.45)))
    bend = random.normal(0, 0.9 if label.openness == 0 and random.random() < 0.3 else 0.18)
    across = (ACROSS - middle - bend * (BEHIND - 1).clip(0)) / (
        half * np.hypot(1, bend * (BEHIND - 0.6).clip(0, 1))
    )
    arm_alpha = ((1 - abs(across)) * half * RADIUS_PX).clip(0, 1) * (BEHIND > 0.4) * (not is_hidden)
    arm = with_clothes(np.broadcast_to(skin, colours.shape), BEHIND, random)
    mottle = cv2.resize(random.normal(0, 0.04, (14, 12)), SIZE, interpolation=cv2.INTER_CUBIC)
    shade = 1.05 - random.uniform(0, 0.4) * across**2 + random.normal(0, 0.12) * across + mottle
    over = (1 - (1 - alpha) * arm_alpha)[..., None]
    whole = over * colours + (1 - over) * arm * shade[..., None]
    return sprite_of(np.dstack([whole, 255 * np.maximum(alpha, arm_alpha)]), label)


def sprite_of(bgra: Floats, label: Label | None) -> Sprite:
    bgra = bgra.clip(0, 255).astype(np.uint8)
    bgra[:4, :, 3] = bgra[:, :4, 3] = bgra[:, -4:, 3] = 0
    core = bgra[52:76, 52:76]
    return Sprite(pyramid(bgra, 3), np.array(cv2.mean(core[..., :3], core[..., 3])[:3]) + 1, label)
