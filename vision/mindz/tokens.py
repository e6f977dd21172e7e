"""Finds the tokens by their rings, also where a Bot hides a part of one."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from kit.mindz.plan import TOKEN_MM, TOKEN_RING_MM, Grid
from vision.images import Image, disc
from vision.mindz.bots import OFF_CENTRE, Bot
from vision.mindz.paints import PRINTED, Paint
from vision.scene import PER_MM, Scene, around, hue_gap, hue_gaps, paint, window
from vision.sight import CannotSee

PALEST = 26  # saturation, of 255: a thin ring, blurred and under glare
WORTH_A_LOOK_MM2 = 30  # of unexplained change round a circle
LEAST_IN_VIEW = 0.42  # of a ring
RING_SHARE = 0.7  # of what is in view, that must have the token's colour
PALER_INSIDE = 0.5  # of the ring's colour; more than that is a disc in the artwork
UNDER_A_BOT = 0.9  # the same share, where a Bot's own edge might pass for the ring
PALER_OUTSIDE = 0.55  # of the ring's colour; more than that is the edge of something larger
NEW_SHARE = 0.55  # of the ring, that must have more of that colour than the artwork under it
PICTURE_HUE = 48  # the yellow in the tokens' pictures
NO_LIKENESS = 58  # degrees of hue
HUE_SPREAD = 38  # degrees; printers differ, and rings need only be told from each other


class Ring(NamedTuple):
    strength: float
    share: float  # of what is in view, that has the colour
    scale: float
    x: float
    y: float


@cache
def _shapes(scale: float) -> list[Image]:
    """The printed ring, the picture inside it, and the board just outside it, as weights that sum to 1."""
    half = int((TOKEN_MM / 2 + 2) * PER_MM * scale)
    radius = np.hypot(*np.mgrid[-half : half + 1, -half : half + 1]) / PER_MM / scale
    ring, middle = np.abs(radius - sum(TOKEN_RING_MM) / 2) < 0.8, radius < TOKEN_RING_MM[0] - 1.5
    outside = np.abs(radius - TOKEN_MM / 2 - 1.2) < 0.6
    return [(shape / shape.sum()).astype(np.float32) for shape in (ring, middle, outside)]


class TokenFinder:
    def __init__(self, grid: Grid, scales: Sequence[float] = (1,)) -> None:
        """`scales` are the sizes that a token may seem."""
        self._grid, self._scales, self._usual_scale = grid, scales, 1.0
        self._known: dict[str, tuple[int, dict[str, Ring]]] = {}  # each circle's rings, and their age

    def find(self, scene: Scene, bots: Collection[Bot]) -> dict[str, frozenset[str]]:
        """The circles of each colour's tokens, but for those on its own END."""
        grid, in_view = self._grid, np.ones_like(scene.changed)
        for bot in bots:
            paint(in_view, bot.outline, 1.5, 0)
        unexplained, standing = cv2.subtract(scene.changed, scene.explained), {bot.circle for bot in bots}
        tokens: dict[str, frozenset[str]] = {}
        for circle, centre in grid.circles.items():
            own = window(around(centre, grid.pitch / 2))
            if cv2.countNonZero(unexplained[own]) < WORTH_A_LOOK_MM2 * PER_MM**2:
                continue
            # Collected tokens lie in a heap on their END, perhaps under their Bot.
            collector = next((colour for colour, end in grid.board.end.items() if end == circle), None)
            if collector and (circle in standing or _is_a_heap(scene, own, PRINTED[collector])):
                scene.explain(np.array([centre]), grid.pitch / 2 + 2)
            for colour, ring in self._rings(scene, circle, in_view, circle in standing).items():
                at = np.array([ring.x, ring.y])
                doubtful = circle in standing and ring.share < UNDER_A_BOT
                if colour == collector or doubtful or np.abs(at - centre).max() >= grid.pitch / 2 - 1:
                    continue
                if np.linalg.norm(at - centre) > OFF_CENTRE * grid.pitch:
                    raise CannotSee("sight.token_between", circle=circle)
                tokens[colour] = tokens.get(colour, frozenset()) | {circle}
                scene.explain(at[None], ring.scale * TOKEN_MM / 2 + 2.5, f"{colour} token {circle}")
        return tokens

    def _rings(self, scene: Scene, circle: str, in_view: Image, under_a_bot: bool) -> dict[str, Ring]:
        box = around(self._grid.circles[circle], self._grid.pitch / 2 + TOKEN_MM / 2 + 2)
        if circle in self._known and self._known[circle][0] == scene.age(box):
            return self._known[circle][1]
        area, rings = window(box), {}
        # With a free choice of size, the paint round a Bot's sticker would pass for a ring.
        scales = [self._usual_scale] if under_a_bot else self._scales
        for colour, ink in PRINTED.items():
            strength = _strength(scene.hue[area], scene.saturation[area], ink) * in_view[area]
            bare = _strength(scene.bare[area][..., 0], scene.bare[area][..., 1], ink)
            added = cv2.subtract(strength, cv2.convertScaleAbs(bare, alpha=1.15))
            if np.count_nonzero((added > PALEST / 2) & scene.changed[area]) < WORTH_A_LOOK_MM2 * PER_MM**2 / 4:
                continue
            if found := [ring for scale in scales if (ring := _best_ring(strength, added, in_view[area], scale))]:
                ring = max(found)
                self._usual_scale = ring.scale
                rings[colour] = ring._replace(x=(area[1].start + ring.x) / PER_MM, y=(area[0].start + ring.y) / PER_MM)
        self._known[circle] = (scene.age(box), rings)
        return rings


def _strength(hue: Image, saturation: Image, ink: Paint) -> Image:
    """How much of the ink's colour each pixel has."""
    closeness = np.cos(np.minimum(hue_gaps(ink.hue) / NO_LIKENESS, 1) * np.pi / 2)
    return cv2.multiply(saturation, cv2.LUT(hue, np.rint(closeness * 255).astype(np.uint8)), scale=1 / 255)


def _is_a_heap(scene: Scene, area: tuple[slice, slice], ink: Paint) -> bool:
    """Tokens of that colour: what is new there has some of it, and no patch of another."""
    hue, saturation = scene.hue[area], scene.saturation[area]
    own = hue_gap(hue, ink.hue) <= HUE_SPREAD
    foreign = (saturation >= 2 * PALEST) & ~own & (hue_gap(hue, PICTURE_HUE) > 25)
    other = cv2.subtract(scene.changed[area], scene.explained[area]) * foreign
    has_own = np.count_nonzero(own & (saturation >= PALEST)) > WORTH_A_LOOK_MM2 * PER_MM**2
    return bool(has_own and not cv2.morphologyEx(other, cv2.MORPH_OPEN, disc(6 * PER_MM), borderValue=(0,)).any())


def _best_ring(strength: Image, added: Image, in_view: Image, scale: float) -> Ring | None:
    """Of this size, with its centre in pixels. `added` is the strength beyond the artwork's own."""
    ring, middle, outside = _shapes(scale)

    def mean(picture: Image, shape: Image) -> Image:
        return cv2.matchTemplate(picture.astype(np.float32), shape, cv2.TM_CCORR)

    hits = mean(strength >= PALEST, ring)
    if hits.max() < RING_SHARE * LEAST_IN_VIEW:
        return None
    visible = np.ones_like(hits) if in_view.all() else mean(in_view, ring)
    hits[(visible < LEAST_IN_VIEW) | (hits < RING_SHARE * visible)] = 0
    if not hits.any():
        return None
    on_ring = mean(strength, ring) / (visible + 1e-3)
    inside = mean(strength, middle) / np.maximum(mean(in_view, middle), 0.2)
    hits[(inside > PALER_INSIDE * on_ring) | (mean(added > PALEST / 2, ring) < NEW_SHARE * visible)] = 0
    hits[mean(added, outside) > PALER_OUTSIDE * mean(added, ring)] = 0
    _, _, _, (x, y) = cv2.minMaxLoc(cv2.GaussianBlur(hits * on_ring, (3, 3), 0))
    if not hits[y, x]:
        return None
    return Ring(hits[y, x] * on_ring[y, x], hits[y, x] / visible[y, x], scale, x + len(ring) / 2, y + len(ring) / 2)
