"""Reads QR codes with zxing-cpp and, where the zbar library is installed, pyzbar."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
import zxingcpp

from vision.images import Image, Points, as_colour, zoomed

_QR: Any = zxingcpp.BarcodeFormat.QRCode  # its type differs between zxing-cpp 2 and 3

# A photo's modules may be of any size, and a creased or blurred code reads at one scale and not at the next.
TRIES = ((0.5, 4), (1, 4), (1, 8), (2, 8))  # a zoom, and a guess at the pixels to a module
MOST_PIXELS = 2_000_000  # keeps a large photo within seconds


@dataclass(frozen=True, eq=False)
class Code:
    text: str
    corners: Points  # in order round the code, from any corner


@cache
def _pyzbar() -> Any:
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return pyzbar


def has_zbar() -> bool:
    return _pyzbar() is not None


def read_codes(image: Image) -> list[str]:
    """The text of every QR code in a photo, each once."""
    grey = cv2.cvtColor(as_colour(image), cv2.COLOR_BGR2GRAY)
    codes = find_codes(grey) + _zbar_codes(grey)
    most = math.sqrt(MOST_PIXELS / grey.size)
    for zoom, module in sorted({(min(zoom, most), module) for zoom, module in TRIES}):
        codes += coax_codes(zoomed(grey, zoom), module)
    return list(dict.fromkeys(code.text for code in codes))


def find_codes(grey: Image) -> list[Code]:
    """One quick pass, for a picture that may hold many codes."""
    codes = []
    for found in zxingcpp.read_barcodes(grey, formats=_QR, text_mode=zxingcpp.TextMode.Plain):
        at = found.position
        corners = [(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        codes.append(Code(found.text, np.array(corners, float)))
    return codes


def coax_codes(grey: Image, module: float) -> Iterator[Code]:
    """Tries harder and harder on a crop with one code, whose modules are about `module` pixels wide."""
    for sharpen in (0, 1.5, 3.5):
        picture = cv2.addWeighted(grey, 1 + sharpen, cv2.GaussianBlur(grey, (0, 0), module * 0.6), -sharpen, 0)
        yield from _zbar_codes(picture)
        yield from find_codes(picture)


def _zbar_codes(grey: Image) -> list[Code]:
    if not has_zbar():
        return []
    try:
        found = _pyzbar().decode(grey, symbols=[_pyzbar().ZBarSymbol.QRCODE])
    except ValueError:  # pyzbar trips over multi-part codes, which no card has
        return []
    # Beyond ASCII zbar guesses the character set, and turns "é" into a Chinese character.
    return [
        Code(c.data.decode(), np.array(c.polygon, float)) for c in found if len(c.polygon) == 4 and c.data.isascii()
    ]
