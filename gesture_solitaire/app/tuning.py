"""How the stored settings tune hand control for one camera."""

from dataclasses import replace
from hashlib import sha256

from gesture_solitaire.capture.source import Source
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.saved.settings import Mounting, Settings


def tuning_for(settings: Settings, source: Source | None) -> Tuning:
    mounting = mounting_of(settings, source)
    return Tuning(
        mounting.view, mounting.flipped, settings.trigger, settings.pointer_speed, settings.steadying
    )


def mounting_of(settings: Settings, source: Source | None) -> Mounting:
    name = source.label if source else ""
    if isinstance(source, Stream):  # no part of an address goes into the settings
        name = f"network camera {sha256(name.encode()).hexdigest()[:4]}"
    return next((each for each in settings.mountings if each.camera == name), Mounting(name))


def with_mounting(settings: Settings, mounting: Mounting) -> Settings:
    others = (each for each in settings.mountings if each.camera != mounting.camera)
    return replace(settings, mountings=(*others, mounting))
