"""The game's Calibrate button: profiles are chosen, added to, renamed and deleted."""

from functools import partial
from itertools import batched

from gesture_solitaire.app.app import App
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.errors import UserError
from gesture_solitaire.screens.calibration import guide_player
from gesture_solitaire.screens.camera import CALIBRATING, PLAY, choose_camera
from gesture_solitaire.screens.form import CANCEL, Form
from gesture_solitaire.screens.text_entry import Question, TextEntry
from gesture_solitaire.ui.form_page import FormPage, shortened
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.widgets.sheet import Button, Tone

NEW, ADD, RENAME = "new", "add", "rename"
NAME = Question("Rename the profile", "Any name will do", "Its new name", "Rename")
ROWS = 5


def calibrate(app: App) -> None:
    """A player with no picture chooses a camera first, and one with no profile goes straight to the guide."""
    if not app.tracking.is_live and choose_camera(app, CALIBRATING) != PLAY:
        return
    profiles = Profiles(app.store)
    before = profiles.chosen
    if profiles.files:
        _manage(app, profiles)
    else:
        guide_player(app, profiles, Profile(profiles.free_name))
    if profiles.chosen != before:  # cancelling keeps the profile of --profile
        app.tracking.use_profile(profiles.chosen or Profile())


def _manage(app: App, profiles: Profiles) -> None:
    while True:
        app.loop.run(form := ProfilesForm(app, profiles))
        chosen = profiles.chosen
        base = chosen if form.answer == ADD and chosen else Profile(profiles.free_name)
        if form.answer == RENAME and chosen:
            app.loop.run(TextEntry(app, NAME, partial(profiles.rename, chosen.name), chosen.name))
        elif form.answer not in (ADD, NEW) or guide_player(app, profiles, base):
            return


class ProfilesForm(Form):
    """It ends with NEW, ADD or RENAME, which need another screen, or with CANCEL."""

    def __init__(self, app: App, profiles: Profiles) -> None:
        super().__init__(app)
        self._profiles = profiles
        self._problem = " ".join(profiles.problems[:1])
        self._to_delete: Profile | None = None
        self._list_page = [*profiles, None].index(profiles.chosen) // (ROWS - 1)

    def compose(self, page: FormPage) -> None:
        if self._to_delete:
            self._confirm(page, self._to_delete)
            return
        page.heading("Calibration", "Each player has a profile. Calibrating again adds to it.")
        self._list(page)
        if chosen := self._profiles.chosen:
            self._describe(page, chosen)
        else:
            words = "The game is using its shipped templates, and guessing your reach."
            page.write(words, page.box(5.3, 1.3, 4.1, 3.0), 0.2, Tone.QUIET)
        page.write(self._problem, page.box(0.4, 4.82, 9.2, 0.4), 0.16, Tone.BAD)
        page.buttons(
            page.box(0.4, 5.25, 9.2, 0.75),
            self.exit_button("Back to the game", CANCEL),
            self.exit_button("New profile", NEW, primary=chosen is None),
            self.exit_button("Calibrate again", ADD, primary=True, enabled=chosen is not None),
        )

    def _list(self, page: FormPage) -> None:
        names = (*(profile.name for profile in self._profiles), None)
        if len(names) > ROWS:
            parts = list(batched(names, ROWS - 1, strict=False))
            number = self._list_page % len(parts)
            names, label = parts[number], f"More ({number + 1} of {len(parts)})"
            page.buttons(page.box(0.4, 4.14, 4.3, 0.62), Button(label, self._show_more, "step", id="More"))
        chosen = self._profiles.chosen.name if self._profiles.chosen else None
        for row, name in enumerate(names):
            label, choose = shortened(name or "No profile"), partial(self._choose, name)
            button = Button(label, choose, chosen=name == chosen, id=f"profile {name!r}")
            page.buttons(page.box(0.4, 1.3 + 0.71 * row, 4.3, 0.62), button)

    def _describe(self, page: FormPage, profile: Profile) -> None:
        for top, posture in zip((1.3, 2.22), Posture, strict=True):
            shapes = [shape for shape in profile.shapes if shape.posture is posture]
            page.silhouettes(page.box(5.1, top, 4.5, 0.85), shapes[-5:])
        words = f"{len(profile.shapes)} templates recorded. In use: {profile.uses}."
        page.write(words, page.box(5.1, 3.2, 4.5, 0.35), 0.18, Tone.QUIET)
        page.buttons(
            page.box(5.1, 3.76, 4.5, 0.75),
            self.exit_button("Rename", RENAME, needs_keys=True),
            Button("Delete", partial(self._ask_to_delete, profile)),
        )

    def _confirm(self, page: FormPage, profile: Profile) -> None:
        page.heading(f'Delete "{shortened(profile.name)}"?', "This cannot be undone")
        page.silhouettes(page.box(1.0, 1.8, 8.0, 0.75), list(profile.shapes[-10:]), count=10)
        # Keeping it lies where Delete was, so that a second squeeze loses nothing.
        page.buttons(
            page.box(1.0, 3.76, 8.0, 0.75),
            Button("Delete it", partial(self._delete, profile), needs_hold=True),
            Button("Keep it", partial(self._ask_to_delete, None), primary=True, shortcuts=("escape",)),
        )

    def _show_more(self) -> None:
        self._list_page += 1

    def _choose(self, name: str | None) -> None:
        self._problem = ""
        self._profiles.choose(name)

    def _ask_to_delete(self, profile: Profile | None) -> None:
        self._to_delete, self._problem = profile, ""

    def _delete(self, profile: Profile) -> None:
        self._to_delete = None
        try:
            self._profiles.delete(profile.name)
        except UserError as error:
            self._problem = str(error)
