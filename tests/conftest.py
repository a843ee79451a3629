import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty player's folder, so that no test touches real data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GESTURE_SOLITAIRE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """Other people's reference data, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """A short plain video, in which a drawn hand arrives and turns the stock once."""
    from tests.support.hand import film_a_turn

    video = tmp_path_factory.mktemp("clip") / "turn.mkv"
    film_a_turn(video)
    return video
