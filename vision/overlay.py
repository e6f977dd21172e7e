"""Draws what sight found on a frame, so that a bug report is one file."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.images import Image
from vision.sight import Note

FOUND, DOUBT, GROUND = (80, 255, 255), (255, 0, 255), (40, 20, 10)


def annotated(image: Image, notes: Iterable[Note], caption: str) -> Image:
    picture, size = image.copy(), max(image.shape) / 2000
    for note in notes:
        colour, hull = DOUBT if note.doubt else FOUND, cv2.convexHull(np.rint(note.outline).astype(np.int32))
        for ink, width in ((GROUND, 5), (colour, 2)):
            cv2.polylines(picture, [hull], True, ink, max(1, round(width * size)), cv2.LINE_AA)
        _write(picture, note.label, cv2.boundingRect(hull)[:2], 0.7 * size, colour)
    _write(picture, caption, (8, round(36 * size)), 0.9 * size, FOUND)
    return picture


def _write(picture: Image, words: str, at: Iterable[int], size: float, colour: tuple[int, ...]) -> None:
    x, y = at
    (w, h), below = cv2.getTextSize(words, cv2.FONT_HERSHEY_DUPLEX, size, 1)
    cv2.rectangle(picture, (x, y - h - below - 2), (x + w, y), GROUND, cv2.FILLED)
    cv2.putText(picture, words, (x, y - below), cv2.FONT_HERSHEY_DUPLEX, size, colour, 1, cv2.LINE_AA)
