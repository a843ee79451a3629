from functools import partial

import pytest

from gesture_solitaire.pointer import Action, Device, PointerEvent, Pressing, Trigger
from gesture_solitaire.widgets.controller import Controller
from gesture_solitaire.widgets.offer import Targets
from gesture_solitaire.widgets.sheet import Button, Sheet

SIZE, UNIT_PX = (800, 600), 80


class Choices:
    def __init__(self, dwells=False, by_hand=True):
        self.controller, self.pressed, self.now_s, self.level = Controller(), [], 0.0, 0
        self.dwells = dwells
        self.lay_out()
        self.controller.enter(by_hand, 0)

    def lay_out(self):
        def button(label, **looks):
            return Button(label, partial(self.pressed.append, label), **looks)

        sheet = Sheet(UNIT_PX)
        sheet.buttons(
            sheet.box(1, 4, 8, 1),
            button("plain", shortcuts=("p",)),
            button("grave", needs_hold=True, primary=True),
            button("typed", needs_keys=True),
        )
        sheet.stepper(sheet.box(1, 6, 8, 1), "Level", "", self.step, (self.level == 0, self.level == 2))
        self.buttons = sheet.panel(sheet.box(0, 0, 10, 7)).buttons
        self.controller.offer(
            Targets(
                SIZE, UNIT_PX, self.buttons, "", Pressing(Trigger.DWELL if self.dwells else Trigger.FIST), 0.4
            )
        )

    def step(self, by):
        self.level += by

    def send(self, action, name, device=Device.HAND, below_px=0):
        x, y = next((b.box.centre for b in self.buttons if b.name == name), (400, 100))
        self.now_s += 1 / 30
        event = PointerEvent(action, (x / SIZE[0], (y + below_px) / SIZE[1]), self.now_s, device)
        self.controller.point(event, self.now_s)
        self.lay_out()

    def rest(self, name, seconds):
        for _ in range(round(30 * seconds)):
            self.send(Action.MOVE, name)

    def squeeze(self, name, seconds=0.2):
        self.send(Action.PRESS, name)
        self.rest(name, seconds)
        self.send(Action.RELEASE, name)

    def keys(self, *names):
        for name in names:
            self.controller.press_key(name, self.now_s)
            self.lay_out()


@pytest.mark.parametrize(
    ("name", "seconds", "presses"), [("plain", 0.2, 1), ("grave", 0.8, 0), ("grave", 3, 1), ("typed", 3, 0)]
)
def test_a_fist_presses_what_a_hand_may(name, seconds, presses):
    screen = Choices()
    screen.squeeze(name, seconds)
    screen.rest(name, 2)
    assert screen.pressed == [name] * presses
    assert bool(screen.controller.cursor.tip) == (name != "plain")


@pytest.mark.parametrize("name", ["plain", "grave", "typed"])
def test_the_mouse_presses_any_button_at_once(name):
    screen = Choices()
    screen.send(Action.PRESS, name, Device.MOUSE)
    assert screen.pressed == [name]


@pytest.mark.parametrize("action", [Action.MOVE, Action.CANCEL])
def test_a_hold_ends_when_the_hand_strays_or_is_lost(action):
    screen = Choices()
    screen.send(Action.PRESS, "grave")
    assert screen.controller.cursor.ring
    screen.send(action, "grave" if action is Action.CANCEL else None)
    screen.rest("grave", 2)
    assert not screen.pressed


@pytest.mark.parametrize(
    ("name", "seconds", "presses"),
    [("plain", 0.8, 0), ("plain", 5, 1), ("grave", 1.8, 0), ("grave", 2.4, 1), ("typed", 3, 0)],
)
def test_keeping_still_stands_in_for_a_fist(name, seconds, presses):
    screen = Choices(dwells=True)
    screen.rest(None, 0.1)
    screen.rest(name, seconds)
    assert screen.pressed == [name] * presses


@pytest.mark.parametrize(("device", "pressed"), [(Device.HAND, ["plain"]), (Device.MOUSE, [])])
def test_only_a_hand_is_forgiven_a_near_miss(device, pressed):
    screen = Choices()
    screen.send(Action.PRESS, "plain", device, below_px=UNIT_PX / 2 + 20)
    assert screen.pressed == pressed


def test_a_hand_left_lying_from_the_last_screen_presses_nothing():
    screen = Choices(dwells=True)
    screen.rest("plain", 3)
    assert not screen.pressed


def test_the_hand_that_works_the_mouse_or_the_keys_presses_nothing():
    screen = Choices(by_hand=False)
    screen.squeeze("plain")
    screen.send(Action.PRESS, "typed", Device.MOUSE)
    screen.squeeze("plain")
    assert screen.pressed == ["typed"]


@pytest.mark.parametrize(
    ("keys", "pressed"),
    [("return", "grave"), ("p", "plain"), ("tab tab space", "typed"), ("left left return", "plain")],
)
def test_keys_press_buttons_wherever_the_mouse_lies(keys, pressed):
    screen = Choices()
    screen.send(Action.MOVE, "typed", Device.MOUSE)
    screen.keys(*keys.split())
    assert screen.pressed == [pressed]


def test_enter_stays_on_a_stepper_that_has_reached_its_end():
    screen = Choices()
    screen.keys("tab", "tab", "tab", *["return"] * 4)
    assert (screen.level, screen.pressed) == (2, [])
    screen.keys("left", "return")
    assert screen.level == 1
