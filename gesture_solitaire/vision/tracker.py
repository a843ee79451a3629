"""Keeps a few tracks, and chooses the one that has the pointer."""

import itertools
import math
from collections.abc import Iterable, Sequence

import numpy as np

from gesture_solitaire.images import Floats, Image
from gesture_solitaire.vision.background import BackgroundModel
from gesture_solitaire.vision.finder import Detection
from gesture_solitaire.vision.hand import Hand, Posture, Stage, Trouble
from gesture_solitaire.vision.matching import Template, TemplateMatcher, shipped_templates
from gesture_solitaire.vision.search import MotionDetector, Search, search
from gesture_solitaire.vision.sighting import Examiner, Sighting
from gesture_solitaire.vision.track import MOVED_BAR, STILL_BAR, Track
from gesture_solitaire.vision.trouble import Diagnosis
from gesture_solitaire.vision.window import shrink

LEAST_SIDE_PX = 32
MOST_TRACKS = 3
"""Two hands and a doubt."""
KEPT_S = 0.5
"""How long a track outlives its hand. The game keeps hold of the cards for as long."""
SEARCH_S, SEARCH_BESIDE_HAND_S, SEARCH_STILL_S = 0.09, 0.3, 2.0
"""Between searches: while things move and there is no hand, while there is one, and while nothing moves."""
LEARN_S, MEMORY_S, MEMORY_WITHOUT_FINDER_S = 0.2, 1.0, 60.0
"""The background model learns this often. With the finder it can be quick, as a ghost in it does no harm."""
REFOUND_RADII = 4.0
"""A hand that was lost in a blur turns up within this distance."""
CLOSE_LOOK_GAIN = 4.5
"""A hand scores about this much more upright and close than in a search."""
CLEARLY = 3.0
"""A difference in the finder's log odds that is more than one hand shows from frame to frame."""
TAKEOVER_RADII = {Posture.OPEN: 0.7, Posture.CLOSED: 2.0}
"""How much more active another hand must be to take the pointer. A closed one is more likely at rest."""
ABANDONED_S = 4.0
"""A fist that has lain still for this long may be resting, and yields to an open hand that sets to work."""


class HandTracker:
    """Give it every frame, in order. The same frames and times always give the same hands."""

    def __init__(
        self,
        templates: Sequence[Template] | None = None,
        skin_tone: Floats | None = None,
        *,
        finder: bool = True,
        without: Iterable[Stage | str] = (),
    ) -> None:
        """A calibration may supply the player's templates, and the YCrCb tone that each track starts from."""
        self.without = {Stage(name) for name in without} | (set() if finder else {Stage.FINDER})
        """The stages that are switched off. It may be changed between frames."""
        self.matcher = TemplateMatcher(templates or shipped_templates())
        self.skin_tone = skin_tone
        self._numbers = itertools.count()
        self._reset(())

    def _reset(self, frame_shape: tuple[int, ...]) -> None:
        self.background: BackgroundModel | None = None
        self.search: Search | None = None
        """The finder's latest look at the whole picture."""
        self._frame_shape, self._time_s, self._searched_s = frame_shape, -math.inf, -math.inf
        self._tracks: list[Track] = []
        self._chosen: Track | None = None
        self._motion: MotionDetector | None = None
        self._diagnosis = Diagnosis()

    @property
    def sighting(self) -> Sighting | None:
        """Every stage of the latest close look at the hand, if there is one."""
        return self._chosen.sighting if self._chosen and self._chosen.is_hand else None

    @property
    def trouble(self) -> Trouble | None:
        """Why tracking is poor, if it is."""
        return self._diagnosis.trouble

    def update(self, frame_bgr: Image, time_s: float) -> Hand | None:
        _check(frame_bgr)
        if frame_bgr.shape != self._frame_shape or time_s < self._time_s:
            self._reset(frame_bgr.shape)
        if min(frame_bgr.shape[:2]) < max(LEAST_SIDE_PX, max(frame_bgr.shape) / 8):
            return None
        self._time_s = time_s
        background = self.background = self.background or BackgroundModel(*shrink(frame_bgr), time_s)
        examiner = Examiner(frame_bgr, time_s, background, self._hands(), self.matcher, self.without)

        was_sure = self._chosen is not None and self._chosen.is_sure
        for track in self._tracks:
            track.update(frame_bgr, time_s, examiner.look, self.without)
        if self._is_search_due(frame_bgr, was_sure):
            self._search(frame_bgr, examiner)
        self._prune()
        self._chosen = self._choose()
        if time_s - background.learned_s >= LEARN_S:
            picture, _ = shrink(frame_bgr)
            memory_s = MEMORY_WITHOUT_FINDER_S if Stage.FINDER in self.without else MEMORY_S
            background.learn(picture, frame_bgr, self._hands(), time_s, memory_s)
            moving = (track for track in self._tracks if time_s - track.active_s < KEPT_S)
            self._diagnosis.update(picture, self._chosen or next(moving, None), time_s)
        return self._chosen.hand() if self._chosen and self._chosen.is_hand else None

    def _hands(self) -> list[Detection]:
        """Those to keep out of the background. A doubtful one that lies still sinks into it."""
        return [
            track.place
            for track in self._tracks
            if track.is_hand and (track.is_sure or track.is_holding or self._time_s - track.active_s < KEPT_S)
        ]

    def _is_search_due(self, frame: Image, was_sure: bool) -> bool:
        chosen, waited_s = self._chosen, self._time_s - self._searched_s
        has_hand = chosen is not None and chosen.is_sure
        if self._motion is None or waited_s > SEARCH_STILL_S or (was_sure and not has_hand):
            return True
        if waited_s < (SEARCH_BESIDE_HAND_S if has_hand else SEARCH_S) or (has_hand and self._is_dragging()):
            return False
        return self._motion.has_changed(frame, [track.place for track in self._tracks if track.is_sure])

    def _is_dragging(self) -> bool:
        chosen = self._chosen
        return chosen is not None and chosen.is_holding and self._time_s - chosen.active_s < ABANDONED_S

    def _search(self, frame: Image, examiner: Examiner) -> None:
        self._searched_s, self._motion = self._time_s, MotionDetector(frame)
        if Stage.FINDER in self.without:
            detections = [examiner.region] if examiner.region else []
        else:
            # The player's other hand is about as large as this one.
            like_px = self._chosen.place.radius_px if self._chosen and self._chosen.is_sure else None
            examiner.background.meter(frame, examiner.hands)
            self.search = search(*shrink(frame), like_px)
            detections = self.search.detections
        for detection in detections:
            # Beside a sure hand, only another sure one is of any interest.
            least = STILL_BAR if any(track.is_sure for track in self._tracks) else MOVED_BAR
            is_promising = detection.score > least - CLOSE_LOOK_GAIN and not self._is_tracked(detection)
            if is_promising and (sighting := examiner.look(detection, None, least)):
                self._admit(frame, sighting)

    def _is_tracked(self, found: Detection) -> bool:
        return any(
            (track.place.is_like(found) or track.place.overlaps(found))
            and not track.is_lost
            and track.place.score >= found.score
            for track in self._tracks
        )

    def _admit(self, frame: Image, sighting: Sighting) -> None:
        found = sighting.found
        if self._is_tracked(found):
            return
        track = Track(next(self._numbers), frame, sighting, self.skin_tone, self.without)
        for old in self._tracks:
            is_near = old.is_lost and track.is_hand and old.place.radii_from(found) < REFOUND_RADII
            expected = old.place._replace(palm=found.palm) if is_near else old.place
            if (old.is_hand or old is self._chosen) and expected.is_like(found):
                old.see(frame, sighting, self.without)
                return
        self._tracks.append(track)

    def _prune(self) -> None:
        kept: list[Track] = []
        # Of two tracks on one hand, the chosen one stays unless the finder much prefers the other.
        for track in sorted(
            self._tracks, key=lambda each: -each.place.score - CLEARLY * (each is self._chosen)
        ):
            is_twin = any(not other.is_lost and track.place.overlaps(other.place) for other in kept)
            is_gone = self._time_s - track.seen_s > (KEPT_S if track is self._chosen else 0)
            is_outdone = len(kept) >= MOST_TRACKS or (
                not track.is_sure and any(each.is_sure for each in kept)
            )
            if not (is_twin or is_gone or (is_outdone and track is not self._chosen)):
                kept.append(track)
        self._tracks = kept

    def _choose(self) -> Track | None:
        """The hand that last moved or gestured, but never another in mid-drag."""
        chosen = self._chosen if self._chosen in self._tracks else None
        others = [track for track in self._tracks if track.is_hand and track is not chosen]
        rival = max(
            others,
            key=lambda track: (track.is_sure, track.activity + track.place.score / CLEARLY),
            default=None,
        )
        if chosen is None or rival is None:
            return chosen or rival
        if chosen.is_lost or not chosen.is_hand:
            # One that turns up just as the chosen one vanishes is that hand, after a jump.
            is_new = rival.born_s > chosen.seen_s and rival.is_sure
            return rival if is_new or not (chosen.is_holding or chosen.is_hand) else chosen
        if chosen.is_sure != rival.is_sure and abs(rival.place.score - chosen.place.score) > CLEARLY:
            return rival if rival.is_sure and (rival.activity > 1 or not chosen.is_holding) else chosen
        needed = TAKEOVER_RADII[rival.vote.posture]
        if chosen.is_holding:
            is_abandoned = self._time_s - chosen.active_s > ABANDONED_S and rival.vote.posture is Posture.OPEN
            needed = TAKEOVER_RADII[Posture.CLOSED] if is_abandoned else math.inf
        return rival if rival.activity > chosen.activity + needed else chosen


def _check(frame: object) -> None:
    if not isinstance(frame, np.ndarray):
        raise ValueError(f"a frame must be 8-bit BGR, not {type(frame).__name__}")
    if frame.dtype != np.uint8 or frame.shape[2:] != (3,):
        raise ValueError(f"a frame must be 8-bit BGR, not {frame.dtype} of shape {frame.shape}")
