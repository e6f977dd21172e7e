"""Holds a camera's lens once it is in focus, and lets it seek again when the whole picture has gone soft."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.images import Image

# libcamera's AfModeEnum and AfStateEnum.
MANUAL, CONTINUOUS = 0, 2
SCANNING, FOCUSED = 1, 2

SEEK = {"AfMode": CONTINUOUS}
STEADY_FRAMES, STEADY = 10, 0.1  # the lens is in focus, and within this many dioptres of itself, for so many frames
FIRST_RETRY, SLOWEST_RETRY = 5.0, 160.0  # seconds; each scan blurs the picture, so the pauses double

COLUMNS, ROWS = 8, 6  # the picture is judged in tiles, since an arm covers only some
DETAIL = 12.0  # of 255, a tile's standard deviation; a bare tabletop has less, and looks the same when blurred
SOFT = 0.75  # share of its sharpness that a blurred tile has left
MOST = 0.8  # share of the tiles with detail that must be soft
LOOK_EVERY, LASTING = 0.5, 3.0  # seconds


class Focus:
    """Follows one lens, which is seeking at first."""

    def __init__(self) -> None:
        self._positions: deque[float] = deque(maxlen=STEADY_FRAMES)
        self._held: _HeldPicture | None = None
        self._tried_at: float | None = None  # when the lens last scanned or was in focus
        self._retry_after, self._stopped = FIRST_RETRY, False

    def let_go(self) -> dict[str, Any]:
        """Returns the controls that make the lens seek."""
        self._positions.clear()
        self._held, self._tried_at, self._stopped = None, None, False
        return SEEK

    def follow(self, small: Image, metadata: Mapping[str, Any], t: float, *, still: bool) -> dict[str, Any]:
        """The controls to set after this frame."""
        if "AfState" not in metadata or "LensPosition" not in metadata:  # it is focused by hand
            return {}
        if self._stopped:
            return self.let_go()
        if self._held is None:
            return self._seek(small, metadata["AfState"], metadata["LensPosition"], t, still=still)
        self._held.compare(small, t)
        return self.let_go() if still and t - self._held.sharp_at >= LASTING else {}

    def _seek(self, small: Image, state: int, position: float, t: float, *, still: bool) -> dict[str, Any]:
        if self._tried_at is None or state in (SCANNING, FOCUSED):
            self._tried_at = t
        if state == FOCUSED:
            self._positions.append(position)
        else:
            self._positions.clear()
        if still and len(self._positions) == STEADY_FRAMES and max(self._positions) - min(self._positions) <= STEADY:
            self._held, self._retry_after = _HeldPicture(small, t), FIRST_RETRY
            return {"AfMode": MANUAL, "LensPosition": position}
        if t - self._tried_at < self._retry_after:
            return {}
        # After a failure libcamera scans again only when the scene changes, or the mode does.
        self._stopped, self._retry_after = True, min(2 * self._retry_after, SLOWEST_RETRY)
        return {"AfMode": MANUAL}


class _HeldPicture:
    """How sharp the picture was when the lens was held, and when it was last about as sharp."""

    def __init__(self, small: Image, t: float) -> None:
        sharpness, contrast = _measure(small)
        self._detailed = contrast > DETAIL
        self._sharpness = sharpness[self._detailed]
        self.sharp_at = self._looked_at = t

    def compare(self, small: Image, t: float) -> None:
        if t - self._looked_at < LOOK_EVERY:
            return
        self._looked_at = t
        soft = _measure(small)[0][self._detailed] < SOFT * self._sharpness
        if soft.sum() <= MOST * soft.size:
            self.sharp_at = t


def _measure(small: Image) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each tile's sharpness and contrast. Sharpness is fine detail as a share of brightness, so a shadow keeps it."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    brightness, contrast = _means_and_deviations(grey)
    # A smaller kernel would take a dim room's noise for detail.
    _, detail = _means_and_deviations(cv2.Laplacian(grey, cv2.CV_16S, ksize=5))
    return detail / (brightness + 1), contrast


def _means_and_deviations(picture: Image) -> NDArray[np.float64]:
    """Two rows, with a column for each tile."""
    tiles = [tile for row in np.array_split(picture, ROWS) for tile in np.array_split(row, COLUMNS, axis=1)]
    return np.array([np.ravel(cv2.meanStdDev(tile)) for tile in tiles]).T
