"""Scores as a table, or as plain values for JSON."""

from gesture_solitaire.evaluation.labels import LABELS
from gesture_solitaire.evaluation.score import Score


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
