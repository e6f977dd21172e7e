"""Finds the tokens by their rings, also where a Bot hides a part of one."""

from collections.abc import Collection, Sequence
from functools import cache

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
LEAST_IN_VIEW = 0.3  # of a ring
RING_SHARE = 0.7  # of what is in view, that must have the token's colour
PALER_INSIDE = 0.5  # of the ring's colour; more than that is a disc in the artwork
UNDER_A_BOT = 0.9  # the same share, where a Bot's own edge might pass for the ring
THICK_SHARE = 0.4  # of the way round, at which that colour may go on outside the token; more is a Bot
NEW_SHARE = 0.55  # of the ring, that must have more of that colour than the artwork under it
PICTURE_HUE = 48  # the yellow in the tokens' pictures
NO_LIKENESS = 52  # degrees of hue
HUE_SPREAD = 38  # degrees; printers differ, and rings need only be told from each other


@cache
def _shapes(scale: float) -> list[Image]:
    """The middle of the printed ring, the picture inside it, and the board just outside it, as weights that sum to 1."""
    half = int((TOKEN_MM / 2 + 2) * PER_MM * scale)
    radius = np.hypot(*np.mgrid[-half : half + 1, -half : half + 1]) / PER_MM / scale
    shapes = (
        np.abs(radius - sum(TOKEN_RING_MM) / 2) < 0.8,
        radius < TOKEN_RING_MM[0] - 1.5,
        np.abs(radius - TOKEN_MM / 2 - 1.2) < 0.6,
    )
    return [(shape / shape.sum()).astype(np.float32) for shape in shapes]


def find_tokens(
    scene: Scene, grid: Grid, bots: Collection[Bot], scales: Sequence[float] = (1,)
) -> dict[str, frozenset[str]]:
    """The circles of each colour's tokens, but for those on its own END. `scales` are the sizes that a token may seem."""
    in_view = np.ones_like(scene.changed)
    for bot in bots:
        paint(in_view, bot.outline, 1.5, 0)
    unexplained = cv2.subtract(scene.changed, scene.explained)
    tokens: dict[str, frozenset[str]] = {}
    for circle, centre in grid.circles.items():
        own = window(around(centre, grid.pitch / 2))
        if cv2.countNonZero(unexplained[own]) < WORTH_A_LOOK_MM2 * PER_MM**2:
            continue
        area = window(around(centre, grid.pitch / 2 + TOKEN_MM / 2 + 2))
        for colour, ink in PRINTED.items():
            if circle == grid.board.end[colour]:
                # Collected tokens lie in a heap here, perhaps under their Bot.
                if any(bot.circle == circle for bot in bots) or _is_a_heap(scene, own, ink):
                    scene.explain(np.array([centre]), grid.pitch / 2 + 2)
                continue
            strength = _strength(scene.hue[area], scene.saturation[area], ink) * in_view[area]
            new = strength > _strength(scene.bare[area][..., 0], scene.bare[area][..., 1], ink) * 1.15 + PALEST / 2
            if np.count_nonzero(new & scene.changed[area]) < WORTH_A_LOOK_MM2 * PER_MM**2 / 4:
                continue
            best, hit_share, scale, x, y = max(_best_ring(strength, in_view[area], new, scale) for scale in scales)
            at = np.array([area[1].start + x, area[0].start + y]) / PER_MM
            if any(bot.circle == circle for bot in bots) and hit_share < UNDER_A_BOT:
                continue
            if best > 0 and np.abs(at - centre).max() < grid.pitch / 2 - 1:
                if np.linalg.norm(at - centre) > OFF_CENTRE * grid.pitch:
                    raise CannotSee("sight.token_between", circle=circle)
                tokens[colour] = tokens.get(colour, frozenset()) | {circle}
                scene.explain(at[None], scale * TOKEN_MM / 2 + 2.5, f"{colour} token {circle}")
    return tokens


def _strength(hue: Image, saturation: Image, ink: Paint) -> Image:
    """How much of the ink's colour each pixel has."""
    closeness = np.cos(np.minimum(hue_gaps(ink.hue) / NO_LIKENESS, 1) * np.pi / 2)
    return cv2.multiply(saturation, cv2.LUT(hue, np.rint(closeness * 255).astype(np.uint8)), scale=1 / 255)


def _is_a_heap(scene: Scene, area: tuple[slice, slice], ink: Paint) -> bool:
    """Tokens of that colour: what is new there has some of it, and no patch of another."""
    coloured = scene.changed[area] & (scene.saturation[area] >= 2 * PALEST)
    own = hue_gap(scene.hue[area], ink.hue) <= HUE_SPREAD
    other = cv2.subtract(coloured & ~own & (hue_gap(scene.hue[area], PICTURE_HUE) > 25), scene.explained[area])
    has_own = (
        cv2.countNonZero(np.asarray(own & (scene.saturation[area] >= PALEST), np.uint8)) > WORTH_A_LOOK_MM2 * PER_MM**2
    )
    return has_own and not cv2.morphologyEx(other, cv2.MORPH_OPEN, disc(6 * PER_MM), borderValue=(0,)).any()


def _best_ring(strength: Image, in_view: Image, new: Image, scale: float) -> tuple[float, ...]:
    """The best ring of this size: its strength, the share of it in view that is inked, the size, and its centre."""
    ring, middle, outside = _shapes(scale)

    def mean(picture: Image, shape: Image) -> Image:
        return cv2.matchTemplate(picture.astype(np.float32), shape, cv2.TM_CCORR)

    hits = mean(strength >= PALEST, ring)
    visible = np.ones_like(hits) if in_view.all() else mean(in_view, ring)
    hits[(visible < LEAST_IN_VIEW) | (hits < RING_SHARE * visible)] = 0
    if not hits.any():
        return 0, 0, scale, 0, 0
    on_ring = mean(strength, ring) / (visible + 1e-3)
    inside = mean(strength, middle) / np.maximum(mean(in_view, middle), 0.2)
    hits[(inside > PALER_INSIDE * on_ring) | (mean(new, ring) < NEW_SHARE * visible)] = 0
    hits[mean(new, outside) > THICK_SHARE * visible] = 0
    _, _, _, (x, y) = cv2.minMaxLoc(cv2.GaussianBlur(hits * on_ring, (3, 3), 0))
    return (
        float(hits[y, x] * on_ring[y, x]),
        float(hits[y, x] / (visible[y, x] + 1e-3)),
        scale,
        x + len(ring) / 2,
        y + len(ring) / 2,
    )
