"""Calibrating in the window: the order in which its screens come."""

from functools import partial

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.setup.calibration_forms import GuideForm, OutcomeForm
from gesture_solitaire.app.setup.camera_choice import CALIBRATING, choose_camera
from gesture_solitaire.app.setup.profiles_form import ADD, NEW, RENAME, ProfilesForm
from gesture_solitaire.calibration.guide import Guide
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.calibration.trial import Outcome
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.devices import list_cameras
from gesture_solitaire.capture.source import Source
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.saved.store import Store
from gesture_solitaire.ui.setup.calibration_pages import AGAIN, KEEP
from gesture_solitaire.ui.setup.entry import Entry, Question
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window

NAME = Question("Rename the profile", "Any name will do", "Its new name", "Rename")


def calibrate(loop: Loop, camera: Camera, store: Store, sounds: Sounds) -> None:
    """The game's Calibrate button. A player with no profile yet goes straight to the guide."""
    profiles = Profiles(store)
    sit = partial(guide_player, loop, camera, profiles, sounds)
    if not profiles.files:
        sit(Profile(profiles.free_name))
        return
    while not loop.is_closed:
        loop.run(form := ProfilesForm(camera, profiles))
        chosen = profiles.chosen
        if form.answer == RENAME and chosen:
            loop.run(Entry(NAME, partial(profiles.rename, chosen.name), chosen.name))
        elif form.answer not in (ADD, NEW) or sit(
            chosen if form.answer == ADD and chosen else Profile(profiles.free_name)
        ):
            return


def guide_player(
    loop: Loop, camera: Camera, profiles: Profiles, sounds: Sounds, base: Profile
) -> Outcome | None:
    """Guide the player through a calibration that adds to `base`. None if they did not keep it."""
    while True:
        guide = Guide(base)
        loop.run(GuideForm(camera, guide, sounds if profiles.store.settings.sound else None))
        if guide.outcome is None:
            return None
        loop.run(form := OutcomeForm(camera, guide, guide.outcome, profiles))
        if form.answer != AGAIN:
            return guide.outcome if form.answer == KEEP else None


def calibrate_alone(source: str | None, profiles: Profiles, base: Profile) -> Outcome | None:
    """The guide in a window of its own. Unless a camera is given or can be found again, it asks for one."""
    store = profiles.store
    chosen = parse_source(source) if source else _remembered_camera(store)
    with Window() as window:
        loop = Loop(window)
        camera = (
            Camera(chosen, loop.now_s) if chosen else choose_camera(loop, store, None, CALIBRATING).camera
        )
        if camera is None:
            return None
        with camera:
            return guide_player(loop, camera, profiles, Sounds(), base)


def _remembered_camera(store: Store) -> Source | None:
    name = store.settings.camera_name
    source = parse_source(name)
    is_there = isinstance(source, Stream) or name in [device.name for device in list_cameras()]
    return source if is_there else None
