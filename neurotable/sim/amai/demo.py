"""A camera over the simulated bench."""

from collections.abc import Iterable
from random import Random

from engine.amai.rules.content import Content
from engine.amai.rules.position import may_start
from engine.events import Setup
from firmware.table.handle import TableHandle
from neurotable.sim.act import Act
from neurotable.sim.amai.bench import SimBench
from neurotable.sim.amai.render import BenchRenderer
from neurotable.sim.amai.script import BenchScript
from neurotable.sim.demo import SimCamera
from neurotable.sim.render import Room


class AmaiDemoCamera(SimCamera[SimBench]):
    def __init__(self, content: Content, handle: TableHandle) -> None:
        self._content = content
        super().__init__(BenchRenderer(content, Room()), handle)

    def _lay_out(self, setup: Setup, seed: int) -> tuple[SimBench, Iterable[Act]]:
        bench, first = SimBench(Random(seed)), setup.players.index(may_start(setup.players, setup.names)[0])
        players = setup.players[first:] + setup.players[:first]
        return bench, BenchScript(bench, self._content, players, seed, setup.house_rules).acts()
