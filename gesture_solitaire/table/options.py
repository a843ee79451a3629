"""The widget for each kind of setting."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gesture_solitaire.saved.settings import Choice, Option, Stepper, Switch
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import Button, Sheet, Style


def place_option(sheet: Sheet, box: Box, option: Option, value: Any, change: Callable[[Any], object]) -> None:
    match option:
        case Switch(label):
            sheet.buttons(box, Button(label, partial(change, not value), chosen=value, style=Style.SWITCH))
        case Choice(label, labels=labels):
            sheet.choice(box, label, labels, value, change)
        case Stepper(label):
            at_ends = value <= option.low, value >= option.high
            sheet.stepper(
                box, label, option.format.format(value), lambda by: change(option.stepped(value, by)), at_ends
            )
