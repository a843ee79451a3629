"""Pictures of the tracker's stages. They are drawn with OpenCV, and carry no words."""

from collections.abc import Callable

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask, Point
from gesture_solitaire.shapes.voting import majority
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.sighting import Sighting

Bgr = tuple[int, int, int]

DARK: Bgr = (19, 24, 8)
LIGHT: Bgr = (240, 247, 245)
FOREARM: Bgr = (84, 96, 62)
WRIST: Bgr = (255, 210, 110)
POSTURES: dict[Posture, Bgr] = {Posture.OPEN: (160, 235, 132), Posture.CLOSED: (84, 205, 255)}
FRACTION_BITS = 4
"""OpenCV draws between pixels when it is given places in sixteenths."""


def with_hand(picture: Image, hand: Hand | None, scale: float = 1.0) -> Image:
    """A copy of a frame, resized by `scale`, with the outline, the palm and the wrist cut drawn on it."""
    picture = _resized(picture, scale)
    if hand:
        line_px = max(1, round(max(picture.shape) / 300))
        outline = _fixed(hand.outline, scale)
        cv2.polylines(picture, [outline], True, POSTURES[hand.posture], line_px, cv2.LINE_AA, FRACTION_BITS)
        _draw_palm(picture, hand.palm, hand.radius_px, scale, LIGHT, line_px)
        _draw_wrist(picture, hand.wrist, scale, line_px + 1)
    return picture


def stage_picture(name: str, sighting: Sighting, side_px: int) -> Image:
    """One of `STAGES`, fitted into a square."""
    return STAGES[name](sighting, side_px / max(sighting.picture.shape[:2]))


def _mask(mask: Mask, scale: float, colour: Bgr = LIGHT) -> Image:
    """Pixels stay square, as the tracker sees them."""
    return _resized(np.array([DARK, colour], np.uint8)[np.sign(mask)], scale, cv2.INTER_NEAREST_EXACT)


def _finder(sighting: Sighting, scale: float) -> Image:
    if sighting.finder_mask is None:
        return _mask(np.zeros_like(sighting.segmentation.cleaned), scale)
    chance = (1 + np.tanh(sighting.finder_mask[..., None] / 2)) / 2
    return _resized((DARK + chance * np.subtract(LIGHT, DARK)).astype(np.uint8), scale)


def _distances(sighting: Sighting, scale: float) -> Image:
    distances, palm = sighting.silhouette.distances, sighting.silhouette.palm
    levels = cv2.convertScaleAbs(distances, alpha=255 / max(float(distances.max()), 1))
    colours = cv2.applyColorMap(levels, cv2.COLORMAP_VIRIDIS)
    colours[levels == 0] = DARK
    picture = _resized(colours, scale, cv2.INTER_NEAREST_EXACT)
    _draw_palm(picture, palm.centre, palm.radius_px, scale, LIGHT, _line_px(picture))
    return picture


def _cut(sighting: Sighting, scale: float) -> Image:
    shape = sighting.silhouette
    picture = np.maximum(
        _mask(shape.arm, scale, FOREARM),
        _mask(shape.hand, scale, POSTURES[majority(list(sighting.votes.values()))]),
    )
    _draw_palm(picture, shape.palm.centre, shape.palm.radius_px, scale, DARK, _line_px(picture))
    _draw_wrist(picture, shape.wrist.ends, scale, 2 * _line_px(picture))
    return picture


STAGES: dict[str, Callable[[Sighting, float], Image]] = {
    "Close-up": lambda sighting, scale: _resized(sighting.picture, scale),
    "Finder": _finder,
    "Foreground": lambda sighting, scale: _mask(sighting.segmentation.foreground, scale),
    "Skin: HSV": lambda sighting, scale: _mask(sighting.segmentation.skin.hsv, scale),
    "Skin: YCrCb": lambda sighting, scale: _mask(sighting.segmentation.skin.ycrcb, scale),
    "Skin: distance": lambda sighting, scale: _mask(sighting.segmentation.skin.distance, scale),
    "Cleaned mask": lambda sighting, scale: _mask(sighting.segmentation.cleaned, scale),
    "Distance transform": _distances,
    "Wrist cut": _cut,
}


def _draw_palm(
    picture: Image, centre: Point, radius_px: float, scale: float, colour: Bgr, line_px: int
) -> None:
    at, one = _fixed(centre, scale).tolist(), 1 << FRACTION_BITS
    cv2.circle(picture, at, round(radius_px * scale * one), colour, line_px, cv2.LINE_AA, FRACTION_BITS)
    cv2.circle(picture, at, (line_px + 1) * one, colour, cv2.FILLED, cv2.LINE_AA, FRACTION_BITS)


def _draw_wrist(picture: Image, ends: tuple[Point, Point], scale: float, line_px: int) -> None:
    start, end = _fixed(np.array(ends), scale).tolist()
    cv2.line(picture, start, end, WRIST, line_px, cv2.LINE_AA, FRACTION_BITS)


def _line_px(picture: Image) -> int:
    return max(1, round(max(picture.shape) / 160))


def _fixed(points: Floats | Point, scale: float) -> Floats:
    placed: Floats = ((np.add(points, 0.5) * scale - 0.5) * (1 << FRACTION_BITS)).round().astype(np.int32)
    return placed


def _resized(picture: Image, scale: float, method: int = cv2.INTER_LINEAR) -> Image:
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=method)
