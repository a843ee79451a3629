"""Make docs/demo.webp: the start of the demo, with the drawn camera's picture beside the window."""

from itertools import islice
from pathlib import Path

import pygame
from PIL import Image

from gesture_solitaire.app.demo import Demo
from gesture_solitaire.app.session import Session
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.simulation.arm import FPS
from gesture_solitaire.ui.renderer import Renderer

DESTINATION = Path(__file__).parents[1] / "docs" / "demo.webp"
WINDOW_SIZE, DESK_WIDTH_PX = (768, 480), 420
SECONDS, EVERY = 12, 2
"""The animation shows every second frame."""
QUALITY = 60


def pictures():
    demo, renderer, window = Demo(), Renderer(), pygame.Surface(WINDOW_SIZE)
    session = Session(demo.opening(size=WINDOW_SIZE))
    for seen in islice(demo.track(session), SECONDS * FPS):
        session.handle(seen)
        if not isinstance(getattr(seen, "input", None), Frame):
            continue
        renderer.draw(window, session.table.view, seen.input.time_s, seen.status)
        if seen.input.index % EVERY:
            continue
        desk = Image.fromarray(seen.input.bgr[..., ::-1])
        picture = Image.new("RGB", (DESK_WIDTH_PX + WINDOW_SIZE[0], WINDOW_SIZE[1]))
        picture.paste(desk, ((DESK_WIDTH_PX - desk.width) // 2, 0))
        picture.paste(
            Image.frombytes("RGB", WINDOW_SIZE, pygame.image.tobytes(window, "RGB")), (DESK_WIDTH_PX, 0)
        )
        yield picture


if __name__ == "__main__":
    first, *rest = pictures()
    duration_ms = round(1000 * EVERY / FPS)
    first.save(DESTINATION, save_all=True, append_images=rest, duration=duration_ms, quality=QUALITY, kmax=0)
    print(f"Wrote {DESTINATION}: {DESTINATION.stat().st_size / 1e6:.1f} MB")
