"""The screens of a calibration, joined to the camera."""

from math import inf

from gesture_solitaire.app.loop import FRAME_S
from gesture_solitaire.app.setup.hand_form import HandForm
from gesture_solitaire.calibration.guide import Guide, Task
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.calibration.trial import Outcome
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.errors import UserError
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.calibration_pages import AGAIN, GIVE_UP_S, KEEP, guide_page, outcome_page
from gesture_solitaire.ui.setup.form import CANCEL, Form
from gesture_solitaire.ui.setup.page import Page
from gesture_solitaire.ui.sound import Sounds

FINISHED = "finished"


class GuideForm(Form):
    def __init__(self, camera: Camera, guide: Guide, sounds: Sounds | None) -> None:
        """Each step ends with a sound, for a player who is looking at their hand."""
        super().__init__()
        self.guide = guide
        self._camera = camera
        self._sounds = sounds
        self._seen_s = inf
        self._away_s = 0.0

    def advance(self, now_s: float) -> float:
        guide, frame, status = self.guide, self._camera.next_frame(0), self._camera.status
        if not status.is_live:
            self.status = HandStatus(message=status.message)
        elif frame:
            number = guide.number
            guide.update(frame)
            turned = (reach.quarter_turns, reach.mirrored) if (reach := guide.reach) else (0, False)
            self.status = HandStatus(guide.hand, frame.bgr, "", *turned)
            if self._sounds and (guide.outcome or guide.number > number):
                self._sounds.play("hint" if guide.outcome else "home")
            if guide.outcome and not self.is_done:
                self.answer = FINISHED
        if guide.hand or guide.step.task is Task.CLEAR or not status.is_live:
            self._seen_s = now_s
        self._away_s = now_s - self._seen_s
        if self._away_s >= GIVE_UP_S:
            self.answer = CANCEL
        return now_s + FRAME_S / 2

    def act(self, action: str) -> None:
        if action == AGAIN:
            self.guide.restart()
        else:
            self.answer = action

    def compose(self, page: Page) -> None:
        guide_page(page, self.guide, self.status, self._away_s)


class OutcomeForm(HandForm):
    """Nothing is stored before Keep is pressed here."""

    def __init__(self, camera: Camera, guide: Guide, outcome: Outcome, profiles: Profiles) -> None:
        super().__init__(camera, outcome.profile, profiles.store.settings, guide.table)
        self._guide = guide
        self._outcome = outcome
        self._profiles = profiles
        self._problem = ""

    def act(self, action: str) -> None:
        try:
            if action == KEEP:
                self._profiles.save(self._outcome.profile)
                self._profiles.choose(self._outcome.profile.name)
            self.answer = action
        except UserError as error:
            self._problem = str(error)

    def compose(self, page: Page) -> None:
        outcome_page(page, self._outcome, self._guide, self._problem)
