"""The pointer's jitter and lag on staged scenes, at 1280x800, and its grabs on real clips.

python scripts/benchmark_pointer.py --scenes 18 --seed 2027
"""

import json
import math
from itertools import pairwise

import numpy as np
from staging import FRAME_SIZE, SHARED, parser_for, run_all, stage_for
from tqdm import tqdm

from gesture_solitaire.app.pipeline import HandPipeline
from gesture_solitaire.app.recording import USUAL_SIZE
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.pointer import Action
from gesture_solitaire.simulation.arm import FPS, TREMOR_RADII, Arm

SPEEDS_PX_PER_S = (100, 300, 1000)
SETTLE_FRAMES, REST_FRAMES = 20, 90
CLIPS = ("green-screen", "white-left", "black-cloth")
LONGEST_CLOSING_S = 0.6


class Rig:
    def __init__(self, seed, number):
        self._random = np.random.default_rng([seed, number])
        self.name, self._stage, away_degrees = stage_for(number, self._random)
        self._radius_px = self._stage.scene.radius_px
        self._reach = Reach.over_desk(away_degrees, self._radius_px, FRAME_SIZE)
        self._pipeline, self._count = HandPipeline(), 0
        for _ in range(FPS):
            self._shoot(None, 0)
        arm = Arm(away_degrees, self._radius_px, FRAME_SIZE, self._random)
        for _ in arm.enter():
            self._shoot(arm.palm(), 0)

    def point(self, offset_px, grip=0):
        """Put the hand this far from the middle, in window pixels, and give the pointer's place."""
        palm = self._reach.to_frame(0.5 + np.divide(offset_px, USUAL_SIZE), FRAME_SIZE)
        return self._shoot(tuple(palm + self._random.normal(0, TREMOR_RADII * self._radius_px, 2)), grip)

    def _shoot(self, palm, grip):
        self._count += 1
        events = self._pipeline.process(
            Frame(self._stage.shoot(palm, grip), self._count / FPS, self._count)
        ).events
        return np.multiply(events[-1].position, USUAL_SIZE) if events else np.full(2, math.nan)


def jitter_px(rig, grips):
    for grip in [*grips, *[grips[-1]] * SETTLE_FRAMES]:
        rig.point((0, 0), grip)
    return math.hypot(*np.std([rig.point((0, 0), grips[-1]) for _ in range(REST_FRAMES)], axis=0))


def lag_ms(rig, speed):
    """Half the gap between the pointer's places on the way out and on the way back, over the speed."""
    way, step_px = np.array([0.89, 0.456]), speed / FPS
    half = round(min(speed, 450) / step_px)
    steps = [*range(0, -half, -1), *range(-half, half), *range(half, -half, -1), *range(-half, 1)]
    along = np.array([rig.point(way * step * step_px) @ way for step in steps])
    middle = np.arange(-half // 2, half // 2 + 1)
    return 1000 * np.mean(along[4 * half - middle] - along[2 * half + middle]) / 2 / speed


def measure(options, number):
    rig = Rig(options.seed, number)
    jitters = [jitter_px(rig, [0]), jitter_px(rig, [0.25, 0.5, 0.75, 1])]
    for grip in [0.75, 0.5, 0.25, *[0] * SETTLE_FRAMES]:
        rig.point((0, 0), grip)
    return rig.name, [*jitters, *(lag_ms(rig, speed) for speed in SPEEDS_PX_PER_S)]


def report_staged():
    rows = []
    for name, row in run_all(measure, parser_for(__doc__, "scene", 18).parse_args()):
        tqdm.write(f"{name}: {' '.join(f'{figure:.1f}' for figure in row)}")
        rows.append(row)
    names = ["Jitter, open, px RMS", "Jitter, closed, px RMS"]
    names += [f"Lag at {speed} px/s, ms" for speed in SPEEDS_PX_PER_S]
    for name, column in zip(names, np.transpose(rows), strict=False):
        lost = f"; hand lost in {np.isnan(column).sum()} scenes" if np.isnan(column).any() else ""
        print(f"{name}: median {np.nanmedian(column):.1f}, worst {np.nanmax(column):.1f}{lost}")


def watch_clip(path):
    """The hands, and for each action the places in the picture at which it came, by frame."""
    pipeline, hands, places = HandPipeline(), {}, {action: {} for action in Action}
    with open_footage(path) as footage:
        for frame in footage:
            seen, size = pipeline.process(frame), frame.bgr.shape[1::-1]
            hands[frame.index] = seen.status.hand
            for event in seen.events:
                places[event.action][frame.index] = pipeline.control.reach.to_frame(event.position, size)
    return hands, places


def report_clip(name):
    """The aim is where the pointer was in the last frame labelled open before a closing."""
    path = SHARED / "footage" / "clips" / f"{name}.mp4"
    labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    spans = sorted((*span, label) for label in ("open", "closed", "absent") for span in labels[label])
    hands, places = watch_clip(path)
    pointers, grabs, drops = places[Action.MOVE], places[Action.PRESS], places[Action.RELEASE]
    ends = [*drops, *places[Action.CANCEL]]
    print(name)
    for (_, last, last_kind), (start, end, kind) in pairwise([(0, 0, None), *spans]):
        found = [index for index in grabs if last < index <= end]
        if kind != "closed":
            for index in found:
                print(f"  grab at {index}, in frames labelled {kind if index >= start else 'nothing'}")
            continue
        words = [f"  fist at {start}: {len(found)} grabs, of {int(last_kind != 'absent')} wanted"]
        if any(start <= index <= end for index in ends):
            words.append("LET GO")
        if found and last_kind == "open" and start - last < LONGEST_CLOSING_S * labels["fps"]:
            hand, grab = hands[last], found[0]
            words.append(f"aim to grab {math.dist(pointers[last], grabs[grab]) / hand.radius_px:.2f} radii")
            words.append(f"the palm moved {math.dist(hand.palm, hands[grab].palm) / hand.radius_px:.2f}")
        if found and (drop := min((index for index in ends if index > found[0]), default=None)) in drops:
            moved = math.dist(grabs[found[0]], drops[drop]) / hands[drop].radius_px
            words.append(f"grab to drop {moved:.2f}")
        print("; ".join(words))


if __name__ == "__main__":
    report_staged()
    for clip in CLIPS:
        report_clip(clip)
