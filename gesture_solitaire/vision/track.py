"""One hand, or one thing that may be a hand, followed from frame to frame."""

import math
from collections.abc import Callable, Set

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.finder import CLOSE_UP_PX, RADIUS_PX, Detection
from gesture_solitaire.vision.flow import OpticalFlow
from gesture_solitaire.vision.hand import Hand, Posture, Stage
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.vote import Vote, lead_of_open
from gesture_solitaire.vision.window import differing

STILL_BAR, MOVED_BAR, PROVEN_BAR = 4.0, 1.0, -2.0
"""The finder's log odds that make a hand: of a thing that has never moved, one that has, and a recent hand.

In the tuning clips furniture scores up to 3, most hands over 6, and a blurred fist as little as -2.
"""
MOST_CONFIDENCE, MISS = 4.0, -5.0
"""In log odds over the bar. With these, a sure hand outlives one bad frame and not two."""
CONFIDENCE_S, TONE_S, RADIUS_S, ACTIVITY_S, BAR_S = 0.08, 0.2, 0.15, 0.4, 3.0
"""How long each is remembered. A thing that was put down stops counting as moved in a few seconds."""
LOOK_EVERY_S = 0.2
"""Flow drifts, and misses a slow change of shape."""
GESTURE_RADII = 3.0
"""Arriving, opening or closing is as much activity as moving this far."""
KEY_PX = CLOSE_UP_PX // 2
RESHAPED_AREA, MOVED_AREA = 0.35, 1.0
"""In square palm radii: a fingertip, and a finger more once the hand has moved, and so turned a little."""
FIST_RADII, FLAT_RADII = 1.4, 2.7
"""How far real fingers reach past the palm's centre."""

type Look = Callable[[Detection, Floats | None, float], Sighting | None]


class Track:
    def __init__(
        self, number: int, frame: Image, sighting: Sighting, tone: Floats | None, without: Set[Stage]
    ) -> None:
        self.number, self.sighting = number, sighting
        self.place = sighting.found._replace(direction=_unit(*sighting.found.direction))
        self.tone = sighting.tone if tone is None else tone
        self.vote = Vote(lead_of_open(sighting, without))
        self._was_open = False
        self.time_s = self.born_s = self.seen_s = sighting.time_s
        self._bar = STILL_BAR
        self.confidence = self._weigh(sighting, without)
        """Above zero it is a hand."""
        self._gesture = GESTURE_RADII * sighting.novelty
        self.active_s = self.time_s if self._gesture > 1 else -math.inf
        self._travel, self._velocity = np.zeros(2), np.zeros(2)
        self._flow = OpticalFlow(frame, self.place)
        self._slide: Point | None = None
        self._keep(frame, sighting)

    @property
    def is_hand(self) -> bool:
        return self.confidence > 0

    @property
    def is_holding(self) -> bool:
        return self._was_open and self.vote.posture is Posture.CLOSED

    @property
    def is_lost(self) -> bool:
        return self.seen_s < self.time_s

    @property
    def is_sure(self) -> bool:
        """Whether the finder would take it for a hand even if it had never moved."""
        return not self.is_lost and self.sighting.found.score > STILL_BAR

    @property
    def activity(self) -> float:
        """How much it has lately moved or gestured, in palm radii. A tremor cancels itself out."""
        return math.hypot(*self._travel) + self._gesture

    def update(self, frame: Image, time_s: float, look: Look, without: Set[Stage]) -> None:
        before, elapsed_s, was_lost = self.place.palm, max(time_s - self.time_s, 1e-3), self.is_lost
        self.time_s, step = time_s, self._velocity * min(elapsed_s, 0.1)
        self._slide = None if was_lost else self._flow.follow(frame, tuple(step))
        self._move(self._slide or tuple(step))
        self._gesture *= math.exp(-elapsed_s / ACTIVITY_S)
        self._travel *= math.exp(-elapsed_s / ACTIVITY_S)
        if not self.is_holding:
            self._bar += _share(elapsed_s, BAR_S) * (STILL_BAR - self._bar)
        if self._slide is None or self._needs_look(frame):
            if (sighting := look(self.place, self.tone, self._bar + MISS / 2)) is None:
                self.confidence += _share(elapsed_s, CONFIDENCE_S) * (MISS - self.confidence)
                self.place, self._slide = self.place._replace(palm=before), None
                self._velocity = np.zeros(2)
                return
            self.see(frame, sighting, without)
        self.seen_s, moved = time_s, np.subtract(self.place.palm, before)
        if self._slide is None and not was_lost:
            self._slide = self._flow.follow(frame, tuple(moved))
        moved = np.array(self._slide or moved)
        self._velocity = moved / elapsed_s * (not was_lost)
        self._travel += moved / self.place.radius_px
        if self.activity > 1:
            self.active_s = time_s
        self._flow.settle(frame, self.place, self._slide is not None)

    def see(self, frame: Image, sighting: Sighting, without: Set[Stage]) -> None:
        found, place, elapsed_s = sighting.found, self.place, sighting.time_s - self.sighting.time_s
        self.confidence += _share(elapsed_s, CONFIDENCE_S) * (
            self._weigh(sighting, without) - self.confidence
        )
        self.tone = self.tone + _share(elapsed_s, TONE_S) * (sighting.tone - self.tone)
        radius_px = place.radius_px + _share(elapsed_s, RADIUS_S) * (found.radius_px - place.radius_px)
        # The last direction steadies that of a fist that points at the camera.
        x, y = (now + 0.3 * last for now, last in zip(found.direction, place.direction, strict=True))
        self.place = found._replace(radius_px=radius_px, direction=_unit(x, y))
        posture = self.vote.posture
        # What is left of a hand that is leaving the picture looks much like a fist.
        is_cut_off = sighting.loses_fingers or (found.score < STILL_BAR and self._is_at_edge())
        self.vote.update(lead_of_open(sighting, without), not is_cut_off, sighting.time_s)
        if self.vote.posture is not posture and self.is_hand:
            self._gesture = GESTURE_RADII
        self.sighting, self.seen_s = sighting, sighting.time_s
        # A fist that is still half outside the picture can pass for open.
        is_plainly_open = self.vote.posture is Posture.OPEN and not self.vote.is_close and self.is_sure
        self._was_open |= is_plainly_open and not self._is_at_edge()
        self._keep(frame, sighting)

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
        width, height = self.sighting.window.frame_size
        tip_x, tip_y = x + FLAT_RADII * radius_px * dx, y + FLAT_RADII * radius_px * dy
        return not (0 < tip_x < width and 0 < tip_y < height) or min(x, y, width - x, height - y) < radius_px

    def _weigh(self, sighting: Sighting, without: Set[Stage]) -> float:
        """Its log odds over the bar, which then moves with what this look shows."""
        # Most of a real hand is new when it arrives, and a quarter of a patch that the light has changed.
        moved = 0 if Stage.BACKGROUND in without else min(max(2 * sighting.novelty - 0.5, 0), 1)
        score = sighting.found.score
        self._bar = min(
            self._bar, PROVEN_BAR if score > STILL_BAR else STILL_BAR + moved * (MOVED_BAR - STILL_BAR)
        )
        return min(score - self._bar, MOST_CONFIDENCE)

    def _move(self, step: Point) -> None:
        self.place = self.place._replace(palm=(self.place.palm[0] + step[0], self.place.palm[1] + step[1]))

    def _keep(self, frame: Image, sighting: Sighting) -> None:
        """What the frames until the next look need: the outline, and a picture to notice changes by."""
        wrist = sighting.silhouette.wrist
        on_hand = sighting.outline[sighting.outline @ wrist.direction > np.dot(wrist.middle, wrist.direction)]
        self._points = sighting.window.in_frame(np.concatenate([wrist.ends, on_hand])) - sighting.found.palm
        self._key = sighting.window.crop(frame, KEY_PX)
        self._watched = cv2.resize(sighting.silhouette.hand, (KEY_PX, KEY_PX))
        if self.vote.posture is Posture.CLOSED:  # fingers open into the space ahead
            self._watched = cv2.dilate(self._watched, np.ones((5, 3), np.uint8), anchor=(1, 0))

    def _needs_look(self, frame: Image) -> bool:
        sighting = self.sighting
        if self.time_s - sighting.time_s > LOOK_EVERY_S or (self.is_hand and self.vote.is_close):
            return True
        now = sighting.window.shifted(*np.subtract(self.place.palm, sighting.found.palm)).crop(frame, KEY_PX)
        limit = max(sighting.contrast / 5, 2 + 1.5 * sighting.noise)
        changed = cv2.bitwise_and(differing(now, self._key, limit), self._watched)
        area = RESHAPED_AREA + MOVED_AREA * min(self.place.radii_from(sighting.found), 1)
        return cv2.countNonZero(changed) > area * (RADIUS_PX * KEY_PX / CLOSE_UP_PX) ** 2


def _unit(x: float, y: float) -> Point:
    length = math.hypot(x, y)
    return (x / length, y / length) if length else (0, -1)


def _share(elapsed_s: float, memory_s: float) -> float:
    return -math.expm1(-elapsed_s / memory_s)


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
