"""Draws docs/stages.png: the workbench's tiles, just after the drawn hand has dragged something."""

from pathlib import Path

import numpy as np
import pygame

from gesture_solitaire import HandPointer
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.table.inputs import Resize
from gesture_solitaire.workbench.live import LiveBench

PICTURE = Path(__file__).parents[1] / "docs" / "stages.png"


def main() -> None:
    desk, bench = Desk(Scene(radius_px=40, noise=1)), LiveBench(HandPointer(view="down"))
    pictures = [desk.shoot(None) for _ in range(10)]
    for step in range(75):
        palm = 200 + 2.6 * step, 290 - 45 * np.sin(step / 11)
        pictures.append(desk.shoot(palm, np.interp(step, (34, 38, 60, 64), (0, 1, 1, 0))))
    for index, picture in enumerate(pictures):
        bench.see(Frame(picture, index / 30, index))
    bench.handle(Resize((1400, 875)))
    pygame.image.save(bench.picture(), PICTURE)


if __name__ == "__main__":
    main()
