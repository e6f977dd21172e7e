"""Turns `--source` into frames."""

import importlib.util
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware.devices.camera import Camera, CameraError, Clock
from firmware.devices.films import Paced, open_film
from firmware.devices.picamera import PiCamera
from firmware.devices.usb import UsbCamera

VIDEO_DEVICES = Path("/sys/class/video4linux")


@dataclass(frozen=True)
class CameraSource:
    open: Callable[[], Camera]
    live: bool  # so worth opening again after it has failed


def source(name: str, size: tuple[int, int], clock: Clock, mains: int = 50) -> CameraSource:
    """A film that cannot be read is refused now. A camera may still be plugged in later."""
    word = name.strip().lower()
    if word == "auto":
        return CameraSource(partial(_any_camera, size, clock, mains), live=True)
    if word == "picamera":
        return CameraSource(partial(PiCamera, size, clock, mains), live=True)
    if word.startswith("usb:"):
        if not re.fullmatch(r"usb:[0-9]{1,2}", word):
            raise CameraError(f"unknown source {name!r}: a USB camera is usb:0, usb:1 and so on")
        return CameraSource(partial(UsbCamera, int(word[4:]), size, clock, mains), live=True)
    film = Paced(open_film(Path(name)), clock)
    return CameraSource(lambda: film, live=False)


def plugged_in(devices: Path = VIDEO_DEVICES) -> dict[str, str]:
    """The cameras' names, by source. None is opened, since the table may be using it."""
    if not sys.platform.startswith("linux"):  # elsewhere, only opening a camera shows that it is there
        return {f"usb:{number}": f"USB {number + 1}" for number in range(3)}
    found = {}
    for device in sorted(devices.glob("*"), key=lambda path: (len(path.name), path.name)):
        with suppress(OSError):  # it was unplugged just now
            name = (device / "name").read_text(errors="replace").strip()
            if sensor := re.match(r"(imx|ov)\d+", name):
                found["picamera"] = f"Raspberry Pi ({sensor[0]})"
            # A Pi's codecs are video devices too, and a webcam has a second one for its metadata.
            elif (number := re.fullmatch(r"video(\d{1,2})", device.name)) and _is_webcam(device):
                found[f"usb:{number[1]}"] = name.partition(":")[0]
    return found


def _is_webcam(device: Path) -> bool:
    return (device / "device/subsystem").resolve().name == "usb" and (device / "index").read_text().strip() == "0"


def _any_camera(size: tuple[int, int], clock: Clock, mains: int) -> Camera:
    """A webcam that is plugged in again may get another number, and on a Pi the first numbers are not webcams."""
    number = next((int(name[4:]) for name in plugged_in() if name.startswith("usb:")), 0)
    if importlib.util.find_spec("picamera2") is None:
        return UsbCamera(number, size, clock, mains)
    try:
        return PiCamera(size, clock, mains)
    except CameraError as no_module:
        if not any(name.startswith("usb:") for name in plugged_in()):
            raise
        try:
            return UsbCamera(number, size, clock, mains)
        except CameraError as no_usb:
            raise CameraError(f"{no_module}; {no_usb}") from no_usb
