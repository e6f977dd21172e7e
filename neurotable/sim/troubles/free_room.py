"""Finds room on the mat for things that must hide nothing."""

from collections.abc import Sequence

import numpy as np

from neurotable.sim.render import placed
from neurotable.sim.spot import Disc, Spot
from vision.images import Points

GAP_MM = 4


def footprint(shape: Points, spot: Spot) -> Points:
    """A shape is rows of x, y and radius."""
    return np.column_stack([placed(shape[:, :2], spot), shape[:, 2]])


def is_clear(shape: Points, spot: Spot, needed: Sequence[Disc]) -> bool:
    ours, theirs = footprint(shape, spot)[:, None], np.array(needed).reshape(1, -1, 3)
    apart = np.linalg.norm(ours[..., :2] - theirs[..., :2], axis=2)
    return bool((apart > ours[..., 2] + theirs[..., 2] + GAP_MM).all())
