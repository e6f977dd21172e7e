"""Turns `--source` into frames."""

import importlib.util
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware.devices.camera import Camera, CameraError, Clock
from firmware.devices.films import Paced, open_film
from firmware.devices.picamera import PiCamera
from firmware.devices.usb import UsbCamera


@dataclass(frozen=True)
class Source:
    open: Callable[[], Camera]
    live: bool  # so worth opening again after it has failed


def source(name: str, size: tuple[int, int], clock: Clock) -> Source:
    """A film that cannot be read is refused now. A camera may still be plugged in later."""
    word = name.strip().lower()
    if word == "auto":
        return Source(partial(_any_camera, size, clock), live=True)
    if word == "picamera":
        return Source(partial(PiCamera, size, clock), live=True)
    if word.startswith("usb:"):
        if not re.fullmatch(r"usb:[0-9]{1,2}", word):
            raise CameraError(f"unknown source {name!r}: a USB camera is usb:0, usb:1 and so on")
        return Source(partial(UsbCamera, int(word[4:]), size, clock), live=True)
    film = Paced(open_film(Path(name)), clock)
    return Source(lambda: film, live=False)


def _any_camera(size: tuple[int, int], clock: Clock) -> Camera:
    if importlib.util.find_spec("picamera2") is None:
        return UsbCamera(0, size, clock)
    try:
        return PiCamera(size, clock)
    except CameraError as no_module:
        try:
            return UsbCamera(0, size, clock)
        except CameraError as no_usb:
            raise CameraError(f"{no_module}; {no_usb}") from no_usb
