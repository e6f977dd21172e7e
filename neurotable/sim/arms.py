"""Draws a child's arm, with its sleeve and its shadow."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from neurotable.sim.render import ROUND, SKIN, Colour, Gain, Stage, placed
from neurotable.sim.spot import Spot
from vision.images import Image, Points

# Each limb is two discs (x, y, radius) and all between them. The fingertips are at nought, and x runs to the shoulder.
Limb = tuple[tuple[float, float, float], tuple[float, float, float]]
_FOREARM: list[Limb] = [((76, 0, 31), (108, 1, 26)), ((108, 1, 24), (135, 0, 21)), ((135, 0, 21), (230, 0, 28))]
OPEN_HAND: list[Limb] = [
    ((24, -33, 5.4), (66, -23, 6.6)),
    ((9, -15, 6), (60, -9, 7)),
    ((4, 3, 6.2), (58, 6, 7.2)),
    ((11, 23, 6.2), (62, 21, 7.2)),
    ((56, 51, 7), (104, 17, 12)),
    *_FOREARM,
]
POINTING_HAND: list[Limb] = [
    ((4, 0, 6), (64, 14, 7.5)),
    ((46, -3, 7), (66, 0, 8)),
    ((50, -17, 6.6), (68, -13, 7.5)),
    ((58, -28, 6), (74, -23, 7)),
    ((58, 29, 7), (104, 17, 12)),
    *_FOREARM,
]
SLEEVE: Limb = ((215, 0, 32), (730, 0, 46))
CUFF_MM = 198
BOUNDS_MM = (-40, -80, 760, 90)  # left, top, right, bottom of the picture of an arm, at a pixel to the millimetre
SHADOW_MM, SHADOW_DEPTH, SHADOW_DEGREES = 15, 0.3, 50
PICTURES_KEPT = 16


@dataclass(frozen=True)
class Arm:
    """An arm over the table."""

    spot: Spot  # where the fingertips seem to be from the camera, and the way to the shoulder
    sleeve: Colour
    skin: Colour = SKIN
    pointing: bool = False


def arm_discs(*, pointing: bool) -> Points:
    """Rows of x, y and radius that cover an arm."""
    limbs = [*(POINTING_HAND if pointing else OPEN_HAND), SLEEVE]
    return np.vstack([np.linspace(start, end, 2 + int((end[0] - start[0]) / 25)) for start, end in limbs])


def draw_arm(stage: Stage[Any], image: Image, arm: Arm) -> None:
    left, top, right, bottom = BOUNDS_MM
    bounds = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)
    corners = stage.project(placed(bounds, arm.spot))
    x, y = np.maximum(corners.min(0), 0).astype(int)
    area = image[y : max(int(corners[:, 1].max()), 0), x : max(int(corners[:, 0].max()), 0)]
    if min(area.shape[:2]) < 2:
        return
    # The shadow falls the same way whichever side the arm comes from.
    shadow_degrees = round((SHADOW_DEGREES - arm.spot.degrees) / 45) * 45 % 360
    picture = _picture(arm.sleeve, arm.skin, arm.pointing, shadow_degrees, stage.room.light)
    # Half the resolution is four times as quick, and an arm is a little out of focus anyway.
    warp = cv2.getPerspectiveTransform(bounds - bounds[0], ((corners - (x, y)) / 2).astype(np.float32))
    height, width = area.shape[:2]
    seen = cv2.resize(cv2.warpPerspective(picture, warp, (width // 2, height // 2)), (width, height))
    through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(seen, 3)), cv2.COLOR_GRAY2BGR)
    area[:] = cv2.add(cv2.multiply(area, through, scale=1 / 255), cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR))


@lru_cache(PICTURES_KEPT)
def _picture(sleeve: Colour, skin: Colour, pointing: bool, shadow_degrees: int, light: Gain) -> Image:
    """Colour, already multiplied by opacity, and opacity."""
    on_skin, on_sleeve, cover = _shading(pointing)
    colour = cv2.merge([(on_skin * skin[n] + on_sleeve * sleeve[n]) * light[n] for n in range(3)])
    way = np.radians(shadow_degrees)
    shift = np.array([(1, 0, SHADOW_MM * np.cos(way)), (0, 1, SHADOW_MM * np.sin(way))])
    shadow = SHADOW_DEPTH * cv2.warpAffine(cv2.blur(cv2.blur(cover, (13, 13)), (13, 13)), shift, cover.shape[::-1])
    return cv2.convertScaleAbs(np.dstack([colour, 255 * (cover + (1 - cover) * shadow)]))


@lru_cache(2)
def _shading(pointing: bool) -> tuple[Image, Image, Image]:
    """How bright the skin is at each point, how bright the sleeve, and how much the two cover."""
    hand, sleeve = _mask(POINTING_HAND if pointing else OPEN_HAND), _mask([SLEEVE])
    y, x = np.indices(hand.shape, np.float32)
    x += BOUNDS_MM[0]
    sleeve *= x >= CUFF_MM
    hand *= 1 - sleeve
    folds = 1 + 0.07 * np.sin(x / 9 + y / 14 + 2 * np.sin(x / 37)) - 0.14 * (x < CUFF_MM + 16)
    return hand * _rounded(hand, 0.7), sleeve * _rounded(sleeve, 0.55) * folds, hand + sleeve


def _mask(limbs: list[Limb]) -> Image:
    left, top, right, bottom = BOUNDS_MM
    mask = np.zeros((bottom - top, right - left), np.uint8)
    for limb in limbs:
        Stage.fill(mask, np.vstack([ROUND * radius + (x - left, y - top) for x, y, radius in limb]), (255,))
    return mask.astype(np.float32) / 255


def _rounded(mask: Image, darkest: float) -> Image:
    """Darker towards the edge, as anything round is."""
    inside = cv2.distanceTransform((mask > 0.5).astype(np.uint8), cv2.DIST_L2, 5).astype(np.float32)
    return np.asarray(1.02 - (1 - darkest) * np.exp(-cv2.blur(inside, (3, 3)) / 6))
