"""The last few things that the table saw and was told, for a bug report."""

from collections import deque

import msgspec

from engine.commands import MatchCommand
from firmware.devices.camera import Frame
from vision.images import jpeg

MOST_CUTS = 30  # about five turns
MOST_BYTES = 12 * 10**6
QUALITY = 85


class Cut(msgspec.Struct):
    """A picture that the table showed from `t` to `until`, or a command."""

    t: float
    until: float
    events: int  # in the match, by then
    command: MatchCommand | None = None
    jpeg: bytes = b""


class Reel:
    def __init__(self) -> None:
        self.cuts: deque[Cut] = deque(maxlen=MOST_CUTS)
        self._sighting: object = None

    def saw(self, sighting: object, frame: Frame, t: float, events: int) -> None:
        """For each frame in which the table is at rest."""
        if sighting != self._sighting or not self.cuts or self.cuts[-1].command:
            self.cuts.append(Cut(t, t, events, jpeg=jpeg(frame.image, frame.image.shape[1], QUALITY)))
            self._sighting = sighting
            while len(self.cuts) > 1 and sum(len(cut.jpeg) for cut in self.cuts) > MOST_BYTES:
                self.cuts.popleft()
        self.cuts[-1].until, self.cuts[-1].events = t, events

    def heard(self, command: MatchCommand, t: float, events: int) -> None:
        self.cuts.append(Cut(t, t, events, command))
