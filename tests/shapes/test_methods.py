import cv2
import numpy as np
import pytest

from gesture_solitaire.shapes.distortion import Distortion, on_canvas
from gesture_solitaire.shapes.gallery import read_gallery
from gesture_solitaire.shapes.methods import Recogniser
from gesture_solitaire.shapes.ridge import KernelRidge
from gesture_solitaire.shapes.silhouette import find_shape
from tests.shapes.drawings import blob, drawn, polygon, posed

METHODS = ["context", "partial", "fourier", "vote", "pooled"]
LABELS = list("abcdefgh")
MASKS = [on_canvas(drawn(blob(seed))) for seed in range(len(LABELS))]
MODELS = [find_shape(mask) for mask in MASKS]


def names(recogniser, pictures):
    return [recogniser.name(find_shape(picture))[0] for picture in pictures]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("mirror", [1, -1])
def test_turned_scaled_and_noisy_copies_are_recognised(method, mirror):
    random = np.random.default_rng(0)
    copies = [Distortion(noise=0.1).apply(mask, random)[::mirror] for mask in MASKS]
    assert names(Recogniser(MODELS, LABELS, method), copies) == LABELS


def test_partial_survives_a_cut_and_something_in_front():
    random, recogniser = np.random.default_rng(0), Recogniser(MODELS, LABELS, "partial")
    assert names(recogniser, [Distortion(cut=0.45).apply(mask, random) for mask in MASKS]) == LABELS
    assert (
        names(recogniser, [cv2.rectangle(m.copy(), (250, 120), (420, 260), 255, -1) for m in MASKS]) == LABELS
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_model_that_is_left_out_has_no_say(method):
    recogniser = Recogniser(MODELS, LABELS, method)
    assert all(recogniser.name(model, without=i)[0] != LABELS[i] for i, model in enumerate(MODELS))


@pytest.mark.parametrize("method", METHODS)
def test_bare_geometry_and_a_lone_model_are_no_trouble(method):
    line, speck = np.zeros((2, 60, 60), np.uint8)
    line[30, 5:55] = speck[20:26, 20:26] = 255
    shapes = [find_shape(picture) for picture in (line, speck, drawn(polygon(90)), drawn(polygon(3)))]
    recogniser = Recogniser(shapes, LABELS[:4], method)
    assert [recogniser.name(shape)[0] for shape in shapes] == LABELS[:4]
    assert Recogniser(shapes[:1], ["only"], method).name(shapes[2])[0] == "only"


def sixes_and_nines(seeds):
    return [find_shape(drawn(posed(blob(1, seed), 180 * (seed % 2)))) for seed in seeds]


@pytest.mark.parametrize("method", ["vote", "pooled"])
def test_a_shape_is_told_from_itself_upside_down_where_the_gallery_does(method):
    recogniser = Recogniser(sixes_and_nines(range(20)), ["6", "9"] * 10, method)
    assert [recogniser.name(shape)[0] for shape in sixes_and_nines(range(20, 30))] == ["6", "9"] * 5


def test_leaving_a_sample_out_of_a_regression_is_as_if_it_was_never_there():
    samples, classes = np.random.default_rng(0).random((9, 4)), np.eye(3)[np.arange(9) % 3]
    fewer = KernelRidge(samples[1:], classes[1:], 2, 0.01).scores(samples[0])
    assert KernelRidge(samples, classes, 2, 0.01).scores(samples[0], without=0) == pytest.approx(fewer)


@pytest.mark.parametrize(("name", "method"), [("kimia99", "context"), ("fasteners", "vote")])
def test_real_galleries_have_at_most_one_mistake(shared, name, method):
    gallery = read_gallery(shared / "shapes" / name, pytest.fail)
    recogniser = Recogniser(gallery.shapes, gallery.labels, method)
    found = [recogniser.name(shape, index)[0] for index, shape in enumerate(gallery.shapes)]
    assert (np.array(found) != gallery.labels).sum() <= 1
