"""Finds the tokens by their rings, also where a Bot hides a part of one."""

from collections.abc import Iterable
from functools import cache

import cv2
import numpy as np

from kit.mindz.plan import TOKEN_MM, TOKEN_RING_MM, Plan
from vision.images import Image
from vision.mindz.bots import OFF_CENTRE, Bot
from vision.mindz.paints import PRINTED
from vision.scene import PER_MM, Scene, around, hue_gap, window
from vision.sight import CannotSee

PALEST = 30  # saturation, of 255: a thin ring, blurred and under glare
WORTH_A_LOOK_MM2 = 30  # of unexplained change round a circle
LEAST_IN_VIEW = 0.3  # of a ring
RING_SHARE = 0.7  # of what is in view, that must have the token's colour
HUE_SPREAD = 38  # degrees; printers differ, and rings need only be told from each other


@cache
def _ring() -> Image:
    """The middle of the printed ring, as weights that sum to 1."""
    half = int(TOKEN_RING_MM[1] * PER_MM)
    radius = np.hypot(*np.mgrid[-half : half + 1, -half : half + 1]) / PER_MM
    ring = (np.abs(radius - sum(TOKEN_RING_MM) / 2) < 0.8).astype(np.float32)
    return np.asarray(ring / ring.sum())


def find_tokens(scene: Scene, plan: Plan, bots: Iterable[Bot]) -> dict[str, frozenset[str]]:
    """The circles of each colour's tokens, but for those on its own END."""
    in_view = np.ones_like(scene.changed)
    for bot in bots:
        hull = cv2.convexHull(np.rint(bot.outline * PER_MM).astype(np.int32))
        cv2.fillConvexPoly(in_view, hull, (0,))
        cv2.polylines(in_view, [hull], True, (0,), 3)
    unexplained = cv2.subtract(scene.changed, scene.explained)
    tokens: dict[str, frozenset[str]] = {}
    for circle, centre in plan.circles.items():
        if cv2.countNonZero(unexplained[window(around(centre, plan.pitch / 2))]) < WORTH_A_LOOK_MM2 * PER_MM**2:
            continue
        area = window(around(centre, plan.pitch / 2 + TOKEN_MM / 2))
        visible = cv2.matchTemplate(in_view[area].astype(np.float32), _ring(), cv2.TM_CCORR)
        inked = in_view[area] & (scene.saturation[area] >= PALEST)
        for colour, paint in PRINTED.items():
            ring = (inked & (hue_gap(scene.hue[area], paint.hue) <= HUE_SPREAD)).astype(np.float32)
            if ring.sum() < WORTH_A_LOOK_MM2 * PER_MM**2:
                continue
            hits = cv2.matchTemplate(ring, _ring(), cv2.TM_CCORR)
            hits[(visible < LEAST_IN_VIEW) | (hits < RING_SHARE * visible)] = 0
            _, best, _, (x, y) = cv2.minMaxLoc(cv2.GaussianBlur(hits, (3, 3), 0))
            at = (np.array([area[1].start + x, area[0].start + y]) + len(_ring()) / 2) / PER_MM
            if circle == plan.board.end[colour]:
                # Collected tokens lie in a heap here, perhaps under their Bot.
                if best > 0 or any(bot.circle == circle for bot in bots):
                    scene.explain(np.array([centre]), plan.pitch / 2 + 2)
            elif best > 0.2 and np.abs(at - centre).max() < plan.pitch / 2 - 1:
                if np.linalg.norm(at - centre) > OFF_CENTRE * plan.pitch:
                    raise CannotSee("sight.token_between", circle=circle)
                tokens[colour] = tokens.get(colour, frozenset()) | {circle}
                scene.explain(at[None], TOKEN_MM / 2 + 2.5)
    return tokens
