"""Finds the Bots: solid patches of their paint, placed by the end that is nearest the camera."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from engine.mindz.words import bot_name
from kit.mindz.plan import Grid
from vision.images import Image, Points, disc
from vision.mindz.paints import PRINTED, Paint
from vision.scene import PER_MM, Scene, around, grown, hue_gap, hue_gaps, paint, window
from vision.sight import CannotSee

PALEST = 40  # saturation, of 255: paint under glare
SOLID_SHARE = 0.68  # of the strongest colour nearby, so that blur does not fatten a thin ring
THINNEST_MM = 7  # a Bot is thicker, and two stacked tokens' rings are not
SMALLEST_MM2, LARGEST_MM2 = 80, 1500
TALLEST_MM, WIDEST_MM = 40, 29
FOOT_MM = 16  # across
OFF_CENTRE = 0.4  # of the pitch; further out, a Bot stands between circles
LEARNT_SPREAD = 22  # degrees of hue
NEAR_ITS_COLOUR = 50  # degrees of hue; Ludo's blue passes for turquoise


@dataclass(frozen=True, eq=False)
class Bot:
    circle: str
    outline: Points


@dataclass(frozen=True, eq=False)
class Patch:
    """A Bot-sized patch of one paint."""

    core: Points  # its solid part
    whole: Points  # with the thinner paint that joins it on the camera's side
    foot: Points


def nearest_circle(grid: Grid, point: Points | tuple[float, float]) -> tuple[str, float]:
    """Its name, and how far away it is."""
    x, y = point
    name = min(grid.circles, key=lambda circle: math.dist(grid.circles[circle], (x, y)))
    return name, math.dist(grid.circles[name], (x, y))


class BotFinder:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.paints = dict(PRINTED)
        self._known: tuple[object, dict[str, list[Patch]]] = (None, {})

    def learn(self, scene: Scene) -> None:
        """Takes each colour's paint from whatever stands on its START, if that is near the colour."""
        for colour, start in self._grid.board.start.items():
            area = window(around(self._grid.circles[start], self._grid.radius))
            near = hue_gap(scene.hue[area], PRINTED[colour].hue) < NEAR_ITS_COLOUR
            core = _cores(_solid(scene.paint[area]) & near) > 0
            if core.sum() >= SMALLEST_MM2 * PER_MM**2:
                usual = np.median(scene.colour[area][core], axis=0).astype(np.uint8)
                self.paints[colour] = Paint(
                    2 * int(cv2.cvtColor(usual[None, None], cv2.COLOR_BGR2HSV)[0, 0, 0]), LEARNT_SPREAD
                )

    def find(self, scene: Scene) -> dict[str, Bot]:
        return {colour: self.place(scene, colour, patches) for colour, patches in self.patches(scene).items()}

    def place(self, scene: Scene, colour: str, patches: list[Patch]) -> Bot:
        (circle, off), *others = (nearest_circle(self._grid, patch.foot) for patch in patches)
        if others:
            raise CannotSee("sight.twice", bot=bot_name(colour), one=circle, other=others[0][0])
        if _is_lying(patches[0].core, scene.pose.lean(patches[0].foot)):
            raise CannotSee("sight.lying", bot=bot_name(colour), circle=circle)
        if off > OFF_CENTRE * self._grid.pitch:
            raise CannotSee("sight.between", bot=bot_name(colour), circle=circle)
        scene.explain(patches[0].whole, 3, f"{colour} {circle}")
        return Bot(circle, patches[0].whole)

    def patches(self, scene: Scene) -> dict[str, list[Patch]]:
        """Those that stand on the board. Larger ones are left unexplained."""
        age = (scene.age(grown(self._grid.area, 8)), *self.paints.values())
        if self._known[0] != age:
            self._known = (age, self._search(scene))
        return self._known[1]

    def _search(self, scene: Scene) -> dict[str, list[Patch]]:
        painted, (left, top, right, bottom) = self._painted(scene), self._grid.area
        found: dict[str, list[Patch]] = {}
        # Opening by a square is quick, and leaves all that opening by a disc will.
        rough = cv2.morphologyEx(np.minimum(painted, 1), cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
        for contour in cv2.findContours(rough, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, w, h = cv2.boundingRect(contour)
            inside = np.zeros((h, w), np.uint8)
            cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
            for number, colour in enumerate(self.paints, 1):
                mask = inside & (painted[y : y + h, x : x + w] == number)
                if cv2.countNonZero(mask) < SMALLEST_MM2 * PER_MM**2:
                    continue
                count, labels = cv2.connectedComponents(_cores(mask))
                for label in range(1, count):
                    pixels = np.argwhere(labels == label)[:, ::-1] + (x, y)
                    if SMALLEST_MM2 <= len(pixels) / PER_MM**2 <= LARGEST_MM2:
                        patch = _down_to_the_foot(scene, painted, number, pixels)
                        if left < patch.foot[0] < right and top < patch.foot[1] < bottom:
                            _add(found.setdefault(colour, []), patch, scene)
        return found

    def _painted(self, scene: Scene) -> Image:
        """For each pixel of solid colour, which paint it is, counted from 1."""
        gaps = np.array([hue_gaps(paint.hue) for paint in self.paints.values()])
        spreads = np.array([paint.spread for paint in self.paints.values()])
        which = np.where(gaps.min(0) <= spreads[gaps.argmin(0)], gaps.argmin(0) + 1, 0).astype(np.uint8)
        # A Bot may lean over the border, whose own colours are no pieces.
        within, area = scene.changed.copy(), window(grown(self._grid.area, TALLEST_MM))
        within[window(self._grid.area)] = 1
        painted = np.zeros_like(within)
        painted[area] = cv2.LUT(scene.hue[area], which) * (_solid(scene.paint[area]) & within[area])
        return painted


def _add(patches: list[Patch], new: Patch, scene: Scene) -> None:
    """A neck or a sticker can part a Bot in two."""
    for n, old in enumerate(patches):
        if np.linalg.norm(old.whole.mean(0) - new.whole.mean(0)) < 20:
            whole = np.vstack([old.whole, new.whole])
            patches[n] = Patch(np.vstack([old.core, new.core]), whole, _foot(whole, scene.pose.lean(old.foot)))
            return
    patches.append(new)


def _solid(saturation: Image) -> Image:
    strongest = cv2.dilate(saturation, np.ones((7, 7), np.uint8))
    return np.asarray(
        (saturation >= PALEST) & (saturation >= cv2.convertScaleAbs(strongest, alpha=SOLID_SHARE)), np.uint8
    )


def _cores(mask: Image) -> Image:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(THINNEST_MM * PER_MM), borderValue=(0,))


def _down_to_the_foot(scene: Scene, painted: Image, number: int, pixels: Points) -> Patch:
    core = (pixels + 0.5) / PER_MM
    lean = scene.pose.lean(core.mean(0))
    sweep = np.vstack([core, core - lean * TALLEST_MM * 0.6])
    area = window(grown((*sweep.min(0), *sweep.max(0)), 4))
    corner = np.array([area[1].start, area[0].start])
    reach = np.zeros_like(painted[area])
    paint(reach, sweep - corner / PER_MM, 3)
    reach &= (painted[area] == number) & scene.changed[area]
    xs, ys = (pixels - corner).T
    reach[ys, xs] = 1
    _, labels = cv2.connectedComponents(reach)
    whole = (np.argwhere(labels == labels[ys[0], xs[0]])[:, ::-1] + corner + 0.5) / PER_MM
    return Patch(core, whole, _foot(whole, lean))


def _is_lying(core: Points, lean: Points) -> bool:
    """Standing, a Bot is longer than it is wide only in the direction in which it leans."""
    for angle in np.linspace(0, np.pi, 8, endpoint=False):
        way = np.array([np.cos(angle), np.sin(angle)])
        if np.ptp(core @ way) > WIDEST_MM + TALLEST_MM * abs(lean @ way):
            return True
    return False


def _foot(points: Points, lean: Points) -> Points:
    away = points @ (lean / (np.linalg.norm(lean) + 1e-9))
    return np.asarray(points[away <= np.percentile(away, 1) + FOOT_MM].mean(0))
