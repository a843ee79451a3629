"""What the hand-control benchmarks share: the reference stage, with its photographed hands and tables."""

import argparse
import json
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm
from training.stills import Still

SHARED = Path(__file__).resolve().parents[2] / "shared"
if not SHARED.is_dir():
    sys.exit(f"This benchmark needs the reference data in {SHARED}.")
sys.path.append(str(SHARED / "judge"))

import stage  # noqa: E402
import staged  # noqa: E402

FRAME_SIZE = stage.WIDTH, stage.HEIGHT
TABLES = ("plain", "wood", "clutter")


def stage_for(number, random):
    """Its name, the stage, and which way is away. Any 18 in a row have every tone on every kind of table."""
    tones = list(stage.TONES)
    tone, tables = tones[number % len(tones)], TABLES[(number + number // len(tones)) % len(TABLES)]
    scene = staged.random_scene(SHARED / "footage", tables, tone, random)
    name = f"{tone} on {scene.table.stem}, from the {scene.edge}, radius {scene.radius_px:.0f} px"
    return name, stage.Stage(scene), stage.EDGES[scene.edge]


class Sitting(stage.Stage):
    """A photographed hand before a photographed person, who sways a little."""

    def __init__(self, scene, picture):
        super().__init__(scene)
        self._picture, self._frames = picture, 0

    def shoot(self, palm, grip=0.0):
        if self._frames % 3 == 0:  # which is under a pixel a time
            self._sway(self._frames / 30)
        self._frames += 1
        return super().shoot(palm, grip)

    def _sway(self, time_s):
        pivot = stage.WIDTH / 2, 1.2 * stage.HEIGHT
        sway = cv2.getRotationMatrix2D(pivot, math.sin(time_s), 1.02 + 0.01 * math.sin(0.6 * time_s))
        self.table = cv2.warpAffine(self._picture, sway, FRAME_SIZE, borderMode=cv2.BORDER_REFLECT)


@cache
def people():
    """The photographs that show a face and no hand, and were held out of training."""
    rows = map(json.loads, (SHARED / "stills" / "index.jsonl").read_text().splitlines())
    bare = (row for row in rows if row["empty"] and row["faces"])
    return [row for row in bare if Still(row["image"], None, [], [], None, True).is_held_out]


def sitting_for(number, random):
    """As `stage_for`, before a facing camera. In place of a direction, where the hand is raised."""
    row = people()[random.integers(len(people()))]
    picture = cv2.imread(str(SHARED / "stills" / row["image"]))
    left, top, width, height = max(row["faces"], key=lambda box: box[2])
    zoom = max(np.divide(FRAME_SIZE, picture.shape[1::-1]))
    face = zoom * np.array([left + width / 2, top + height / 2])
    corner = np.clip(face - (320, 190), 0, zoom * np.array(picture.shape[1::-1]) - FRAME_SIZE)
    picture = cv2.warpAffine(picture, np.column_stack([zoom * np.eye(2), -corner]), FRAME_SIZE)
    tone, radius_px = list(stage.TONES)[number % len(stage.TONES)], np.clip(zoom * width / 3, 26, 48)
    scene = staged.random_scene(SHARED / "footage", "plain", tone, random)
    scene = replace(scene, edge="bottom", radius_px=radius_px, shadow=0.05)
    # Beside the head, and near enough that many drags cross the face.
    x = face[0] - corner[0] + random.choice([-1, 1]) * radius_px * random.uniform(2.5, 4.5)
    raised_at = np.clip(x / stage.WIDTH, 0.28, 0.72), random.uniform(0.52, 0.64)
    name = f"{tone} before {row['image'][:24]}, radius {radius_px:.0f} px"
    return name, Sitting(scene, picture), raised_at


def parser_for(description, unit, count):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(f"--{unit}s", type=int, default=count, dest="count")
    parser.add_argument("--first", type=int, default=0, help=f"the number of the first {unit}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    return parser


def run_all(function, options):
    """`function(options, number)` for each number that the command line asks for, in order."""
    numbers = range(options.first, options.first + options.count)
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(function, [options] * options.count, numbers)
        yield from tqdm(results, total=options.count, disable=None, leave=False)
