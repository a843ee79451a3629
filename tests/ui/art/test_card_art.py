from itertools import combinations

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from gesture_solitaire.klondike.cards import DECK, Card, Suit
from gesture_solitaire.ui.art.cards import CardArt

WIDTH = 200
ART = CardArt(WIDTH, four_colour=False)


def pixels(picture):
    """RGB, indexed [x, y]."""
    return pygame.surfarray.array3d(picture).astype(int)


def ink(picture):
    return pixels(picture)[..., 1] < 110


def all_differ(pictures, by_pixels):
    return all((first != second).sum() >= by_pixels for first, second in combinations(pictures, 2))


@given(st.integers(1, 450), st.sampled_from(DECK))
def test_every_picture_has_the_promised_size(width, card):
    art = CardArt(width, four_colour=False)
    assert art.size == (width, round(1.4 * width))
    assert art.face(card).size == art.back().size == art.slot(card.suit).size == art.size


def test_a_picture_is_drawn_once():
    assert ART.face(DECK[0]) is ART.face(DECK[0])


@pytest.mark.parametrize("card", [card for card in DECK if 2 <= card.rank <= 10], ids=str)
def test_a_number_card_shows_that_many_separate_pips(card):
    _, pips = ndimage.label(ink(ART.face(card))[40:160, 60:220])
    assert pips == card.rank


@pytest.mark.parametrize("strip", [np.s_[:, :60], np.s_[:, :40], np.s_[:56, :]], ids=["top", "thin", "left"])
def test_the_strip_that_a_fan_leaves_tells_all_cards_apart_by_shape(strip):
    assert all_differ([ink(ART.face(card))[strip] for card in DECK], by_pixels=60)


@pytest.mark.parametrize("width", [85, 140, 421])
def test_courts_are_the_same_upside_down_and_have_no_gap_between_their_halves(width):
    art = CardArt(width, four_colour=False)
    for card in (card for card in DECK if card.rank > 10):
        face = pixels(art.face(card))
        assert np.abs(face - face[::-1, ::-1]).mean() < 2
        middle = face.shape[1] // 2
        brightness = face[:, middle - 2 : middle + 2].mean(axis=(0, 2))
        assert np.ptp(brightness) < 25


def test_the_twelve_courts_have_their_own_heads():
    heads = [ink(ART.face(card))[60:140, :100] for card in DECK if card.rank > 10]
    assert all_differ(heads, by_pixels=500)


@pytest.mark.parametrize(("four_colour", "count"), [(False, 2), (True, 4)])
def test_red_suits_are_warm_and_black_suits_cool(four_colour, count):
    art = CardArt(WIDTH, four_colour)
    colours = {suit: tuple(art.face(Card(3, suit)).get_at((100, 140))) for suit in Suit}
    assert len(set(colours.values())) == count
    for suit, (red, _, blue, _) in colours.items():
        assert (red > blue) == suit.is_red


def test_empty_places_show_the_felt_and_differ_by_their_marks():
    marks = [None, *Suit, "king", "turn_over", "no_passes"]
    opacities = [pygame.surfarray.array_alpha(ART.slot(mark)) for mark in marks]
    assert all(opacity.max() < 200 for opacity in opacities)
    assert all_differ(opacities, by_pixels=500)


@pytest.mark.parametrize("width", [85, 420])
@pytest.mark.parametrize("lifted", [False, True])
def test_a_shadow_fades_out_before_its_edge_and_falls_downwards(width, lifted):
    darkness = pygame.surfarray.array_alpha(CardArt(width, four_colour=False).shadow(lifted))
    assert darkness[[0, -1]].max() == darkness[:, [0, -1]].max() == 0
    assert ndimage.center_of_mass(darkness)[1] > darkness.shape[1] / 2
