"""Pictures of the tracker's stages, each fitted into a given room. They are BGR, and carry no words."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask, Point
from gesture_solitaire.library.stages import Stages
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.widgets.geometry import Size

type Bgr = tuple[int, int, int]

DARK: Bgr = (20, 17, 11)
LIGHT: Bgr = (240, 247, 245)
FOREARM: Bgr = (101, 94, 72)
WRIST: Bgr = (255, 210, 110)
POSTURES: dict[Posture, Bgr] = {Posture.OPEN: (160, 235, 132), Posture.CLOSED: (84, 205, 255)}
FRACTION_BITS = 4
"""OpenCV draws between pixels when it is given places in sixteenths."""


def _ramp(colour: Bgr) -> Image:
    return np.linspace(DARK, colour, 256).round().astype(np.uint8)[:, None]


_GREYS = _ramp(LIGHT)
_DEPTHS = cv2.applyColorMap(np.arange(256, dtype=np.uint8), cv2.COLORMAP_VIRIDIS).reshape(256, 1, 3)
_DEPTHS[0] = DARK


def fitted(picture: Image, room: Size, method: int = cv2.INTER_LINEAR) -> Image:
    height, width = picture.shape[:2]
    scale = min(room[0] / width, room[1] / height)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=method)


def with_hand(frame: Image, hand: Hand | None, room: Size) -> Image:
    """With the outline, the palm and the wrist cut drawn on it."""
    picture = fitted(frame, room)
    if hand:
        scale, line_px = len(picture) / len(frame), max(1, round(max(picture.shape) / 300))
        outline = _fixed(hand.outline, scale)
        cv2.polylines(picture, [outline], True, POSTURES[hand.posture], line_px, cv2.LINE_AA, FRACTION_BITS)
        _draw_palm(picture, hand.palm, hand.radius_px, scale, LIGHT, line_px)
        _draw_wrist(picture, hand.wrist, scale, line_px + 1)
    return picture


def finder_map(stages: Stages, room: Size) -> Image:
    """It glows over a dim copy of the frame. The power brings out the doubtful cells."""
    levels = cv2.convertScaleAbs(fitted(stages.finder_map, room, cv2.INTER_NEAREST) ** 0.6, alpha=255)
    glow = cv2.applyColorMap(levels, cv2.COLORMAP_INFERNO)
    grey = cv2.cvtColor(cv2.resize(stages.frame, glow.shape[1::-1]), cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(glow, 0.9, cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), 0.35, 0)


def background(stages: Stages, room: Size) -> Image:
    return fitted(stages.background, room)


def close_up(stages: Stages, room: Size) -> Image:
    return fitted(stages.picture, room)


def mask(name: str, stages: Stages, room: Size) -> Image:
    return _coloured(stages.masks[name], room, _GREYS)


def palm(stages: Stages, room: Size) -> Image:
    distances = stages.distances
    levels = cv2.convertScaleAbs(distances, alpha=255 / max(float(distances.max()), 1))
    picture = _coloured(levels, room, _DEPTHS)
    if stages.sighting:
        found, scale = stages.sighting.silhouette.palm, len(picture) / len(levels)
        _draw_palm(picture, found.centre, found.radius_px, scale, LIGHT, _line_px(picture))
    return picture


def wrist_cut(stages: Stages, room: Size) -> Image:
    if not (stages.sighting and stages.hand):
        return _coloured(stages.masks["cleaned"], room, _ramp(FOREARM))
    shape = stages.sighting.silhouette
    picture = np.maximum(
        _coloured(shape.arm, room, _ramp(FOREARM)),
        _coloured(shape.hand, room, _ramp(POSTURES[stages.hand.posture])),
    )
    scale = len(picture) / len(shape.arm)
    _draw_palm(picture, shape.palm.centre, shape.palm.radius_px, scale, DARK, _line_px(picture))
    _draw_wrist(picture, shape.wrist.ends, scale, 2 * _line_px(picture))
    return picture


def template(silhouette: Mask, posture: Posture, room: Size) -> Image:
    return cv2.applyColorMap(fitted(silhouette[10:106, 16:112], room), _ramp(POSTURES[posture]))


def draw_curve(picture: Image, points: Floats, colour: Bgr, line_px: int) -> None:
    cv2.polylines(picture, [_fixed(points, 1)], False, colour, line_px, cv2.LINE_AA, FRACTION_BITS)


def _coloured(levels: Mask, room: Size, colours: Image) -> Image:
    """Enlarged pixels stay square, as the tracker sees them."""
    method = cv2.INTER_NEAREST_EXACT if levels.shape[1] < room[0] else cv2.INTER_LINEAR
    return cv2.applyColorMap(fitted(levels, room, method), colours)


def _draw_palm(
    picture: Image, centre: Point, radius_px: float, scale: float, colour: Bgr, line_px: int
) -> None:
    at, one = _fixed(centre, scale).tolist(), 1 << FRACTION_BITS
    cv2.circle(picture, at, round(radius_px * scale * one), colour, line_px, cv2.LINE_AA, FRACTION_BITS)
    cv2.circle(picture, at, (line_px + 1) * one, colour, cv2.FILLED, cv2.LINE_AA, FRACTION_BITS)


def _draw_wrist(picture: Image, ends: tuple[Point, Point], scale: float, line_px: int) -> None:
    draw_curve(picture, np.add(ends, 0.5) * scale - 0.5, WRIST, line_px)


def _line_px(picture: Image) -> int:
    return max(1, round(max(picture.shape) / 160))


def _fixed(points: Floats | Point, scale: float) -> Floats:
    placed: Floats = ((np.add(points, 0.5) * scale - 0.5) * (1 << FRACTION_BITS)).round().astype(np.int32)
    return placed
