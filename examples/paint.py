"""Finger painting. An open hand points, and a fist paints. Make a fist on a pot to take its colour.

python examples/paint.py [CAMERA or VIDEO]
"""

import sys

import pygame

from gesture_solitaire import Action, HandPointer, UserError

PAPER, POT_PX, BRUSH_PX = "ivory", 100, 9
COLOURS = ["black", "firebrick", "darkorange", "gold", "forestgreen", "royalblue", "purple", PAPER]


def paint(source: str | None) -> pygame.Surface:
    """Until the window is closed or the video ends."""
    screen = pygame.display.set_mode((POT_PX * len(COLOURS), 600))
    paper = pygame.Surface(screen.size)
    paper.fill(PAPER)
    pointer, colour = HandPointer(), COLOURS[0]
    brush: pygame.Vector2 | None = None
    for events in pointer.frames(source):
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            break
        for event in events:
            at = pygame.Vector2(event.position[0] * screen.width, event.position[1] * screen.height)
            if event.action is Action.PRESS and at.y < POT_PX:
                colour = COLOURS[min(int(at.x / POT_PX), len(COLOURS) - 1)]
            if brush is not None and pointer.is_pressed:
                pygame.draw.line(paper, colour, brush, at, 2 * BRUSH_PX)
                pygame.draw.circle(paper, colour, at, BRUSH_PX)
            brush = None if event.action is Action.CANCEL else at

        screen.blit(paper)
        for place, each in enumerate(COLOURS):
            pot = pygame.Rect(place * POT_PX, 0, POT_PX, POT_PX).inflate(-12, -12)
            pygame.draw.rect(screen, each, pot, border_radius=16)
            pygame.draw.rect(screen, "grey", pot, 8 if each == colour else 1, border_radius=16)
        if brush is not None:
            pygame.draw.aacircle(screen, "grey40", brush, 2 * BRUSH_PX, 3)
        pygame.display.set_caption(pointer.trouble or "Finger painting")
        pygame.display.flip()
    return paper


if __name__ == "__main__":
    try:
        paint(sys.argv[1] if len(sys.argv) > 1 else None)
    except UserError as error:
        sys.exit(str(error))
