import os
import signal
import subprocess
import sys

import pygame
import pytest

from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui.window import Typed, Window


def test_typing_reaches_the_screen():
    with Window() as window:
        pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=":"))
        assert Typed(":") in window.events(0)


@pytest.mark.parametrize(
    ("letter", "place", "mod", "name"),
    [
        ("\N{CYRILLIC SMALL LETTER YA}", pygame.KSCAN_Z, 0, "z"),
        ("\N{CYRILLIC SMALL LETTER SHORT I}", pygame.KSCAN_Q, pygame.KMOD_LCTRL, "ctrl+q"),
        ("\N{GREEK SMALL LETTER DELTA}", pygame.KSCAN_D, 0, "d"),
        (";", pygame.KSCAN_Q, pygame.KMOD_LCTRL, "ctrl+q"),
        ("z", pygame.KSCAN_Y, 0, "z"),  # German
        (",", pygame.KSCAN_W, 0, ","),  # Dvorak
    ],
)
def test_shortcuts_go_by_letter_on_latin_layouts_and_by_place_on_others(letter, place, mod, name):
    with Window() as window:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=ord(letter), scancode=place, mod=mod))
        assert Key(name, 0) in window.events(0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("driver", [{}, {"SDL_VIDEODRIVER": "x11"}])
def test_a_program_that_found_no_screen_can_still_be_terminated(driver):
    code = (
        "import contextlib, signal; from gesture_solitaire.ui.window import NoScreenError, Window\n"
        "with contextlib.suppress(NoScreenError): Window()\n"
        "signal.raise_signal(signal.SIGTERM)"
    )
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("SDL", "WAYLAND"))
    }
    result = subprocess.run(
        [sys.executable, "-c", code], env=environment | driver | {"DISPLAY": ":none"}, capture_output=True
    )
    assert result.returncode == -signal.SIGTERM
