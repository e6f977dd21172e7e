"""A Raspberry Pi camera module, through picamera2."""

from contextlib import suppress
from typing import Any

import cv2

from engine.messages import _
from firmware.devices.camera import FRAME_TIMEOUT, CameraError, Clock, Frame

FRAME_RATE = 10
CONTINUOUS_FOCUS = 2  # libcamera's AfModeEnum.Continuous


class PiCamera:
    def __init__(self, size: tuple[int, int], clock: Clock) -> None:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: it was built for another numpy
            raise CameraError(f"picamera2 cannot be loaded ({error})") from error
        try:
            self._camera: Any = Picamera2()
        except (IndexError, RuntimeError) as error:
            raise CameraError(_("no Pi camera is connected, or another program is using it")) from error
        self._clock = clock
        try:
            self._start(size)
        except (OSError, RuntimeError) as error:
            self.close()
            raise CameraError(f"the Pi camera does not start ({error})") from error

    def _start(self, size: tuple[int, int]) -> None:
        camera = self._camera
        # Half the sensor's size is its binned mode, with the whole field of view. Others are often cropped.
        width, height = (side // 2 for side in camera.sensor_resolution)
        if width < size[0] / 2:
            width, height = camera.sensor_resolution
        scale = min(1, size[0] / width)
        main = {"size": (int(width * scale) // 2 * 2, int(height * scale) // 2 * 2), "format": "XBGR8888"}
        wanted = {"FrameDurationLimits": (1_000_000 // FRAME_RATE,) * 2, "AfMode": CONTINUOUS_FOCUS}
        configuration = camera.create_video_configuration(main, sensor={"output_size": (width, height)}, buffer_count=3)
        configuration["controls"] = {name: value for name, value in wanted.items() if name in camera.camera_controls}
        camera.configure(configuration)
        camera.start()

    def read(self) -> Frame:
        try:
            array = self._camera.capture_array(wait=FRAME_TIMEOUT)
        except (OSError, RuntimeError) as error:  # TimeoutError is an OSError
            self._camera.cancel_all_and_flush()
            raise CameraError(_("the Pi camera has stopped sending pictures")) from error
        # The format's name reads backwards: these bytes are red, green, blue and padding.
        return Frame(cv2.cvtColor(array, cv2.COLOR_RGBA2BGR), self._clock.monotonic())

    def close(self) -> None:
        with suppress(OSError, RuntimeError):
            self._camera.close()
