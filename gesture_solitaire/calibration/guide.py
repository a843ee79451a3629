"""The guided calibration. It reads no clock and writes no file: the same frames give the same profile."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from statistics import median

from gesture_solitaire.calibration.profile import Profile, StoredShape
from gesture_solitaire.calibration.route import Route, Station
from gesture_solitaire.calibration.sample import Flaw, Sample, Taken, flaw_of, grip_of, posture_of
from gesture_solitaire.calibration.steadiness import STEADY_S, Steadiness
from gesture_solitaire.calibration.trial import Outcome, Trial
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.gestures.motion import SHAKING, HandMotion
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.gestures.tremor import Tremor
from gesture_solitaire.gestures.tuning import USUAL_TUNING, Tuning
from gesture_solitaire.gestures.view import ViewGuess, advice
from gesture_solitaire.images import Point
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.tracker import HandTracker

READING_S = 0.9
"""Nothing is taken sooner than this after a new request, and nothing complained of for twice as long."""
PATIENCE_S = 2.5
"""A hand that rests for this long is doing its best. Each time as long again, less is asked of it."""
ASKED_SHARES = 1, 0.5, 0.15
"""Of the way to a place."""
GIVE_UP_S = 12.0
"""A hand that cannot show a second shape in this time is calibrated without one."""
SETTLE_S, ROUND_S = 0.25, 1.3
SHORTEST_FRAME_S, LONGEST_GAP_S = 0.001, 0.25
MOST_SEEN = 600


class Task(Enum):
    POSE = auto()
    ROAM = auto()


@dataclass(frozen=True)
class Instruction:
    task: Task
    request: str
    detail: str
    posture: Posture = Posture.OPEN
    place: Station = Station.MIDDLE


_COMFORT = "As far as is comfortable, and hold it still"
_RING = "Rest it in the ring"
_TEST = "This tests what was learned"
STEPS = (
    Instruction(Task.POSE, "Show your open hand", "Palm down in the ring, relaxed and still"),
    Instruction(Task.POSE, "Move it to your right", _COMFORT, Posture.OPEN, Station.RIGHT),
    Instruction(Task.POSE, "Now to your left", _COMFORT, Posture.OPEN, Station.LEFT),
    Instruction(Task.POSE, "Now away from you", _COMFORT, Posture.OPEN, Station.FAR),
    Instruction(Task.POSE, "Now towards you", _COMFORT, Posture.OPEN, Station.NEAR),
    Instruction(
        Task.POSE,
        "Make a fist",
        "Or close your hand as far as it goes: any second shape will do",
        Posture.CLOSED,
        Station.NEAR,
    ),
    Instruction(Task.POSE, "Move your fist to the left", _RING, Posture.CLOSED, Station.LEFT),
    Instruction(Task.POSE, "Now away from you", _RING, Posture.CLOSED, Station.FAR),
    Instruction(Task.POSE, "Now to the right", _RING, Posture.CLOSED, Station.RIGHT),
    Instruction(Task.POSE, "Now to the middle", _RING, Posture.CLOSED, Station.MIDDLE),
    Instruction(Task.ROAM, "Open your hand and move it about", _TEST, Posture.OPEN),
    Instruction(Task.ROAM, "Make a fist and move it about", _TEST, Posture.CLOSED),
    Instruction(Task.ROAM, "Open it once more", _TEST, Posture.OPEN),
)
REACH_STEPS = STEPS[:5]
FACING_WORDS = {
    "Show your open hand": "Raise your open hand",
    "Palm down in the ring, relaxed and still": "Beside your head, palm to the screen, elbow on the desk",
    "Now away from you": "Now up",
    "Now towards you": "Now down",
}


class Guide:
    """Give it every frame until it has an `outcome`. `base` is the profile to add to, or just a name."""

    def __init__(self, base: Profile, tuning: Tuning = USUAL_TUNING) -> None:
        self.steps = STEPS if tuning.trigger.uses_grip else REACH_STEPS
        self._base = base
        self._tuning = tuning
        self.restart()

    def restart(self) -> None:
        self.number = 0
        """Of the present step, in `steps`."""
        self.progress = 0.0
        """Through the present step, from 0 to 1."""
        self.advice = ""
        """What stands in the way, if anything."""
        self.refused: StoredShape | None = None
        """The silhouette that is being turned down."""
        self.hand: Hand | None = None
        self.taken: Taken = {posture: [] for posture in Posture}
        """The templates."""
        self.outcome: Outcome | None = None
        self._seen: Taken = {posture: [] for posture in Posture}
        """Every sample whose posture is known, on the way from one place to the next too."""
        self._guess, self._tremor = ViewGuess(), Tremor()
        self._motion: HandMotion | None = None
        self._tremors_radii: list[float] = []
        self._in_view_s = 0.0
        self._last: Frame | None = None
        self._asked_s = self._agreed_s = 0.0
        self._tracker = HandTracker()
        self._route = Route((1, 1))
        self._route.is_facing = self.view is CameraView.FACING
        self._steadiness = Steadiness()
        self._trial: Trial | None = None

    @property
    def step(self) -> Instruction:
        return self.steps[self.number]

    @property
    def view(self) -> CameraView:
        return self._tuning.view or self._guess.view

    @property
    def words(self) -> tuple[str, str]:
        """The request and its detail, for the view in use."""
        instead, step = FACING_WORDS if self.view is CameraView.FACING else {}, self.step
        return instead.get(step.request, step.request), instead.get(step.detail, step.detail)

    @property
    def reach(self) -> Reach | None:
        """The best guess so far, by which to turn the camera's picture."""
        return self._route.reach or self._base.reach

    @property
    def target(self) -> Point | None:
        """Where in the frame the hand is wanted, if that is known."""
        return self._route.target(self.step.place) if self.step.task is Task.POSE else None

    def update(self, frame: Frame) -> None:
        if self.outcome:
            return
        if self._last and self._last.bgr.shape != frame.bgr.shape:  # the camera came back in another mode
            self.restart()
        if self._last is None:
            self._route, self._asked_s = Route((frame.bgr.shape[1], frame.bgr.shape[0])), frame.time_s
        elapsed_s, self._last = frame.time_s - (self._last or frame).time_s, frame
        sample = Sample.take(self._tracker, frame)
        self.hand = sample.hand if sample else None
        elapsed_s = min(max(elapsed_s, SHORTEST_FRAME_S), LONGEST_GAP_S)
        self._watch(elapsed_s)
        if self.step not in REACH_STEPS and self._in_view_s > GIVE_UP_S:
            self._finish(Outcome(self._base, "", {}, 0, needs_resting=self._tuning.trigger is Trigger.FIST))
        elif self.step.task is Task.ROAM:
            self._roam(frame, sample, elapsed_s)
        elif sample:
            self._pose(sample)
        else:
            self.progress, self.refused, self.advice = 0.0, None, ""
        if not sample and frame.time_s - self._asked_s > PATIENCE_S:
            self.advice = (
                advice(self._tracker.trouble, self.view) or "No hand is in view: show it to the camera"
            )

    def _watch(self, elapsed_s: float) -> None:
        """What goes on through every step: the view, and the tremor."""
        hand, search = self.hand, self._tracker.search
        self._guess.update(hand, search.face if search else -math.inf, elapsed_s, is_busy=self.number > 0)
        self._route.is_facing = self.view is CameraView.FACING
        self._motion = (self._motion or HandMotion(hand, self._tremor)) if hand else None
        if hand and self._motion:
            self._motion.update(hand, elapsed_s)
            self._in_view_s += elapsed_s

    def _pose(self, sample: Sample) -> None:
        step, steadiness = self.step, self._steadiness
        self._route.follow(sample.hand)
        waited_s = sample.time_s - self._asked_s
        steadiness.update(sample, is_shaky=waited_s > 2 * PATIENCE_S or self._tremor.steadying > SHAKING)
        rested_s = max(min(steadiness.held_s, waited_s - READING_S), 0)
        asked = ASKED_SHARES[min(int(rested_s / PATIENCE_S), len(ASKED_SHARES) - 1)]
        has_arrived = self._route.arrival(step.place, sample.hand) >= asked
        typical = steadiness.typical if waited_s >= READING_S else None
        flaw = self._flaw_of(typical or sample, is_typical=typical is not None)
        if self._seen[step.posture] and not self._flaw_of(sample, is_typical=False):
            self._seen[step.posture] = [*self._seen[step.posture][-MOST_SEEN:], sample]
        is_ready = has_arrived and not flaw
        self.progress = min(steadiness.held_s / STEADY_S, waited_s / READING_S, 1) if is_ready else 0.0
        self.refused, self.advice = None, ""
        if typical and flaw and waited_s > 2 * READING_S:
            self.refused, self.advice = typical.shape(step.posture), flaw
        elif not has_arrived and rested_s > READING_S:
            self.advice = (
                "Move into the ring"
                if self.target
                else "A little further if you can, the way the arrow points"
            )
        elif not typical and waited_s > 2 * PATIENCE_S:
            self.advice = "Hold it still for a moment"
        if typical and is_ready:
            self._take(typical)

    def _flaw_of(self, sample: Sample, is_typical: bool) -> Flaw | None:
        if not self._tuning.trigger.uses_grip:
            return Flaw.CLIPPED if sample.is_clipped else None
        posture = self.step.posture
        flaw = flaw_of(sample, posture, self._seen, is_meant=self._in_view_s > PATIENCE_S)
        return flaw or (Flaw.UNLIKE if is_typical and not sample.shape(posture).is_usable else None)

    def _take(self, sample: Sample) -> None:
        step = self.step
        self.taken[step.posture].append(sample)
        self._seen[step.posture].append(sample)
        self._tremors_radii.append(self._tremor.size_radii)
        if step.posture is Posture.OPEN:
            self._route.visit(step.place, sample.hand)
        if step is self.steps[-1]:
            self._finish(Outcome(self._base, "", {}, 0))
        else:
            self._advance(sample.time_s)

    def _roam(self, frame: Frame, sample: Sample | None, elapsed_s: float) -> None:
        """Once the hand has been seen to do as asked, every frame counts, however it looks."""
        grip = grip_of(self._seen)
        self._trial = self._trial or Trial(self._base, self.taken, grip)
        wanted = self.step.posture
        agrees = posture_of(sample, grip) is wanted
        if self._agreed_s < SETTLE_S or sample is None:
            self._agreed_s = self._agreed_s + min(elapsed_s, SETTLE_S / 3) if agrees else 0.0
        is_scored = self._agreed_s >= SETTLE_S and sample is not None and not sample.is_clipped
        self._trial.see(frame, wanted if is_scored else None)
        self.progress = min(self.progress + is_scored * elapsed_s / ROUND_S, 1)
        self.advice = ""
        if sample and not is_scored and not agrees and frame.time_s - self._asked_s > PATIENCE_S:
            wrong = Flaw.NOT_OPEN if wanted is Posture.OPEN else Flaw.NOT_CLOSED
            self.advice = Flaw.CLIPPED if sample.is_clipped else wrong
        if self.progress == 1 and self.step is self.steps[-1]:
            self._finish(self._trial.outcome())
        elif self.progress == 1:
            self._advance(frame.time_s)

    def _advance(self, time_s: float) -> None:
        self.number += 1
        self.progress, self.advice, self.refused = 0.0, "", None
        self._asked_s, self._agreed_s, self._in_view_s = time_s, 0.0, 0.0

    def _finish(self, outcome: Outcome) -> None:
        tremor_radii = round(median(self._tremors_radii), 3)
        profile = replace(outcome.profile, reach=self._route.reach, tremor_radii=tremor_radii)
        self.outcome = replace(outcome, profile=profile)
