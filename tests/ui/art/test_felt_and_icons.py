import pygame
import pytest

from gesture_solitaire.ui.art.felt import felt
from gesture_solitaire.ui.art.vector import icon

ICONS = [
    *("new", "restart", "undo", "redo", "hint", "rewind", "settings", "statistics", "help", "menu", "quit"),
    *("close", "check", "camera", "calibrate", "play", "pause", "step", "step_back"),
    *("open_hand", "fist", "window"),
]


@pytest.mark.parametrize("size", [(800, 600), (1283, 777)])
def test_felt_is_grainy_green_and_lit_in_the_middle(size):
    rgb = pygame.surfarray.array3d(felt(size))
    assert rgb.shape[:2] == size
    assert (rgb.argmax(axis=2) == 1).all()
    middle, corner = rgb[size[0] // 2 :, size[1] // 2 :, 1][:20, :20], rgb[-20:, -20:, 1]
    assert middle.mean() > corner.mean() + 20
    assert 1 < middle.std() < 5
    assert 1 < corner.std() < 5


def test_every_icon_is_a_square_picture_of_its_own():
    pictures = [icon(name, 37, "white") for name in ICONS]
    assert all(picture.size == (37, 37) and picture.get_bounding_rect().width > 15 for picture in pictures)
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(ICONS)


@pytest.mark.parametrize("colour", ["gold", (0, 10, 20), pygame.Color(200, 100, 50, 128)])
def test_an_icon_takes_its_colour(colour):
    assert icon("play", 24, colour).get_at((12, 12)) == pygame.Color(colour)
