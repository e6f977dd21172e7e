"""Rendered frames, through the real sight and referee, to the lamps' pins, the record and the panel."""

from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from engine.events import MatchEnded, Setup
from engine.mindz.match.history import Match
from engine.mindz.rules.boardfile import classic
from engine.mindz.rules.position import Position
from engine.verdicts import verdict_line
from firmware.devices.camera import Frame
from kit.mindz.plan import Plan
from neurotable.sim.film import FRAME_RATE, Act, film
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room
from tests.support import lit
from web.app import create_app
from web.panel_json import state_json

pytestmark = pytest.mark.slow

SEED = 2  # a short match, with every foul and a SAFE circle


def test_a_match_with_all_five_fouls_and_no_button_pressed(game, table, library, pins):
    rng, plan = Random(SEED), Plan(classic())
    sim = SimTable(plan, rng)
    script = Script(sim, Position.start("1.1", ["red", "green", "turquoise"]), SEED)
    acts = (replace(act, rest=min(act.rest, 1.0)) for act in script.acts())
    panel, shown, pins_lit = create_app(table.handle, library).test_client(), [], set()
    for n, image in enumerate(film(sim, acts, Renderer(plan, Room(size=(1280, 800))))):
        table.see(Frame(image, n / FRAME_RATE))
        state = panel.get("/api/state").json
        assert lit(pins) == set(state["lamps"]) or state["foul"]  # then BLOCKED blinks
        pins_lit |= lit(pins)
        if state["verdict"] and state["verdict"] not in shown:
            shown.append(state["verdict"])

    assert pins_lit == {"OK", "SAFE", "BLOCKED", "WAIT"}
    assert [line["foul"] for line in shown if not line["legal"]] == script.fouls
    assert set(script.fouls) == {"wrong_circle", "too_many", "blocked", "out_of_turn", "other_bot"}
    assert [turn["bot"] for turn in state["turns"]] == [move.ending.bot for move in script.moves]

    (summary,) = library.matches()
    started, *events = library.match(summary.id).events
    assert [line for event in events if (line := verdict_line(event, started, game.engine, game.voice))] == shown
    match = Match(started)
    for event in events:
        match.apply(event)
    assert match.position == script.moves[-1].after
    assert (summary.over, summary.turns, type(events[-1])) == (True, len(script.moves), MatchEnded)

    assert len(library.album.numbers(summary.id)) == len(shown)


@pytest.mark.parametrize(("level", "seed"), [("1.2", 39), ("2.1", 3), ("2.2", 31), ("3.1", 16), ("3.2", 4)])
def test_a_match_at_each_other_level(level, seed, table):
    plan, players = Plan(classic()), ("red", "green")[: 1 if level == "2.1" else 2]
    sim = SimTable(plan, Random(seed))
    script = Script(sim, Position.start(level, players), seed)
    table.start(Setup(level, players))
    renderer, t, fouls = Renderer(plan, Room(size=(1280, 800))), 0.0, {}
    # The table at rest after each act, without the hands.
    for act in chain([Act("red", (0, 0))], script.acts()):
        image = renderer.frame(renderer.still(sim))
        for pause in (0.1, 0.2, max(act.rest, 0.4)):
            table.see(Frame(image, t := t + pause))
            if (line := state_json(table.handle.state)["verdict"]) and not line["legal"]:
                fouls[line["t"]] = line["foul"]
    state = state_json(table.handle.state)
    assert state["match"]["over"]
    assert list(fouls.values()) == script.fouls
    assert [turn["bot"] for turn in state["turns"]] == [move.after.bots[move.position.player] for move in script.moves]
