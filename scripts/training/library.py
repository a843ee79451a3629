"""Everything that crops are made from, and how often each part is drawn."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

import cv2
import numpy as np

from training import sprites
from training.masks import HandMask
from training.render import rendered
from training.scenes import Scene, clutter, drawn_person
from training.sprites import Sprite
from training.stills import TIGHT, Still

CUTOUT_COPIES, DRAWN_HANDS, THINGS, CLUTTERS, DRAWN_PEOPLE = 12, 60, 1000, 1200, 60
RENDERED_HANDS = 3600
"""Two in three are fists."""
LEAST_SPRITE_RADIUS_PX = 9
WORTH, OTHER_POSTURES = {0: 1.5, 1: 1.0}, 0.4
"""By openness. Fists are the harder to find, and fewer come with their surroundings."""


class Pool[T]:
    """Large groups are drawn from less than their size would have it, since people recur within one."""

    def __init__(self, items: Sequence[T], groups: Sequence[tuple[Hashable, float]]) -> None:
        sizes = Counter(groups)
        self.items = items
        self._totals = list(accumulate(sizes[group] ** -0.3 * group[1] for group in groups))

    def draw(self, random: Random) -> T:
        return random.choices(self.items, cum_weights=self._totals)[0]


@dataclass(frozen=True)
class Library:
    with_hands: Pool[Scene]
    tight: list[Scene]
    empty: Pool[Scene]
    hands: Pool[Sprite]
    things: list[Sprite]


def build_library(shared: Path, stills: list[Still], masks: list[list[HandMask]], seed: int) -> Library:
    random = np.random.default_rng(seed)
    scenes = [(still, Scene.of_still(still, each, random)) for still, each in zip(stills, masks, strict=True)]
    tables = [_table(path) for path in sorted(shared.glob("footage/tables/*/*.jpg"))]
    textures = [still.picture for still in stills if still.is_empty] + 8 * tables

    hands = [
        (sprites.photographed(still, still.hands[0], scene.masks[0], random), _group(still))
        for still, scene in scenes
        if still.hands and scene.masks[0].is_exact and still.hands[0].radius_px >= LEAST_SPRITE_RADIUS_PX
    ]
    cutouts = sprites.cutouts(shared / "footage" / "cutouts", CUTOUT_COPIES, random)
    hands += [(sprite, ("cutouts", 1.5)) for sprite in cutouts]
    hands += [(sprite, ("drawn", 1.0)) for _ in range(DRAWN_HANDS) for sprite in sprites.drawn(random)]
    hands += [(rendered(number % 3 > 0, random), ("rendered", 1.5)) for number in range(RENDERED_HANDS)]

    def pool_of(keep: Callable[[Still], bool]) -> list[tuple[Scene, tuple[Hashable, float]]]:
        return [(scene, _group(still)) for still, scene in scenes if keep(still)]

    empty = pool_of(lambda still: still.is_empty)
    empty += [(Scene.of(table), ("tables", 8.0)) for table in tables]
    empty += [(Scene.of(clutter(textures, random)), ("clutter", 0.6)) for _ in range(CLUTTERS)]
    empty += [(drawn_person(clutter(textures, random), random), ("people", 0.5)) for _ in range(DRAWN_PEOPLE)]
    return Library(
        with_hands=Pool(*zip(*pool_of(lambda s: bool(s.hands) and s.folder != TIGHT), strict=True)),
        tight=[scene for still, scene in scenes if still.folder == TIGHT],
        empty=Pool(*zip(*empty, strict=True)),
        hands=Pool(*zip(*hands, strict=True)),
        things=[sprites.thing(textures, random) for _ in range(THINGS)],
    )


def _group(still: Still) -> tuple[Hashable, float]:
    if still.is_empty:
        return still.folder, 1.0
    openness = still.hands[0].openness
    return (
        ((still.folder, openness), WORTH[openness]) if openness in WORTH else (still.folder, OTHER_POSTURES)
    )


def _table(path: Path) -> np.ndarray:
    return cv2.resize(cv2.imread(str(path)), (448, 336), interpolation=cv2.INTER_AREA)
