import cv2
import numpy as np
import pytest

from gesture_solitaire import images
from gesture_solitaire.errors import UserError
from gesture_solitaire.shapes.distortion import Distortion, on_canvas
from gesture_solitaire.shapes.gallery import read_shape
from gesture_solitaire.shapes.silhouette import BlankPictureError, find_shape
from tests.shapes.drawings import blob, drawn, save

MASK = drawn(blob(3))
ON = MASK[..., None] > 0
CHANCE = np.random.default_rng(0).random(MASK.shape)


def photograph(ink, ground):
    light = np.linspace(0.6, 1, MASK.shape[1])[:, None]
    grain = np.random.default_rng(0).normal(0, 4, (*MASK.shape, 3))
    return (np.where(ON, ink, ground) * light + grain).clip(0, 255).astype(np.uint8)


def overlap(outline, mask):
    found = cv2.fillPoly(np.zeros_like(mask), [outline.round().astype(np.int32)], 255)
    return np.count_nonzero(found & mask) / np.count_nonzero(found | mask)


PICTURES = {
    "white.png": MASK,
    "black.PNG": 255 - MASK,
    "zero and one.png": MASK // 255,
    "faint.png": MASK // 12 + 100,
    "sixteen bits.png": MASK.astype(np.uint16) * 257,
    "twelve bits.tif": 4095 - MASK.astype(np.uint16) * 12,
    "float.tiff": MASK.astype(np.float32) / 255,
    "transparent black.png": np.dstack([MASK * 0] * 3 + [MASK]),
    "transparent deep.png": np.dstack([MASK * 0] * 3 + [MASK]).astype(np.uint16) * 257,
    "opaque alpha.png": np.dstack([255 - MASK] * 3 + [MASK | 255]),
    "speckled.png": np.where(CHANCE < 0.05, 0, np.where(CHANCE > 0.95, 255, MASK)).astype(np.uint8),
    "with a crumb.bmp": cv2.circle(MASK.copy(), (30, 30), 15, 255, -1),
    "pen line.png": 255 - cv2.polylines(MASK * 0, [(blob(3) + 200).round().astype(np.int32)], True, 255),
    "framed.png": cv2.rectangle(255 - MASK, (0, 0), (399, 399), 0, 3),
    "equally bright.png": np.where(ON, (0, 0, 255), (0, 130, 0)).astype(np.uint8),
    "写真 ñ.JPG": photograph((40, 60, 90), (220, 225, 230)),
    "on a dark cloth.webp": photograph((150, 170, 200), (50, 40, 30)),
}


@pytest.mark.parametrize("name", PICTURES)
def test_every_kind_of_picture_gives_the_same_outline(name, tmp_path):
    assert overlap(read_shape(save(tmp_path / name, PICTURES[name])).outline, MASK) > 0.95


@pytest.mark.parametrize("invert", [0, 255])
def test_a_tight_crop_keeps_its_polarity(invert):
    letter = np.full((100, 80), 255, np.uint8)
    letter[20:40, 20:] = letter[60:80, 20:] = 0
    assert overlap(find_shape(letter ^ invert).outline, letter) > 0.95


def with_margin(picture, value, rows, columns):
    return cv2.copyMakeBorder(picture, rows, rows, columns, columns, cv2.BORDER_CONSTANT, value=[value] * 4)


@pytest.mark.parametrize(
    ("sheet", "value", "rows", "columns"),
    [
        (np.dstack([255 - MASK] * 3 + [MASK | 255]), 0, 30, 30),
        (np.dstack([255 - MASK] * 3 + [MASK | 255]), 0, 200, 200),
        (255 - MASK, 0, 60, 60),
        (255 - MASK, 0, 0, 150),
        (255 - MASK, 128, 80, 80),
        (MASK, 255, 50, 50),
        (PICTURES["on a dark cloth.webp"], 255, 50, 50),
        (PICTURES["framed.png"], 255, 40, 40),
    ],
)
def test_a_margin_is_not_the_object(sheet, value, rows, columns):
    outline = find_shape(with_margin(sheet, value, rows, columns)).outline
    assert overlap(outline - (columns, rows), MASK) > 0.95


def test_a_square_washer_is_not_a_disc_with_a_margin():
    square = cv2.rectangle(MASK * 0, (90, 90), (310, 310), 255, -1)
    assert overlap(find_shape(cv2.circle(square.copy(), (200, 200), 50, 0, -1)).outline, square) > 0.95


def test_an_icon_keeps_its_outline():
    outline = find_shape(cv2.resize(255 - MASK, (32, 32), interpolation=cv2.INTER_AREA)).outline
    assert overlap((outline + 0.5) * 400 / 128, MASK) > 0.85


def test_a_broken_stroke_stays_in_the_mask():
    five = np.zeros((100, 100), np.uint8)
    five[10:20, 20:70] = five[25:90, 20:70] = 255
    assert find_shape(five).mask.shape == (80, 50)


@pytest.mark.parametrize(
    "picture",
    [
        MASK * 0,
        MASK | 255,
        np.zeros((1, 1), np.uint8),
        np.zeros((50, 50, 4), np.uint8),
        (CHANCE < 0.05).astype(np.uint8) * 255,
        photograph((200, 200, 200), (200, 200, 200)),
    ],
)
def test_a_picture_of_nothing_is_blank(picture):
    with pytest.raises(BlankPictureError):
        find_shape(picture)


@pytest.mark.parametrize("limit", ["MAX_PIXELS", "MAX_PICTURE_BYTES"])
def test_a_picture_past_a_limit_is_refused(limit, tmp_path, monkeypatch):
    monkeypatch.setattr(images, limit, 100)
    with pytest.raises(UserError, match=r"big\.png is too large"):
        read_shape(save(tmp_path / "big.png", MASK))


def test_distortions_cut_and_speckle_as_much_as_they_say():
    def copy(**how):
        return Distortion(**how).apply(on_canvas(MASK), np.random.default_rng(0))

    assert np.count_nonzero(copy(cut=0.3)) / np.count_nonzero(copy()) == pytest.approx(0.7, abs=0.005)
    assert np.mean(copy(noise=0.1) != copy()) == pytest.approx(0.05, abs=0.003)
