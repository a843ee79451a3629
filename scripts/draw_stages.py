"""Draws docs/stages.png: each stage of the tracker, on the drawn hand open and closed."""

from pathlib import Path

import numpy as np
import pygame

from gesture_solitaire import HandTracker
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.ui import paint
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.workbench import panels

PICTURE = Path(__file__).parents[1] / "docs" / "stages.png"
WIDTH_PX, UNIT_PX, SIGNATURES_PX, MARGIN_PX = 1500, 20, 170, 14


def sighting_of(grip: float) -> Sighting:
    desk, tracker = Desk(Scene()), HandTracker()
    poses = [(None, 0.0)] * 10 + [((330, 230), share) for share in np.linspace(-grip, grip, 20).clip(0)]
    for index, pose in enumerate(poses):
        tracker.update(desk.shoot(*pose), index / 30)
    assert tracker.sighting
    return tracker.sighting


def main() -> None:
    sprites, top_px, width_px = [], MARGIN_PX / 2, WIDTH_PX - 2 * MARGIN_PX
    for sighting in map(sighting_of, (0, 1)):
        stages = Box(MARGIN_PX, top_px, width_px, panels.stages_height(width_px, UNIT_PX))
        signatures = Box(MARGIN_PX, stages.bottom + MARGIN_PX / 3, width_px, SIGNATURES_PX)
        sprites += panels.stage_sprites(sighting, stages, UNIT_PX)
        sprites += panels.signature_sprites(sighting, signatures, UNIT_PX)
        top_px = signatures.bottom + MARGIN_PX
    surface = pygame.Surface((WIDTH_PX, round(top_px)))
    surface.fill(paint.PANEL)
    surface.fblits(sprites)
    pygame.image.save(surface, PICTURE)


if __name__ == "__main__":
    main()
