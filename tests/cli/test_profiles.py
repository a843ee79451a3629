import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.cli import main
from gesture_solitaire.images import read_image
from gesture_solitaire.saved.store import Store
from tests.calibration.person import some_profile


@pytest.fixture
def export(tmp_path):
    for profile in (some_profile(), Profile("Bare")):
        Profiles(Store(None)).save(profile)
    return lambda *words: CliRunner().invoke(main, ["profiles", "export", *words, str(tmp_path / "руки")])


def test_each_template_is_exported_as_a_picture(export, tmp_path):
    assert export("Ann").exit_code == 0
    for shape in some_profile().shapes:
        picture = read_image(tmp_path / "руки" / f"{shape.posture}-01.png", cv2.IMREAD_GRAYSCALE)
        assert np.array_equal(picture, shape.mask)


def test_an_export_replaces_files_only_when_asked(export, tmp_path):
    (folder := tmp_path / "руки").mkdir()
    (folder / "closed-01.png").write_text("precious")
    assert "--force" in export("Ann").stderr
    assert [file.read_text() for file in folder.iterdir()] == ["precious"]
    assert export("--force", "Ann").exit_code == 0


@pytest.mark.parametrize(
    ("name", "cause"), [("Bo", "no profile called"), ("Bare", "no templates of its own")]
)
def test_with_nothing_to_export_no_folder_is_made(export, tmp_path, name, cause):
    assert cause in export(name).stderr
    assert not (tmp_path / "руки").exists()
