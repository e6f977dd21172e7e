"""Compares a frame with the artwork that was printed."""

import cv2
import numpy as np

from vision.comparer import Area, Comparer, Layers
from vision.images import Image, disc
from vision.light import GlareMeter, LightMeter, line_contrast
from vision.scene import PER_MM
from vision.sight import CannotSee

BLOWN_OUT = 246  # glare this bright wipes out thin lines, though a piece would still show
PAPER = 222  # artwork at least this light in every channel measures the light
SLACK_MM = 2  # how far seams and curled paper move the artwork
TINT_STEP = 34  # of 255; a colour that no printer or shadow makes of the artwork
DEEPEST_SHADOW = 0.4  # of the paper's brightness
LINE_CONTRAST = 0.45  # artwork this much darker than its ground must show in the picture,
FAINTEST_LINE = 0.07  # if only this faintly, or something lies on it


class Backdrop(Comparer):
    """The empty mat as it should look."""

    def __init__(self, artwork: Image) -> None:
        """`artwork` is drawn at twice the scene's size."""
        artwork = cv2.resize(artwork, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self._meter = LightMeter(artwork, artwork.min(2) >= PAPER, PER_MM)
        super().__init__(cv2.cvtColor(cv2.GaussianBlur(artwork, (3, 3), 0), cv2.COLOR_BGR2HSV)[..., :2])
        slack = disc(2 * SLACK_MM * PER_MM)
        # A tint is each channel's share of the brightest, which a shadow leaves as it is.
        brightness = artwork.max(2)
        tints = (cv2.erode(cv2.divide(channel, brightness, scale=255), slack) for channel in cv2.split(artwork))
        self._least_tint = [cv2.subtract(tint, np.full_like(tint, TINT_STEP)) for tint in tints]
        self._least_brightness = (cv2.erode(brightness, slack) * DEEPEST_SHADOW).astype(np.uint8)
        self._slack = np.ones((2 * round(SLACK_MM * PER_MM) + 1,) * 2, np.uint8)
        printed = line_contrast(artwork)
        self._lines = (printed > LINE_CONTRAST * 255).astype(np.uint8)
        blurred = cv2.dilate(line_contrast(cv2.GaussianBlur(artwork, (3, 3), 0)), self._slack)
        self._glare = GlareMeter(blurred, self._lines, PER_MM)
        self._inked = tuple(at[::16] for at in np.nonzero(cv2.cvtColor(artwork, cv2.COLOR_BGR2HSV)[..., 1] > 150))

    def _measure(self, flat: Image) -> None:
        self._light = self._meter.balance(flat, glare=True)
        if np.ptp(flat[self._inked], axis=1).mean() < 3:
            raise CannotSee("sight.no_colour")
        self._unglare = self._glare.restore(cv2.dilate(line_contrast(flat), self._slack))

    def _compare(self, flat: Image, area: Area) -> Layers:
        colour = cv2.GaussianBlur(self._light.apply(flat, area), (3, 3), 0)
        if self._unglare:
            colour = cv2.bitwise_not(self._unglare.apply(cv2.bitwise_not(colour), area))
        hue, saturation, brightness = cv2.split(cv2.cvtColor(colour, cv2.COLOR_BGR2HSV))
        changed = brightness < self._least_brightness[area]
        for channel, least_tint in zip(cv2.split(colour), self._least_tint, strict=True):
            changed |= channel < cv2.multiply(brightness, least_tint[area], scale=1 / 255)
        faint = cv2.dilate(line_contrast(flat), self._slack) < round(FAINTEST_LINE * 255)
        hidden = self._lines[area] & faint & (cv2.extractChannel(flat, 1) < BLOWN_OUT)
        return Layers(colour, hue, saturation, saturation, changed.view(np.uint8), hidden)
