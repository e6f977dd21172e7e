"""A USB camera, through OpenCV."""

import queue
import struct
import sys
import threading
from contextlib import suppress
from pathlib import Path

import cv2

from engine.i18n.messages import _
from firmware.devices.camera import FRAME_TIMEOUT, CameraError, Clock, Frame

FRAME_GAP = 0.1  # seconds between the frames that are decoded
BACKEND = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY  # GStreamer and FFmpeg cannot choose MJPEG
SET_CONTROL, POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918  # from Linux's videodev2.h and v4l2-controls.h


class UsbCamera:
    """A thread keeps taking frames, or the driver would hand out old ones from its buffer."""

    def __init__(self, number: int, size: tuple[int, int], clock: Clock, mains: int = 50) -> None:
        cv2.setLogLevel(0)
        self._name = _("USB camera {number}").format(number=number)
        self._clock, self._capture = clock, cv2.VideoCapture(number, BACKEND)
        if not self._capture.isOpened():
            raise CameraError(_("{camera} is not plugged in, or another program is using it").format(camera=self._name))
        _stop_banding(number, mains)
        # Most webcams give their full size at a useful rate only as MJPEG. The driver takes the nearest size.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._newest: queue.Queue[Frame | None] = queue.Queue(1)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._take_frames, name="usb camera", daemon=True)
        self._thread.start()

    def _take_frames(self) -> None:
        due = 0.0
        with suppress(cv2.error):
            while not self._closed.is_set() and self._capture.grab():
                if (t := self._clock.monotonic()) >= due and (found := self._capture.retrieve())[0]:
                    due = t + FRAME_GAP
                    self._offer(Frame(found[1], t))
        self._capture.release()
        self._offer(None)

    def _offer(self, frame: Frame | None) -> None:
        with suppress(queue.Empty):
            self._newest.get_nowait()
        self._newest.put(frame)

    def read(self) -> Frame:
        with suppress(queue.Empty):
            if frame := self._newest.get(timeout=FRAME_TIMEOUT):
                return frame
        raise CameraError(_("{camera} has stopped sending pictures").format(camera=self._name))

    def close(self) -> None:
        self._closed.set()
        self._thread.join(FRAME_TIMEOUT)


def _stop_banding(number: int, mains: int) -> None:
    """OpenCV has no property for this control."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), Path(f"/dev/video{number}").open("rb", buffering=0) as device:
            fcntl.ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE_FREQUENCY, 1 if mains == 50 else 2))
