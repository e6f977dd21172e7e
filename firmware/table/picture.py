"""The camera's latest picture, for the panel."""

import weakref

from vision.images import Image, jpeg

PICTURE_WIDTH = 960


class LatestPicture:
    """What the camera shows. The table replaces `image` whole, so any thread may read it."""

    def __init__(self) -> None:
        self.image: Image | None = None
        self._encoded: tuple[weakref.ref[Image], bytes] | None = None  # weak, or it would keep a stale frame

    def jpeg(self) -> bytes | None:
        """It is made once for each image, however many ask."""
        if (image := self.image) is None:
            return None
        if (made := self._encoded) is None or made[0]() is not image:
            made = self._encoded = (weakref.ref(image), jpeg(image, PICTURE_WIDTH))
        return made[1]
