"""Pointer events and keys become presses, in the same way on every screen.

A hand that is in view must send an event for every frame, moving or not: holding and dwelling need them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple

from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.widgets.devices import ActiveDevice, Dwell, Ring
from gesture_solitaire.widgets.geometry import Box, Point, Size, clamp
from gesture_solitaire.widgets.sheet import Button

HOLD_S = 1.2
STICKY_WIDTHS = 0.12
"""How far a hand may stray off its target. Under half a card's narrowest strip, so none is skipped."""
DOUBLE_CLICK_S, DOUBLE_CLICK_WIDTHS = 0.3, 0.15
"""The second half of a double click is ignored when the first has put something else under the mouse."""
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SELECT_KEYS = ("return", "space")


@dataclass(frozen=True)
class Targets:
    """What a screen offers just now."""

    size: Size
    unit_px: int
    buttons: Sequence[Button] = ()
    page: str = ""
    """When this changes, the focus is dropped."""
    dwells: bool = False
    """Keeping the hand still takes the place of a fist."""
    slack_widths: float = STICKY_WIDTHS / 2
    """A hand that misses by less than this is on the nearest button."""


class Cursor(NamedTuple):
    """What to draw of the pointer."""

    at: Point | None
    device: Device | None
    is_pressed: bool
    ring: Ring | None
    focused: Button | None
    tip: str
    """Why a squeeze will not press the focused button."""


class Area:
    """What lies between the buttons, such as cards or a timeline. This one is empty."""

    @property
    def is_dragging(self) -> bool:
        """Until it is over, the pointer passes over buttons without touching them."""
        return False

    @property
    def ring(self) -> Ring | None:
        """Of a press that does more if it is kept up."""
        return None

    @property
    def dwell_target(self) -> object:
        """What resting here would act on, or None."""
        return None

    def hover(self, at: Point | None, by_hand: bool) -> None:
        """None means that the pointer is on a button, or gone."""

    def press(self, at: Point, by_hand: bool) -> None: ...

    def keep_pressing(self) -> None:
        """The hand has been seen again, so a press that it began is still there."""

    def release(self, at: Point, by_hand: bool) -> bool:
        """Say whether this was a click that has put something else under the pointer."""
        return False

    def let_go(self) -> None:
        """Abandon any press, and do nothing with it."""


class Controller:
    """Owns the pointer and the focus. Call `offer` after anything that may have changed the screen.

    A button acts as it is pressed, not as it is released, because a hand may drift before it opens.
    """

    def __init__(self, area: Area | None = None) -> None:
        self._area = area or Area()
        self._targets = Targets((1, 1), 1)
        self._active = ActiveDevice()
        self._dwell = Dwell()
        self._at: Point | None = None
        self._is_pressed = False
        self._focus: str | None = None
        self._hold: Ring | None = None
        """Of the focused button."""
        self._click: tuple[Point, float] = (0, 0), -inf
        self._is_click_spent = False
        self._has_just_entered = False

    @property
    def by_hand(self) -> bool:
        return self._active.device is Device.HAND

    @property
    def cursor(self) -> Cursor:
        button, tip = self._focused, ""
        if button and self.by_hand and button.needs_keys:
            tip = "This needs the keyboard"
        elif button and self.by_hand and button.needs_hold and not self._targets.dwells:
            tip = "Hold your fist"
        ring = self._hold or self._area.ring or self._dwell.ring
        return Cursor(self._at, self._active.device, self._is_pressed, ring, button, tip)

    def offer(self, targets: Targets) -> None:
        before, self._targets = self._targets, targets
        if targets.size != before.size:
            self._leave()
        if targets.page != before.page:
            self._focus, self._hold, self._is_click_spent = None, None, True
        self._aim()

    def enter(self, by_hand: bool, now_s: float) -> None:
        """The screen has come into view. `by_hand` says whether the hand had the pointer on the last one."""
        self._leave()
        self._active = ActiveDevice()
        if not by_hand:
            self._active.give_to(None, now_s)
        self._has_just_entered = True

    def point(self, event: PointerEvent, now_s: float) -> None:
        width, height = self._targets.size
        at = clamp(event.position[0] * width, 0, width - 1), clamp(event.position[1] * height, 0, height - 1)
        is_busy = self._area.is_dragging or self._is_holding
        if not self._active.admits(event.device, event.action, self._in_widths(at), now_s, is_busy):
            return
        if event.device is not self._active.device:
            self._leave()
        self._active.give_to(event.device, now_s)
        if event.action is Action.CANCEL:
            self._leave()
            return
        self._at = at
        self._aim()
        if self.by_hand and self._targets.dwells:
            self._rest(at, now_s)
        elif event.action is Action.PRESS:
            self._press(at, now_s)
        elif event.action is Action.RELEASE:
            self._release(at, now_s)
        elif self.by_hand:
            self._keep_pressing(now_s)

    def use_keyboard(self, now_s: float) -> None:
        """The keys take over from the pointer. What it marked in the area stays marked."""
        if self._active.device is not None:
            self.let_go()
            self._at = self._focus = None
        self._active.give_to(None, now_s)

    def press_key(self, key: str, now_s: float) -> None:
        """A shortcut, Enter or Space presses a button. Tab and the arrows move the focus."""
        self.use_keyboard(now_s)
        buttons, focused = [button for button in self._targets.buttons if button.enabled], self._focused
        primary = next((button for button in buttons if button.primary), None)
        if key in SELECT_KEYS:
            if (button := focused or primary) and button.enabled:
                button.action()
        elif shortcut := next((button for button in buttons if key in button.shortcuts), None):
            self._focus = None
            shortcut.action()
        elif key not in ("tab", *ARROWS) or not buttons:
            return
        elif focused is None:
            self._focus = (primary or buttons[0]).name
        elif key == "tab":
            order = self._targets.buttons
            after = order.index(focused) + 1
            self._focus = next(each.name for each in (*order[after:], *order[:after]) if each.enabled)
        elif (index := nearest(focused.box, [button.box for button in buttons], ARROWS[key])) is not None:
            self._focus = buttons[index].name

    def drop_focus(self) -> None:
        self._focus = None

    def let_go(self) -> None:
        """Whatever is held goes back, and nothing is pressed."""
        self._is_pressed, self._hold = False, None
        self._area.let_go()
        self._dwell.stop()

    @property
    def _focused(self) -> Button | None:
        return next((button for button in self._targets.buttons if button.name == self._focus), None)

    @property
    def _is_holding(self) -> bool:
        return bool(self._hold or self._area.ring)

    def _leave(self) -> None:
        self.let_go()
        self._dwell = Dwell()
        self._at = self._focus = None
        self._area.hover(None, False)

    def _aim(self) -> None:
        if self._at is None:
            return
        button = None if self._area.is_dragging else self._button_at(self._at)
        if (name := button.name if button else None) != self._focus:
            self._focus, self._hold = name, None
        self._area.hover(None if button else self._at, self.by_hand)

    def _button_at(self, at: Point) -> Button | None:
        scale_px, button = self._targets.unit_px * self.by_hand, self._focused
        if button and button.enabled and button.box.grown(STICKY_WIDTHS * scale_px).holds(at):
            return button
        slack_px = self._targets.slack_widths * scale_px
        near = (button for button in self._targets.buttons if button.box.grown(slack_px).holds(at))
        button = min(near, key=lambda button: button.box.distance_to(at), default=None)
        return button if button and button.enabled else None

    def _press(self, at: Point, now_s: float) -> None:
        if self._area.is_dragging or self._is_double_click(at, now_s):
            return
        self._is_pressed, self._click, self._is_click_spent = True, (at, now_s), False
        if (button := self._focused) is None:
            self._area.press(at, self.by_hand)
        elif self.by_hand and button.needs_hold:
            self._hold = Ring(now_s, now_s + HOLD_S)
        elif not (self.by_hand and button.needs_keys):
            button.action()

    def _keep_pressing(self, now_s: float) -> None:
        self._area.keep_pressing()
        if self._hold and now_s >= self._hold.end_s and (button := self._focused):
            self._hold = None
            button.action()

    def _release(self, at: Point, now_s: float) -> None:
        if self._area.release(at, self.by_hand):
            self._click, self._is_click_spent = (at, now_s), True
        self.let_go()

    def _rest(self, at: Point, now_s: float) -> None:
        """Dwelling: a rest presses, and while something is being dragged the next rest releases."""
        if self._has_just_entered:  # the hand still lies where it pressed on the last screen
            self._has_just_entered = False
            self._dwell.stop(self._in_widths(at))
        button = self._focused
        target = self._area.dwell_target if button is None else None if button.needs_keys else button.name
        if self._dwell.fires(self._in_widths(at), None if self._is_holding else target, now_s):
            (self._release if self._area.is_dragging else self._press)(at, now_s)
        elif self._is_holding:
            self._keep_pressing(now_s)
            self._dwell.stop()
        self._is_pressed = self._area.is_dragging

    def _is_double_click(self, at: Point, now_s: float) -> bool:
        first_at, first_s = self._click
        is_near = dist(at, first_at) < DOUBLE_CLICK_WIDTHS * self._targets.unit_px
        return self._is_click_spent and not self.by_hand and is_near and now_s - first_s < DOUBLE_CLICK_S

    def _in_widths(self, at: Point) -> Point:
        return at[0] / self._targets.unit_px, at[1] / self._targets.unit_px


def nearest(start: Box, boxes: Sequence[Box], direction: tuple[int, int]) -> int | None:
    """The index of the nearest box that lies that way, preferring those in line."""
    distances = {}
    for index, box in enumerate(boxes):
        dx, dy = box.centre[0] - start.centre[0], box.centre[1] - start.centre[1]
        along, across = dx * direction[0] + dy * direction[1], abs(dx * direction[1] + dy * direction[0])
        if along > 1:
            distances[index] = along + across * (10 if direction[0] else 0.4)
    return min(distances, key=distances.__getitem__, default=None)
