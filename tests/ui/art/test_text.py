import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.text import lettering, width_of, wrapped


def pixels(line):
    return pygame.image.tobytes(lettering([line], 20, "white"), "RGBA")


@pytest.mark.parametrize("pair", ["tt", "ki", "lf"])
def test_letters_are_not_pushed_apart(pair):
    assert width_of(pair, 100) <= sum(width_of(letter, 100) for letter in pair) + 1


@pytest.mark.parametrize("size_px", [12, 23, 90])
def test_capitals_stand_halfway_down(size_px):
    picture = lettering(["HE"], size_px, "white")
    ink = picture.get_bounding_rect(128)
    assert ink.top == pytest.approx(picture.height - ink.bottom, abs=1)


def test_wrapping_keeps_every_word_within_the_width():
    words = "Send every card home, Ace to King in its suit"
    lines = wrapped(words, 20, 150)
    assert " ".join(lines) == words
    assert len(lines) > 2
    assert lettering(lines, 20, "white").width <= 150


@pytest.mark.parametrize(
    ("one", "other", "fonts"),
    [("王", "李", "droidsansfallback,notosanscjksc,microsoftyahei"), ("ש", "ל", "dejavusans,arial")],
)
def test_a_name_in_another_script_is_not_a_row_of_boxes(one, other, fonts):
    if not pygame.font.match_font(fonts):
        pytest.skip("this system has no font for it")
    assert pixels(f"Ann {one}") != pixels(f"Ann {other}")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text(max_size=8))
def test_any_text_can_be_drawn(words):
    assert paint.text(words, 20, paint.WHITE, 200, 2).width <= 200


def test_fonts_still_work_after_pygame_is_closed_and_opened():
    before = pixels("Undo é")
    pygame.quit()
    assert pixels("Undo é") == before
