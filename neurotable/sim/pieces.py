"""Draws the things that stand up from the mat: Bots, pawns and dice."""

from functools import cache
from typing import Any

import cv2
import numpy as np

from neurotable.sim.render import ROUND, SQUARE, Colour, Stage, placed
from neurotable.sim.spot import Spot
from vision.images import Image

PIPS = ("", "e", "cg", "ceg", "acgi", "acegi", "acdfgi")  # in a grid of a to i
DIE_MM = 17
BOT_HEIGHT_MM = 28
STICKER_MM = 11
DECAL_PIXELS = 48
INK: Colour = (40, 30, 30)


def draw_bot(stage: Stage[Any], image: Image, spot: Spot, paint: Colour) -> None:
    stage.solid(image, placed(SQUARE * (10, 7), spot), 0, 18, paint)
    stage.solid(image, placed(ROUND * 6.5, spot), 18, BOT_HEIGHT_MM, paint)


def draw_pawn(stage: Stage[Any], image: Image, spot: Spot, paint: Colour) -> None:
    """A cone with a ball on it, in shiny plastic."""
    foot, neck = stage.project(placed(ROUND * 8.5, spot), 3), stage.project(placed(ROUND * 3, spot), 19)
    stage.solid(image, placed(ROUND * 8.5, spot), 0, 3, paint)
    stage.fill(image, np.vstack([foot, neck]), tuple(0.82 * value for value in paint))
    middle = np.array([spot.x, spot.y])
    for radius, towards_lamp, light in ((5.8, 0, 0.68), (5, 0.5, 0.9), (3.4, 1.1, 1.05)):
        ball = stage.project(ROUND * radius + middle - towards_lamp, BOT_HEIGHT_MM - 4)
        stage.fill(image, ball, tuple(light * value for value in paint))
    stage.fill(image, stage.project(ROUND + middle - 1.8, BOT_HEIGHT_MM - 4), (235, 235, 235))


def draw_sticker(stage: Stage[Any], image: Image, spot: Spot, which: int) -> None:
    stage.paste(image, _sticker(which % 4), DECAL_PIXELS / STICKER_MM, spot, BOT_HEIGHT_MM)


def draw_die(stage: Stage[Any], image: Image, spot: Spot, face: int, *, numerals: bool = False) -> None:
    stage.solid(image, placed(SQUARE * DIE_MM / 2, spot), 0, DIE_MM, (240, 245, 248))
    if numerals:
        stage.paste(image, _numeral(face), DECAL_PIXELS / DIE_MM, spot, DIE_MM)
        return
    for row, column in (divmod(ord(pip) - ord("a"), 3) for pip in PIPS[face]):
        pip = ROUND * 1.6 + np.array([column - 1, row - 1]) * DIE_MM / 4
        stage.fill(image, stage.project(placed(pip, spot), DIE_MM), INK)


@cache
def _numeral(face: int) -> Image:
    art = np.zeros((DECAL_PIXELS, DECAL_PIXELS, 4), np.uint8)
    return cv2.putText(art, str(face), (10, 37), cv2.FONT_HERSHEY_SIMPLEX, 1.35, (20, 10, 10, 255), 4, cv2.LINE_AA)


@cache
def _sticker(which: int) -> Image:
    """A face on white, a gold star, a face on yellow, or two stuck-on eyes."""
    art, middle = np.zeros((DECAL_PIXELS, DECAL_PIXELS, 4), np.uint8), DECAL_PIXELS // 2
    white, yellow, black = (255, 255, 255, 255), (30, 205, 250, 255), (10, 10, 10, 255)
    if which == 1:
        angles, radii = np.arange(10) * np.pi / 5, np.tile([23, 11], 5)
        star = np.c_[np.sin(angles), np.cos(angles)] * radii[:, None] + middle
        cv2.fillPoly(art, [star.astype(np.int32)], yellow, cv2.LINE_AA)
    elif which == 3:
        for x in (12, 36):
            cv2.circle(art, (x, middle), 11, white, -1, cv2.LINE_AA)
            cv2.circle(art, (x + 2, middle + 3), 5, black, -1, cv2.LINE_AA)
    else:
        cv2.circle(art, (middle, middle), 23, yellow if which else white, -1, cv2.LINE_AA)
        for x in (16, 32):
            cv2.circle(art, (x, 18), 3, black, -1, cv2.LINE_AA)
        cv2.ellipse(art, (middle, 26), (12, 10), 0, 20, 160, black, 2, cv2.LINE_AA)
    return art
