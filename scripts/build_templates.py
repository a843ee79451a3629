"""Draw many hands, and keep in templates/ those that tell real open hands from real fists best.

    python scripts/build_templates.py ../shared

It prints how a choice made on half of the judge's real and staged takes scores on the other half, and then
chooses on all of them. Only drawings and weights are written.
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
from gesture_solitaire.shapes.voting import majority
from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.storage import write_document
from gesture_solitaire.vision.fourier_vote import descriptors
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.posture import Signatures
from gesture_solitaire.vision.templates import (
    WEIGHTS_FILE,
    WEIGHTS_VERSION,
    Template,
    Weights,
    classifier_for,
    fourier_voter_for,
)

FOLDER = Path(__file__).parents[1] / "templates"
DRAWN, KEPT = 400, 10
"""Templates of each posture."""
SAMPLES_A_TAKE = 20
STAGE_SEEDS = (1, 2)


@dataclass(frozen=True)
class Sample:
    take: str
    suite: str
    posture: Posture
    signatures: Signatures
    descriptors: Floats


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
    for take in tqdm(
        list(chain(recorded.takes(footage), *(staged.takes(footage, seed) for seed in STAGE_SEEDS))),
        disable=None,
    ):
        tracker, found = HandTracker(), []
        for index, (frame, truth) in enumerate(take.frames()):
            tracker.update(frame, index / take.fps)
            if tracker.sighting and truth.posture in tuple(Posture):
                seen = tracker.sighting.silhouette
                found.append(
                    Sample(
                        take.name, take.suites[0], Posture(truth.posture), seen.signatures, descriptors(seen)
                    )
                )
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
    weights[is_open] *= 2  # letting go takes all three signatures, and a grab only two
    chosen = np.tile(np.arange(KEPT), (2, 1))
    for side, slot in [(side, slot) for _ in range(3) for slot in range(KEPT) for side in (0, 1)]:
        trial = np.minimum(table[side], table[side, np.delete(chosen[side], slot)].min(axis=0))
        other = table[1 - side, chosen[1 - side]].min(axis=0)
        to_open, to_closed = (other, trial) if side else (trial, other)
        # Wide margins carry over to other hands, and close fits help to tell a hand from a thing.
        loss = 1 / (1 + np.exp(8 * margins(to_open, to_closed, is_open))) + 0.2 * np.minimum(trial, other)
        chosen[side, slot] = (loss.sum(axis=1) @ weights).argmin()
    return [pool[side * DRAWN + index] for side in (0, 1) for index in sorted(set(chosen[side]))]


def learn(pool: list[Template], samples: list[Sample]) -> tuple[list[Template], Floats]:
    templates = choose(pool, samples)
    examples = [(sample.posture, sample.descriptors) for sample in samples]
    return templates, fourier_voter_for(templates, None).learn_weights(examples)


def score(templates: list[Template], weights: Floats, samples: list[Sample]) -> Counter[str]:
    """How many samples each way of deciding gets right, from one frame alone."""
    classifier = classifier_for(templates)
    plain, weighted = fourier_voter_for(templates, None), fourier_voter_for(templates, weights)
    right: Counter[str] = Counter()
    for sample in samples:
        said = {name: match.posture for name, match in classifier.match(sample.signatures).items()}
        votes = list(said.values())
        said["vote"] = majority(votes)
        said["Fourier, equal weights"] = plain.vote(sample.descriptors, sure_ratio=1)
        said["Fourier"] = weighted.vote(sample.descriptors, sure_ratio=1)
        overruling = len(set(votes)) > 1 and weighted.vote(sample.descriptors)
        said["vote, Fourier deciding splits"] = overruling or said["vote"]
        right.update(name for name, posture in said.items() if posture == sample.posture)
    return right


def build(samples: list[Sample]) -> None:
    random = np.random.default_rng(0)
    pool = [draw(posture, random) for posture in Posture for _ in range(DRAWN)]
    some_takes = set(sorted({sample.take for sample in samples})[::2])
    one, other = (
        [sample for sample in samples if (sample.take in some_takes) == side] for side in (True, False)
    )
    for name, right in (score(*learn(pool, one), other) + score(*learn(pool, other), one)).items():
        print(f"{name:30} {right / len(samples):.1%} of {len(samples)} held-out frames")

    templates, weights = learn(pool, samples)
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for number, template in enumerate(templates, 1):
        (FOLDER / f"{template.posture}-{number:02}.png").write_bytes(encode_png(template.mask))
    write_document(FOLDER / WEIGHTS_FILE, Weights(weights.round(3).tolist()), WEIGHTS_VERSION)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds judge/ and footage/")
    cv2.setNumThreads(1)
    build(collect(parser.parse_args().shared))
