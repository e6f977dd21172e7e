"""Keeps the flattened picture of a mat up to date, working only where the frame has changed."""

import cv2
import numpy as np

from vision.images import Image, square
from vision.pose import Pose
from vision.scene import AGE_PER_MM, PER_MM

GLANCE = 6  # flattened pixels to a pixel of the picture in which change is looked for
CHANGE = 0.09  # of the picture's brightness
LOOKS_ON_ONE_PICTURE = 12  # a change too faint for the glance is seen after so many at the latest

_TILE = round(PER_MM / AGE_PER_MM)


class Flattener:
    """The mat from above, in tiles that each have an age."""

    def __init__(self, size: tuple[int, int]) -> None:
        """`size` is that of the flattened picture."""
        self._box = (0, 0, size[0] / PER_MM, size[1] / PER_MM)
        self.flat = np.zeros((size[1], size[0], 3), np.uint8)
        self.ages = np.zeros((-(-size[1] // _TILE), -(-size[0] // _TILE)), int)  # the look that last renewed each tile
        self._pose: Pose | None = None
        self._glance: Image | None = None
        self._stirred = np.zeros(self.ages.shape, bool)
        self._looks = self._whole_at = 0

    def forget(self) -> None:
        self._pose = None

    def look_again(self, pieces: Image) -> None:
        """What has just changed within this mask is renewed in the next look too, so that that is a real one."""
        step, (rows, columns) = _TILE // 2, self.ages.shape
        near = cv2.dilate(pieces, square(step))[step // 2 :: step, step // 2 :: step]
        self._stirred &= np.pad(near, ((0, rows - len(near)), (0, columns - near.shape[1]))) > 0

    def renew(self, frame: Image, pose: Pose) -> bool:
        """Says whether all of it was renewed."""
        self._looks += 1
        stale, maps = self._stale_tiles(frame, pose), pose.maps(self._box, PER_MM)
        self.ages[stale] = self._looks
        if whole := bool(stale.all()):
            self._whole_at = self._looks
        ends = np.argwhere(np.diff(stale, axis=1, prepend=False, append=False)).reshape(-1, 4) * _TILE
        runs = (np.s_[top : top + _TILE, left:right] for top, left, _, right in ends.tolist())
        for part in [np.s_[:, :]] if whole else runs:
            cv2.remap(frame, maps[0][part], maps[1][part], cv2.INTER_LINEAR, self.flat[part], cv2.BORDER_REPLICATE)
        return whole

    def _stale_tiles(self, frame: Image, pose: Pose) -> Image:
        everywhere = np.ones(self.ages.shape, bool)
        if pose is not self._pose:
            self._pose, self._glance = pose, None
            return everywhere
        rows, columns = self.ages.shape
        glance = cv2.blur(pose.flatten(frame, (0, 0, columns / AGE_PER_MM, rows / AGE_PER_MM), PER_MM / GLANCE), (2, 2))
        before, self._stirred = self._stirred, self._changed_tiles(glance)
        stale: Image = before | self._stirred
        # A look for no change at all is one to make sure.
        if self._glance is None or not stale.any() or self._looks - self._whole_at >= LOOKS_ON_ONE_PICTURE:
            self._glance = glance
            return everywhere
        renewed = cv2.resize(stale.view(np.uint8), glance.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(glance, renewed, self._glance)
        return stale

    def _changed_tiles(self, glance: Image) -> Image:
        if self._glance is None:
            return np.zeros_like(self._stirred)
        blue, green, red = cv2.split(cv2.absdiff(glance, self._glance))
        differs, step = cv2.max(cv2.max(blue, green), red) > CHANGE * max(cv2.mean(glance)) + 2, _TILE // GLANCE
        return np.asarray(
            cv2.dilate(differs.view(np.uint8), square(step + 1))[step // 2 :: step, step // 2 :: step] > 0
        )
