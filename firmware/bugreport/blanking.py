"""Takes the room, and the children in it, out of a camera's frame."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Image, Points

MARGIN = 0.007  # of the largest outline's diagonal: 5 mm round the mat, so that its markers keep their white border


def blanked(image: Image, outlines: Sequence[Points]) -> Image:
    """The frame inside the outlines' hulls. The rest is its mean colour, which still tells of the light."""
    kept = np.zeros(image.shape[:2], np.uint8)
    diagonal = max((float(np.hypot(*np.ptp(points, axis=0))) for points in outlines), default=0)
    for points in outlines:
        hull = cv2.convexHull(np.rint(points).astype(np.int32))
        cv2.fillConvexPoly(kept, hull, (1,))
        cv2.polylines(kept, [hull], isClosed=True, color=(1,), thickness=max(1, round(2 * MARGIN * diagonal)))
    blank = np.empty(image.shape, np.uint8)
    cv2.rectangle(blank, (0, 0), image.shape[1::-1], cv2.mean(image), cv2.FILLED)
    return cv2.copyTo(image, kept, blank)
