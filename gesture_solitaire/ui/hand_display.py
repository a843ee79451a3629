"""The live view of the hand, and the hand's cursor."""

from functools import lru_cache

import cv2
import numpy as np
import pygame

from gesture_solitaire.pointer import CameraView, Device
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.vector import icon
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.controls import caption_sprite
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.widgets.geometry import Box, Point
from gesture_solitaire.widgets.offer import Cursor
from gesture_solitaire.widgets.sheet import LEAST_TEXT_PX, Label, Tone

BACKDROP = (8, 24, 19)
ORANGE = (255, 140, 70)
POSTURE_COLOURS = {"open": paint.GREEN, "closed": paint.GOLD}
POSTURE_ICONS = {"open": "open_hand", "closed": "fist"}
RING_SHARE = 0.1
CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)
VOTERS = {"centre": "centre", "wrist": "wrist", "circle": "circle", "network": "net"}
"""With the word for each that fits under the picture."""


def hand_display(
    status: HandStatus, box: Box, unit_px: int, show_camera: bool, is_pointing: bool
) -> list[Sprite]:
    """The picture, the four votes under it, and a line or two of words."""
    size_px = max(LEAST_TEXT_PX, round(0.135 * unit_px))
    if status.frame is None:
        words = paint.text(status.message, size_px, paint.QUIET, round(box.width), 6)
        return [paint.placed(words, Box(box.x, box.y, box.width, 0.6 * box.height))]
    picture = Box(box.x, box.y, box.width, 0.75 * box.width)
    votes = Box(box.x, picture.bottom + 0.04 * unit_px, box.width, 0.22 * unit_px)
    line = Box(box.x, votes.bottom, box.width, 0).reaching(box.bottom + 0.08 * unit_px)
    sprites = [paint.placed(camera_picture(status, paint.pixels(picture), show_camera), picture)]
    for name, cell in zip(VOTERS, votes.columns(len(VOTERS), 0.04 * unit_px), strict=True):
        vote = status.hand.votes.get(name) if status.hand else None
        sprites.append(paint.placed(_vote(VOTERS[name], vote, paint.pixels(cell)), cell))
    state, colour = _state(status, is_pointing)
    return [*sprites, paint.placed(paint.text(state, size_px, colour, round(box.width), 3), line)]


def cursor_sprites(
    cursor: Cursor, status: HandStatus, unit_px: int, now_s: float, scale: float = 1.0
) -> list[Sprite]:
    """The tip over a button, the ring of a hold or a dwell, and the hand. A mouse may get a halo."""
    if cursor.at is None:
        return []
    sprites = []
    if cursor.tip and cursor.focused:
        x, top = cursor.focused.box.centre[0], cursor.focused.box.y
        box = Box(x - 1.5 * unit_px, top - 0.45 * unit_px, 3 * unit_px, 0.3 * unit_px)
        sprites.append(caption_sprite(Label(cursor.tip, box, round(0.17 * unit_px), Tone.ACCENT)))
    if (ring := cursor.ring) and now_s >= ring.start_s:
        share = min(1.0, (now_s - ring.start_s) / (ring.end_s - ring.start_s))
        sprites.append(
            paint.centred(
                paint.ring(round(0.42 * scale * unit_px), round(share * paint.RING_STEPS), is_hollow=True),
                cursor.at,
            )
        )
    if cursor.device is Device.HAND:
        sprites.append(paint.centred(_hand(status, cursor.is_pressed, round(scale * unit_px)), cursor.at))
    elif scale > 1:
        sprites.append(
            paint.centred(
                paint.ring(round(0.15 * scale * unit_px), paint.RING_STEPS, is_hollow=True), cursor.at
            )
        )
    return sprites


def _hand(status: HandStatus, is_pressed: bool, unit_px: int) -> pygame.Surface:
    hand = status.hand
    is_closed = is_pressed or (hand is not None and hand.posture.value == "closed")
    colour = paint.GOLD if is_closed else paint.WHITE
    if hand is None and status.frame is not None:
        colour = paint.FAINT
    elif hand is not None and hand.at_edge:
        colour = ORANGE
    return _cursor(POSTURE_ICONS["closed" if is_closed else "open"], round(0.5 * unit_px), colour)


def _state(status: HandStatus, is_pointing: bool) -> tuple[str, paint.Colour]:
    is_facing = status.view is CameraView.FACING
    if status.message:
        return status.message, paint.RED
    if status.hand is None:
        return "Raise a hand to play" if is_facing else "No hand in view", paint.QUIET
    if is_facing and status.pointer is None:
        return "Hold it open and still", paint.QUIET
    if status.hand.at_edge:
        return "Near the picture's edge", ORANGE
    if not is_pointing:
        return "Move your hand to point with it", paint.QUIET
    posture = status.hand.posture.value
    return "Fist" if posture == "closed" else "Open hand", POSTURE_COLOURS[posture]


@lru_cache(maxsize=16)
def _cursor(name: str, size_px: int, colour: paint.Colour) -> pygame.Surface:
    """With a dark rim, so that it shows on cards and felt alike."""
    rim = max(1, size_px // 28)
    picture = paint.blank((size_px + 2 * rim, size_px + 2 * rim))
    picture.fblits([(icon(name, size_px, paint.INK), (x * rim, y * rim)) for x in range(3) for y in range(3)])
    picture.blit(icon(name, size_px, colour), (rim, rim))
    return picture


@lru_cache(maxsize=16)
def _vote(name: str, vote: str | None, size: tuple[int, int]) -> pygame.Surface:
    ink = paint.INK if vote else paint.FAINT
    chip = paint.plate(size, size[1] // 3, POSTURE_COLOURS[vote] if vote else BACKDROP).copy()
    sign = icon(POSTURE_ICONS[vote], max(1, round(0.6 * size[1])), ink) if vote else paint.blank((1, 1))
    words = paint.text(name, round(0.48 * size[1]), ink, max(1, size[0] - sign.width - size[1] // 3))
    left = (size[0] - sign.width - words.width - size[1] / 12) / 2
    chip.blit(sign, sign.get_rect(midleft=(left, size[1] / 2)))
    chip.blit(words, words.get_rect(midright=(size[0] - left, size[1] / 2)))
    return chip


@lru_cache(maxsize=1)
def camera_picture(
    status: HandStatus, room: tuple[int, int], show_camera: bool = True, ring: Point | None = None
) -> pygame.Surface:
    """The frame, its hand and the active area, turned as the player sees things. `ring` marks a place."""
    assert status.frame is not None
    sides = np.array(status.frame.shape[1::-1])
    scale = min(room[:: -1 if status.quarter_turns % 2 else 1] / sides)
    width, height = np.maximum(1, scale * sides).round().astype(int).tolist()
    pixels = cv2.cvtColor(cv2.resize(status.frame, (width, height)), cv2.COLOR_BGR2BGRA)
    picture, line_px = (
        pygame.image.frombuffer(pixels.data, (width, height), "BGRA"),
        max(1, round(room[0] / 150)),
    )
    if not show_camera:
        picture.fill(BACKDROP)
    if ring:
        for colour, width_px in ((BACKDROP, 3 * line_px), (paint.BLUE, 2 * line_px)):
            radius_px = RING_SHARE * min(width, height) + width_px / 2
            pygame.draw.aacircle(picture, colour, pygame.Vector2(ring) * scale, radius_px, width_px)
    if reach := status.reach:
        size = int(sides[0]), int(sides[1])
        corners = [pygame.Vector2(reach.to_frame(corner, size)) * scale for corner in CORNERS]
        pygame.draw.aalines(picture, paint.WHITE, True, corners)
    if hand := status.hand:
        colour = ORANGE if hand.at_edge else POSTURE_COLOURS[hand.posture.value]
        outline, palm = (hand.outline * scale).round().astype(np.int32), pygame.Vector2(hand.palm) * scale
        cv2.polylines(pixels, [outline], True, (*colour[::-1], 255), line_px, cv2.LINE_AA)
        pygame.draw.aacircle(picture, paint.WHITE, palm, hand.radius_px * scale, max(1, line_px // 2))
        pygame.draw.aacircle(picture, paint.WHITE, palm, line_px + 1)
        start, end = (pygame.Vector2(point) * scale for point in hand.wrist)
        pygame.draw.aaline(picture, paint.BLUE, start, end, line_px + 1)
    turned = pygame.transform.flip(
        pygame.transform.rotate(picture, 90 * status.quarter_turns), status.mirrored, False
    )
    return paint.round_corners(turned, round(0.04 * min(room)))
