"""The screen on which profiles are chosen, added to, renamed and deleted."""

from gesture_solitaire.app.setup.hand_form import HandForm
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.errors import UserError
from gesture_solitaire.table.widgets import Tone
from gesture_solitaire.ui.setup.form import CANCEL
from gesture_solitaire.ui.setup.page import Page, shortened
from gesture_solitaire.ui.setup.pictures import show_shapes
from gesture_solitaire.vision.hand import Posture

NEW, ADD, RENAME = "new", "add", "rename"
ROWS = 5


class ProfilesForm(HandForm):
    """It ends with NEW, ADD or RENAME, which need another screen, or with CANCEL."""

    def __init__(self, camera: Camera, profiles: Profiles) -> None:
        super().__init__(camera, profiles.chosen, profiles.store.settings)
        self._profiles = profiles
        self._problem = " ".join(profiles.problems[:1])
        self._doomed: Profile | None = None
        self._sheet = self._choices.index(profiles.chosen) // (ROWS - 1)

    @property
    def _choices(self) -> list[Profile | None]:
        return [*self._profiles, None]

    def act(self, action: str) -> None:
        doomed, self._doomed, self._problem = self._doomed, None, ""
        if doomed:
            if action != CANCEL:
                self._delete(doomed)
        elif action == "delete":
            self._doomed = self._profiles.chosen
        elif action == "more":
            self._sheet += 1
        elif action.isdecimal():
            profile = self._choices[int(action)]
            self._profiles.choose(profile.name if profile else None)
        else:
            self.answer = action

    def compose(self, page: Page) -> None:
        if self._doomed:
            self._ask(page, self._doomed)
            return
        page.heading("Calibration", "Each player has a profile. Calibrating again adds to it.")
        self._list(page)
        if chosen := self._profiles.chosen:
            self._describe(page, chosen)
        else:
            words = "The game is using its shipped templates, and guessing your reach."
            page.write(words, page.box(5.3, 1.3, 4.1, 3.0), 0.2, Tone.QUIET)
        page.write(self._problem, page.box(0.4, 4.82, 9.2, 0.4), 0.16, Tone.BAD)
        done, new, add = page.columns(page.box(0.4, 5.25, 9.2, 0.75), 3)
        page.button("Back to the game", CANCEL, done)
        page.button("New profile", NEW, new, primary=chosen is None)
        page.button("Calibrate again", ADD, add, primary=True, enabled=chosen is not None)

    def _list(self, page: Page) -> None:
        choices = list(enumerate(self._choices))
        if len(choices) > ROWS:
            sheets = -(-len(choices) // (ROWS - 1))
            sheet = self._sheet % sheets
            choices = choices[sheet * (ROWS - 1) :][: ROWS - 1]
            page.button(
                f"More ({sheet + 1} of {sheets})", "more", page.box(0.4, 4.14, 4.3, 0.62), icon="step"
            )
        for row, (number, profile) in enumerate(choices):
            label = shortened(profile.name) if profile else "No profile"
            box = page.box(0.4, 1.3 + 0.71 * row, 4.3, 0.62)
            page.button(label, str(number), box, chosen=profile is self._profiles.chosen)

    def _describe(self, page: Page, profile: Profile) -> None:
        for top, posture in zip((1.3, 2.22), Posture, strict=True):
            shapes = [shape for shape in profile.shapes if shape.posture is posture]
            show_shapes(page, page.box(5.1, top, 4.5, 0.85), shapes[-5:])
        words = f"{len(profile.shapes)} templates recorded. In use: {profile.uses}."
        page.write(words, page.box(5.1, 3.2, 4.5, 0.35), 0.18, Tone.QUIET)
        rename, delete = page.columns(page.box(5.1, 3.76, 4.5, 0.75), 2)
        page.button("Rename", RENAME, rename, needs_keys=True)
        page.button("Delete", "delete", delete)

    def _ask(self, page: Page, profile: Profile) -> None:
        page.heading(f'Delete "{shortened(profile.name)}"?', "This cannot be undone")
        show_shapes(page, page.box(1.0, 1.8, 8.0, 0.75), list(profile.shapes[-10:]), count=10)
        # Keeping it lies where Delete was, so that a double click or a second squeeze loses nothing.
        delete, keep = page.columns(page.box(1.0, 3.76, 8.0, 0.75), 2)
        page.button("Delete it", "confirm", delete, needs_hold=True)
        page.button("Keep it", CANCEL, keep, primary=True)

    def _delete(self, profile: Profile) -> None:
        try:
            self._profiles.delete(profile.name)
        except UserError as error:
            self._problem = str(error)
