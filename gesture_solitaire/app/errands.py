"""The game's other screens. The larger ones are imported when wanted, so that launch does not wait."""

from gesture_solitaire.app.play import App
from gesture_solitaire.app.setup import camera_choice
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.devices import list_cameras
from gesture_solitaire.capture.source import Source
from gesture_solitaire.errors import UserError
from gesture_solitaire.table.effects import Request


def start_camera(app: App, source: Source | None) -> None:
    """The one asked for, or else the one remembered. On a first run the player chooses, if there is any."""
    remembered = app.store.settings.camera_name
    if source is None and remembered is None and list_cameras():
        choose_camera(app)
    elif source or remembered != camera_choice.BY_MOUSE:
        try:
            app.camera = Camera(source or parse_source(remembered), app.loop.now_s)
        except UserError as error:  # the settings were edited by hand
            app.notice = str(error)


def choose_camera(app: App) -> None:
    choice = camera_choice.choose_camera(app.loop, app.store, app.camera)
    app.camera = choice.camera
    if choice.answer == camera_choice.DEMO:
        show_demo(app)


def calibrate(app: App) -> None:
    from gesture_solitaire.app.setup import calibration

    if not (app.camera and app.camera.status.is_live):
        choice = camera_choice.choose_camera(app.loop, app.store, app.camera, camera_choice.CALIBRATING)
        app.camera = choice.camera
        if app.camera is None or choice.answer != camera_choice.PLAY:
            return
    before = Profiles(app.store).chosen
    calibration.calibrate(app.loop, app.camera, app.store, app.sounds)
    if (chosen := Profiles(app.store).chosen) != before:  # cancelling keeps the profile of --profile
        app.profile = chosen or Profile()


def show_demo(app: App) -> None:
    from gesture_solitaire.app import demo_screen

    with app.tracking():  # so that a fist can stop it
        demo_screen.show_demo(app)


ERRANDS = {Request.CAMERA: choose_camera, Request.CALIBRATE: calibrate, Request.DEMO: show_demo}
