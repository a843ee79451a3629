"""Reads settings as people type them: a slip in one field costs that field alone."""

from collections.abc import Mapping
from dataclasses import fields

import msgspec

from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.storage import plain_name

WORDS = {"yes": True, "on": True, "y": True, "no": False, "off": False, "n": False}
DWELL_SWITCH = {
    word: "dwell" if is_on else "fist"
    for word, is_on in (WORDS | {"true": True, "1": True, "false": False, "0": False}).items()
}


def understand(typed: Mapping[str, object]) -> tuple[Settings, list[str]]:
    """Also names each field that was passed over. It quotes no value, which may be a camera's address."""
    names = {plain_name(field.name): field.name for field in fields(Settings)}
    values: dict[str, object] = {}
    doubts = []
    for key, value in typed.items():
        if plain_name(key) == "dwell":  # the switch that version 1 had in place of the trigger
            key, value = "trigger", DWELL_SWITCH.get(str(value).strip().casefold())
        if not (name := names.get(plain_name(key))):
            doubts.append(f'"{key}" is not a setting')
        elif not (readings := _readings(name, value)):
            doubts.append(f'"{key}" has a value that it cannot take')
        elif values.setdefault(name, readings[0]) != readings[0]:
            doubts.append(f'"{name}" is given twice, and the first counts')
    return msgspec.convert(values, Settings), doubts


def _readings(name: str, value: object) -> list[object]:
    """The valid ways to take a value, the most literal first."""
    word = str(value).strip().casefold()
    readings = []
    for guess in (value, WORDS.get(word, word), word) if isinstance(value, str | int | None) else (value,):
        try:
            readings.append(getattr(msgspec.convert({name: guess}, Settings, strict=False), name))
        except ValueError:
            continue
    return readings
