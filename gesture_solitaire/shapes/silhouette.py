"""From a picture of one object on a plain ground to that object's mask and outline."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.shapes.outline import outlines, smooth

WORKING_SIDE_PX = 1600
MASK_SIDE_PX = 128
THUMBNAIL_SIDE_PX = 64
LEAST_CONTRAST = 8
"""In levels of 255. Anything fainter is taken for grain."""
MARGIN_LEVELS = 12
"""A margin is of one colour, but for what JPEG does to it."""
LEAST_OUTLINE_PX = 16
"""Specks that outlive the median filter are smaller than this."""


class BlankPictureError(ValueError):
    """Nothing stands out from the ground."""


@dataclass(frozen=True)
class Shape:
    mask: Mask
    """Cropped to the object and at most 128 pixels a side, with its holes and broken-off parts."""
    outline: Floats
    """(N, 2) points round the object, before that shrinking."""


def find_shape(picture: Image) -> Shape:
    """The object in a grey, BGR or BGRA picture of any depth."""
    picture = _shrink(_eight_bit(picture), WORKING_SIDE_PX)
    # In an icon, most of what is known about the edge lies in its shades of grey.
    if max(picture.shape[:2]) < THUMBNAIL_SIDE_PX and len(np.unique(picture)) > 4:
        scale = MASK_SIDE_PX / max(picture.shape[:2])
        return _find(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC))
    return _find(picture)


def _find(picture: Image) -> Shape:
    if picture.ndim == 3 and picture.shape[2] == 4:
        opaque = picture[..., 3] > picture[..., 3].max() // 2
        picture = cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR)
        if opaque.mean() < 0.95:  # fewer clear pixels than that are only a frame's rounded corners
            return _within_margin(picture, opaque) or largest_object(opaque)
    for corner in dict.fromkeys((picture[0, 0].tobytes(), picture[-1, -1].tobytes())):
        tone = np.frombuffer(corner, np.uint8).astype(float)
        unlike = cv2.inRange(picture, tone - MARGIN_LEVELS, tone + MARGIN_LEVELS) == 0
        if shape := _within_margin(picture, unlike):
            return shape
    light = _light_tone(picture)
    return largest_object(_unlike_ground(picture) if light is None else _figure(light))


def _within_margin(picture: Image, content: Mask) -> Shape | None:
    """The object on a sheet, if `content` is an upright rectangle: a screenshot, a scan, a framed picture."""
    if not content.any():
        return None
    rows, columns = (np.flatnonzero(sums >= 0.9 * sums.max()) for sums in (content.sum(1), content.sum(0)))
    inset = min(content.shape) // 100 + 1
    box = np.s_[rows[0] + inset : rows[-1] + 1 - inset, columns[0] + inset : columns[-1] + 1 - inset]
    sheet, whole = content[box], content[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    share = sheet.size / content.size
    if min(sheet.shape) < THUMBNAIL_SIDE_PX / 2 or share < 0.1 or whole.sum() < 0.9 * content.sum():
        return None
    if max(_rim(sheet).mean(), _rim(whole).mean()) < 0.9:  # the sheet may show only as a line round it
        return None
    try:
        shape = _find(picture[box])
    except BlankPictureError:
        return None
    outline, area = shape.outline, cv2.contourArea(shape.outline)
    is_clear = outline.min() > 1 and (outline.max(axis=0) < np.subtract(sheet.shape[::-1], 2)).all()
    if area < 0.01 * sheet.size or not is_clear:  # a speck, or a notch in an object that is itself square
        return None
    # A plain hole that shows the margin's tone belongs to a washer or a frame, unless the margin is narrow.
    _, radius = cv2.minEnclosingCircle(outline)
    is_plain = area > 0.9 * min(np.pi * radius**2, np.prod(cv2.minAreaRect(outline)[1]))
    if is_plain and (~sheet).sum() > area / 2 and share < 0.5:
        return None
    return Shape(shape.mask, outline + np.array([box[1].start, box[0].start], np.float32))


def largest_object(foreground: Mask) -> Shape:
    """Clean a mask with a median filter and keep its largest object."""
    mask = _despeckle((foreground > 0).view(np.uint8))
    pieces = outlines(mask)
    if not pieces or len(pieces[0]) < LEAST_OUTLINE_PX:
        raise BlankPictureError
    parts = [pieces[0], *(piece for piece in pieces[1:4] if _broke_off(piece, pieces[0]))]
    x, y, width, height = cv2.boundingRect(np.concatenate(parts))
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), parts, 255, offset=(-x, -y))
    scale = min(MASK_SIDE_PX / max(width, height), 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    small = cv2.resize(inside * mask[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA)
    return Shape(cv2.threshold(small, int(small.max()) // 2, 255, cv2.THRESH_BINARY)[1], smooth(pieces[0]))


def _despeckle(raw: Mask) -> Mask:
    """The median filter, except where it would eat the object: in a tiny picture, or a thin line."""
    mask = cv2.medianBlur(raw, 3)
    thin = cv2.countNonZero(mask) < 0.6 * cv2.countNonZero(raw) and _wholeness(raw) > 0.9
    return raw if thin or max(raw.shape) < THUMBNAIL_SIDE_PX else mask


def _broke_off(piece: Floats, body: Floats) -> bool:
    """Whether a piece is large and near enough to be part of the body, as a broken pen stroke is."""
    if cv2.contourArea(piece) < 0.05 * cv2.contourArea(body):
        return False
    points = piece[:: len(piece) // 50 + 1].tolist()
    gap = -max(cv2.pointPolygonTest(body, point, measureDist=True) for point in points)
    return gap < 0.15 * max(cv2.boundingRect(body)[2:])


def _eight_bit(picture: Image) -> Image:
    """Deeper pictures seldom fill their range, and a mask may hold only 0 and 1, so those are stretched."""
    if picture.dtype == np.uint8 and picture.max() > 1:
        return picture
    channels = cv2.split(np.nan_to_num(picture.astype(np.float32)))
    return cv2.merge([cv2.convertScaleAbs(each, alpha=255 / float(each.max() or 1)) for each in channels])


def _shrink(picture: Image, side_px: int) -> Image:
    factor = -(-max(picture.shape[:2]) // side_px)  # whole factors are several times quicker
    height, width = (max(side // factor, 1) for side in picture.shape[:2])
    return cv2.resize(
        picture[: height * factor, : width * factor], (width, height), interpolation=cv2.INTER_AREA
    )


def _rim(picture: Image) -> Image:
    return np.concatenate((picture[0], picture[-1], picture[:, 0], picture[:, -1]))


def _wholeness(mask: Mask) -> float:
    """The share of a mask that lies in its largest piece."""
    areas = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return float(areas.max() / areas.sum())


def _light_tone(picture: Image) -> Mask | None:
    """Where a picture of two tones is light. None if it has more, as a photograph does."""
    grey = picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel()
    lowest, highest = np.flatnonzero(counts)[[0, -1]]
    if highest - lowest < 4 * LEAST_CONTRAST:
        return None
    dark, *between, light = (part.sum() for part in np.array_split(counts[lowest : highest + 1], 8))
    return grey > (lowest + highest) // 2 if sum(between) < min(dark, light) / 4 else None


def _figure(light: Mask) -> Mask:
    """The tone that is not the ground. The ground has most of the rim, but for two exceptions."""
    figure = light if _rim(light).mean() < 0.5 else ~light
    margin = min(figure.shape) // 30 + 1
    inner = figure[margin:-margin, margin:-margin]
    if inner.size and _rim(inner).all() and inner.mean() < 0.99:  # the rim is a frame round the picture
        return np.pad(~inner, margin)
    if _rim(figure).mean() > 0.08 and _wholeness(figure) < _wholeness(~figure) - 0.2:
        pieces = cv2.connectedComponents(figure.view(np.uint8))[1]
        if np.isin(pieces[figure], _rim(pieces)).mean() > 0.7:  # a tight crop has cut the ground apart
            return np.asarray(~figure)
    return figure


def _unlike_ground(picture: Image) -> Mask:
    """The region that stands out most from the ground. A patch of glare may be larger, but it is fainter."""
    picture = cv2.medianBlur(picture, 3)
    ground, grain = _ground(picture)
    difference = cv2.absdiff(picture, ground)
    if difference.ndim == 3:
        difference = cv2.transform(difference, np.full((1, 3), 1 / 3))
    difference = cv2.GaussianBlur(difference, (5, 5), 1)
    otsu, _ = cv2.threshold(difference, 0, 255, cv2.THRESH_OTSU)
    # Otsu's level would cut off an object's dimmer parts, so go below it as far as the grain allows.
    level = max(min(otsu, max(0.6 * otsu, 4 * grain)), LEAST_CONTRAST)
    unlike = difference > level
    if not unlike.any():
        raise BlankPictureError
    _, regions = cv2.connectedComponents(unlike.view(np.uint8))
    return np.asarray(
        regions == int(np.bincount(regions[unlike].astype(int), difference[unlike] - float(level)).argmax())
    )


def _ground(picture: Image) -> tuple[Image, float]:
    """The picture without its object, as a smooth surface, and how far the real ground strays from that."""
    small = _shrink(picture, THUMBNAIL_SIDE_PX)
    height, width = small.shape[:2]
    colours = small.reshape(height * width, -1).astype(np.float64)
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height)))
    terms = np.stack([x**0, x, y, x * x, x * y, y * y], axis=1)
    ground = np.median(_rim(colours.reshape(height, width, -1)), axis=0)
    for _ in range(6):
        strays = np.abs(colours - ground).mean(axis=1)
        grain = float(np.median(_rim(strays.reshape(height, width)))) + 0.5
        plain = strays < 3 * grain
        ground = terms @ np.linalg.lstsq(terms[plain], colours[plain])[0]
    surface = ground.reshape(small.shape).clip(0, 255).round().astype(np.uint8)
    return cv2.resize(surface, picture.shape[1::-1]), grain
