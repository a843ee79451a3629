"""The photographs, and what their 21 points a hand say about palm, posture and side."""

import json
import math
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image

WRIST, KNUCKLES, MIDDLE_JOINTS, TIPS = 0, [5, 9, 13, 17], [6, 10, 14, 18], [8, 12, 16, 20]
TIGHT = "hagrid-tight"
HELD_OUT_FOLDERS = {"rooney", "handy", "dhanusha"}
HELD_OUT_ONE_IN = 16
"""Of the other pictures. A HaGRID frame and its crops share a name, and so go together."""
CLOSED_LABELS = {"M", "N", "T", "like", "dislike", "ThumbsUp"}
OPENNESS_BY_FINGERS = (0.0, 0.4, 0.5, 0.8, 1.0)
"""One or two fingers are neither posture. Near a half, the tracker keeps the posture that it had."""
UNMARKED_FACES = {TIGHT, "hagrid-crops", "lebanese-fingers"}
BACK_FOLDERS, MIXED_FOLDERS = {"rps-cv"}, {"lebanese-fingers", "azizi", "asl-letters"}
FRONT_LABELS = {"palm", "stop", "fist", "four", "three", "three2", "peace", "two_up", "ok", "one", "rock"}


@dataclass(frozen=True)
class Label:
    """One hand in one picture. What is not known is NaN."""

    palm: Floats
    radius_px: float
    direction: Floats
    """From the wrist to the knuckles. It is shorter than 1 for a hand that points at the camera."""
    openness: float
    front: float
    """1 if the palm's side shows, and 0 for the back."""

    def moved(self, transform: Floats) -> Label:
        """The same hand after a 2x3 affine transform."""
        (a, b, x), (c, d, y) = transform.tolist()
        scale = math.sqrt(abs(a * d - b * c))
        linear = transform[:, :2]
        palm, direction = linear @ self.palm + (x, y), linear @ self.direction / scale
        return Label(palm, self.radius_px * scale, direction, self.openness, self.front)


@dataclass(frozen=True)
class Still:
    name: str
    picture: Image
    points: list[Floats]
    hands: list[Label]
    faces: list[list[int]] | None
    """Boxes, or None where faces were not marked."""
    is_empty: bool

    @property
    def folder(self) -> str:
        return self.name.split("/")[0]

    @property
    def is_held_out(self) -> bool:
        source = self.name.split("/")[1][:36]
        return self.folder in HELD_OUT_FOLDERS or zlib.crc32(source.encode()) % HELD_OUT_ONE_IN == 0


def read_stills(folder: Path) -> list[Still]:
    rows = [json.loads(line) for line in (folder / "index.jsonl").read_text().splitlines()]
    pictures = [cv2.imread(str(folder / row["image"])) for row in rows]
    _fill_in_tight_crops(rows, pictures)
    stills = []
    for row, picture in zip(rows, pictures, strict=True):
        points = [np.array(hand, float) for hand in row["hands"]]
        hands = [_label(each, row, is_first=index == 0) for index, each in enumerate(points)]
        faces = None if row["image"].split("/")[0] in UNMARKED_FACES else row["faces"]
        if hands or row["empty"]:
            stills.append(Still(row["image"], picture, points, hands, faces, row["empty"]))
    return stills


def _fill_in_tight_crops(rows: list[dict], pictures: list[Image]) -> None:
    """The crops with no points are the hard ones. They get the mean points of their class."""
    tight = [(row, p.shape[1::-1]) for row, p in zip(rows, pictures, strict=True) if TIGHT in row["image"]]
    shares = defaultdict(list)
    for row, size in tight:
        for hand in row["hands"]:
            points = np.divide(hand, size)
            if points[5, 0] > points[17, 0]:
                points[:, 0] = 1 - points[:, 0]
            shares[row["label"]].append(points)
    means = {label: np.mean(points, axis=0) for label, points in shares.items()}
    for row, size in tight:
        row["hands"] = row["hands"] or [means[row["label"]] * size]


def _label(points: Floats, row: dict, is_first: bool) -> Label:
    wrist, knuckles = points[WRIST], points[KNUCKLES].mean(axis=0)
    # These ratios make the radius agree with the largest circle inside the hand's mask.
    radius = max(math.dist(wrist, knuckles) / 1.95, math.dist(points[5], points[17]) / 1.4, 1.0)
    direction = (knuckles - wrist) / (1.95 * radius)
    reach = np.linalg.norm(points - wrist, axis=1)
    openness = OPENNESS_BY_FINGERS[int((reach[TIPS] > reach[MIDDLE_JOINTS]).sum())]
    if is_first and (row["posture"] or row["label"] in CLOSED_LABELS):
        openness = float(row["posture"] == "open")
    front = _front(row) if is_first else math.nan
    return Label(0.4 * wrist + 0.6 * knuckles, radius, direction, openness, front)


def _front(row: dict) -> float:
    folder, label = row["image"].split("/")[0], row["label"] or ""
    if folder in BACK_FOLDERS or label.endswith("_inverted"):
        return 0.0
    if folder.startswith("hagrid"):
        return 1.0 if label in FRONT_LABELS else math.nan
    return 1.0 if row["posture"] == "open" and folder not in MIXED_FOLDERS else math.nan
