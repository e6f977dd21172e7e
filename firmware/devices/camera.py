"""What every source of frames gives the table."""

from dataclasses import dataclass
from typing import Protocol

from engine.errors import NeurotableError
from vision.images import Image

FRAME_TIMEOUT = 3.0  # seconds; a camera that takes longer has hung


class CameraError(NeurotableError):
    """There are no frames, for the reason given."""


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    t: float  # seconds, on a clock that never runs backwards


class Camera(Protocol):
    def read(self) -> Frame | None:
        """The next frame, or None when a film has ended. Raises CameraError."""

    def close(self) -> None: ...


class Clock(Protocol):
    """The `time` module, or a fake."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...
