"""Runs the table's real loop, with its camera thread, on frames that a benchmark makes."""

import threading

from firmware.devices.sources import CameraSource
from firmware.table.loop import RealTimer, TableLoop


class _Camera:
    def __init__(self, frames, stop):
        self._frames, self._stop = frames, stop

    def read(self):
        if (frame := next(self._frames, None)) is None:
            self._stop.set()
        return frame

    def close(self):
        pass


def run_on(table, frames):
    """Until the frames are used up. Each is made on the camera's thread, once the table is done with the last."""
    stop = threading.Event()
    TableLoop(table, CameraSource(lambda: _Camera(iter(frames), stop), live=False), stop, RealTimer()).run()
