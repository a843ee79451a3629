from dataclasses import replace
from math import dist

import numpy as np
import pygame
import pytest

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import Action
from gesture_solitaire.saved.settings import BACKS, FELTS
from gesture_solitaire.table.inputs import Notice
from gesture_solitaire.ui.animation import Animation
from gesture_solitaire.ui.celebration import Celebration
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.renderer import Renderer
from gesture_solitaire.vision.hand import Hand, Posture
from tests.table.sitter import Sitter

SIZE = (640, 480)
HAND = Hand(
    posture=Posture.OPEN,
    palm=(160, 120),
    radius_px=30,
    direction=(0, -1),
    wrist=((140, 160), (180, 160)),
    outline=np.array([(140, 160), (110, 60), (210, 60), (180, 160)], float),
    votes=dict.fromkeys(("centre", "wrist", "circle"), Posture.OPEN),
    openness=1,
    at_edge=False,
)
SEEN = HandStatus(HAND, np.full((240, 320, 3), (200, 0, 200), np.uint8))


def picture(sitter, status=SEEN):
    surface, renderer = pygame.Surface(SIZE), Renderer()
    for now_s in (sitter.now_s - 10, sitter.now_s):
        renderer.draw(surface, sitter.table.view, now_s, status)
    return pygame.surfarray.array3d(surface)


def test_redrawing_only_what_changed_gives_the_whole_picture():
    sitter = Sitter("2c 9H / 3c TS / 4c KD | 2D 3D | | | 0", size=SIZE)
    patched, whole = (Renderer(), pygame.Surface(SIZE)), (Renderer(), pygame.Surface(SIZE))
    steps = [
        lambda: sitter.wait(2),
        lambda: sitter.keys("h"),
        lambda: sitter.wait(1),
        lambda: sitter.drag("T"),
        lambda: sitter.grab("1"),
        lambda: sitter.carry_to(sitter.where("2")),
        lambda: sitter.do(Action.RELEASE),
        lambda: sitter.keys("z", "escape"),
        lambda: sitter.keys("escape"),
    ]
    for step in steps:
        step()
        for _ in range(4):
            sitter.wait(0.04)
            whole[0].forget()
            for renderer, surface in (patched, whole):
                renderer.draw(surface, sitter.table.view, sitter.now_s, SEEN)
            assert pygame.image.tobytes(patched[1], "RGB") == pygame.image.tobytes(whole[1], "RGB")


def test_a_still_table_is_not_drawn_again():
    sitter, renderer, surface = Sitter(size=SIZE), Renderer(), pygame.Surface(SIZE)
    changes = [renderer.draw(surface, sitter.table.view, now_s) for now_s in (0, 0.3, 5, 6)]
    assert (changes, renderer.is_moving) == ([True, True, True, False], False)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_cards_travel_to_their_places_unless_motion_is_reduced(reduced_motion):
    sitter, animation = Sitter(Game(7), reduced_motion=reduced_motion), Animation()

    def on_their_way(now_s):
        return sum(
            seen.placement[:2] != seen.card.box.centre for seen in animation.follow(sitter.table.view, now_s)
        )

    assert (on_their_way(0) >= 28) != reduced_motion
    assert on_their_way(1) == 0
    sitter.keys("d")
    assert on_their_way(1) == on_their_way(1.1) == (not reduced_motion)
    assert on_their_way(1.4) == 0


def test_a_new_deal_shows_no_face_that_is_to_be_hidden():
    sitter, animation = Sitter(Game(7)), Animation()
    for frame in range(60):
        assert all(
            seen.card.face_up or seen.facing < 0 for seen in animation.follow(sitter.table.view, frame / 60)
        )


def celebration(**settings):
    sitter = Sitter("KS | | | KC KD KH QS | 0", **settings)
    sitter.drag("1F")
    sitter.wait(1)
    sitter.do(Action.CANCEL)
    return sitter, Celebration(sitter.table.view, sitter.now_s)


def watch(sitter, show, seconds):
    for _ in range(round(30 * seconds)):
        sitter.wait(1 / 30)
        cards = show.follow(sitter.table.view, sitter.now_s)
    return [card.placement[:2] for card in cards]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_won_cards_come_to_rest_and_scatter_before_the_hand_unless_motion_is_reduced(reduced_motion):
    sitter, show = celebration(reduced_motion=reduced_motion)
    early, wreath = watch(sitter, show, 0.5), watch(sitter, show, 8)
    assert (early == wreath) == reduced_motion
    assert (len(set(wreath)), show.is_moving) == (52, False)
    assert all(map(sitter.table.layout.board.holds, wreath))
    sitter.do(Action.MOVE, hand := (wreath[12][0] + 5, wreath[12][1]))
    nearest_px = min(dist(hand, card) for card in watch(sitter, show, 2))
    assert (nearest_px > 0.8 * sitter.table.layout.card_px) != reduced_motion
    sitter.do(Action.CANCEL)
    assert max(map(dist, watch(sitter, show, 4), wreath, strict=True)) < 2
    assert not show.is_moving


def test_every_felt_and_back_looks_different():
    looks = [{"felt": name} for name in FELTS] + [{"back": name} for name in list(BACKS)[1:]]
    assert len({picture(Sitter(size=SIZE, **look)).tobytes() for look in looks}) == len(looks)


def test_each_state_of_the_hand_looks_different():
    sitter = Sitter(size=SIZE)
    sitter.do(Action.MOVE, (300, 400))
    hands = [
        HAND,
        None,
        replace(HAND, at_edge=True),
        replace(HAND, posture=Posture.CLOSED),
        replace(HAND, votes=HAND.votes | {"wrist": Posture.CLOSED}),
    ]
    statuses = [replace(SEEN, hand=hand) for hand in hands]
    statuses += [
        replace(SEEN, message="Too dark"),
        replace(SEEN, quarter_turns=1),
        HandStatus(message="Busy"),
    ]
    pictures = [picture(sitter, status) for status in statuses]
    assert len({whole.tobytes() for whole in pictures}) == len(statuses)
    assert len({whole[280:320, 380:420].tobytes() for whole in pictures[:4]}) == 4


@pytest.mark.parametrize("show_camera", [False, True])
def test_the_camera_picture_is_optional(show_camera):
    assert (picture(Sitter(size=SIZE, show_camera=show_camera)) == (200, 0, 200)).all(2).any() == show_camera


def test_any_words_can_be_shown():
    sitter = Sitter(size=SIZE)
    before = picture(sitter)
    sitter.give(Notice("/home/Zo\udceb/資料\0/" + "long name " * 60))
    assert (picture(sitter) != before).any()


@pytest.mark.parametrize("size", [(1, 1), (5, 900), (900, 5)])
def test_a_window_squeezed_to_nothing_is_still_drawn(size):
    sitter = Sitter(size=size)
    sitter.give(Notice("Hello"))
    assert Renderer().draw(pygame.Surface(size), sitter.table.view, 0, SEEN)


def test_a_hand_that_has_lost_the_pointer_is_told_so():
    sitter = Sitter(size=SIZE)
    box = pygame.Rect(sitter.table.layout.hand_display)
    area = np.s_[box.left : box.right, box.top : box.bottom]
    sitter.point("1")
    pointing = picture(sitter)[area]
    sitter.keys("left")
    assert (picture(sitter)[area] != pointing).any()
