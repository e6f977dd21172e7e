"""The simulated players' matches, seen with perfect sight."""

from random import Random

import pytest

from engine.mindz.rules.boardfile import classic, load_board
from kit.mindz.plan import Plan
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from tests.support import COLOURS, DATA, Tabletop

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("level", ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2"])
def test_every_turn_is_recorded_and_only_real_fouls_are_called(level):
    for seed in range(12):
        rng = Random(seed)
        board = classic() if seed % 3 else load_board(DATA / "notched.toml")
        players = " ".join(rng.sample(["Bo", "Mo", "Jo", "Po"], rng.randint(2, 4)))
        computers = {COLOURS[players[-2:]]: rng.choice(["easy", "strong"])} if seed % 4 == 1 and level < "3" else {}
        table, sim = Tabletop(players, level, board=board, seed=seed, computers=computers), SimTable(Plan(board), rng)
        script = Script(sim, table.referee.match.start, seed, computers)
        for act in script.acts():
            table.show(max(act.rest, 1), **vars(sim.truth()))
        assert [played.after for played in table.referee.match.turns] == [move.after for move in script.moves], seed
        assert table.fouls == script.fouls, seed
        assert table.referee.match.position.over
