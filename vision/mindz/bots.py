"""Finds what may be a Bot: a solid patch of its paint that hides the artwork, placed by its end nearest the camera."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from kit.mindz.plan import Grid
from vision.comparer import CLEAR, HIDDEN
from vision.images import Image, Points, disc, square
from vision.mindz.paints import Palette
from vision.pose import Box
from vision.scene import MASK_PER_MM, WHITE, Area, Scene, bounds, fill, grown, places_of, window

SOLID_SHARE = 0.5  # of the strongest colour nearby
LINE_MM = 7  # the widest that a line of the artwork seems
THINNEST_MM = 7  # a Bot is thicker, and two stacked tokens' rings are not
SMALLEST_MM2, LARGEST_MM2 = 70, 1500
TALLEST_MM, WIDEST_MM = 40, 29
LONGEST_MM = 50  # of a Bot that lies down
FOOT_MM = 16  # across
OFF_CENTRE = 0.4  # of the pitch; further out, a piece is between circles
STICKER_SLACK_MM = 2
SAME_PLACE_MM = 5
OVERHANG_MM = 28
SAME_BOT_MM = 22  # a neck or a sticker can part a Bot in two
UNLIKE = 0.85  # a patch that is mostly further than this from a paint is something else
BLEACHED = 0.87 * WHITE  # in every channel
SHOWS_THROUGH = 75  # percent of the artwork's contrast, under a patch that is only a shadow

_WAYS = np.array([np.cos(np.arange(8) * np.pi / 8), np.sin(np.arange(8) * np.pi / 8)])


@dataclass(frozen=True, eq=False)
class Patch:
    """A Bot-sized patch of one paint."""

    colour: str
    core: Points  # its solid part
    whole: Points  # the outline, with the thinner paint that joins it on the camera's side
    foot: Points
    circle: str  # the nearest to its foot
    lean: Points
    length: float  # beyond what its height could add
    unlikeness: float


class _Blob(NamedTuple):
    """A part of a mask, and where it begins."""

    mask: Image
    corner: Area

    @property
    def box(self) -> Box:
        (top, left), (height, width) = (self.corner[0].start, self.corner[1].start), self.mask.shape
        return left / MASK_PER_MM, top / MASK_PER_MM, (left + width) / MASK_PER_MM, (top + height) / MASK_PER_MM

    def within(self, other: "_Blob") -> Image:
        """Its pixels that belong to a smaller one too, in that one's place."""
        top, left = (other.corner[n].start - self.corner[n].start for n in (0, 1))
        return cv2.bitwise_and(other.mask, self.mask[top : top + len(other.mask), left : left + other.mask.shape[1]])


class PatchFinder:
    """Finds the patches whose foot is on the board. A Bot may lean over its border."""

    def __init__(self, grid: Grid, palette: Palette) -> None:
        self._grid, self._palette, self._area = grid, palette, window(grown(grid.area, OVERHANG_MM))
        self._last: dict[tuple[int, ...], list[Patch]] = {}  # by the place and the age of the thing they are in

    def find(self, scene: Scene) -> list[Patch]:
        area = self._area
        # A thing between two lines that show hides neither, so its colour alone must count here.
        things: Image = scene.changed[area] | (scene.shows[area] < HIDDEN).view(np.uint8)
        # Where a piece covers a line of its own colour, nothing differs.
        things = cv2.morphologyEx(things, cv2.MORPH_CLOSE, square(LINE_MM * MASK_PER_MM))
        things = cv2.subtract(things, cv2.subtract(scene.cover[area], scene.unexplained[area]))  # pencils
        earlier, self._last = self._last, {}
        for thing in _parts(things, area):
            key = (*(round(mm / SAME_PLACE_MM) for mm in thing.box), scene.age(thing.box))
            self._last[key] = (
                earlier[key] if key in earlier else _without_stickers(list(self._patches_in(scene, thing)))
            )
        return [patch for patches in self._last.values() for patch in patches]

    def _patches_in(self, scene: Scene, thing: _Blob) -> Iterator[Patch]:
        colours = scene.colour[thing.corner]
        painted, close = self._palette.which(colours, thing.mask)
        # Blur must not fatten a thin ring, nor fill it.
        saturation = cv2.extractChannel(cv2.cvtColor(colours, cv2.COLOR_BGR2HSV), 1)
        solid = saturation >= cv2.convertScaleAbs(cv2.dilate(saturation, square(5)), alpha=SOLID_SHARE)
        for number, (colour, paint) in enumerate(self._palette.paints.items(), 1):
            mask = (painted == number if paint.is_grey or paint.sticker else (painted == number) & solid).view(np.uint8)
            if cv2.countNonZero(mask) < SMALLEST_MM2 * MASK_PER_MM**2 / 2:
                continue
            mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc(3))
            for blobs in _gathered(_blobs(_with_stickers(mask) if paint.sticker else mask, thing.corner)):
                patch = self._patch(scene, colour, _Blob(mask, thing.corner), blobs)
                if patch is None or patch.length > WIDEST_MM:
                    # A Bot may run into a hand or a shadow of nearly its colour. Then only a close match counts.
                    strict = _Blob(mask & close, thing.corner)
                    parts = _gathered([part for blob in blobs for part in _blobs(strict.within(blob), blob.corner)])
                    if closer := list(filter(None, (self._patch(scene, colour, strict, part) for part in parts))):
                        yield from closer
                        continue
                if patch:
                    yield patch

    def _patch(self, scene: Scene, colour: str, painted: _Blob, blobs: list[_Blob]) -> Patch | None:
        if sum(cv2.countNonZero(blob.mask) for blob in blobs) > LARGEST_MM2 * MASK_PER_MM**2:
            return None
        core, paint = np.vstack([places_of(*blob) for blob in blobs]), self._palette.paints[colour]
        lean = scene.pose.lean(core[len(core) // 2])
        # Standing, a Bot is longer than it is wide only in the direction in which it leans.
        length = float((np.ptp(core @ _WAYS, axis=0) - TALLEST_MM * np.abs(lean @ _WAYS)).max())
        xs, ys = (core * MASK_PER_MM).astype(int).T
        if length > LONGEST_MM or ((shows := scene.shows[ys, xs]).min() > CLEAR and shows.mean() > SHOWS_THROUGH):
            return None
        unlike = np.sort(paint.unlikeness_of(scene.colour[ys, xs]))
        if (usual := float(unlike[len(unlike) // (5 if paint.sticker else 2)])) > UNLIKE:
            return None
        whole = _down_to_the_foot(*painted, core, lean)
        away = whole @ (lean / (math.hypot(*lean) + 1e-9))
        x, y = foot = whole[away <= away.min() + 1 + FOOT_MM].mean(0)
        left, top, right, bottom = self._grid.area
        if not (left < x < right and top < y < bottom):
            return None
        circle = min(self._grid.circles.items(), key=lambda item: math.dist(item[1], (x, y)))[0]
        return Patch(colour, core, cv2.convexHull(whole.astype(np.float32))[:, 0], foot, circle, lean, length, usual)


def _without_stickers(patches: list[Patch]) -> list[Patch]:
    """One Bot's sticker may have the paint of another."""

    def lies_on(patch: Patch, other: Patch) -> bool:
        corners = cv2.convexHull(patch.core.astype(np.float32))[:, 0].tolist()
        return all(cv2.pointPolygonTest(other.whole, corner, True) > -STICKER_SLACK_MM for corner in corners)

    return [p for p in patches if not any(len(o.core) > len(p.core) and lies_on(p, o) for o in patches)]


def _with_stickers(mask: Image) -> Image:
    """Fills what a rim of paint runs round. A token's ring is wider than that."""
    filled = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc(THINNEST_MM * MASK_PER_MM))
    for outline in cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(outline)
        if min(w, h) / MASK_PER_MM > THINNEST_MM and max(w, h) / MASK_PER_MM < LONGEST_MM + FOOT_MM:
            hull, part = np.zeros((h, w), np.uint8), np.s_[y : y + h, x : x + w]
            cv2.fillConvexPoly(hull, cv2.convexHull(outline) - (x, y), (1,))
            if cv2.countNonZero(hull & mask[part]) > 0.3 * cv2.countNonZero(hull):
                filled[part] = cv2.max(filled[part], hull)
    return filled


def _parts(mask: Image, area: Area) -> list[_Blob]:
    """The connected parts of the mask of an area that are as large as a Bot."""
    parts, least = [], SMALLEST_MM2 * MASK_PER_MM**2
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(outline)
        if w * h < least:
            continue
        inside = cv2.drawContours(np.zeros((h, w), np.uint8), [outline], 0, (1,), cv2.FILLED, offset=(-x, -y))
        if cv2.countNonZero(own := cv2.bitwise_and(inside, mask[y : y + h, x : x + w])) >= least:
            top, left = area[0].start + y, area[1].start + x
            parts.append(_Blob(own, np.s_[top : top + h, left : left + w]))
    return parts


def _blobs(mask: Image, area: Area) -> list[_Blob]:
    """Those that are as thick as a Bot too."""
    return _parts(cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(THINNEST_MM * MASK_PER_MM), borderValue=(0,)), area)


def _gathered(blobs: list[_Blob]) -> list[list[_Blob]]:
    """Those of each Bot."""

    def middle(blob: _Blob) -> tuple[float, float]:
        left, top, right, bottom = blob.box
        return (left + right) / 2, (top + bottom) / 2

    bots: list[list[_Blob]] = []
    for blob in blobs:
        if same := next((parts for parts in bots if math.dist(middle(parts[0]), middle(blob)) < SAME_BOT_MM), None):
            same.append(blob)
        else:
            bots.append([blob])
    return bots


def _down_to_the_foot(mask: Image, area: Area, core: Points, lean: Points) -> Points:
    """`mask` is the paint within the `area`."""
    corner = np.array([area[1].start, area[0].start]) / MASK_PER_MM
    hull = cv2.convexHull((core - corner).astype(np.float32))[:, 0]
    sweep = np.vstack([hull, hull - lean * TALLEST_MM * 0.6])
    part = window(grown(bounds(sweep), 4))
    reach = np.zeros_like(mask[part])
    fill(reach, sweep, 2.5, corner=part)
    reach &= mask[part]
    xs, ys = ((core - corner) * MASK_PER_MM - (part[1].start, part[0].start)).astype(int).T
    reach[ys, xs] = 1
    count, labels = cv2.connectedComponents(reach)
    joined = np.bincount(labels[ys, xs], minlength=count) > 0
    return np.asarray(places_of(joined.take(labels.astype(int)).view(np.uint8), part) + corner)


def covered_round(scene: Scene, patch: Patch) -> tuple[float, float]:
    """The share of its surroundings that something unexplained covers, and of the place where more of it could be."""
    area = window(grown(bounds(patch.whole), 18))
    # Glare wipes out the lines round a Bot, and leaves bare paper. A white sleeve is wider than that.
    bleached = scene.colour[area].min(2) >= BLEACHED
    unexplained = scene.unexplained[area] & ((~bleached).view(np.uint8) | scene.arms[area])
    if cv2.countNonZero(unexplained) < SMALLEST_MM2 * MASK_PER_MM**2:
        return 0, 0
    own, below = np.zeros_like(unexplained), np.zeros_like(unexplained)
    fill(own, patch.whole, 4, corner=area)
    around = cv2.dilate(own, square(16 * MASK_PER_MM)) - own
    fill(below, np.array([patch.foot, patch.foot - patch.lean * TALLEST_MM * 0.6]), FOOT_MM / 2, corner=area)
    lost = cv2.countNonZero(below & around & unexplained) / (FOOT_MM * MASK_PER_MM) ** 2
    return cv2.countNonZero(around & unexplained) / max(1, cv2.countNonZero(around)), lost
