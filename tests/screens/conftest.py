from types import SimpleNamespace

import pytest


@pytest.fixture
def cameras(monkeypatch):
    """The names of those that are plugged in."""
    names = []
    for module in ("camera", "play"):
        monkeypatch.setattr(
            f"gesture_solitaire.screens.{module}.list_cameras",
            lambda: [SimpleNamespace(name=name) for name in names],
        )
    monkeypatch.setattr(
        "gesture_solitaire.screens.camera.Webcam", lambda name: SimpleNamespace(label=name, remembered=name)
    )
    return names
