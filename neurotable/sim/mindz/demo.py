"""A camera over the simulated Coder Mindz table."""

from collections.abc import Iterable
from random import Random

from engine.events import Setup
from engine.mindz.rules.board import Board
from engine.mindz.rules.position import Position
from firmware.table.handle import TableHandle
from kit.mindz.plan import Plan
from neurotable.sim.act import Act
from neurotable.sim.demo import SimCamera
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room


class DemoCamera(SimCamera[SimTable]):
    def __init__(self, board: Board, handle: TableHandle) -> None:
        self._plan = Plan(board)
        super().__init__(Renderer(self._plan, Room()), handle)

    def _lay_out(self, setup: Setup, seed: int) -> tuple[SimTable, Iterable[Act]]:
        table, board = SimTable(self._plan, Random(seed)), self._plan.board
        start = Position.start(setup.level, setup.players, setup.house_rules, board, advanced=setup.advanced)
        return table, Script(table, start, seed, setup.computers).acts()
