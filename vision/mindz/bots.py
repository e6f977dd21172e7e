"""Finds the Bots: solid patches of their paint, placed by the end that is nearest the camera."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from engine.mindz.words import bot_name
from kit.mindz.plan import BOARD_AREA, Plan
from vision.images import Image, Points, disc
from vision.mindz.paints import PRINTED, Paint
from vision.scene import PER_MM, Scene, around, hue_gap, window
from vision.sight import CannotSee

PALEST = 40  # saturation, of 255: paint under glare
SOLID_SHARE = 0.68  # of the strongest colour nearby, so that blur does not fatten a thin ring
THINNEST_MM = 7  # a Bot is thicker, and two stacked tokens' rings are not
SMALLEST_MM2, LARGEST_MM2 = 80, 1500
TALLEST_MM = 40
FOOT_MM = 16  # across
OFF_CENTRE = 0.4  # of the pitch; further out, a Bot stands between circles
LEARNT_SPREAD = 22  # degrees of hue
NEAR_ITS_COLOUR = 50  # degrees of hue; Ludo's blue passes for turquoise


@dataclass(frozen=True, eq=False)
class Bot:
    circle: str
    outline: Points


def nearest_circle(plan: Plan, point: Points | tuple[float, float]) -> tuple[str, float]:
    """Its name, and how far away it is."""
    name = min(plan.circles, key=lambda circle: math.dist(plan.circles[circle], point))
    return name, math.dist(plan.circles[name], point)


class BotFinder:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.paints = dict(PRINTED)

    def learn(self, scene: Scene) -> None:
        """Takes each colour's paint from whatever stands on its START, if that is near the colour."""
        for colour, start in self._plan.board.start.items():
            area = window(around(self._plan.circles[start], self._plan.radius))
            near = hue_gap(scene.hue[area], PRINTED[colour].hue) < NEAR_ITS_COLOUR
            core = _cores(_solid(scene.saturation[area]) & near) > 0
            if core.sum() < SMALLEST_MM2 * PER_MM**2:
                continue
            paint = np.median(scene.colour[area][core], axis=0).astype(np.uint8)
            hue, saturation, _ = cv2.cvtColor(paint[None, None], cv2.COLOR_BGR2HSV)[0, 0].tolist()
            self.paints[colour] = Paint(2 * hue, LEARNT_SPREAD, saturation)

    def find(self, scene: Scene) -> dict[str, Bot]:
        # The board has no patch of colour of its own, but a Bot may lean over the border, which has.
        within = scene.changed.copy()
        within[window(BOARD_AREA)] = 1
        solid = _solid(scene.saturation) & within
        gaps = {colour: hue_gap(scene.hue, paint.hue) for colour, paint in self.paints.items()}
        least = np.minimum.reduce(list(gaps.values()))
        bots = {}
        for colour, paint in self.paints.items():
            mask = solid & (gaps[colour] == least) & (least <= paint.spread)
            found = self._patches(scene, mask)
            if not found:
                continue
            places = [nearest_circle(self._plan, foot) for foot, _ in found]
            circle, off = places[0]
            if len(found) > 1:
                raise CannotSee("sight.twice", bot=bot_name(colour), one=circle, other=places[1][0])
            if off > OFF_CENTRE * self._plan.pitch:
                raise CannotSee("sight.between", bot=bot_name(colour), circle=circle)
            bots[colour] = Bot(circle, found[0][1])
            scene.explain(bots[colour].outline, 3)
        return bots

    def _patches(self, scene: Scene, mask: Image) -> list[tuple[Points, Points]]:
        """The foot and outline of each Bot-sized patch. Larger ones are left unexplained."""
        patches: list[tuple[Points, Points]] = []
        cores = []
        for contour in cv2.findContours(_cores(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            outline = (contour[:, 0] + 0.5) / PER_MM
            inside = np.zeros_like(mask)
            cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED)
            if SMALLEST_MM2 <= cv2.countNonZero(inside) / PER_MM**2 <= LARGEST_MM2:
                cores.append((outline, inside))
        for outline, inside in cores:
            whole = _down_to_the_foot(scene, mask, outline, inside)
            foot = _foot(whole, scene.pose.lean(outline.mean(0)))
            if not (BOARD_AREA[0] < foot[0] < BOARD_AREA[2] and BOARD_AREA[1] < foot[1] < BOARD_AREA[3]):
                continue
            for n, (other_foot, other) in enumerate(patches):
                # A neck or a sticker can part a Bot in two.
                if np.linalg.norm(other.mean(0) - whole.mean(0)) < 20:
                    both = np.vstack([other, whole])
                    patches[n] = (_foot(both, scene.pose.lean(other_foot)), both)
                    break
            else:
                patches.append((foot, whole))
        return patches


def _solid(saturation: Image) -> Image:
    strongest = cv2.dilate(saturation, np.ones((7, 7), np.uint8))
    return np.asarray(
        (saturation >= PALEST) & (saturation >= cv2.convertScaleAbs(strongest, alpha=SOLID_SHARE)), np.uint8
    )


def _cores(mask: Image) -> Image:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(THINNEST_MM * PER_MM), borderValue=(0,))


def _down_to_the_foot(scene: Scene, mask: Image, outline: Points, core: Image) -> Points:
    """Every point of the Bot: its core, and the thinner paint that joins it on the camera's side."""
    below = outline - scene.pose.lean(outline.mean(0)) * TALLEST_MM * 0.6
    reach = np.zeros_like(mask)
    hull = cv2.convexHull(np.rint(np.vstack([outline, below]) * PER_MM).astype(np.int32))
    cv2.fillConvexPoly(reach, hull, (1,))
    cv2.polylines(reach, [hull], True, (1,), round(6 * PER_MM))
    x, y, w, h = cv2.boundingRect(reach)
    area = np.s_[y : y + h, x : x + w]
    paint: Image = core[area] | (mask[area] & reach[area] & scene.changed[area])
    _, labels = cv2.connectedComponents(paint)
    ys, xs = np.nonzero(labels == labels[core[area] > 0][0])
    return np.asarray((np.stack([xs + x, ys + y], 1) + 0.5) / PER_MM)


def _foot(points: Points, lean: Points) -> Points:
    away = points @ (lean / (np.linalg.norm(lean) + 1e-9))
    return np.asarray(points[away <= np.percentile(away, 1) + FOOT_MM].mean(0))
