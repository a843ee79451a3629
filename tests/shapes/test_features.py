import cv2
import numpy as np
import pytest

from gesture_solitaire.shapes import features, upright
from gesture_solitaire.shapes.panel import any_way_up, right_way_up
from gesture_solitaire.shapes.silhouette import find_shape
from tests.shapes.drawings import blob, drawn, polygon, posed

CROSS = 25 * np.array(
    [
        (1, 1),
        (1, 3),
        (-1, 3),
        (-1, 1),
        (-3, 1),
        (-3, -1),
        (-1, -1),
        (-1, -3),
        (1, -3),
        (1, -1),
        (3, -1),
        (3, 1),
    ]
)
BAR = np.array([(-90, -30), (90, -30), (90, 30), (-90, 30)])


@pytest.mark.parametrize("degrees", [0, 22, 45])
@pytest.mark.parametrize(
    ("feature", "outline", "value"),
    [
        (features.circularity, polygon(90), 1),
        (features.circularity, polygon(4), 4 / np.pi),
        (features.rectangularity, polygon(90), np.pi / 4),
        (features.rectangularity, BAR, 1),
        (features.convexity, CROSS, 7 / 5),
        (features.elongation, BAR, 3),
    ],
)
def test_scalars_have_their_geometric_values(feature, outline, value, degrees):
    assert feature(find_shape(drawn(posed(outline, degrees))).outline) == pytest.approx(value, rel=0.04)


def test_turning_features_change_less_with_pose_than_with_shape():
    outlines = blob(1), posed(blob(1), 70, 1.3, mirror=True), blob(2)
    one, turned, other = (any_way_up(find_shape(drawn(outline))) for outline in outlines)
    for name in one:
        assert np.linalg.norm(one[name] - turned[name]) < np.linalg.norm(one[name] - other[name]) / 2, name


def test_upright_features_ignore_size_and_slant_but_not_turning():
    outlines = blob(1), blob(1) @ [[1.2, 0], [0.3, 1.2]], posed(blob(1), 180)
    one, slanted, turned = (right_way_up(find_shape(drawn(outline))) for outline in outlines)
    for name in one:
        assert np.linalg.norm(one[name] - slanted[name]) < np.linalg.norm(one[name] - turned[name]) / 2, name


@pytest.mark.parametrize(
    ("gap", "kind"), [((0, -60), 0), ((0, 60), 1), ((-60, 0), 2), ((60, 0), 3), ((0, 0), 4)]
)
def test_a_deficiency_is_sorted_by_the_way_it_opens(gap, kind):
    picture = cv2.circle(drawn(posed(polygon(4, 100), 45)), (200 + gap[0], 200 + gap[1]), 40, 0, -1)
    zones = upright.convex_deficiencies(upright.straighten(find_shape(picture).mask))
    assert np.square(zones).reshape(5, -1).sum(axis=1).argmax() == kind
