"""The last few things that the table saw and was told, for a bug report."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from engine.commands import MatchCommand
from engine.sighting import TableView, Unsure
from firmware.bugreport.blanking import blanked
from firmware.devices.camera import Frame
from vision.images import Points, jpeg

MOST_ITEMS = 60  # about five turns, with hands in the way
MOST_BYTES = 12 * 10**6
QUALITY = 85


class ReportItem(msgspec.Struct):
    """A picture that the table showed from `t` to `until`, or a command."""

    t: float
    until: float
    events: int  # in the match, by then
    command: MatchCommand | None = None
    jpeg: bytes = b""
    blank: bool = False  # the mat was not found, so nothing of the picture is left but its size and mean colour
    why: str | None = None  # what kept the table from seeing, in its own words


@dataclass(frozen=True)
class SeenFrame:
    """A frame and what sight made of it."""

    frame: Frame
    t: float
    sighting: TableView | Unsure
    outlines: Sequence[Points]  # of the mat; none if it was not found
    why: str | None

    @property
    def shows_mat(self) -> bool:
        """Whether sight has found the mat in it, and can tell what lies there."""
        return bool(self.outlines) and not isinstance(self.sighting, Unsure)

    def as_item(self, events: int) -> ReportItem:
        picture = blanked(self.frame.image, self.outlines)
        content = jpeg(picture, picture.shape[1], QUALITY)
        return ReportItem(self.t, self.t, events, jpeg=content, blank=not self.outlines, why=self.why)


class RecentFrames:
    """Keeps a picture whenever playing the ones before it again would not lead to what the table now knows."""

    def __init__(self) -> None:
        self.items: deque[ReportItem] = deque(maxlen=MOST_ITEMS)
        self._sighting: object = None
        self._needed: frozenset[str] = frozenset()  # the needed places that were hidden in the frame before
        self._covered: frozenset[str] = frozenset()  # and in the last item
        self._unseen: frozenset[str] = frozenset()  # and in every item since the last news

    def saw(self, seen: SeenFrame, events: int) -> None:
        """For each frame that sight has answered."""
        needed = frozenset[str]() if isinstance(seen.sighting, Unsure) else seen.sighting.needed
        if self._is_news(seen, events):
            self._add(seen.as_item(events))
            self._sighting, self._covered, self._unseen = seen.sighting, needed, needed
        elif self._is_back_in_view(needed):
            self._add(seen.as_item(events))
            self._covered, self._unseen = needed, self._unseen & needed
        self.items[-1].until, self._needed = seen.t, needed

    def heard(self, command: MatchCommand, t: float, events: int) -> None:
        self.items.append(ReportItem(t, t, events, command))

    def _is_news(self, seen: SeenFrame, events: int) -> bool:
        if not self.items or (last := self.items[-1]).command:
            return True
        return seen.sighting != self._sighting or events != last.events or seen.why != last.why

    def _is_back_in_view(self, needed: frozenset[str]) -> bool:
        """Only what the items have hidden counts, and only once the hand rests or is gone: waving makes no items."""
        return needed == self._needed and bool(self._unseen - needed or (self._covered and not needed))

    def _add(self, item: ReportItem) -> None:
        self.items.append(item)
        while len(self.items) > 1 and sum(len(kept.jpeg) for kept in self.items) > MOST_BYTES:
            self.items.popleft()
