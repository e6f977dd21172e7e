"""Learns a boxed board. The four Bots say roughly where it lies and which way round; its circles say exactly."""

from collections.abc import Iterable

import cv2
import numpy as np

from engine.errors import NeurotableError
from engine.i18n.messages import _
from engine.mindz.rules.board import Board
from engine.mindz.rules.cards import COLOURS
from kit.mindz.plan import Grid
from vision.artwork import features, matched, peak
from vision.circles import edge_directions, ring_scores
from vision.images import Image, Points, shrunk
from vision.mindz.learnt import PITCH_MM, LearntBoard, grid_of, photo_box
from vision.mindz.paints import PRINTED
from vision.pose import Pose, fit_pose
from vision.scene import PER_MM, grown, window
from vision.sight import CannotSee

RADII = np.arange(0.2, 0.47, 0.025)  # of a circle, in pitches
ROUND_ENOUGH = 0.2  # of a perfect ring's score
ON_THE_GRID_MM = 3.5
FOUND_SHARE = 0.85  # of the circles; glare or a picture may hide the rest
_WIDTH = 640  # pixels, at which the Bots are looked for


class LearnError(NeurotableError):
    pass


def learn_board(empty: Image, setup: Image, board: Board) -> LearntBoard:
    """Raises LearnError, with what to do about it."""
    if empty.shape != setup.shape:
        raise LearnError(_("the two photos differ in size: take both with the table's camera"))
    if np.ptp(shrunk(setup, _WIDTH), axis=2).max() < 12:
        raise LearnError(_("the photos have no colours, so the Bots cannot be told apart"))
    grid = grid_of(board)
    try:
        pose = _fit_circles(empty, grid, _pose_from_bots(empty, setup, grid))
    except CannotSee:
        raise LearnError(
            _("the layout's circles are not in the photo: check the layout, and the Bots' STARTs")
        ) from None
    sharp = pose.flatten(empty, photo_box(grid), 2 * PER_MM)
    artwork = cv2.resize(sharp, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    white = _white(artwork[window(grid.area, PER_MM)])
    if (grey := _safe_grey(artwork, grid)) is not None:
        white = grey * (white / grey).max()
    return LearntBoard(
        board, cv2.multiply(artwork, np.full(artwork.shape, 235 / white), dtype=cv2.CV_8U), pose, dict(PRINTED)
    )


def _white(picture: Image) -> Points:
    """The brightest that each channel gets is the nearest thing to white on a board that has none."""
    return np.asarray(np.percentile(cv2.GaussianBlur(picture, (3, 3), 0).reshape(-1, 3), 99.5, axis=0) + 1)


def _safe_grey(artwork: Image, grid: Grid) -> Points | None:
    """The rules make the SAFE rings grey, so they show the colour of the light."""
    half, board = round(PITCH_MM * PER_MM / 2), grid.board
    plain = board.circles - board.safe - {*board.start.values(), *board.end.values()}
    if not (board.safe and plain):
        return None

    def typical(circles: Iterable[str]) -> Image:
        centres = (np.rint(np.array(grid.circles[circle]) * PER_MM).astype(int) for circle in circles)
        return np.asarray(np.median([artwork[y - half : y + half, x - half : x + half] for x, y in centres], axis=0))

    safe = typical(board.safe)
    differs = cv2.blur(np.abs(safe - typical(plain)).sum(2), (3, 3))
    return np.asarray(np.median(safe[differs >= np.percentile(differs, 90)], axis=0) + 1)


def _pose_from_bots(empty: Image, setup: Image, grid: Grid) -> Pose:
    before, after = shrunk(empty, _WIDTH), shrunk(setup, _WIDTH)
    there, here = matched(features(before), features(after))
    if len(there) >= 8 and (nudge := cv2.findHomography(here, there, cv2.RANSAC, 1.5)[0]) is not None:
        after = cv2.warpPerspective(after, nudge, before.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    ratio = np.log((after + np.float32(25)) / (before + np.float32(25)))
    ratio -= np.median(ratio, axis=(0, 1))
    change = np.abs(ratio).max(2) + np.ptp(ratio, axis=2)  # a Bot changes the colour too, and its shadow does not
    strength, spots, hues = cv2.GaussianBlur(change, (0, 0), 3), [], []
    hsv = cv2.cvtColor((after * (200 / _white(before))).clip(0, 255).astype(np.uint8), cv2.COLOR_BGR2HSV)
    for _bot in COLOURS:
        most, (x, y) = cv2.minMaxLoc(strength)[1::2]
        if most < 2.5 * np.median(strength) + 0.02:
            raise LearnError(_("the set-up photo must show all four Bots on their STARTs, and the other photo none"))
        near = np.s_[max(y - 7, 0) : y + 8, max(x - 7, 0) : x + 8]
        hues.append((change[near] * hsv[near][..., 1] * np.exp(2j * np.radians(hsv[near][..., 0], dtype=float))).sum())
        spots.append((x, y))
        cv2.circle(strength, (x, y), _WIDTH // 22, (0,), cv2.FILLED)
    offsets = np.array(spots) - np.mean(spots, axis=0)
    clockwise, colours = np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0])), grid.board.clockwise(COLOURS)
    wanted = np.radians([PRINTED[colour].hue for colour in colours])
    order = max((np.roll(clockwise, n) for n in range(4)), key=lambda o: np.cos(np.angle(hues)[o] - wanted).sum())
    starts = np.array([grid.circles[grid.board.start[colour]] for colour in colours])
    in_frame = (np.array(spots)[order] + 0.5) * empty.shape[1] / before.shape[1]
    return _affine_pose(starts, in_frame, (empty.shape[1], empty.shape[0]))


def _affine_pose(on_board: Points, in_frame: Points, size: tuple[int, int]) -> Pose:
    centred = (in_frame - np.array(size) / 2) / (max(size) / 2)
    affine = np.linalg.lstsq(np.c_[on_board, np.ones(len(on_board))], centred, rcond=None)[0].T
    return Pose(np.vstack([affine, (0, 0, 1)]), 0, size)


def _fit_circles(empty: Image, grid: Grid, pose: Pose) -> Pose:
    """Works outwards from the middle, where the Bots' guess is best, so that no circle is taken for its neighbour."""
    centres, box = np.array(list(grid.circles.values())), photo_box(grid)
    away = np.linalg.norm(centres - centres.mean(0), axis=1) / PITCH_MM
    reach, homes = round(0.45 * PITCH_MM), np.array([grid.circles[circle] for circle in grid.board.start.values()])

    def flattened() -> list[Image]:
        """Also with its thin lines wiped out: links can drown a faint disc, but a circle may be only an outline."""
        flat = pose.flatten(empty, box, 1)
        return [edge_directions(flat), edge_directions(cv2.medianBlur(flat, 7))]

    def roundness(radii: Iterable[float]) -> Image:
        return np.asarray(np.maximum.reduce([ring_scores(flat, radius) for flat in flats for radius in radii]))

    def near(scores: Image, centre: Points) -> Image:
        x, y = np.rint(centre).astype(int)
        return scores[y - reach : y + reach + 1, x - reach : x + reach + 1]

    def score(radius: float) -> float:
        scores = roundness([radius])
        return float(np.median([near(scores, centre).max() for centre in centres]))

    flats = flattened()
    scores = roundness(RADII[::2] * PITCH_MM)
    under_bots = [np.rint(home) + cv2.minMaxLoc(near(scores, home))[3] - reach for home in homes]
    pose = _affine_pose(homes, pose.to_frame(np.array(under_bots)), pose.size)
    flats = flattened()
    radius = max(RADII * PITCH_MM, key=score)
    for limit in [*np.arange(1.5, away.max() + 0.75, 0.75), np.inf, np.inf]:
        flats = flattened()
        scores = roundness([radius * 0.95, radius * 1.05])
        peaks = [(centre, peak(near(scores, centre), ROUND_ENOUGH)) for centre in centres[away <= limit]]
        pairs = np.array([(centre, np.rint(centre) + at - reach + 0.5) for centre, at in peaks if at is not None])
        if len(pairs) < 4:
            raise CannotSee("sight.no_board")
        on_board, seen = pairs[:, 0], pairs[:, 1]
        agree = cv2.findHomography(seen, on_board, cv2.RANSAC, ON_THE_GRID_MM * 1.5)[1]
        good = np.ones(len(pairs), bool) if agree is None or len(pairs) < 12 else agree.ravel() > 0
        in_frame = pose.to_frame(seen)
        if len(pairs) < 12:
            pose = _affine_pose(on_board, in_frame, pose.size)
        else:
            pose = fit_pose(on_board[good], in_frame[good], pose.size, None if limit > away.max() - 1 else 0.0)
    if (np.linalg.norm(pose.to_mat(in_frame) - on_board, axis=1) < ON_THE_GRID_MM).sum() < FOUND_SHARE * len(centres):
        raise CannotSee("sight.no_board")
    try:
        pose.check(grown(grid.area, -8))
    except CannotSee:
        raise LearnError(_("a part of the board is outside the photo, or too small in it")) from None
    return pose
