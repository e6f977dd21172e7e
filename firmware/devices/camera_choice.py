"""`auto`: which of several cameras the table uses."""

from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from typing import Protocol

from firmware.devices.camera import Camera, CameraError
from vision.images import Image
from vision.sight import MatView

# A camera's first pictures are dark or blurred, and looking for a boxed board in one takes a while.
GLIMPSE_FRAMES, LOOK_EVERY = 15, 5

ViewOf = Callable[[Image], MatView]


class Cameras(Protocol):
    """The computer's cameras, by their names as sources."""

    def to_try(self) -> list[str]:
        """At least one, the likeliest to hang over a table first. Some may not be there."""

    def is_there(self, name: str) -> bool: ...

    def open(self, name: str) -> Camera: ...


class CameraChoice:
    """Remembers the chosen camera, and can look for one that sees more of the mat. Only one films at a time."""

    def __init__(self, cameras: Cameras) -> None:
        self._cameras = cameras
        self._found: str | None = None  # by a search; until then, the likeliest is used
        self._in_use: str | None = None
        self._passed_over: set[str] = set()  # the others that there were when it was opened

    def open(self) -> Camera:
        """The chosen camera or, if that is gone, the likeliest that opens."""
        return self._open_first(sorted(self._cameras.to_try(), key=lambda name: name != self._found))

    def reopen(self) -> Camera:
        """The camera that was last in use. One that has appeared since may be the same, under another number."""
        if self._in_use is None:
            return self.open()
        known = {self._in_use, *self._passed_over}
        return self._open_first([self._in_use, *(name for name in self._cameras.to_try() if name not in known)])

    def _open_first(self, names: list[str]) -> Camera:
        causes: dict[str, str] = {}  # one for each kind of camera says enough
        for name in names:
            try:
                camera = self._cameras.open(name)
            except CameraError as error:
                causes.setdefault(name.partition(":")[0], str(error))
            else:
                self._in_use, self._passed_over = name, set(self._cameras.to_try()) - {name}
                return camera
        raise CameraError("; ".join(causes.values()))

    def rivals(self) -> list[str]:
        """The cameras that are not in use. The one that is may stay open."""
        return [name for name in self._cameras.to_try() if name != self._in_use and self._cameras.is_there(name)]

    def search(self, rivals: list[str], view_of: ViewOf, to_beat: MatView) -> None:
        """Chooses the rival that sees most, if that is more than `to_beat`. Close the camera in use first."""
        for name in rivals:
            if to_beat < MatView.WHOLE and (view := self._glimpse(name, view_of)) > to_beat:
                self._found, self._in_use, to_beat = name, name, view

    def choose_now(self, view_of: ViewOf) -> None:
        """Before any camera is opened, for whoever cannot wait and see."""
        if len(names := self.rivals()) > 1:
            self.search(names, view_of, MatView.NONE)

    def _glimpse(self, name: str, view_of: ViewOf) -> MatView:
        """Its pictures may be of the room, so they go nowhere else."""
        best = MatView.NONE
        with suppress(CameraError), closing(self._cameras.open(name)) as camera:
            for frame in islice(iter(camera.read, None), LOOK_EVERY - 1, GLIMPSE_FRAMES, LOOK_EVERY):
                if (best := max(best, view_of(frame.image))) is MatView.WHOLE:
                    break
        return best
