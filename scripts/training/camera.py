"""What lamps and webcams do to a picture."""

import math
from random import Random

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image

LUMA = np.array([[0.114, 0.587, 0.299]] * 3)
VARIANTS = 2048
FIELD_PX = 384


class Camera:
    """Its effects are made once and then dealt out, as making one costs more than applying it."""

    def __init__(self, seed: int) -> None:
        self._random, random = Random(seed), np.random.default_rng(seed)
        self._colours = [_colour_matrix(random) for _ in range(VARIANTS)]
        self._curves = [_tone_curve(random) for _ in range(VARIANTS)]
        self._kernels = [_kernel(random) for _ in range(VARIANTS)]
        self._grain = random.normal(0, 1, (FIELD_PX, FIELD_PX, 3)).astype(np.float32)
        self._grain += random.normal(0, 1, (FIELD_PX, FIELD_PX, 1)).astype(np.float32)
        self._lights = [_light(random) for _ in range(24)]

    def shoot(self, picture: Image) -> Image:
        random = self._random
        if random.random() < 0.5:
            light = self._part(random.choice(self._lights), picture)
            picture = cv2.multiply(picture, light, scale=1 / 128)
        exposed = cv2.LUT(cv2.transform(picture, random.choice(self._colours)), random.choice(self._curves))
        # To be told of a hand that has been washed out of sight would teach the network to imagine things.
        if (kept := _contrast(exposed) / _contrast(picture)) > 0.3:
            picture = exposed
        if random.random() < 0.5:
            picture = cv2.filter2D(picture, -1, random.choice(self._kernels))
        grain = self._part(self._grain, picture)
        noise = 0.3 + 4 * min(kept + 0.2, 1) * random.random() ** 3
        return cv2.addWeighted(picture, 1, grain, noise, 0, dtype=cv2.CV_8U)

    def _part(self, field: Image, picture: Image) -> Image:
        side = len(picture)
        top, left = (self._random.randrange(FIELD_PX - side) for _ in range(2))
        return field[top : top + side, left : left + side]


def _contrast(picture: Image) -> float:
    """In the middle, where a close-up has its hand."""
    quarter = len(picture) // 4
    return float(cv2.meanStdDev(picture[quarter:-quarter, quarter:-quarter])[1].sum()) + 1


def _colour_matrix(random: np.random.Generator) -> Floats:
    saturation = 0 if random.random() < 0.12 else random.uniform(0.35, 1.4)
    balance = np.exp(random.normal(0, (0.17, 0.06, 0.12)))
    mixing = np.diag(balance) + random.normal(0, 0.03, (3, 3))
    return (saturation * np.eye(3) + (1 - saturation) * LUMA) @ mixing


def _tone_curve(random: np.random.Generator) -> Image:
    levels = np.linspace(0, 1, 256) ** math.exp(random.normal(0, 0.3))
    levels = (levels * random.choice([random.uniform(0.25, 1), 1, 1, random.uniform(1, 1.8)])).clip(0, 1)
    veil = random.uniform(0, 0.7) if random.random() < 0.2 else 0
    return (255 * (veil + (1 - veil) * levels)).round().astype(np.uint8)


def _kernel(random: np.random.Generator) -> Floats:
    """Soft focus, sharpening, or a smear as long as a quick hand makes."""
    soft = cv2.getGaussianKernel(5, random.uniform(0.4, 1.1))
    match random.integers(5):
        case 0 | 1:
            return soft @ soft.T
        case 2:
            return np.pad([[2.0]], 2) - soft @ soft.T
    smear, (x, y) = np.zeros((7, 7)), random.normal(0, 1.4, 2).clip(-3, 3)
    for step in np.linspace(-1, 1, 15):
        smear[round(3 + step * y), round(3 + step * x)] += 1 / 15
    return smear


def _light(random: np.random.Generator) -> Image:
    """Uneven light, with 128 for no change. Some have a shadow's hard edge."""
    cells = random.integers(5, 14)
    field = cv2.resize(random.normal(0, 1, (cells, cells)), (FIELD_PX,) * 2, interpolation=cv2.INTER_CUBIC)
    field = np.tanh(field * random.choice([0.7, 0.7, 8]))[..., None] * random.uniform(0.25, 0.4, 3)
    return (128 * np.exp(field)).astype(np.uint8)
