"""The window, and its events as inputs for a table."""

import os
import signal
import sys
import unicodedata
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Self

import pygame

from gesture_solitaire.errors import UserError
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.inputs import Key, Minimised
from gesture_solitaire.ui.art.vector import icon
from gesture_solitaire.widgets.geometry import Size

TITLE = "Gesture Solitaire"
USUAL_SIZE, LEAST_SIZE = (1280, 800), (640, 480)
UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
NON_LATIN_PUNCTUATION = {(pygame.KSCAN_Q, ord(";")), (pygame.KSCAN_Q, ord("/")), (pygame.KSCAN_W, ord("'"))}
"""What the Greek and Hebrew layouts have on letters' keys."""
REPEATING_KEYS = ("left", "right", "up", "down", "z", "y", "backspace", "ctrl+z", "ctrl+y", "ctrl+shift+z")


class NoScreenError(UserError):
    """There is nowhere to show a window."""


@dataclass(frozen=True)
class Closed:
    """The player has closed the window."""


@dataclass(frozen=True)
class Typed:
    """Text as the keyboard's layout makes it, which the names of keys do not give."""

    text: str


type Event = PointerEvent | Key | Typed | Minimised | Closed


class Window:
    def __init__(self, title: str = TITLE, size: Size | None = None) -> None:
        _open_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        size = size or _usual_size(desktop)
        self._window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = LEAST_SIZE
        self._window.set_icon(icon("window", 64))
        self.is_full_screen = False
        self.chosen_size: Size | None = None
        """The last that the player dragged it to, in the units that `resize` takes."""
        self._keys_down: set[int] = set()
        pygame.key.set_repeat(350, 110)

    @property
    def surface(self) -> pygame.Surface:
        """In real pixels, which on a Retina screen are more than the window's own size."""
        return self._window.get_surface()

    @property
    def size(self) -> Size:
        return self.surface.size

    def show(self) -> None:
        self._window.flip()

    def resize(self, size: Size | None) -> None:
        """To a remembered size, as far as this screen allows."""
        if size:
            desktop = pygame.display.get_desktop_sizes()[0]
            self._window.size = [
                max(least, min(*sides)) for least, *sides in zip(LEAST_SIZE, size, desktop, strict=True)
            ]
            self._window.position = pygame.WINDOWPOS_CENTERED

    def set_full_screen(self, wanted: bool) -> None:
        if wanted and not self.is_full_screen:
            self._window.set_fullscreen(desktop=True)
        elif self.is_full_screen and not wanted:
            self._window.set_windowed()
        self.is_full_screen = wanted

    def allow_screen_saver(self, is_allowed: bool) -> None:
        """It is held off otherwise, since the system takes a player who uses only a hand to be away."""
        pygame.display.set_allow_screensaver(is_allowed)

    def events(self, now_s: float) -> list[Event]:
        """What has happened since the last call. Of mouse movements in a row, only the last is kept."""
        events: list[Event] = []
        for raw in pygame.event.get():
            if event := self._translate(raw, now_s):
                if events and _is_movement(event) and _is_movement(events[-1]):
                    events.pop()
                events.append(event)
        return events

    def close(self) -> None:
        self._window.destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _translate(self, raw: pygame.Event, now_s: float) -> Event | None:
        def mouse(action: Action, at: tuple[int, int] = (0, 0)) -> PointerEvent:
            width, height = self._window.size
            return PointerEvent(action, (at[0] / width, at[1] / height), now_s, Device.MOUSE)

        match raw.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return Closed()
            case pygame.MOUSEMOTION:
                return mouse(Action.MOVE, raw.pos)
            case pygame.MOUSEBUTTONDOWN if raw.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                return mouse(Action.PRESS, raw.pos)
            case pygame.MOUSEBUTTONUP if raw.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                return mouse(Action.RELEASE, raw.pos)
            case pygame.WINDOWFOCUSLOST:  # the button's release may never be heard of
                return mouse(Action.CANCEL)
            case pygame.WINDOWLEAVE if not any(pygame.mouse.get_pressed()):
                return mouse(Action.CANCEL)
            case pygame.WINDOWEXPOSED:
                self._window.get_surface()  # a resize discards the surface, and flipping needs one
                self._window.flip()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                return Minimised(raw.type == pygame.WINDOWMINIMIZED, now_s)
            case pygame.WINDOWRESIZED if not self.is_full_screen:
                self.chosen_size = self._window.size
            case pygame.TEXTINPUT:
                return Typed(raw.text)
            case pygame.KEYUP:
                self._keys_down.discard(raw.key)
            case pygame.KEYDOWN:
                name, is_repeat = _key_name(raw), raw.key in self._keys_down
                self._keys_down.add(raw.key)
                return Key(name, now_s) if name in REPEATING_KEYS or not is_repeat else None
        return None


def _open_display() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        # Showing a surface through OpenGL took 3 ms a frame and 0.2 s at launch; plain X11 takes 0.1 ms.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if sys.platform == "linux" and not (
        chosen or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    ):
        raise NoScreenError("There is no screen to open a window on: DISPLAY is not set.")
    try:
        pygame.display.init()
    except pygame.error as error:
        # A failed start leaves SDL's handler in place, turning SIGTERM into an event that nobody reads.
        signal.signal(signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        raise NoScreenError(f"There is no screen to open a window on: {error}.") from error
    if not chosen and pygame.display.get_driver() in UNSEEN_DRIVERS:
        pygame.display.quit()
        raise NoScreenError("There is no screen to open a window on.")


def _usual_size(desktop: Size) -> Size:
    """Smaller on a small screen, and as large to the eye on a 4K one."""
    fits = min(0.94 * desktop[0] / USUAL_SIZE[0], 0.88 * desktop[1] / USUAL_SIZE[1])
    scale = 2 if fits >= 2 else min(1, fits)
    return round(USUAL_SIZE[0] * scale), round(USUAL_SIZE[1] * scale)


def _key_name(raw: pygame.Event) -> str:
    name = pygame.key.name(raw.key).strip("[]")  # the keypad's digits come in brackets
    if pygame.KSCAN_1 <= raw.scancode <= pygame.KSCAN_0:  # digits, even where they need Shift
        name = str((raw.scancode - pygame.KSCAN_1 + 1) % 10)
    elif pygame.KSCAN_A <= raw.scancode <= pygame.KSCAN_Z and _is_non_latin(raw):
        name = ascii_lowercase[raw.scancode - pygame.KSCAN_A]
    name = "return" if name == "enter" else name
    if raw.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return f"ctrl+shift+{name}" if raw.mod & pygame.KMOD_SHIFT else f"ctrl+{name}"
    return f"alt+{name}" if raw.mod & pygame.KMOD_ALT else name


def _is_non_latin(raw: pygame.Event) -> bool:
    """Keyboards for other scripts have QWERTY's letters printed on them too, so shortcuts go by place."""
    if 127 < raw.key <= sys.maxunicode:
        return not unicodedata.name(chr(raw.key), "").startswith("LATIN")
    return (raw.scancode, raw.key) in NON_LATIN_PUNCTUATION


def _is_movement(event: object) -> bool:
    return isinstance(event, PointerEvent) and event.action is Action.MOVE
