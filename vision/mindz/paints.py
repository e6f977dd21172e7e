"""The colours of the Bots in this home, and how like them a pixel is."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated

import cv2
import msgspec
import numpy as np

from kit.mindz.mascots import PAINTS
from vision.images import Image
from vision.scene import WHITE

LEARNT_SPREAD = 38  # degrees of hue: lamps of two colours light a Bot's sides differently
PALER, RICHER = 1.15, 2.0  # the logs of how far gloss and glare change a paint's saturation, now or when it was learnt
GREY_SPREAD = 0.2  # of saturation: the tint that a shadow's edge or noise gives to black, grey and white
FAINTEST_TINT = 0.11  # of saturation; less is no colour
VALUE_SPREAD = 1.0  # the log of how much lighter a Bot's top is than its shaded side
UNDER_GLARE, GLARE_SPREAD = 0.45, 1.3  # the least unlikeness of a washed-out paint, and the log of its change
WHITE_OF_GLARE = 0.6  # of the paper's light, that glare may add to black
CLOSE = 0.35  # unlikeness within which a paint can be told from skin or cloth of nearly its colour
PALE_SATURATION, PALE_VALUE = 0.2, 0.5  # such a paint is told from paper only by the artwork that it hides
ALIKE = 0.4  # two paints with less unlikeness than this cannot be told apart for a whole match
SAME_NAME = 16  # degrees of hue
_DARK = 20  # grey levels; keeps the noise on black from passing for a colour
_LEVELS = 32  # of each channel, in the table of which paint a colour is

# Each name holds up to that hue.
_HUE_NAMES = {15: "red", 38: "orange", 70: "yellow", 160: "green", 202: "turquoise", 252: "blue", 315: "purple"}


@dataclass(frozen=True)
class Paint:
    """A Bot's colour under white light. Stored matches and learnt boards may give only the first two fields."""

    hue: float  # degrees
    spread: Annotated[float, msgspec.Meta(ge=1)]  # how far from that hue a pixel may be
    saturation: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.65
    value: Annotated[float, msgspec.Meta(ge=0, le=2)] = 0.68
    sticker: bool = False  # something else covers the middle of its top

    @property
    def is_grey(self) -> bool:
        """From black to white."""
        return self.saturation < PALE_SATURATION

    @property
    def is_pale(self) -> bool:
        return self.is_grey and self.value > PALE_VALUE

    @property
    def name(self) -> str:
        """One of the sighting's PAINT_NAMES."""
        if self.is_grey or self.value < 0.2:
            return "black" if self.value < 0.42 else "grey" if self.value < 0.72 else "white"
        name = next((name for hue, name in _HUE_NAMES.items() if self.hue < hue), "pink" if self.hue < 340 else "red")
        if name == "orange" and (self.value < 0.65 or self.saturation < 0.5):
            return "brown"
        return "pink" if name == "red" and self.saturation < 0.42 and self.value > 0.75 else name

    def passes_for(self, colour: str) -> bool:
        """Whether people would call it that Bot's own colour, though a lamp has tinted it."""
        turn = abs((self.hue - PRINTED[colour].hue + 180) % 360 - 180)
        return self.name == colour or (self.saturation > 2 * PALE_SATURATION and turn < SAME_NAME)

    def may_be(self, other: "Paint") -> bool:
        """Whether the other could be this paint in another light."""
        return self.is_like(other, 1)

    def unlikeness(self, shades: Image) -> Image:
        """0 for this very paint, and up to 1 for the same in other light."""
        hue, saturation, value = shades.T
        lighter = np.log((value + 0.08) / (self.value + 0.08)) / VALUE_SPREAD
        turn = (hue - self.hue + 180) % 360 - 180
        if self.is_grey:
            apart = np.abs(saturation * np.exp(1j * np.radians(turn)) - self.saturation)
            veiled = UNDER_GLARE + ((value**2 - self.value**2) / WHITE_OF_GLARE) ** 2
            return np.asarray((apart / GREY_SPREAD) ** 2 + np.minimum(lighter**2, veiled))
        richer = np.log((saturation + 1e-3) / self.saturation)
        shaded = (richer / np.where(richer < 0, PALER, RICHER)) ** 2 + lighter**2
        # Glare adds the same light to every channel, which leaves the difference between them as it was.
        chroma = np.log(_chroma(saturation, value) / _chroma(self.saturation, self.value))
        veiled = UNDER_GLARE + (chroma / GLARE_SPREAD) ** 2
        return np.asarray((turn / self.spread) ** 2 + np.minimum(shaded, veiled) + (saturation < FAINTEST_TINT))

    def unlikeness_of(self, colours: Image) -> Image:
        """The same for a list of colours, from a table."""
        return _unlikeness_table(self).take(_entries(colours))

    def is_like(self, other: "Paint", within: float = ALIKE) -> bool:
        return float(self.unlikeness(np.array([other.hue, other.saturation, other.value]))) < within


def _chroma(saturation: Image | float, value: Image | float) -> Image:
    """In linear light."""
    return np.asarray(np.square(value) * (1 - np.square(1 - saturation)) + 1e-4)


def shades_of(colours: Image) -> Image:
    """The hue, saturation and value of each of a list of colours."""
    hue, saturation, value = cv2.cvtColor(colours.astype(np.float32)[None], cv2.COLOR_BGR2HSV)[0].T
    return np.stack([hue, saturation * value / (value + _DARK), value / WHITE], 1)


def paint_of(colours: Image) -> Paint:
    """That of most of these colours."""
    hue, saturation, value = shades_of(np.median(colours, axis=0)[None])[0].tolist()
    return Paint(round(hue, 1), LEARNT_SPREAD, round(saturation, 3), round(value, 3))


@cache
def _all_shades() -> Image:
    levels = (np.arange(_LEVELS) + 0.5) * 256 / _LEVELS
    return shades_of(np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), -1).reshape(-1, 3))


@lru_cache(maxsize=16)
def _unlikeness_table(paint: Paint) -> Image:
    return paint.unlikeness(_all_shades()).astype(np.float32)


class Palette:
    """The paints that are looked for, by their Bots' colours."""

    def __init__(self, paints: Mapping[str, Paint]) -> None:
        self.paints = dict(paints)
        limit = np.ones(_LEVELS**3, np.float32)
        tables = np.array([limit, *map(_unlikeness_table, self.paints.values())])
        self._which, self._close = tables.argmin(0).astype(np.uint8), (tables.min(0) < CLOSE).view(np.uint8)

    def which(self, picture: Image, mask: Image) -> tuple[Image, Image]:
        """For each pixel of the mask, which paint it is, counted from 1, and whether it is CLOSE to that."""
        which, close = np.zeros_like(mask), np.zeros_like(mask)
        at = np.flatnonzero(mask > 0)
        entries = _entries(picture.reshape(-1, 3).take(at, 0))
        which.ravel()[at], close.ravel()[at] = self._which.take(entries), self._close.take(entries)
        return which, close


def _entries(colours: Image) -> Image:
    """The place of each of a list of colours in a table of all."""
    blue, green, red = (colours // (256 // _LEVELS)).astype(np.int32).T
    return np.asarray((blue * _LEVELS + green) * _LEVELS + red)


def _printed(code: str) -> Paint:
    return Paint(paint_of(np.array([list(bytes.fromhex(code.removeprefix("#"))[::-1])])).hue, 30)


# What sight expects of a colour until it has seen the real Bot.
PRINTED = {colour: _printed(code) for colour, code in PAINTS.items()}
