"""The tracker: it searches when that is due, keeps a track for each hand, and reports the chosen one."""

import itertools
import math
from collections.abc import Iterable, Sequence

import numpy as np

from gesture_solitaire.images import Floats, Image
from gesture_solitaire.vision.background import BackgroundModel
from gesture_solitaire.vision.choice import choose, pruned
from gesture_solitaire.vision.close_up import shrink
from gesture_solitaire.vision.finder import Detection
from gesture_solitaire.vision.hand import Hand, Stage, Trouble
from gesture_solitaire.vision.matching import Template, TemplateMatcher, shipped_templates
from gesture_solitaire.vision.search import MotionDetector, Search, search
from gesture_solitaire.vision.sighting import Examiner, Sighting
from gesture_solitaire.vision.track import MOVED_BAR, STILL_BAR, Track, bar_for
from gesture_solitaire.vision.trouble import Diagnosis

LEAST_SIDE_PX = 32
SEARCH_S, SEARCH_BESIDE_DOUBT_S, SEARCH_BESIDE_HAND_S = 0.09, 0.19, 0.35
"""Between searches while things move. With the last, a new hand is still followed within half a second."""
SEARCH_STILL_S = 2.0
LEARN_S, MEMORY_S, MEMORY_WITHOUT_FINDER_S = 0.2, 2.0, 60.0
"""The background model learns this often. With the finder it can be quick, as a ghost in it does no harm."""
REFOUND_RADII = 4.0
"""A hand that was lost in a blur turns up within this distance."""
CLOSE_LOOK_GAIN = 4.5
"""A hand scores about this much more upright and close than in a search."""


class HandTracker:
    """Give it every frame, in order. The same frames and times always give the same hands."""

    def __init__(
        self,
        templates: Sequence[Template] | None = None,
        skin_tone: Floats | None = None,
        *,
        finder: bool = True,
        without: Iterable[str] = (),
    ) -> None:
        """A calibration may supply the player's templates, and the YCrCb tone that each track starts from."""
        self.without = Stage.named(without) | (set() if finder else {Stage.FINDER})
        """The stages that are switched off. It may be changed between frames."""
        self.matcher = TemplateMatcher(templates or shipped_templates())
        self.skin_tone = skin_tone
        self.is_busy = False
        """Set it while the hand carries something, by whatever trigger, and no other will take over."""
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

        was_in_sight = self._is_in_sight()
        for track in self._tracks:
            track.update(examiner)
        if self._is_search_due(frame_bgr, was_in_sight):
            self._search(examiner)
        self._tracks = pruned(self._tracks, self._chosen)
        self._chosen = choose(self._tracks, self._chosen, self.is_busy)
        if time_s - background.learned_s >= LEARN_S:
            picture, _ = shrink(frame_bgr)
            memory_s = MEMORY_WITHOUT_FINDER_S if Stage.FINDER in self.without else MEMORY_S
            background.learn(picture, frame_bgr, self._hands(), time_s, memory_s)
            self._diagnosis.update(picture, self._chosen, time_s)
        return self._chosen.hand() if self._chosen and self._chosen.is_hand else None

    def _hands(self) -> list[Detection]:
        return [track.place for track in self._tracks if not track.is_background]

    def _is_in_sight(self) -> bool:
        return self._chosen is not None and not self._chosen.is_lost and self._chosen.place.score > MOVED_BAR

    def _is_search_due(self, frame: Image, was_in_sight: bool) -> bool:
        chosen, waited_s = self._chosen if self._is_in_sight() else None, self._time_s - self._searched_s
        # A source whose clock stands still has to be searched every time.
        if self._motion is None or not 0 < waited_s <= SEARCH_STILL_S or (was_in_sight and not chosen):
            return True
        if chosen and chosen.is_sure and (chosen.is_dragging or waited_s < SEARCH_BESIDE_HAND_S):
            return False
        if waited_s < (SEARCH_BESIDE_DOUBT_S if chosen else SEARCH_S):
            return False
        return self._motion.has_changed(frame, [track.place for track in self._tracks if track.is_sure])

    def _search(self, examiner: Examiner) -> None:
        frame = examiner.frame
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
            if detection.score < least - CLOSE_LOOK_GAIN or self._is_tracked(detection):
                continue
            if (sighting := _best_look(examiner, detection, least)) and not self._is_tracked(sighting.found):
                bar = bar_for(sighting)
                if sighting.found.score > bar and examiner.second_opinion(sighting) > bar:
                    self._admit(examiner, sighting)
                elif bar == MOVED_BAR:
                    self._diagnosis.note_near_miss(sighting)

    def _is_tracked(self, found: Detection) -> bool:
        return any(
            (track.place.is_like(found) or track.place.overlaps(found))
            and not track.is_lost
            and track.place.score >= found.score
            for track in self._tracks
        )

    def _admit(self, examiner: Examiner, sighting: Sighting) -> None:
        found = sighting.found
        for track in self._tracks:
            is_refound = track.is_lost and track.place.radii_from(found) < REFOUND_RADII
            if found.is_like(track.place._replace(palm=found.palm) if is_refound else track.place):
                track.see(examiner, sighting)
                return
        self._tracks.append(Track(next(self._numbers), examiner, sighting, self.skin_tone))


def _best_look(examiner: Examiner, found: Detection, least_score: float) -> Sighting | None:
    """A search may have a hand the wrong way round, above all when its wrist is out of the picture."""
    sighting = examiner.look(found, None, least_score)
    if sighting is None and found.score > least_score:
        x, y = found.direction
        return examiner.look(found._replace(direction=(-x, -y)), None, least_score)
    return sighting


def _check(frame: object) -> None:
    if not isinstance(frame, np.ndarray):
        raise ValueError(f"a frame must be 8-bit BGR, not {type(frame).__name__}")
    if frame.dtype != np.uint8 or frame.shape[2:] != (3,):
        raise ValueError(f"a frame must be 8-bit BGR, not {frame.dtype} of shape {frame.shape}")
