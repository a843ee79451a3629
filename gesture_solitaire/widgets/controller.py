"""Pointer events and keys become presses, in the same way on every screen.

A hand that is in view must send an event for every frame, moving or not: holding and dwelling need them.
"""

from collections.abc import Sequence
from math import dist, inf

from gesture_solitaire.pointer import Action, Device, PointerEvent, Trigger
from gesture_solitaire.widgets.devices import ActiveDevice, Dwell, Ring
from gesture_solitaire.widgets.geometry import Box, Point, clamp
from gesture_solitaire.widgets.offer import STICKY_WIDTHS, Area, Cursor, Targets
from gesture_solitaire.widgets.scanner import Scanner
from gesture_solitaire.widgets.sheet import Button

HOLD_S = 1.2
DOUBLE_CLICK_S, DOUBLE_CLICK_WIDTHS = 0.3, 0.15
"""The second half of a double click is ignored when the first has put something else under the mouse."""
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SELECT_KEYS = ("return", "space")
UNASKED_DWELLS = 2
"""Where resting works though it is not the trigger, it takes this many times as long."""
SENDING_DWELLS = 2
"""A card that has been picked up by resting goes to its best place if the rest lasts this much longer."""


class Controller:
    """Owns the pointer and the focus. Call `offer` after anything that may have changed the screen.

    A button acts as it is pressed, not as it is released, because a hand may drift before it opens.
    """

    def __init__(self, area: Area | None = None) -> None:
        self._area = area or Area()
        self._targets = Targets((1, 1), 1)
        self._active = ActiveDevice()
        self._dwell = Dwell()
        self._scanner = Scanner()
        self._shakiness = 0.0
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
        elif button and self.by_hand and button.needs_hold and self._trigger is Trigger.FIST:
            tip = "Hold your fist"
        ring = self._hold or self._area.ring or self._dwell.ring
        lit = self._scanner.lit
        return Cursor(self._at, self._active.device, self._is_pressed, ring, button or lit, tip, lit)

    @property
    def next_due_s(self) -> float:
        """When to call `tick`. A hand brings its own time, as it must be seen to be still there."""
        ring = None if self.by_hand else self._hold or self._dwell.ring
        return min(ring.end_s if ring else inf, self._scanner.next_due_s)

    def tick(self, now_s: float) -> None:
        self._scanner.tick(now_s)
        if self._at and not self.by_hand and (self._hold or self._dwell.ring):
            self._rest(self._at, now_s)

    def offer(self, targets: Targets, now_s: float = 0.0) -> None:
        before, self._targets = self._targets, targets
        is_on_button = self._scanner.lit in before.buttons
        is_new = targets.page != before.page or (targets.moves != before.moves and not is_on_button)
        choices = (*targets.moves, *targets.buttons, *targets.rare_moves) * (self._trigger is Trigger.SCAN)
        self._scanner.offer(choices, targets.pressing.scan_s, now_s, is_new)
        if targets.size != before.size:
            self._leave()
        if targets.page != before.page:
            self._focus, self._hold, self._is_click_spent = None, None, True
            self._dwell.stop()
        self._aim()

    def enter(self, by_hand: bool, now_s: float) -> None:
        """The screen has come into view. `by_hand` says whether the hand had the pointer on the last one."""
        self._leave()
        self._active, self._scanner = ActiveDevice(), Scanner()
        if not by_hand:
            self._active.give_to(None, now_s)
        self._has_just_entered = True

    def point(self, event: PointerEvent, now_s: float) -> None:
        width, height = self._targets.size
        at = clamp(event.position[0] * width, 0, width - 1), clamp(event.position[1] * height, 0, height - 1)
        if self._is_switch(event):
            if event.action is Action.PRESS:
                self._switch(now_s)
            return
        is_busy, has_switch = self._area.is_dragging or self._is_holding, self._trigger is Trigger.KEY
        if not self._active.admits(
            event.device, event.action, self._in_widths(at), now_s, is_busy, has_switch
        ):
            return
        if event.device is not self._active.device:
            self._leave()
        self._active.give_to(event.device, now_s)
        if event.action is Action.CANCEL:
            self._leave()
            return
        self._at, self._shakiness = at, event.shakiness
        self._aim()
        action = Action.MOVE if self.by_hand and self._trigger is not Trigger.FIST else event.action
        if action is Action.PRESS:
            self._press(at, now_s)
            self._dwell.stop(self._in_widths(at))
        elif action is Action.RELEASE:
            self._release(at, now_s)
        else:
            self._rest(at, now_s)

    def press_switch(self, key: str, now_s: float) -> bool:
        """Say whether the key was taken as the trigger. If not, it is an ordinary key."""
        is_taken = key in SELECT_KEYS and (self._trigger is Trigger.SCAN or self._points_for_key)
        if is_taken:
            self._switch(now_s)
        return is_taken

    def use_keyboard(self, now_s: float) -> None:
        """The keys take over from the pointer. What it marked in the area stays marked."""
        if self._active.device is not None:
            self.let_go()
            self._at = self._focus = None
        self._active.give_to(None, now_s)

    def press_key(self, key: str, now_s: float) -> None:
        """A shortcut, Enter or Space presses a button. Tab and the arrows move the focus."""
        if self.press_switch(key, now_s):
            return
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
    def _trigger(self) -> Trigger:
        return self._targets.pressing.trigger

    @property
    def _points_for_key(self) -> bool:
        return self._trigger is Trigger.KEY and self.by_hand and self._at is not None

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

    def _is_switch(self, event: PointerEvent) -> bool:
        """Whether this device is only a button just now, and does not point."""
        is_click = event.action in (Action.PRESS, Action.RELEASE)
        if event.device is Device.MOUSE:
            return is_click and self._points_for_key
        takes_rest = any(button.takes_rest for button in self._targets.buttons)
        return (
            self._trigger is Trigger.SCAN
            and event.action is not Action.CANCEL
            and (is_click or not takes_rest)
        )

    def _switch(self, now_s: float) -> None:
        if self._trigger is Trigger.SCAN:
            self._scanner.pick(now_s)
        elif self._at:
            self._tap(self._at, now_s, holds=False)
            if not self._is_pressed:
                self.let_go()

    def _press(self, at: Point, now_s: float) -> None:
        if self._area.is_lifted:
            self._tap(at, now_s, holds=False)
            self._click, self._is_click_spent = (at, now_s), True
        elif not (self._area.is_dragging or self._is_double_click(at, now_s)):
            self._is_pressed, self._click, self._is_click_spent = True, (at, now_s), False
            self._act(at, now_s, holds=self.by_hand)

    def _tap(self, at: Point, now_s: float, holds: bool) -> None:
        """A press that has no release: one picks up, and the next puts down."""
        if self._area.is_dragging:
            self._area.put_down(at, self.by_hand)
            self.let_go()
        else:
            self._act(at, now_s, holds)
        self._is_pressed = self._area.is_dragging

    def _act(self, at: Point, now_s: float, holds: bool) -> None:
        """`holds` for a press that may have been a slip, so that a risky button waits for more."""
        if (button := self._focused) is None:
            self._area.press(at, self.by_hand)
        elif holds and button.needs_hold:
            self._hold = Ring(now_s, now_s + HOLD_S)
        elif not (self.by_hand and button.needs_keys):
            button.action()

    def _release(self, at: Point, now_s: float) -> None:
        if self._area.release(at, self.by_hand):
            self._click, self._is_click_spent = (at, now_s), True
        if not self._area.is_lifted:
            self.let_go()

    def _rest(self, at: Point, now_s: float) -> None:
        """The pointer is still there: holds go on, and a long enough rest is a press."""
        if self._has_just_entered:  # it still lies where it pressed on the last screen
            self._has_just_entered = False
            self._dwell.stop(self._in_widths(at))
        if self._is_holding:
            self._keep_holding(now_s)
            self._dwell.stop(self._in_widths(at))
            return
        wait_s = self._targets.pressing.dwell_s * (1 if self._trigger is Trigger.DWELL else UNASKED_DWELLS)
        if self._dwell.fires(self._in_widths(at), self._dwell_target, now_s, wait_s, self._shakiness):
            self._tap(at, now_s, holds=True)
            if self._area.is_dragging:
                self._dwell.repeat(self._dwell_target, Ring(now_s + wait_s, now_s + SENDING_DWELLS * wait_s))

    @property
    def _dwell_target(self) -> object:
        dwells = self._trigger is Trigger.DWELL and not self._targets.is_resting_paused
        if (button := self._focused) is None:
            return self._area.dwell_target if dwells else None
        is_open_to_it = (dwells or button.takes_rest) and not (button.needs_keys or self._is_pressed)
        return button.name if is_open_to_it else None

    def _keep_holding(self, now_s: float) -> None:
        self._area.keep_pressing()
        if self._hold and now_s >= self._hold.end_s and (button := self._focused):
            self._hold = None
            button.action()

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
