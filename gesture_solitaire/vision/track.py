"""One hand, followed from frame to frame."""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.close_up import differing
from gesture_solitaire.vision.finder import CERTAIN, CLOSE_UP_PX, RADIUS_PX
from gesture_solitaire.vision.flow import OpticalFlow
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.sighting import PLAINLY_NEW, Examiner, Sighting
from gesture_solitaire.vision.vote import Vote, lead_of_open

BACKGROUND_BAR, STILL_BAR, MOVED_BAR, PROVEN_BAR = 6.5, 3.0, 0.0, -2.5
"""The finder's log odds that make a hand: of part of the background, a thing not yet seen to move, one that
has, and a recent hand.

In the tuning clips wallpaper scores up to 5.5, furniture 3, most hands over 6, and a blurred fist -2.
"""
OTHER_TONE = 0.3
"""A hand's colour does not change by this share of its brightness between looks, unless a lamp goes on."""
MOST_CONFIDENCE, MISS = 4.0, -5.0
"""In log odds over the bar. With these, a sure hand outlives one bad frame and not two."""
CONFIDENCE_S, TONE_S, RADIUS_S, ACTIVITY_S, BAR_S = 0.08, 0.2, 0.15, 0.4, 3.0
"""How long each is remembered. A thing that was put down stops counting as moved in a few seconds."""
BETWEEN_LOOKS_S, LOOK_EVERY_S = 0.1, 0.22
"""Sooner than the first, a look takes a larger change. By the second, flow may have missed a slow one."""
GROWTH_PER_S = 0.3
"""As a hand does that comes from 60 cm to 45 in a second."""
FURTHEST_RADII = 3.0
"""What a look finds further than this from the expected place is another hand, or is for a search to find."""
GESTURE_RADII = 3.0
"""Arriving, opening or closing is as much activity as moving this far."""
KEY_PX = CLOSE_UP_PX // 2
RESHAPED_AREA, MOVED_AREA = 0.35, 1.0
"""In square palm radii: a fingertip, and a finger more once the hand has moved, and so turned a little."""
FIST_RADII, FLAT_RADII = 1.4, 2.7
"""How far real fingers reach past the palm's centre."""

ABANDONED_S = 4.0
"""A fist that has lain still for this long may be resting, rather than holding a card."""


def bar_for(sighting: Sighting) -> float:
    """The log odds at which this is a hand, going by the background model alone."""
    return float(
        np.interp(
            sighting.novelty, (-1, 0, 0.25, PLAINLY_NEW), (BACKGROUND_BAR, STILL_BAR, STILL_BAR, MOVED_BAR)
        )
    )


class Track:
    def __init__(self, number: int, examiner: Examiner, sighting: Sighting, tone: Floats | None) -> None:
        self.number, self.sighting = number, sighting
        self.place = sighting.found._replace(direction=_unit(*sighting.found.direction))
        self.tone = sighting.tone if tone is None else tone
        self.vote = Vote(lead_of_open(sighting, examiner.without))
        self.time_s = self.born_s = self.confident_s = self._active_s = sighting.time_s
        self.sure_s = self.time_s if sighting.found.score > STILL_BAR else -math.inf
        self.is_lost = self._was_open = False
        self._bar = self._sure_bar = BACKGROUND_BAR
        self.confidence = self._weigh(sighting)
        """Above zero it is a hand."""
        self._gesture = GESTURE_RADII * max(sighting.novelty, 0)
        self._travel, self._velocity = np.zeros(2), np.zeros(2)
        self._flow = OpticalFlow(examiner.frame, self.place)
        self._slide: Point | None = None
        self._keep(examiner.frame, sighting)

    @property
    def is_hand(self) -> bool:
        return self.confidence > 0

    @property
    def is_holding(self) -> bool:
        return self._was_open and self.vote.posture is Posture.CLOSED

    @property
    def is_dragging(self) -> bool:
        return self.is_holding and self.time_s - self._active_s < ABANDONED_S

    @property
    def is_background(self) -> bool:
        """A doubtful one that lies still is left to sink into the background model."""
        return not (self.is_sure or self.is_holding or self.activity > 1)

    @property
    def is_sure(self) -> bool:
        """Whether this look alone would make it a hand, with no credit for having moved."""
        return not self.is_lost and self.sighting.found.score > self._sure_bar

    @property
    def activity(self) -> float:
        """How much it has lately moved or gestured, in palm radii. A tremor cancels itself out."""
        return math.hypot(*self._travel) + self._gesture

    def update(self, examiner: Examiner) -> None:
        frame, before, was_lost = examiner.frame, self.place.palm, self.is_lost
        elapsed_s, self.time_s = max(examiner.time_s - self.time_s, 1e-3), examiner.time_s
        self._decay(elapsed_s)
        step = tuple(self._velocity * min(elapsed_s, 0.1))
        self._slide = None if was_lost else self._flow.follow(frame, step)
        self._move(self._slide or step)
        if self._slide is None or self._needs_look(frame):
            sighting = examiner.look(self.place, self.tone, self._bar + MISS / 2)
            if sighting is None or sighting.found.radii_from(self.place) > FURTHEST_RADII:
                self.confidence += _share(elapsed_s, CONFIDENCE_S) * (MISS - self.confidence)
                self.place, self._slide, self.is_lost = self.place._replace(palm=before), None, True
                self._velocity = np.zeros(2)
                return
            self.see(examiner, sighting)
        if self._slide is None and not was_lost:
            self._slide = self._flow.follow(frame, tuple(np.subtract(self.place.palm, before)))
        self._flow.settle(frame, self.place, self._slide is not None)
        moved = np.array(self._slide or np.subtract(self.place.palm, before))
        self._velocity = moved / elapsed_s * (not was_lost)
        self._travel += moved / self.place.radius_px
        self._note_times()

    def see(self, examiner: Examiner, sighting: Sighting) -> None:
        found, place, elapsed_s = sighting.found, self.place, sighting.time_s - self.sighting.time_s
        if self._may_be_something_else(sighting):
            self._bar = BACKGROUND_BAR
        self.confidence += _share(elapsed_s, CONFIDENCE_S) * (self._weigh(sighting) - self.confidence)
        self.tone = self.tone + _share(elapsed_s, TONE_S) * (sighting.tone - self.tone)
        # A doubtful fist would otherwise grow into the face or the sleeve behind it, one look after another.
        most = math.inf if found.score > CERTAIN or self._slide is None else GROWTH_PER_S * elapsed_s
        growth = _share(elapsed_s, RADIUS_S) * math.log(found.radius_px / place.radius_px)
        radius_px = place.radius_px * math.exp(min(growth, most))
        # The last direction steadies that of a fist that points at the camera.
        x, y = (now + 0.3 * last for now, last in zip(found.direction, place.direction, strict=True))
        self.place = found._replace(radius_px=radius_px, direction=_unit(x, y))
        self.sighting, self.is_lost = sighting, False

        posture, is_at_edge = self.vote.posture, self._is_at_edge()
        self.vote.update(lead_of_open(sighting, examiner.without), is_at_edge, sighting.time_s)
        if self.vote.posture is not posture:
            self._gesture = GESTURE_RADII
        # A fist that is still half outside the picture can pass for open.
        self._was_open |= self.vote.posture is Posture.OPEN and not (self.vote.is_marginal or is_at_edge)
        self._keep(examiner.frame, sighting)
        self._note_times()

    def hand(self) -> Hand:
        sighting, place = self.sighting, self.place
        points = self._points + place.palm
        left, right = points[:2].tolist()
        return Hand(
            posture=self.vote.posture,
            palm=place.palm,
            radius_px=place.radius_px,
            direction=place.direction,
            wrist=(tuple(left), tuple(right)),
            outline=points[2:],
            votes=sighting.votes,
            openness=min(max((sighting.reach_radii - FIST_RADII) / (FLAT_RADII - FIST_RADII), 0.0), 1.0),
            at_edge=self._is_at_edge(),
            confidence=_chance(self.confidence),
            front=_chance(place.front),
            flow=self._slide,
            track=self.number,
        )

    def _is_at_edge(self) -> bool:
        (x, y), radius_px, (dx, dy), *_ = self.place
        width, height = self.sighting.close_up.frame_size
        tip_x, tip_y = x + FLAT_RADII * radius_px * dx, y + FLAT_RADII * radius_px * dy
        return not (0 < tip_x < width and 0 < tip_y < height) or min(x, y, width - x, height - y) < radius_px

    def _may_be_something_else(self, sighting: Sighting) -> bool:
        """As a hand leaves, its track can slip onto the furniture, which must earn its own trust."""
        has_other_tone = math.dist(sighting.tone, self.sighting.tone) > OTHER_TONE * (self.tone[0] + 30)
        # A hand can pass over its own image from the first frame, so one doubtful look is not enough.
        has_sunk = sighting.novelty < 0 and max(sighting.found.score, self.place.score) < STILL_BAR
        return has_other_tone or has_sunk or sighting.found.radii_from(self.place) > 2

    def _weigh(self, sighting: Sighting) -> float:
        """Its log odds over the bar, which this look may lower."""
        score = sighting.found.score
        # One lucky look at furniture must not earn it the benefit of every later doubt.
        self._sure_bar = max(bar := bar_for(sighting), STILL_BAR)
        self._bar = min(self._bar, max(3 * self._sure_bar - 2 * score, PROVEN_BAR), bar)
        return min(score - self._bar, MOST_CONFIDENCE)

    def _decay(self, elapsed_s: float) -> None:
        self._gesture *= math.exp(-elapsed_s / ACTIVITY_S)
        self._travel *= math.exp(-elapsed_s / ACTIVITY_S)
        self._bar += _share(elapsed_s, BAR_S) * (
            (MOVED_BAR if self.is_holding else self._sure_bar) - self._bar
        )

    def _note_times(self) -> None:
        self.confident_s = self.time_s if self.is_hand else self.confident_s
        self.sure_s = self.time_s if self.is_sure else self.sure_s
        self._active_s = self.time_s if self.activity > 1 else self._active_s

    def _move(self, step: Point) -> None:
        self.place = self.place._replace(palm=(self.place.palm[0] + step[0], self.place.palm[1] + step[1]))

    def _keep(self, frame: Image, sighting: Sighting) -> None:
        """What the frames until the next look need: the outline, and a picture to notice changes by."""
        wrist = sighting.silhouette.wrist
        on_hand = sighting.outline[sighting.outline @ wrist.direction > np.dot(wrist.middle, wrist.direction)]
        self._points = sighting.close_up.in_frame(np.concatenate([wrist.ends, on_hand])) - sighting.found.palm
        self._key = sighting.close_up.crop(frame, KEY_PX)
        self._watched = cv2.resize(sighting.silhouette.hand, (KEY_PX, KEY_PX))
        if self.vote.posture is Posture.CLOSED:  # fingers open into the space ahead
            self._watched = cv2.dilate(self._watched, np.ones((5, 3), np.uint8), anchor=(1, 0))

    def _needs_look(self, frame: Image) -> bool:
        sighting = self.sighting
        if self.time_s - sighting.time_s > LOOK_EVERY_S or self.vote.is_marginal:
            return True
        now = sighting.close_up.shifted(*np.subtract(self.place.palm, sighting.found.palm)).crop(
            frame, KEY_PX
        )
        limit = max(sighting.contrast / 5, 2 + 1.5 * sighting.noise)
        changed = cv2.bitwise_and(differing(now, self._key, limit), self._watched)
        area = RESHAPED_AREA + MOVED_AREA * min(self.place.radii_from(sighting.found), 1)
        area *= max(BETWEEN_LOOKS_S / max(self.time_s - sighting.time_s, 1e-3), 1)
        return cv2.countNonZero(changed) > area * (RADIUS_PX * KEY_PX / CLOSE_UP_PX) ** 2


def _unit(x: float, y: float) -> Point:
    length = math.hypot(x, y)
    return (x / length, y / length) if length else (0, -1)


def _share(elapsed_s: float, memory_s: float) -> float:
    return -math.expm1(-elapsed_s / memory_s)


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
