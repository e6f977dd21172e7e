"""Finds the tokens by their rings, also where a Bot hides a part of one."""

from collections.abc import Collection, Sequence
from functools import cache

import cv2
import numpy as np

from kit.mindz.plan import TOKEN_MM, TOKEN_RING_MM, Grid
from vision.images import Image
from vision.mindz.bots import OFF_CENTRE, Bot
from vision.mindz.paints import PRINTED
from vision.scene import PER_MM, Scene, around, hue_gap, paint, window
from vision.sight import CannotSee

PALEST = 30  # saturation, of 255: a thin ring, blurred and under glare
WORTH_A_LOOK_MM2 = 30  # of unexplained change round a circle
LEAST_IN_VIEW = 0.3  # of a ring
RING_SHARE = 0.7  # of what is in view, that must have the token's colour
HUE_SPREAD = 38  # degrees; printers differ, and rings need only be told from each other


@cache
def _ring(scale: float) -> Image:
    """The middle of the printed ring, as weights that sum to 1."""
    half = int(TOKEN_RING_MM[1] * PER_MM * scale)
    radius = np.hypot(*np.mgrid[-half : half + 1, -half : half + 1]) / PER_MM
    ring = (np.abs(radius - scale * sum(TOKEN_RING_MM) / 2) < 0.8).astype(np.float32)
    return np.asarray(ring / ring.sum())


def find_tokens(scene: Scene, grid: Grid, bots: Collection[Bot], scales: Sequence[float] = (1,)) -> dict[str, frozenset[str]]:
    """The circles of each colour's tokens, but for those on its own END. `scales` are the sizes that a token may seem."""
    in_view = np.ones_like(scene.changed)
    for bot in bots:
        paint(in_view, bot.outline, 1, 0)
    unexplained = cv2.subtract(scene.changed, scene.explained)
    tokens: dict[str, frozenset[str]] = {}
    for circle, centre in grid.circles.items():
        own = window(around(centre, grid.pitch / 2))
        if cv2.countNonZero(unexplained[own]) < WORTH_A_LOOK_MM2 * PER_MM**2:
            continue
        area = window(around(centre, grid.pitch / 2 + TOKEN_MM / 2))
        for colour, ink in PRINTED.items():
            ring = in_view[area] & (scene.saturation[area] >= PALEST) & (hue_gap(scene.hue[area], ink.hue) <= HUE_SPREAD)
            if cv2.countNonZero(ring & scene.changed[area]) < WORTH_A_LOOK_MM2 * PER_MM**2 / 2:
                continue
            best, scale, x, y = max(_best_ring(ring, in_view[area], scale) for scale in scales)
            at = np.array([area[1].start + x, area[0].start + y]) / PER_MM
            if circle == grid.board.end[colour]:
                # Collected tokens lie in a heap here, perhaps under their Bot.
                if best > 0 or any(bot.circle == circle for bot in bots):
                    scene.explain(np.array([centre]), grid.pitch / 2 + 2)
            elif best > 0.2 and np.abs(at - centre).max() < grid.pitch / 2 - 1:
                if np.linalg.norm(at - centre) > OFF_CENTRE * grid.pitch:
                    raise CannotSee("sight.token_between", circle=circle)
                tokens[colour] = tokens.get(colour, frozenset()) | {circle}
                scene.explain(at[None], scale * TOKEN_MM / 2 + 2.5, f"{colour} token {circle}")
    return tokens


def _best_ring(inked: Image, in_view: Image, scale: float) -> tuple[float, float, float, float]:
    """How much of a ring of this size shows at best, the size, and its centre in pixels."""
    ring = _ring(scale)
    hits = cv2.matchTemplate(inked.astype(np.float32), ring, cv2.TM_CCORR)
    visible = np.ones_like(hits) if in_view.all() else cv2.matchTemplate(in_view.astype(np.float32), ring, cv2.TM_CCORR)
    hits[(visible < LEAST_IN_VIEW) | (hits < RING_SHARE * visible)] = 0
    _, best, _, (x, y) = cv2.minMaxLoc(cv2.GaussianBlur(hits, (3, 3), 0))
    return best, scale, x + len(ring) / 2, y + len(ring) / 2
