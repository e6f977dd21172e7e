"""A Raspberry Pi camera module, through picamera2. It is configured once, and never switches mode.

picamera2 and libcamera raise errors of every kind when their versions do not match. Each becomes a CameraError, since
any other would end the table before it has tried a webcam.
"""

import gc
import logging
import os
from contextlib import suppress
from functools import partial
from typing import Any

import cv2

from engine.i18n.messages import _
from firmware.devices.camera import FRAME_TIMEOUT, CameraError, Clock, Frame
from firmware.devices.exposure import SETTLE, Exposure
from vision.images import Image

FRAME_RATE = 10
SMALL_WIDTH = 768
ROW = 128  # picamera2 leaves the padding in a YUV picture, and rows of a multiple of this have none
FLICKER_MANUAL = 1  # libcamera's AeFlickerModeEnum
OLDEST = "0.3.20"  # of picamera2; an older one waits for ever for a frame, and cannot look for cameras again


class PiCamera:
    """The first camera module of a Pi."""

    def __init__(self, size: tuple[int, int], clock: Clock, mains: int = 50) -> None:
        self._camera, self._clock, self._exposure = _open(), clock, Exposure()
        self._request: Any = None
        try:
            self._start(size, mains)
        except Exception as error:
            self.close()
            raise CameraError(_("the Pi camera does not start ({cause})").format(cause=error)) from error

    def _start(self, size: tuple[int, int], mains: int) -> None:
        camera = self._camera
        # Half the sensor's size is its binned mode, with the whole field of view. Others are often cropped.
        width, height = (side // 2 for side in camera.sensor_resolution)
        if width < size[0] * 0.7:
            width, height = camera.sensor_resolution
        large = min(width, size[0]) // 2 * 2
        small = min(large, SMALL_WIDTH) // ROW * ROW
        configuration = camera.create_video_configuration(
            main={"size": (large, height * large // width // 2 * 2), "format": "XBGR8888"},
            lores={"size": (small, height * small // width // 4 * 4), "format": "YUV420"},
            sensor={"output_size": (width, height)},
            buffer_count=4,  # one is held while the table works on it
        )
        # An exposure of whole flickers leaves no bands.
        flicker = {"AeFlickerMode": FLICKER_MANUAL, "AeFlickerPeriod": round(1e6 / (2 * mains))}
        pace = {"FrameDurationLimits": (1_000_000 // FRAME_RATE,) * 2}
        configuration["controls"] = configuration["controls"] | self._known(SETTLE | flicker | pace)
        camera.configure(configuration)
        camera.start()

    def _known(self, controls: dict[str, Any]) -> dict[str, Any]:
        """Not every module has a focus, and one that is not listed raises."""
        return {name: value for name, value in controls.items() if name in self._camera.camera_controls}

    def read(self) -> Frame:
        self._release()
        try:
            request = self._request = self._camera.capture_request(wait=FRAME_TIMEOUT)
            small, t = cv2.cvtColor(request.make_array("lores"), cv2.COLOR_YUV2BGR_I420), self._clock.monotonic()
            if controls := self._known(self._exposure.follow(small, request.get_metadata(), t)):
                self._camera.set_controls(controls)
        except Exception as error:
            self._camera.cancel_all_and_flush()
            raise CameraError(_("the Pi camera has stopped sending pictures")) from error
        return Frame(partial(_large, request), t, small)

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()

    def close(self) -> None:
        with suppress(Exception):
            self._release()
        with suppress(Exception):
            self._camera.close()


def _large(request: Any) -> Image:
    try:
        # The format's name reads backwards: these bytes are red, green, blue and padding.
        padded: Image = request.make_array("main")
        return cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR)
    except Exception as error:
        raise CameraError(_("the Pi camera has stopped sending pictures")) from error


def load_picamera2() -> Any:
    """Its camera class. Raises CameraError if it is missing, broken or too old."""
    # Both would add lines to the journal at every attempt, and the table says once what is wrong.
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)
    try:
        from picamera2 import Picamera2
    except Exception as error:
        raise CameraError(_("picamera2 cannot be loaded ({cause})").format(cause=error)) from error
    if not hasattr(Picamera2, "cancel_all_and_flush"):  # it came in that release, as did all else that is needed
        raise CameraError(_("picamera2 is too old: a Pi camera needs {version} or newer").format(version=OLDEST))
    return Picamera2


def _open() -> Any:
    camera_class = load_picamera2()
    try:
        # libcamera looks for cameras afresh only when nothing is left of the last attempt.
        gc.collect()
        camera_class._cm.reset()
        found = camera_class.global_camera_info()
    except Exception as error:
        raise CameraError(_("the Pi camera does not start ({cause})").format(cause=error)) from error
    if all("/usb" in camera["Id"] for camera in found):  # it lists webcams too, after the modules
        raise CameraError(_("no Pi camera is connected"))
    camera = camera_class.__new__(camera_class)  # in two steps, to clear up after a failure: the table keeps trying
    try:
        camera.__init__()
    except Exception as error:
        if getattr(camera, "is_open", False):  # it has the camera, but no memory for pictures
            with suppress(Exception):
                camera.close()
            raise CameraError(_("the Pi camera does not start ({cause})").format(cause=error)) from error
        with suppress(AttributeError, OSError):
            camera.notifymeread.close()
            os.close(camera.notifyme_w)
        raise CameraError(_("another program is using the Pi camera")) from error
    return camera
