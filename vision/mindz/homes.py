"""Finds a Bot on a START or END of its own colour, where it shows only by the artwork that it hides."""

import cv2
import numpy as np

from engine.mindz.words import bot_name
from kit.mindz.plan import Grid
from vision.images import Image, Points, disc
from vision.mindz.bots import TALLEST_MM, Bot, BotFinder, Patch
from vision.mindz.paints import Paint
from vision.scene import PER_MM, Scene, around, hue_gap, paint, window
from vision.sight import CannotSee

MIDDLE = 0.26  # of the pitch: the part of a circle that any piece on it covers much of
COVERED, BARE = 0.72, 0.8  # the share of the artwork there that still shows
CHANGED_MM2, CHANGE_WEIGHT = 30, 0.12  # a sticker or a shaded side differs outright, and counts for this much
BLANK = 0.006  # detail below this is no artwork to go by
TOKEN_MIDDLE_MM = 16  # across: white and picture, with no Bot's hue
CLEAN, STOOD_ON = 0.025, 0.06  # the share of it that has


def find_bots(scene: Scene, empty: Image, grid: Grid, finder: BotFinder) -> dict[str, Bot]:
    patches, board = finder.patches(scene), grid.board
    bots = {}
    for colour, own in finder.paints.items():
        hiding = np.zeros_like(scene.changed)
        for other, theirs in patches.items():
            for patch in theirs if other != colour else ():
                paint(hiding, patch.whole, 2)
        mine = patches.get(colour, [])
        for circle in (board.start[colour], board.end[colour]):
            centre = np.array(grid.circles[circle])
            above = [patch for patch in mine if _rises_from(patch, centre, scene)]
            if len(above) < len(mine):  # it stands elsewhere
                continue
            shows = _still_shows(scene, empty, hiding, centre, grid.pitch * MIDDLE)
            if _has_changed(scene, hiding, centre, grid.pitch * 0.33):
                shows -= CHANGE_WEIGHT
            taken = _token_covered(scene, own, centre, grid) if circle == board.end[colour] else 1.0
            if shows > BARE or taken < CLEAN:
                continue
            if not above and (shows > COVERED or taken < STOOD_ON):
                raise CannotSee("sight.at_home", bot=bot_name(colour), circle=circle)
            if not above and _is_another_colour(scene, own, hiding, centre, grid.pitch * MIDDLE):
                continue
            bots[colour] = Bot(circle, np.vstack([centre[None], *(patch.whole for patch in above)]))
            lean = scene.pose.lean(centre) * TALLEST_MM * 0.7
            scene.explain(np.array([centre, centre + lean]), grid.pitch * 0.42, f"{colour} {circle}")
            scene.explain(bots[colour].outline, 3)
            break
        if mine and colour not in bots:
            bots[colour] = finder.place(scene, colour, mine)
    return bots


def _rises_from(patch: Patch, centre: Points, scene: Scene) -> bool:
    """Whether the patch may be the upper part of a Bot that stands there."""
    line = centre + np.linspace(0, TALLEST_MM * 0.7, 8)[:, None] * scene.pose.lean(centre)
    return bool(np.linalg.norm(line - patch.foot, axis=1).min() < 17)


def _middle(hiding: Image, centre: Points, radius: float) -> tuple[tuple[slice, slice], Image]:
    area = window(around(centre, radius + 4))
    ys, xs = np.mgrid[area]
    return area, (np.hypot(xs + 0.5 - centre[0] * PER_MM, ys + 0.5 - centre[1] * PER_MM) < radius * PER_MM) & (
        hiding[area] == 0
    )


def _has_changed(scene: Scene, hiding: Image, centre: Points, radius: float) -> bool:
    area, middle = _middle(hiding, centre, radius)
    return bool(scene.changed[area][middle].sum() > CHANGED_MM2 * PER_MM**2)


def _detail(picture: Image, area: tuple[slice, slice]) -> Image:
    log = np.log(cv2.cvtColor(picture[area], cv2.COLOR_BGR2GRAY) + np.float32(10))
    return np.asarray(cv2.GaussianBlur(log, (0, 0), 0.8) - cv2.GaussianBlur(log, (0, 0), 3))


def _still_shows(scene: Scene, empty: Image, hiding: Image, centre: Points, radius: float) -> float:
    """About 1 for a bare circle, in shadow or not, and about 0 for one that is covered."""
    area, middle = _middle(hiding, centre, radius)
    if middle.sum() < 0.3 * np.pi * (radius * PER_MM) ** 2:
        return 1.0
    was, now = (_detail(picture, area)[middle] for picture in (empty, scene.colour))
    was, now = was - np.median(was), now - np.median(now)
    if was.std() < BLANK:
        return 1.0
    # The strongest strokes are the least touched by noise. A piece's own edges must not outweigh them.
    strokes = np.abs(was) > np.percentile(np.abs(was), 85)
    return float(np.clip(now[strokes] / was[strokes], 0, 1.2).mean())


def _painted(scene: Scene, own: Paint, area: tuple[slice, slice]) -> Image:
    saturation = cv2.cvtColor(scene.colour[area], cv2.COLOR_BGR2HSV)[..., 1]
    near = hue_gap(scene.hue[area], own.hue) <= own.spread
    usual = np.percentile(saturation[near], 80) if near.any() else 255
    return np.asarray(near & (saturation > 0.6 * usual))


def _token_covered(scene: Scene, own: Paint, centre: Points, grid: Grid) -> float:
    """The least share of paint in any disc near the centre that could be a token's middle."""
    painted = _painted(scene, own, window(around(centre, TOKEN_MIDDLE_MM / 2 + grid.pitch * 0.15)))
    kernel = disc(TOKEN_MIDDLE_MM * PER_MM).astype(np.float32)
    return float(cv2.matchTemplate(painted.astype(np.float32), kernel / kernel.sum(), cv2.TM_CCORR).min())


def _is_another_colour(scene: Scene, own: Paint, hiding: Image, centre: Points, radius: float) -> bool:
    area, middle = _middle(hiding, centre, radius)
    return bool(_painted(scene, own, area)[middle].mean() < 0.3)
