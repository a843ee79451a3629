"""Draw many hands, and keep in templates/ those that tell real open hands from real fists best.

    python scripts/build_templates.py ../shared

The real hands are those that the finder was trained on, as the tracker outlines them. The held-out ones score
the choice. Only drawings are written, and the same finder always gives the same ones.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from training.stills import Still, read_stills

from gesture_solitaire.images import Floats, encode_png
from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.vision.background import BackgroundModel
from gesture_solitaire.vision.finder import Detection
from gesture_solitaire.vision.hand import Posture, Stage
from gesture_solitaire.vision.matching import PALM, RADIUS_PX, SIDE_PX, Template, TemplateMatcher
from gesture_solitaire.vision.sighting import Examiner
from gesture_solitaire.vision.silhouette import Signatures, measure

FOLDER = Path(__file__).parents[1] / "templates"
DRAWN, KEPT = 400, 10
"""Templates of each posture."""
MOST_A_FOLDER = 400
CUTOUT_PALM = (120, 160)


@dataclass(frozen=True)
class Example:
    source: str
    posture: Posture
    signatures: Signatures
    is_held_out: bool = False


def draw(posture: Posture, random: np.random.Generator) -> Template:
    pose = Pose(
        grip=float(posture == Posture.CLOSED),
        spread=random.uniform(0, 1.1) ** 2,
        thumb=random.uniform(-0.3, 1.2),
        thumb_length=random.uniform(0.5, 1.9 if posture == Posture.CLOSED else 1.3),
        finger_length=random.uniform(0.9, 2.1),
        fist_length=random.uniform(-0.5, 0.8),
        knuckle_width=random.uniform(0.75, 1.3),
        wrist_width=random.uniform(1.2, 1.8),
    )
    upright = silhouette(pose, (SIDE_PX, SIDE_PX), PALM, RADIUS_PX)
    stretch = random.uniform(0.85, 1.2)  # a hand is seldom square to the camera
    tilt = np.array([[stretch, random.normal(0, 0.12)], [random.normal(0, 0.12), 1 / stretch]])
    place = np.column_stack([tilt, PALM - tilt @ PALM])
    flags, border = cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
    return Template(posture, cv2.warpAffine(upright, place, (SIDE_PX, SIDE_PX), None, flags, border))


def outlined(still: Still, matcher: TemplateMatcher) -> Example | None:
    label, background = still.hands[0], BackgroundModel(still.picture, 1, 0)
    examiner = Examiner(still.picture, 0, background, [], matcher, {Stage.BACKGROUND})
    sighting = examiner.look(Detection(tuple(label.palm), label.radius_px, tuple(label.direction)), None, 0)
    posture = Posture.OPEN if label.openness else Posture.CLOSED
    return sighting and Example(still.folder, posture, sighting.silhouette.signatures, still.is_held_out)


def collect(shared: Path, matcher: TemplateMatcher, random: np.random.Generator) -> list[Example]:
    stills = [
        each for each in read_stills(shared / "stills") if each.hands and each.hands[0].openness in (0, 1)
    ]
    examples, counts = [], Counter()
    for still in (stills[index] for index in random.permutation(len(stills))):
        counts[group := (still.folder, still.hands[0].openness)] += 1
        if counts[group] <= MOST_A_FOLDER and (example := outlined(still, matcher)):
            examples.append(example)
    # Exact outlines too, such as the method gives without the finder, and the hand of the demo.
    for path in sorted(shared.glob("footage/cutouts/*/*.png")):
        mask = cv2.inRange(cv2.imread(str(path), cv2.IMREAD_UNCHANGED)[..., 3], 128, 255)
        examples.append(Example("cutouts", Posture(path.parent.name), measure(mask, CUTOUT_PALM).signatures))
    for posture, grip in [(Posture.OPEN, 0), (Posture.CLOSED, 1)] * 40:
        pose = Pose(grip, spread=random.random(), thumb=random.random())
        mask = silhouette(pose, (SIDE_PX, SIDE_PX), PALM, RADIUS_PX)
        examples.append(Example("drawn", posture, measure(mask, PALM).signatures))
    return examples


def distances(matcher: TemplateMatcher, examples: list[Example]) -> Floats:
    """[template, signature, example]: the root mean squared error, to the template or its mirror image."""
    errors = np.array(
        [[matcher.errors(*named).min(axis=1) for named in each.signatures.items()] for each in examples]
    )
    return np.sqrt(errors.reshape(*errors.shape[:2], -1, 2).min(axis=3).clip(1e-9)).T.astype(np.float32)


def choose(pool: TemplateMatcher, examples: list[Example]) -> list[Template]:
    """Swap one template at a time for the best there is. The pool lists its open hands first."""
    table = np.ascontiguousarray(distances(pool, examples)).reshape(2, DRAWN, 3, -1)
    signs = np.array([1 if each.posture == Posture.OPEN else -1 for each in examples], np.float32)
    sizes = Counter((each.source, each.posture) for each in examples)
    weights = np.array([max(sizes[each.source, each.posture], 30) ** -0.5 for each in examples], np.float32)
    chosen = np.tile(np.arange(KEPT), (2, 1))
    for side, slot in [(side, slot) for _ in range(3) for slot in range(KEPT) for side in (0, 1)]:
        trial = np.minimum(table[side], table[side, np.delete(chosen[side], slot)].min(axis=0))
        other = table[1 - side, chosen[1 - side]].min(axis=0)
        to_open, to_closed = (other, trial) if side else (trial, other)
        margins = (to_closed - to_open) / (to_closed + to_open) * signs
        # Wide margins carry over to other hands.
        chosen[side, slot] = ((1 / (1 + np.exp(10 * margins))).sum(axis=1) @ weights).argmin()
    return [pool.templates[side * DRAWN + index] for side in (0, 1) for index in sorted(set(chosen[side]))]


def report(matcher: TemplateMatcher, examples: list[Example]) -> None:
    right: Counter[str] = Counter()
    for example in examples:
        names = [
            name
            for name, match in matcher.match(example.signatures).items()
            if match.posture is example.posture
        ]
        right.update([*names, *["majority"] * (len(names) > 1)])
    print(
        f"Of {len(examples)} held-out hands:",
        *(f"{name} {count / len(examples):.1%}" for name, count in right.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds stills/ and footage/")
    cv2.setNumThreads(1)
    random = np.random.default_rng(0)
    pool = TemplateMatcher([draw(posture, random) for posture in Posture for _ in range(DRAWN)])
    examples = collect(parser.parse_args().shared, TemplateMatcher(pool.templates[:1]), random)
    templates = choose(pool, [each for each in examples if not each.is_held_out])
    report(TemplateMatcher(templates), [each for each in examples if each.is_held_out])
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for number, template in enumerate(templates, 1):
        (FOLDER / f"{template.posture}-{number:02}.png").write_bytes(encode_png(template.mask))


if __name__ == "__main__":
    main()
