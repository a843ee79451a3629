"""Counts how often the tracker, and each of its voters, agrees with the labels, and reports it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.evaluation.labels import ABSENT, LABELS, Span
from gesture_solitaire.images import Image
from gesture_solitaire.vision.hand import Hand, Posture

SIGNATURES = ("centre", "wrist", "circle")
NETWORK = "network"


@dataclass
class Score:
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Frames by (label, what the game would have acted on)."""
    right_votes: Counter[str] = field(default_factory=Counter)
    """Frames by the voter that was right about them."""
    has_network: bool = False
    """It casts no vote while the finder is switched off."""

    def add(self, label: str, hand: Hand | None) -> None:
        self.confusion[label, hand.posture.value if hand else ABSENT] += 1
        if hand:
            self.has_network |= NETWORK in hand.votes
            self.right_votes.update(name for name, vote in hand.votes.items() if vote == label)

    def __add__(self, other: Score) -> Score:
        return Score(
            self.confusion + other.confusion,
            self.right_votes + other.right_votes,
            self.has_network or other.has_network,
        )

    @property
    def accuracy(self) -> dict[str, float | None]:
        """Shares from 0 to 1, or None where no frame is labelled for them.

        Each voter and the "vote" are scored on frames labelled open or closed, where missing the hand
        is wrong. Empty frames are scored apart, under "absent": they are many and easy, and would flatter.
        """
        empty = sum(count for (label, _), count in self.confusion.items() if label == ABSENT)
        with_hand = self.confusion.total() - empty
        right = {name: self.right_votes[name] for name in (*SIGNATURES, NETWORK)}
        right["vote"] = sum(self.confusion[posture, posture] for posture in Posture)
        shares = {name: count / with_hand if with_hand else None for name, count in right.items()}
        shares[NETWORK] = shares[NETWORK] if self.has_network else None
        return {**shares, ABSENT: self.confusion[ABSENT, ABSENT] / empty if empty else None}


def score_frames(
    frames: Iterable[Frame], spans: list[Span], track: Callable[[Image, float], Hand | None]
) -> tuple[Score, int]:
    """Tracks every frame up to the last labelled one. Also returns the index of the last frame read."""
    score, index = Score(), -1
    ahead = sorted(spans, reverse=True)
    for frame in frames:
        index = frame.index
        hand = track(frame.bgr, frame.time_s)
        while ahead and ahead[-1].last < index:
            ahead.pop()
        if not ahead:
            break
        if ahead[-1].first <= index:
            score.add(ahead[-1].label, hand)
    return score, index


def as_fields(score: Score) -> dict[str, object]:
    confusion = {label: {seen: score.confusion[label, seen] for seen in LABELS} for label in LABELS}
    return {"frames": score.confusion.total(), "accuracy": score.accuracy, "confusion": confusion}


def as_table(scores: dict[str, Score], total: Score) -> str:
    accuracy = [_row("Right, %", ["frames", *total.accuracy])]
    for name, score in [*scores.items(), *([("all", total)] if len(scores) > 1 else [])]:
        shares = ("-" if share is None else f"{100 * share:.1f}" for share in score.accuracy.values())
        accuracy.append(_row(name, [score.confusion.total(), *shares]))
    confusion = [_row("Labelled \\ seen", list(LABELS))]
    confusion += [_row(label, [total.confusion[label, seen] for seen in LABELS]) for label in LABELS]
    width = max(len(name) for name, _ in accuracy + confusion)
    return "\n\n".join(
        "\n".join(name.ljust(width) + cells for name, cells in rows) for rows in (accuracy, confusion)
    )


def _row(name: str, cells: list[object]) -> tuple[str, str]:
    return name, "".join(f"{cell:>8}" for cell in cells)
