"""Keeps a camera that stalls away from the table's thread."""

from concurrent.futures import Future

from firmware.devices.camera import Camera, Frame
from firmware.devices.sources import CameraSource
from firmware.table.workers import Worker

PATIENCE = 10.0  # seconds that a camera gets to close when the table stops


class CameraReader:
    """Makes every call to the camera on a worker, one after another.

    It reads only when it is asked to, so frames never queue up, a film loses none, and a camera that lends its
    frame keeps it lent until the table is done with it.
    """

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._camera: Camera | None = None  # the worker's alone

    def open_camera(self, source: CameraSource) -> Future[None]:
        def job() -> None:
            self._camera = source.open()

        return self._worker.submit(job)

    def read(self) -> Future[Frame | None]:
        return self._worker.submit(lambda: self._camera.read() if self._camera else None)

    def close_camera(self) -> None:
        """Returns at once. Whatever is asked next waits until the camera is closed."""

        def job() -> None:
            camera, self._camera = self._camera, None
            if camera:
                camera.close()

        self._worker.submit(job)

    def close(self) -> None:
        self._worker.close(PATIENCE)
