"""Rendered frames, through the real sight and referee, to the lamps' pins, the record and the panel."""

from dataclasses import replace
from random import Random

from engine.events import MatchEnded, verdict
from engine.mindz.boardfile import classic
from engine.mindz.match import Match
from engine.mindz.position import Position
from firmware.devices.camera import Frame
from kit.mindz.plan import Plan
from neurotable.sim.demo import FRAME_RATE, film
from neurotable.sim.render import Renderer, Room
from neurotable.sim.script import Script
from neurotable.sim.table import SimTable
from tests.support import lit
from web.app import create_app


def test_a_match_with_all_five_fouls_and_no_button_pressed(game, table, store, pins):
    rng, plan = Random(54), Plan(classic())
    sim = SimTable(plan, rng)
    script = Script(sim, Position.start("1.1", ["red", "green", "turquoise"]), rng)
    acts = (replace(act, rest=min(act.rest, 1.0)) for act in script.acts())
    panel, shown, pins_lit = create_app(table.feed).test_client(), [], set()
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

    (summary,) = store.matches()
    started, *events = store.events(summary.id)
    assert [line for event in events if (line := verdict(event, game.rules.tell, game.voice))] == shown
    match = Match(started)
    for event in events:
        match.apply(event)
    assert match.position == script.moves[-1].after
    assert (summary.over, summary.turns, type(events[-1])) == (True, len(script.moves), MatchEnded)
