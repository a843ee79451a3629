import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesture_solitaire.shapes.fourier import descriptors, euclidean, percentage_error
from gesture_solitaire.shapes.outline import soften
from gesture_solitaire.shapes.swarm import learn_weights, minimise
from tests.shapes.drawings import blob, polygon, posed


@given(st.integers(0, 99), st.floats(0, 360), st.floats(0.1, 10), st.booleans(), st.integers(0, 399))
def test_descriptors_ignore_pose_and_starting_point(seed, degrees, scale, mirror, start):
    moved = np.roll(posed(blob(seed), degrees, scale, mirror) + 50, start, axis=0)
    assert descriptors(moved) == pytest.approx(descriptors(blob(seed)), abs=1e-3)


def test_a_square_has_its_known_series():
    # Frequencies -1, 2, -2, 3, -3, 4, -4, 5: only those of the form 4n + 1, each of size 1 / k².
    assert descriptors(polygon(4), 8) == pytest.approx([0, 0, 0, 0, 1 / 9, 0, 0, 1 / 25], abs=1e-3)


def test_a_single_point_has_descriptors_of_zero():
    assert descriptors(np.array([[3, 4]])) == pytest.approx(0)


def test_softening_hides_a_hair():
    hairy = np.insert(blob(1), 1, [blob(1)[0] * 0.1, blob(1)[0]], axis=0)
    assert euclidean(descriptors(hairy), descriptors(blob(1))) > 0.1
    assert euclidean(descriptors(soften(hairy)), descriptors(soften(blob(1)))) < 0.01


def test_distances_and_their_weights():
    sample, models = np.array([4.0, 6]), np.array([[1.0, 2], [4, 6]])
    assert euclidean(sample, models).tolist() == [5, 0]
    assert euclidean(sample, models, np.array([2, 0])).tolist() == [6, 0]
    assert percentage_error(sample, models).tolist() == [500, 0]
    assert percentage_error(sample, models, np.array([0, 1])).tolist() == [200, 0]


def test_the_swarm_finds_a_minimum_among_many_and_repeats_itself():
    def cost(points):
        return (40 * (points - 0.8) ** 2 - np.cos(40 * (points - 0.8))).sum(axis=1)

    assert minimise(cost, 3, seed=1) == pytest.approx(0.8, abs=1e-3)
    assert minimise(cost, 3, seed=1, steps=5).tolist() == minimise(cost, 3, seed=1, steps=5).tolist()


def telling_samples():
    samples, classes = np.random.default_rng(0).normal(size=(150, 10)), np.arange(150) % 2
    samples[:, 3] = samples[:, 3] / 10 + classes * 0.6
    return samples, classes.tolist()


def test_the_swarm_finds_the_telling_descriptor():
    tuning = learn_weights(*telling_samples())
    assert tuning.weights.argmax() == 3
    assert (tuning.held_out, tuning.accuracy > 0.95, tuning.plain_accuracy < 0.8) == (50, True, True)


def test_held_out_samples_teach_nothing():
    samples, labels = telling_samples()
    held_out = np.arange(150) < 40
    spoiled = np.where(held_out[:, None], 0, samples)
    clean, other = (learn_weights(each, labels, held_out=held_out) for each in (samples, spoiled))
    assert clean.weights.tolist() == other.weights.tolist()
    assert other.accuracy == 0.5


@pytest.mark.parametrize("labels", ["aaaa", "abab", "abcd"])
def test_too_few_samples_are_refused(labels):
    with pytest.raises(ValueError, match="two labels"):
        learn_weights(np.eye(4), labels)
