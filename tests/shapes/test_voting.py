import numpy as np
import pytest

from gesture_solitaire.shapes.neighbours import k_nearest, nearest, nearest_centroid
from gesture_solitaire.shapes.ridge import local_scores
from gesture_solitaire.shapes.voting import RULES, borda_rule, majority, majority_rule

# Parker's slides 53 to 56. Slide 54 prints the minima, so its medians are worked afresh.
RESPONSES = np.array(
    [[0.6, 0.3, 0, 0.1], [0.5, 0.1, 0.3, 0.2], [0.9, 0, 0, 0.1], [0.5, 0.1, 0.2, 0.1], [0.4, 0.3, 0.3, 0]]
)


def ballots(*rankings):
    return np.array([[-ranking.index(name) for name in sorted(ranking)] for ranking in rankings])


@pytest.mark.parametrize(
    ("rule", "totals"),
    [
        ("max", [0.9, 0.3, 0.3, 0.2]),
        ("median", [0.5, 0.1, 0.2, 0.1]),
        ("sum", [2.9, 0.8, 0.8, 0.5]),
        ("product", [0.054, 0, 0, 0]),
        ("majority", [5, 0, 0, 0]),
    ],
)
def test_rules_give_the_slides_totals(rule, totals):
    assert RULES[rule](RESPONSES) == pytest.approx(totals)


def test_borda_count_of_slide_50():
    assert borda_rule(ballots("abcd", "cabd", "bdca")).tolist() == [5, 6, 5, 2]


def test_borda_overrules_the_majority_on_slide_51():
    votes = ballots("abc", "abc", "abc", "bca", "bca")
    assert (borda_rule(votes).argmax(), majority_rule(votes).argmax()) == (1, 0)


@pytest.mark.parametrize("rule", RULES.values())
def test_rules_judge_many_samples_at_once(rule):
    scores = np.random.default_rng(0).random((5, 7, 4))
    assert rule(scores) == pytest.approx(np.array([rule(scores[:, sample]) for sample in range(7)]))


def test_majority_gives_a_tie_to_the_earlier_voter():
    assert majority(["open", "closed", "closed"]) == "closed"
    assert majority(["b", "a", "a", "b"]) == "b"


def test_the_three_neighbour_rules_can_disagree():
    samples, labels = np.array([[0.1], [9], [1], [1.1], [9], [-2], [2.2]]), list("aabbbcc")
    distances = np.abs(samples[:, 0])
    assert nearest(distances, labels) == "a"
    assert k_nearest(distances, labels, 3) == "b"
    assert nearest_centroid(np.zeros(1), samples, labels) == "c"


def test_copies_of_one_sample_do_not_outvote_a_nearer_one():
    samples, classes = np.array([[1.0]] + [[-2.0]] * 9), np.eye(2, dtype=bool)[[0] + [1] * 9]
    assert local_scores(np.zeros(1), samples, classes).argmax() == 0
    assert local_scores(np.zeros(1), samples, classes, without=0)[0] == 0
