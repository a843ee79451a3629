import pygame
import pytest

from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.ui.setup.form import Form

SIZE = (800, 600)


class Choices(Form):
    def __init__(self, dwells=False):
        super().__init__()
        self.dwells, self.now_s = dwells, 0.0
        self.handle(Resize(SIZE))

    def compose(self, page):
        plain, grave, typed = page.columns(page.box(1, 4, 8, 1), 3)
        page.button("Plain", "plain", plain)
        page.button("Grave", "grave", grave, needs_hold=True)
        page.button("Typed", "typed", typed, needs_keys=True)

    def send(self, action, name, device=Device.HAND):
        x, y = next((b.box.centre for b in self.page.buttons if b.argument == name), (400, 100))
        self.now_s += 1 / 30
        self.point(PointerEvent(action, (x / SIZE[0], y / SIZE[1]), self.now_s, device))

    def rest(self, name, seconds):
        for _ in range(round(30 * seconds)):
            self.send(Action.MOVE, name)

    def squeeze(self, name, seconds=0.2):
        self.send(Action.PRESS, name)
        self.rest(name, seconds)
        self.send(Action.RELEASE, name)


@pytest.mark.parametrize(
    ("name", "seconds", "answer"),
    [("plain", 0.2, "plain"), ("grave", 0.8, None), ("grave", 1.4, "grave"), ("typed", 3, None)],
)
def test_a_fist_presses_what_a_hand_may(name, seconds, answer):
    form = Choices()
    form.squeeze(name, seconds)
    form.rest(name, 2)
    assert form.answer == answer


@pytest.mark.parametrize("action", [Action.MOVE, Action.CANCEL])
def test_a_hold_ends_when_the_hand_strays_or_is_lost(action):
    form = Choices()
    form.send(Action.PRESS, "grave")
    form.send(action, "grave" if action is Action.CANCEL else None)
    form.rest("grave", 2)
    assert form.answer is None


@pytest.mark.parametrize(
    ("name", "seconds", "answer"),
    [
        ("plain", 0.8, None),
        ("plain", 1.2, "plain"),
        ("grave", 1.8, None),
        ("grave", 2.4, "grave"),
        ("typed", 3, None),
    ],
)
def test_keeping_still_stands_in_for_a_fist(name, seconds, answer):
    form = Choices(dwells=True)
    form.rest(None, 0.1)
    form.rest(name, seconds)
    assert form.answer == answer


@pytest.mark.parametrize(("device", "answer"), [(Device.HAND, "plain"), (Device.MOUSE, None)])
def test_only_a_hand_is_forgiven_a_near_miss(device, answer):
    form = Choices()
    box = form.page.buttons[0].box
    for action in (Action.PRESS, Action.RELEASE):
        form.point(PointerEvent(action, (box.centre[0] / SIZE[0], (box.bottom + 20) / SIZE[1]), 0, device))
    assert form.answer == answer


def test_a_hand_left_lying_from_the_last_screen_presses_nothing():
    form = Choices(dwells=True)
    form.rest("plain", 3)
    assert form.answer is None


def test_the_hand_that_works_the_mouse_or_the_keys_presses_nothing():
    form = Choices()
    form.handle(Key("tab", 0))
    form.squeeze("plain")
    form.send(Action.PRESS, "typed", Device.MOUSE)
    form.squeeze("plain")
    form.send(Action.RELEASE, "typed", Device.MOUSE)
    assert form.answer == "typed"


def test_a_hold_shows_its_progress():
    form, surface = Choices(), pygame.Surface(SIZE)
    form.send(Action.PRESS, "grave")
    form.draw(surface, form.now_s)
    assert not form.draw(surface, form.now_s)
    assert form.draw(surface, form.now_s + 0.5)
