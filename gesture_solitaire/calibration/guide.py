"""The guided calibration. It reads no clock and writes no file: the same frames give the same profile."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from gesture_solitaire.calibration.profile import Profile, StoredShape
from gesture_solitaire.calibration.route import Route, Station
from gesture_solitaire.calibration.sample import Flaw, Sample, Taken, flaw_of, posture_of
from gesture_solitaire.calibration.steadiness import STEADY_S, Steadiness
from gesture_solitaire.calibration.trial import Outcome, Trial
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.images import Point
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.tracker import HandTracker

READING_S = 0.9
"""Nothing is taken sooner than this after a new request, and nothing complained of for twice as long."""
PATIENCE_S = 2.5
"""A hand that rests for this long, half way to a place, has come as far as it can."""
SETTLE_S, ROUND_S = 0.25, 1.3
LONGEST_GAP_S = 0.25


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
    Instruction(Task.POSE, "Make a fist", "The way you will pick up a card", Posture.CLOSED, Station.NEAR),
    Instruction(Task.POSE, "Move your fist to the left", _RING, Posture.CLOSED, Station.LEFT),
    Instruction(Task.POSE, "Now away from you", _RING, Posture.CLOSED, Station.FAR),
    Instruction(Task.POSE, "Now to the right", _RING, Posture.CLOSED, Station.RIGHT),
    Instruction(Task.POSE, "Now to the middle", _RING, Posture.CLOSED, Station.MIDDLE),
    Instruction(Task.ROAM, "Open your hand and move it about", _TEST, Posture.OPEN),
    Instruction(Task.ROAM, "Make a fist and move it about", _TEST, Posture.CLOSED),
    Instruction(Task.ROAM, "Open it once more", _TEST, Posture.OPEN),
)


class Guide:
    """Give it every frame until it has an `outcome`. `base` is the profile to add to, or just a name."""

    def __init__(self, base: Profile) -> None:
        self._base = base
        self.restart()

    def restart(self) -> None:
        self.number = 0
        """Of the present step, in `STEPS`."""
        self.progress = 0.0
        """Through the present step, from 0 to 1."""
        self.advice = ""
        """What stands in the way, if anything."""
        self.refused: StoredShape | None = None
        """The silhouette that is being turned down."""
        self.hand: Hand | None = None
        self.taken: Taken = {posture: [] for posture in Posture}
        self.outcome: Outcome | None = None
        self._last: Frame | None = None
        self._asked_s = self._agreed_s = 0.0
        self._tracker = HandTracker()
        self._route = Route((1, 1))
        self._steadiness = Steadiness()
        self._trial: Trial | None = None

    @property
    def step(self) -> Instruction:
        return STEPS[self.number]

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
        if self.step.task is Task.ROAM:
            self._roam(frame, sample, min(elapsed_s, LONGEST_GAP_S))
        elif sample:
            self._pose(sample)
        else:
            self.progress, self.refused, self.advice = 0.0, None, ""
        if not sample and frame.time_s - self._asked_s > PATIENCE_S:
            self.advice = self._tracker.trouble or "No hand is in view: show it to the camera"

    def _pose(self, sample: Sample) -> None:
        step, steadiness = self.step, self._steadiness
        self._route.follow(sample.hand)
        waited_s = sample.time_s - self._asked_s
        steadiness.update(sample, is_shaky=waited_s > 2 * PATIENCE_S)
        rested_s = min(steadiness.held_s, waited_s - READING_S)
        has_arrived = self._route.arrival(step.place, sample.hand) >= (0.5 if rested_s > PATIENCE_S else 1)
        typical = steadiness.typical if waited_s >= READING_S else None
        flaw = flaw_of(typical or sample, step.posture, self.taken, is_meant=waited_s > PATIENCE_S)
        if typical and not flaw and not typical.shape(step.posture).is_usable:
            flaw = Flaw.UNLIKE
        is_ready = has_arrived and not flaw
        self.progress = min(steadiness.held_s / STEADY_S, waited_s / READING_S, 1) if is_ready else 0.0
        self.refused, self.advice = None, ""
        if typical and flaw and waited_s > 2 * READING_S:
            self.refused, self.advice = typical.shape(step.posture), flaw
        if not self.advice and not has_arrived and rested_s > READING_S:
            self.advice = (
                "Move into the ring" if self.target else "A little further, the way the arrow points"
            )
        elif not typical and waited_s > 2 * PATIENCE_S:
            self.advice = "Hold it still for a moment"
        if typical and is_ready:
            self.taken[step.posture].append(typical)
            if step.posture is Posture.OPEN:
                self._route.visit(step.place, typical.hand)
            self._advance(sample.time_s)

    def _roam(self, frame: Frame, sample: Sample | None, elapsed_s: float) -> None:
        if self._trial is None:
            self._trial = Trial(self._base, self.taken)
        wanted = self.step.posture
        agrees = posture_of(sample, self.taken) is wanted
        self._agreed_s = self._agreed_s + min(elapsed_s, SETTLE_S / 3) if agrees else 0.0
        is_scored = self._agreed_s >= SETTLE_S
        self._trial.see(frame, wanted if is_scored else None)
        self.progress = min(self.progress + is_scored * elapsed_s / ROUND_S, 1)
        self.advice = ""
        if sample and not agrees and frame.time_s - self._asked_s > PATIENCE_S:
            wrong = Flaw.NOT_OPEN if wanted is Posture.OPEN else Flaw.NOT_CLOSED
            self.advice = Flaw.CLIPPED if sample.is_clipped else wrong
        if self.progress == 1 and self.step is STEPS[-1]:
            outcome = self._trial.outcome()
            self.outcome = replace(outcome, profile=replace(outcome.profile, reach=self._route.reach))
        elif self.progress == 1:
            self._advance(frame.time_s)

    def _advance(self, time_s: float) -> None:
        self.number += 1
        self.progress, self.advice, self.refused = 0.0, "", None
        self._asked_s, self._agreed_s = time_s, 0.0
