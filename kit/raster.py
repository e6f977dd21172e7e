"""Pictures of the PDFs, so that sight expects exactly what was printed."""

import threading

import cv2
import numpy as np
import pypdfium2
from numpy.typing import NDArray

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents


def rasterise(pdf: bytes, per_mm: float, *, alpha: bool = False) -> list[NDArray[np.uint8]]:
    """Each page as blue, green, red and, with `alpha`, opacity."""
    pages = []
    with _PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        for page in document:
            # PDFium rounds sizes up, so a hair less keeps a whole number of pixels whole.
            bitmap = page.render(per_mm * 25.4 / 72 * 0.99999, fill_color=(255, 255, 255, 0 if alpha else 255))
            pages.append(np.array(bitmap.to_numpy()[..., : 4 if alpha else 3]))
            bitmap.close()
        document.close()
    return pages


def png(picture: NDArray[np.uint8]) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()
