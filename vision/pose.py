"""Finds the mat by its markers, and so where the camera is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from kit.geometry import IDS_PER_PLACE, MARKER_DICTIONARY, Marker
from vision.images import Image, Points, shrunk
from vision.sight import CannotSee

Box = tuple[float, float, float, float]  # left, top, right, bottom, in millimetres

SEARCH_WIDTH = 1300  # pixels; markers are large, so a bigger frame is only slower
FEWEST_MARKERS = 6
LEAST_SPAN = 0.5  # of the area that all markers enclose; with less, the far side is guesswork
WORST_FIT_MM = 2.5  # taped sheets are off by about 1 mm
FEWEST_PIXELS_PER_MM = 1.0  # below this no card can be read
USUAL_FOCAL = 1.4  # in half frame widths: a lens of about 70 degrees
_MAP_STEP = 8  # pixels; the lens bends so gently that the map is interpolated in between


@dataclass(frozen=True, eq=False)
class Pose:
    """Maps the mat to the frame. `homography` leads to a perfect lens's picture, in half widths from its centre."""

    homography: Image
    barrel: float
    size: tuple[int, int]

    def to_frame(self, points: Points) -> Points:
        ideal = cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(1, -1, 2), self.homography)[0]
        wanted = np.hypot(ideal[:, :1], ideal[:, 1:]) + 1e-9
        radius = wanted
        for _ in range(4):  # Newton's method undoes `_straighten`
            slope = np.maximum(1 + 3 * self.barrel * radius**2, 0.2)
            radius = radius - (radius + self.barrel * radius**3 - wanted) / slope
        return np.asarray(ideal * radius / wanted * max(self.size) / 2 + np.array(self.size) / 2)

    @cached_property
    def eye(self) -> Points:
        """The point of the mat under the lens, and the lens's height.

        A camera that looks straight down gives its focal length away only faintly, so a usual one is favoured.
        """
        focals = USUAL_FOCAL * np.exp(np.linspace(-1, 1.2, 56))
        views = self.homography / np.stack([focals, focals, np.ones_like(focals)], 1)[:, :, None]
        views /= np.linalg.norm(views[:, :, :2], axis=1).mean(1)[:, None, None]
        x, y = views[:, :, 0], views[:, :, 1]
        askew = (x * y).sum(1) ** 2 + ((x * x).sum(1) - (y * y).sum(1)) ** 2 / 4
        view = views[np.argmin(askew / 0.003**2 + (np.log(focals / USUAL_FOCAL) / 0.4) ** 2)]
        axes = np.stack([view[:, 0], view[:, 1], np.cross(view[:, 0], view[:, 1])], 1)
        eye = -np.linalg.solve(axes, view[:, 2])
        return np.array([eye[0], eye[1], abs(eye[2])])

    def lean(self, point: Points | tuple[float, float]) -> Points:
        """How far, and which way, each millimetre of height moves a thing in the flattened picture."""
        return np.asarray((np.asarray(point) - self.eye[:2]) / self.eye[2])

    def pixels_per_mm(self, point: tuple[float, float]) -> float:
        here, right, down = self.to_frame(np.asarray(point) + np.array([(0, 0), (1, 0), (0, 1)]))
        return float(min(np.linalg.norm(right - here), np.linalg.norm(down - here)))

    def flatten(self, image: Image, box: Box, per_mm: float, how: int = cv2.INTER_LINEAR) -> Image:
        """A part of the mat as if seen from straight above."""
        w, h = round((box[2] - box[0]) * per_mm), round((box[3] - box[1]) * per_mm)
        xs = box[0] + (np.arange(w // _MAP_STEP + 3) - 0.5) * _MAP_STEP / per_mm
        ys = box[1] + (np.arange(h // _MAP_STEP + 3) - 0.5) * _MAP_STEP / per_mm
        coarse = self.to_frame(np.stack(np.meshgrid(xs, ys), -1)).reshape(len(ys), len(xs), 2).astype(np.float32)
        fine = cv2.resize(coarse, None, fx=_MAP_STEP, fy=_MAP_STEP)[_MAP_STEP:, _MAP_STEP:][:h, :w]
        return cv2.remap(image, fine, np.empty(0), how, borderMode=cv2.BORDER_REPLICATE)


class MatFinder:
    def __init__(self, markers: Sequence[Marker], needed: Box) -> None:
        """`needed` is the part of the mat that must be in view."""
        self._corners = {marker.id: np.array(marker.corners) for marker in markers}
        self._places = {marker.id // IDS_PER_PLACE for marker in markers}
        self._span = _area(np.vstack(list(self._corners.values())))
        left, top, right, bottom = needed
        self._needed = np.array([(x, y) for x in np.linspace(left, right, 3) for y in np.linspace(top, bottom, 3)])
        parameters = cv2.aruco.DetectorParameters()
        parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 23
        parameters.minMarkerPerimeterRate = 0.04
        parameters.polygonalApproxAccuracyRate = 0.05
        parameters.minMarkerDistanceRate = 0.05
        parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        self._detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(MARKER_DICTIONARY), parameters)

    def find(self, image: Image) -> Pose:
        size = (image.shape[1], image.shape[0])
        on_mat, in_frame = self._markers(image)
        pose = _fit(on_mat, in_frame, size)
        per_mm = pose.pixels_per_mm(on_mat.mean(0))
        if np.median(np.linalg.norm(pose.to_frame(on_mat) - in_frame, axis=1)) > WORST_FIT_MM * per_mm:
            raise CannotSee("sight.not_flat")
        outline = self.field(pose)
        if (outline < 0).any() or (outline > size).any():
            raise CannotSee("sight.cut_off")
        if _area(on_mat) < LEAST_SPAN * self._span:
            raise CannotSee("sight.markers")
        if per_mm < FEWEST_PIXELS_PER_MM:
            raise CannotSee("sight.too_far")
        return pose

    def field(self, pose: Pose) -> Points:
        return pose.to_frame(self._needed)

    def _markers(self, image: Image) -> tuple[Points, Points]:
        grey: Image = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        grey = shrunk(grey, grey.shape[1] // -(-max(grey.shape) // SEARCH_WIDTH) or 1)
        corners, ids, _ = self._detector.detectMarkers(grey)
        found = [] if ids is None else list(zip(map(int, ids.ravel()), corners, strict=True))
        ours = [(id_, quad[0]) for id_, quad in found if id_ in self._corners]
        # Another board's mat shares about one marker in four with this one.
        if sum(id_ // IDS_PER_PLACE in self._places for id_, _ in found) >= max(2 * len(ours), FEWEST_MARKERS):
            raise CannotSee("sight.other_board")
        if len(ours) < FEWEST_MARKERS:
            raise CannotSee("sight.markers" if len(ours) > 1 else "sight.no_mat")
        on_mat = np.vstack([self._corners[id_] for id_, _ in ours])
        in_frame = (np.vstack([quad for _, quad in ours]) + 0.5) * image.shape[1] / grey.shape[1] - 0.5
        # A patch of a QR code can pass for a marker, but never in the right place.
        _, agree = cv2.findHomography(on_mat, in_frame, cv2.RANSAC, max(image.shape) * 0.03)
        if agree is None or agree.sum() < 4 * FEWEST_MARKERS:
            raise CannotSee("sight.markers")
        return on_mat[agree.ravel() > 0], in_frame[agree.ravel() > 0]


def _area(points: Points) -> float:
    return cv2.contourArea(cv2.convexHull(points.astype(np.float32)))


def _straighten(points: Points, barrel: float) -> Points:
    return np.asarray(points * (1 + barrel * (points**2).sum(1, keepdims=True)))


def _fit(on_mat: Points, in_frame: Points, size: tuple[int, int]) -> Pose:
    """The error is close to a parabola in the lens's barrel, so three tries find its best value."""
    centred = (in_frame - np.array(size) / 2) / (max(size) / 2)

    def attempt(barrel: float) -> tuple[float, Image]:
        ideal = _straighten(centred, barrel)
        back, _ = cv2.findHomography(ideal, on_mat)
        return float(((cv2.perspectiveTransform(ideal[None], back)[0] - on_mat) ** 2).sum()), np.linalg.inv(back)

    barrel = 0.03
    for step in (0.08, 0.02):
        less, same, more = (attempt(barrel + change)[0] for change in (-step, 0, step))
        if (bend := less - 2 * same + more) > 0:
            barrel = float(np.clip(barrel + step * (less - more) / (2 * bend), -0.1, 0.5))
    return Pose(attempt(barrel)[1], barrel, size)
