"""What a computer that is not a Pi lacks for picamera2: a DMA heap, a raw sensor, and a frame rate.

Everything else is the real picamera2 and libcamera. Import this before picamera2.
"""

import mmap
import os
import sys
from collections import deque
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import MagicMock

import libcamera

for unused in ("kms", "pykms", "pidng", "pidng.camdefs", "pidng.core"):  # a screen, and DNG files
    sys.modules[unused] = MagicMock()

from picamera2 import allocators, picamera2  # noqa: E402

SIZE = (2304, 1296)  # Module 3, binned
FRAMES_A_FILE = 4
CAMERAS = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")


class PlainMemory(allocators.Allocator):
    refuses = False

    def __init__(self):
        if self.refuses:
            raise PermissionError("no access to the DMA heap")
        self._buffers, self._maps = {}, {}
        maps = self._maps
        self.sync = lambda allocator, buffer, write: nullcontext(maps[buffer])

    def allocate(self, configuration, use_case):
        for stream in configuration:
            self._buffers[stream.stream] = [self._buffer(stream) for _ in range(stream.buffer_count)]

    def _buffer(self, stream):
        first = stream.stride * stream.size.height
        lengths = [first, first // 4, first // 4] if str(stream.pixel_format) == "YUV420" else [first]
        with os.fdopen(os.memfd_create("frame"), "r+b") as file:
            file.truncate(stream.frame_size)
            planes = [libcamera.FrameBuffer.Plane(file.fileno(), sum(lengths[:n]), k) for n, k in enumerate(lengths)]
            buffer = libcamera.FrameBuffer(planes)
            self._maps[buffer] = mmap.mmap(file.fileno(), 0)
        return buffer

    def buffers(self, stream):
        return self._buffers[stream]


def plug_in(folder):
    """libcamera reads the folder's pictures when it next looks for cameras."""
    os.environ["LIBCAMERA_PIPELINES_MATCH_LIST"] = "virtual"
    CAMERAS.parent.mkdir(parents=True, exist_ok=True)
    sizes = ", ".join(f"{{width: {w}, height: {h}, frame_rates: [10]}}" for w, h in (SIZE, (768, 432)))
    CAMERAS.write_text(f"Virtual0:\n  supported_formats: [{sizes}]\n  frames: {{path: {folder}}}\n")


def unplug():
    """Taking the file away would not do: the virtual camera then never comes back in this process."""
    os.environ["LIBCAMERA_PIPELINES_MATCH_LIST"] = "uvcvideo"


def expose():
    """Lets the camera fill one request. Left alone it races through the film, however slow the table is."""
    _queue(*_waiting.popleft())


def run_free():
    libcamera.Camera.queue_request = _queue


def _stop_and_forget(camera):
    _waiting.clear()
    _stop(camera)


_waiting, _queue, _stop = deque(), libcamera.Camera.queue_request, libcamera.Camera.stop
libcamera.Camera.queue_request = lambda camera, request: _waiting.append((camera, request))
libcamera.Camera.stop = _stop_and_forget
picamera2.DmaAllocator = PlainMemory
picamera2.Picamera2._get_raw_modes = lambda self: [{"format": "SRGGB10", "size": (4608, 2592)}]
