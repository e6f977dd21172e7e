"""A table and its players, to be killed."""

from contextlib import closing
from functools import cache
from random import Random

from engine.events import Setup
from engine.mindz.rules.boardfile import classic
from engine.mindz.rules.position import Position
from firmware.table.recorder import Recorder
from firmware.table.updates import each_verdict
from kit.mindz.plan import Plan
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from tests.support import ToldSight

SETUP = Setup("1.1", ("red", "green", "turquoise"), seed=2)


@cache
def acts():
    """The turn that each belongs to, and the table after it."""
    sim = SimTable(Plan(classic()), Random(1))
    script, begun = Script(sim, Position.start(SETUP.level, SETUP.players), SETUP.seed), sim.truth()
    return [(0, begun), *((len(script.moves), sim.truth()) for _ in script.acts())]


def play(data, pipe=None, found=None):
    """Resumes or begins the match. The pieces lie as they were `found`, until the players put them back."""
    with closing(Recorder(data, photo_bytes=10**6)) as recorder:
        told = ToldSight(recorder)
        if pipe:
            told.listen(each_verdict(lambda verdict: pipe.send(verdict.line)))
        told.table.carry_on()
        if told.state["match"] is None:
            told.table.start(SETUP)
        done = len(told.state["turns"])
        first = max(n for n, (turn, _) in enumerate(acts()) if turn <= done)
        if found is not None and done:
            told.show(0.4, **vars(acts()[found][1]))
        for n, (_, seen) in list(enumerate(acts()))[first:]:
            if pipe:
                pipe.send(n)
            told.show(0.4, **vars(seen))
            told.t += 0.2
            told.show(0.2)
        return told.state
