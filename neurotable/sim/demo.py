"""A camera over the simulated table."""

import math
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random

import msgspec

from engine.commands import StartMatch
from engine.events import Setup
from engine.mindz.board import Board
from engine.mindz.position import Position
from firmware.devices.camera import Frame
from firmware.table.feed import Feed
from kit.mindz.plan import Plan
from neurotable.sim.render import Renderer, Room
from neurotable.sim.script import Act, Script
from neurotable.sim.table import SimTable
from vision.images import Image

FRAME_RATE = 5
BEFORE, AFTER = 2.0, 15.0  # seconds of a table at rest, round a match


def film(table: SimTable, acts: Iterable[Act], renderer: Renderer) -> Iterator[Image]:
    """A hand comes from its player's side, the table changes under it, and it leaves."""
    still = renderer.still(table)
    yield from (renderer.frame(still) for _ in range(round(BEFORE * FRAME_RATE)))
    for act in acts:
        shoulder = table.plan.board.facing[act.player] * 45 + 90
        near = (act.at[0] + 70 * math.cos(math.radians(shoulder)), act.at[1] + 70 * math.sin(math.radians(shoulder)))
        yield renderer.frame(still, (near, shoulder, act.player))
        still = renderer.still(table)
        for _ in range(round(act.linger * FRAME_RATE)):
            yield renderer.frame(still, (act.at, shoulder, act.player))
        yield from (renderer.frame(still) for _ in range(round(act.rest * FRAME_RATE)))


class DemoCamera:
    """Its players play whatever match is started at the table, and a rematch when that is over."""

    def __init__(self, board: Board, feed: Feed) -> None:
        self._plan, self._feed = Plan(board), feed
        self._renderer = Renderer(self._plan, Room())
        self._match: str | None = None
        self._images: Iterator[Image] = iter(())
        self._ticks = count()

    def read(self) -> Frame:
        match = self._feed.state["match"]
        if match["id"] != self._match:
            self._match, self._images = match["id"], self._play(msgspec.convert(match["setup"], Setup))
        return Frame(next(self._images), next(self._ticks) / FRAME_RATE)

    def _play(self, setup: Setup) -> Iterator[Image]:
        seed, board = setup.seed or 0, self._plan.board
        table = SimTable(self._plan, Random(seed))
        start = Position.start(setup.level, setup.players, setup.house_rules, board, advanced=setup.advanced)
        script = Script(table, start, seed, setup.computers)
        yield from film(table, () if setup.screen else script.acts(), self._renderer)
        still = self._renderer.still(table)
        for tick in count():
            if tick == AFTER * FRAME_RATE and not setup.screen:
                self._feed.send(StartMatch(msgspec.structs.replace(setup, seed=seed + 1)))
            yield self._renderer.frame(still)

    def close(self) -> None:
        self._images = iter(())
