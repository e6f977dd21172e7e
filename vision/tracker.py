"""Keeps a pose for as long as the camera and the mat have not moved."""

from collections.abc import Callable

import numpy as np

from vision.images import Image, Points
from vision.pose import Pose
from vision.sight import CannotSee

PATCH_MM, PATCH_SAMPLES = 30, 18
ALIKE = 0.96  # correlation; a shift of half a millimetre takes a marker below it
ENOUGH = 0.45  # of the patches; hands, pieces and the edges of shadows may cover the rest
FEWEST = 0.15  # of them, to go on with where so much is covered that the mat cannot be found anew


class Tracker:
    def __init__(self, anchors: Points) -> None:
        """`anchors` are places on the mat with sharp artwork."""
        steps = np.linspace(-PATCH_MM / 2, PATCH_MM / 2, PATCH_SAMPLES)
        self._on_mat = anchors[:, None] + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
        self.pose: Pose | None = None
        self._pixels = self._patches = np.zeros(0, int)

    def track(self, image: Image, find: Callable[[], Pose]) -> Pose:
        alike = 0.0
        if self.pose and self.pose.size == image.shape[1::-1]:
            alike = ((self._sample(image) * self._patches).sum(1) > ALIKE).mean()
            if alike >= ENOUGH:
                return self.pose
        try:
            self.pose = find()
        except CannotSee:
            if self.pose and alike >= FEWEST:
                return self.pose
            raise
        xs, ys = np.clip(np.rint(self.pose.to_frame(self._on_mat)), 0, np.array(self.pose.size) - 1).astype(int).T
        self._pixels = (ys * image.shape[1] + xs).reshape(len(self._on_mat), -1)
        self._patches = self._sample(image)
        return self.pose

    def _sample(self, image: Image) -> Image:
        patches = image.reshape(-1, 3).take(self._pixels, 0) @ np.ones(3, np.float32)
        patches -= patches.mean(1, keepdims=True)
        return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1))
