import base64
import json
import os
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesture_solitaire.calibration.profile import Profile, StoredShape
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.errors import UserError
from gesture_solitaire.saved.store import Store
from gesture_solitaire.vision.hand import Posture
from tests.calibration.person import Person, some_profile

NAMES = [
    "../../outside",
    "/etc/x",
    "C:\\x",
    "CON",
    "a:b*?",
    ".",
    "ann",
    "Ann",
    "小明",
    "x" * 5000,
    "a\0\nb",
    "\udcff",
]


@pytest.fixture
def profiles():
    profiles = Profiles(Store(None))
    profiles.save(some_profile())
    profiles.choose("Ann")
    return profiles


def reopened(profiles):
    return Profiles(profiles.store)


def edit(profiles, **changes):
    path = profiles.path_of("Ann")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    return path


def bits(pixels):
    return base64.b64encode(np.packbits(pixels).tobytes()).decode()


def test_a_profile_travels_whole_as_json():
    text = json.dumps(msgspec.to_builtins(some_profile()))
    assert msgspec.convert(json.loads(text), Profile) == some_profile()


def test_any_text_is_a_name_and_none_is_a_path(profiles, home, tmp_path):
    for name in NAMES:
        profiles.save(replace(some_profile(), name=name))
    again = reopened(profiles)
    assert len({again.path_of(name) for name in NAMES} - {None}) == len(NAMES)
    assert {path.parent for path in tmp_path.rglob("[!.]*") if path.is_file()} == {home / "profiles"}
    for name in NAMES:
        again.delete(name)
    assert not list((home / "profiles").iterdir())


def test_a_name_is_found_however_its_accents_were_typed(profiles):
    profiles.rename("Ann", "Zoe\u0308 ")
    assert reopened(profiles).chosen == profiles.named("Zo\u00eb")


def test_renaming_never_replaces_another_profile(profiles):
    profiles.save(replace(some_profile(), name="Bo"))
    with pytest.raises(UserError, match="already"):
        profiles.rename("Ann", "Bo")
    with pytest.raises(UserError, match="empty"):
        profiles.rename("Ann", " ")
    assert [profile.name for profile in reopened(profiles)] == ["Ann", "Bo"]


def test_deleting_the_profile_in_use_leaves_none_in_use(profiles):
    profiles.delete("Ann")
    assert (reopened(profiles).chosen, reopened(profiles).problems) == (None, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_is_read(profiles, encoding):
    path = profiles.path_of("Ann")
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert reopened(profiles).chosen == some_profile()


@pytest.mark.parametrize("name", ["000.json", "zzz.json"])
def test_a_copied_file_never_takes_the_place_of_the_players_own(profiles, name):
    own = profiles.path_of("Ann")
    own.with_name(name).write_bytes(own.read_bytes())
    os.utime(own.with_name(name), (0, 0))  # copying often keeps the date
    again = reopened(profiles)
    assert ([profile.name for profile in again], again.path_of("Ann")) == (["Ann", "Ann (2)"], own)
    assert 'is now "Ann (2)"' in again.problems[0]
    again.save(some_profile())
    assert (reopened(profiles).path_of("Ann"), reopened(profiles).problems) == (own, [])


@pytest.mark.parametrize(
    "changes",
    [
        {"version": 3},
        {"name": 7},
        {"weights": "heavy"},
        {"skin_tone": [-4, 0, 0]},
        {"reach": {"centre": [0, 0], "size": [0, 0]}},
        {"uses_own": False, "uses_shipped": False},
        {"shapes": [{"posture": "open", "bits": "AAAA"}]},
        {"shapes": [{"posture": "open", "bits": bits(np.zeros(128**2, bool))}]},
        {"shapes": [{"posture": "open", "bits": bits(np.ones(128**2, bool))}]},
    ],
)
def test_an_unusable_file_is_named_and_left_alone(profiles, changes):
    path = edit(profiles, **changes)
    content, again = path.read_bytes(), reopened(profiles)
    assert again.chosen is None
    assert str(path) in again.problems[0]
    again.save(some_profile())
    assert path.read_bytes() == content
    assert reopened(profiles).chosen == some_profile()


def test_a_file_cut_short_is_named(profiles):
    path = profiles.path_of("Ann")
    content = path.read_bytes()
    for length in (0, 1, len(content) // 2):
        path.write_bytes(content[:length])
        assert str(path) in reopened(profiles).problems[0]


@given(st.integers(0, 2000), st.binary(min_size=1, max_size=600))
def test_a_scribbled_shape_is_refused_or_tracks(start, scribble):
    original = some_profile().shapes[0].bits
    shape = StoredShape(Posture.OPEN, (original[:start] + scribble + original[start:])[: len(original)])
    if shape.is_usable:
        profile = Profile("", (shape, some_profile().shapes[1]), uses_own=True, uses_shipped=False)
        assert profile.tracker().update(Person.at_desk().desk.table, 0) is None
    else:
        with pytest.raises(ValueError, match="not a hand"):
            Profile("", (shape,))


def test_a_folder_that_cannot_be_written_is_a_plain_error(home):
    home.mkdir()
    (home / "profiles").touch()
    with pytest.raises(UserError, match="cannot be saved in"):
        Profiles(Store(None)).save(some_profile())
