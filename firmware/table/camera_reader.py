"""Keeps a camera that stalls away from the table's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from firmware.devices.camera import Camera, Frame
from firmware.table.workers import Worker

T = TypeVar("T")

PATIENCE = 10.0  # seconds that a camera gets to close when the table stops


class CameraReader:
    """Makes every call to the camera on a worker, one after another.

    It reads only when it is asked to, so frames never queue up, a film loses none, and a camera that lends its
    frame keeps it lent until the table is done with it.
    """

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._camera: Camera | None = None  # the worker's alone

    def open_camera(self, open_it: Callable[[], Camera]) -> Future[None]:
        def job() -> None:
            self._camera = open_it()

        return self._worker.submit(job)

    def read(self) -> Future[Frame | None]:
        return self._worker.submit(lambda: self._camera.read() if self._camera else None)

    def between_frames(self, job: Callable[[], T]) -> Future[T]:
        """For other work with cameras, which may stall as well."""
        return self._worker.submit(job)

    def close_camera(self) -> None:
        """Returns at once. Whatever is asked next waits until the camera is closed."""

        def job() -> None:
            camera, self._camera = self._camera, None
            if camera:
                camera.close()

        self._worker.submit(job)

    def close(self) -> None:
        self._worker.close(PATIENCE)
