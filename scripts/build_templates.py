"""Draw many hands, and keep in templates/ those that tell real open hands from real fists best.

    python scripts/build_templates.py ../shared

The choice is made on half of the judge's real takes and scored on the other half. Only drawings are written.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from gesture_solitaire import HandTracker
from gesture_solitaire.images import Floats, encode_png
from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.posture import Signatures
from gesture_solitaire.vision.templates import Template, classifier_for

FOLDER = Path(__file__).parents[1] / "templates"
DRAWN, KEPT = 300, 8
"""Templates of each posture."""
SAMPLES_A_TAKE = 20
STAGE_SEED = 1


@dataclass(frozen=True)
class Sample:
    take: str
    suite: str
    posture: Posture
    signatures: Signatures


def draw(posture: Posture, random: np.random.Generator) -> Template:
    pose = Pose(
        grip=float(posture == Posture.CLOSED),
        spread=random.uniform(0, 1.1) ** 2,
        thumb=random.uniform(-0.3, 1.2),
        thumb_length=random.uniform(0.7, 1.9 if posture == Posture.CLOSED else 1.3),
        finger_length=random.uniform(1.15, 2.1),
        fist_length=random.uniform(-0.3, 0.8),
        knuckle_width=random.uniform(0.75, 1.15),
        wrist_width=random.uniform(1.2, 1.8),
    )
    return Template(posture, silhouette(pose, (128, 128), (64, 68), 16))


def collect(shared: Path) -> list[Sample]:
    """Signatures of the judge's hands, as the tracker sees them."""
    sys.dont_write_bytecode = True
    sys.path.append(str(shared / "judge"))
    import recorded
    import staged

    samples = []
    footage = shared / "footage"
    for take in tqdm(list(chain(recorded.takes(footage), staged.takes(footage, STAGE_SEED))), disable=None):
        tracker, found = HandTracker(), []
        for index, (frame, truth) in enumerate(take.frames()):
            tracker.update(frame, index / take.fps)
            if tracker.sighting and truth.posture in tuple(Posture):
                signatures = tracker.sighting.silhouette.signatures
                found.append(Sample(take.name, take.suites[0], Posture(truth.posture), signatures))
        samples += found[:: len(found) // SAMPLES_A_TAKE + 1]
    return samples


def distances(templates: list[Template], samples: list[Sample]) -> Floats:
    """[template, signature, sample]: the root mean squared error, to the template or its mirror image."""
    classifier = classifier_for(templates)
    errors = np.array(
        [[classifier.errors(*named).min(axis=1) for named in sample.signatures.items()] for sample in samples]
    )
    return np.sqrt(errors.reshape(*errors.shape[:2], -1, 2).min(axis=3).clip(1e-9)).T.astype(np.float32)


def margins(to_open: Floats, to_closed: Floats, samples_open: Floats) -> Floats:
    """Above zero where the nearest template has the right posture."""
    return (to_closed - to_open) / (to_closed + to_open) * np.where(samples_open, 1, -1).astype(np.float32)


def choose(pool: list[Template], samples: list[Sample]) -> list[Template]:
    """Swap one template at a time for the best there is. The pool lists its open hands first."""
    table = distances(pool, samples).reshape(2, DRAWN, 3, -1)
    is_open = np.array([sample.posture == Posture.OPEN for sample in samples])
    suites = Counter(sample.suite for sample in samples)
    weights = np.array([1 / suites[sample.suite] for sample in samples], np.float32)
    chosen = np.tile(np.arange(KEPT), (2, 1))
    for side, slot in [(side, slot) for _ in range(3) for slot in range(KEPT) for side in (0, 1)]:
        trial = np.minimum(table[side], table[side, np.delete(chosen[side], slot)].min(axis=0))
        other = table[1 - side, chosen[1 - side]].min(axis=0)
        to_open, to_closed = (other, trial) if side else (trial, other)
        # Wide margins carry over to other hands, and close fits help to tell a hand from a thing.
        loss = 1 / (1 + np.exp(8 * margins(to_open, to_closed, is_open))) + 0.2 * np.minimum(trial, other)
        chosen[side, slot] = (loss.sum(axis=1) @ weights).argmin()
    return [pool[side * DRAWN + index] for side in (0, 1) for index in sorted(set(chosen[side]))]


def report(name: str, templates: list[Template], samples: list[Sample]) -> None:
    table = distances(templates, samples)
    opened = np.array([template.posture == Posture.OPEN for template in templates])
    is_open = np.array([sample.posture == Posture.OPEN for sample in samples])
    right = margins(table[opened].min(axis=0), table[~opened].min(axis=0), is_open) > 0
    shares = [*right.mean(axis=1), (right.sum(axis=0) >= 2).mean()]
    print(
        name,
        *(f"{key} {share:.1%}" for key, share in zip([*samples[0].signatures, "vote"], shares, strict=True)),
    )


def build(samples: list[Sample]) -> None:
    random = np.random.default_rng(0)
    pool = [draw(posture, random) for posture in Posture for _ in range(DRAWN)]
    held_out = set(sorted({sample.take for sample in samples})[::2])
    for name, unseen in (("one half", True), ("the other", False)):
        learned = choose(pool, [sample for sample in samples if (sample.take in held_out) != unseen])
        report(f"held out, {name}:", learned, [s for s in samples if (s.take in held_out) == unseen])
    templates = choose(pool, samples)
    report("chosen on all:", templates, samples)
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for number, template in enumerate(templates, 1):
        (FOLDER / f"{template.posture}-{number:02}.png").write_bytes(encode_png(template.mask))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds judge/ and footage/")
    cv2.setNumThreads(1)
    build(collect(parser.parse_args().shared))
