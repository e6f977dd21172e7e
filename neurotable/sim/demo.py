"""A camera over a simulated table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Generic

import msgspec

from engine.commands import StartMatch
from engine.events import Setup
from firmware.devices.camera import Frame
from firmware.table.handle import TableHandle
from neurotable.sim.act import FRAME_RATE, Act
from neurotable.sim.film import Filming
from neurotable.sim.render import Stage, Things
from vision.images import Image

AFTER = 15.0  # seconds of a table at rest, after a match
DEMO_TROUBLES = ("arm", "pencil", "heads", "onlooker")


class SimCamera(ABC, Generic[Things]):
    """Its players play whatever match is started at the table, and a rematch when that is over."""

    def __init__(self, renderer: Stage[Things], handle: TableHandle) -> None:
        self._renderer, self._handle = renderer, handle
        self._match: str | None = None
        self._images: Iterator[Image] = iter(())
        self._ticks = count()

    @abstractmethod
    def _lay_out(self, setup: Setup, seed: int) -> tuple[Things, Iterable[Act]]:
        """A fresh table, and what its players will do."""

    def read(self) -> Frame:
        match = self._handle.state.match
        if match and match.id != self._match:
            self._match, self._images = match.id, self._play(match.setup)
        return Frame(next(self._images), next(self._ticks) / FRAME_RATE)

    def _play(self, setup: Setup) -> Iterator[Image]:
        table, acts = self._lay_out(setup, seed := setup.seed or 0)
        filming = Filming(table, self._renderer, () if setup.screen else DEMO_TROUBLES, seed)
        if not setup.screen:
            yield from filming.play(acts)
            yield from filming.rest(AFTER)
            self._handle.send(StartMatch(msgspec.structs.replace(setup, seed=seed + 1)))
        while True:
            yield from filming.rest(AFTER)

    def close(self) -> None:
        self._images = iter(())
