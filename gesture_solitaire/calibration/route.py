"""The five places of a calibration, which also show the player's reach and which way round the camera is."""

import math
from dataclasses import replace
from enum import StrEnum
from statistics import median

import numpy as np

from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.vision.hand import Hand

ACROSS_RADII, AWAY_RADII = 4.4, 3.0
"""The reach that is asked for at first: about 18 by 12 cm."""
ROOM_SHARE = 0.3
"""Of the picture's shorter side: a hand that looks large cannot travel more than this and stay in view."""
NEAR_RADII = 1.3


class Station(StrEnum):
    MIDDLE = "middle"
    RIGHT = "right"
    LEFT = "left"
    FAR = "far"
    NEAR = "near"


class Route:
    """Places are visited in the order of `Station`. Whatever the player calls right is right."""

    def __init__(self, frame_size: Size) -> None:
        self.places: dict[Station, Floats] = {}
        self.is_facing = False
        """The middle of the picture is then the player's face, and the hand starts wherever it is raised."""
        self._size = frame_size
        self._radii_px: list[float] = []
        self._fingers: Floats | None = None
        self._heading: Floats | None = None
        """Which way the hand set off when asked to go right."""

    def follow(self, hand: Hand) -> None:
        """Guess which way round the picture is, until the places say."""
        if self._fingers is None and not hand.at_edge:
            self._fingers = np.array(hand.direction)
        if len(self.places) == 1 and math.dist(hand.palm, self.places[Station.MIDDLE]) > hand.radius_px:
            self._heading = hand.palm - self.places[Station.MIDDLE]

    def visit(self, place: Station, hand: Hand) -> None:
        self.places[place] = np.array(hand.palm)
        self._radii_px.append(hand.radius_px)
        if place is Station.MIDDLE:
            self._fingers = np.array(hand.direction)

    def target(self, place: Station) -> Point | None:
        """Where in the frame it is, if that is known."""
        if place in self.places:
            return _point(self.places[place])
        return (
            (self._size[0] / 2, self._size[1] / 2) if place is Station.MIDDLE and not self.is_facing else None
        )

    def arrival(self, place: Station, hand: Hand) -> float:
        """How much of the way there the hand has come. From 1 up, it will do."""
        palm, room_px = np.array(hand.palm), ROOM_SHARE * min(self._size)
        if target := self.target(place):
            near_px = NEAR_RADII * hand.radius_px if self.places else room_px
            nearest = min(self.places, key=lambda each: math.dist(palm, self.places[each]), default=None)
            return 1.0 if nearest is place else near_px / max(math.dist(palm, target), 1)
        if place is Station.MIDDLE:
            return 1.0
        across_px, away_px = (min(radii * hand.radius_px, room_px) for radii in (ACROSS_RADII, AWAY_RADII))
        middle = self.places[Station.MIDDLE]
        if place is Station.RIGHT:
            return math.dist(palm, middle) / (across_px / 2)
        if place is Station.LEFT:
            leftwards = _unit(middle - self.places[Station.RIGHT])
            beyond_middle = float((palm - middle) @ leftwards) / hand.radius_px
            return min(float((palm - self.places[Station.RIGHT]) @ leftwards) / across_px, 2 * beyond_middle)
        if place is Station.FAR:
            away = self._square_to_right(palm - middle)
            is_towards_elbow = away @ hand.direction < -0.7
            return 0.0 if is_towards_elbow else float((palm - middle) @ away) / (away_px / 2)
        far = self.places[Station.FAR]
        return float((far - palm) @ self._square_to_right(far - middle)) / away_px

    @property
    def reach(self) -> Reach | None:
        """Until every place has been visited, only its turn and mirroring mean anything."""
        places = self.places
        if self._fingers is None:
            return None
        away, right = self._fingers, np.array([-self._fingers[1], self._fingers[0]])
        if self.is_facing:
            away, right = np.array([0.0, -1.0]), np.array([-1.0, 0.0])
        if Station.RIGHT in places:
            right = places[Station.RIGHT] - places.get(Station.LEFT, places[Station.MIDDLE])
        elif self._heading is not None:
            right = self._heading
        if Station.NEAR in places:
            away = places[Station.FAR] - places[Station.NEAR]
        elif Station.FAR in places:
            away = self._square_to_right(places[Station.FAR] - places[Station.MIDDLE])
        palms = [_point(palm) for palm in places.values()] or [(0.0, 0.0)]
        return replace(
            Reach.measured(palms, _point(away), _point(right), self._size),
            view=CameraView.FACING if self.is_facing else CameraView.DOWN,
            palm_share=min(median(self._radii_px or [0]) / min(self._size), 1),
        )

    def _square_to_right(self, roughly: Floats) -> Floats:
        x, y = _unit(self.places[Station.RIGHT] - self.places[Station.LEFT])
        square = np.array([y, -x])
        return square if square @ roughly >= 0 else -square


def _point(vector: Floats) -> Point:
    return float(vector[0]), float(vector[1])


def _unit(vector: Floats) -> Floats:
    return vector / math.hypot(*vector)
