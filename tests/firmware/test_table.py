import threading

import numpy as np

from engine.commands import LetStand, StartMatch
from engine.errors import NeurotableError
from engine.events import Setup, TurnPlayed
from firmware.devices.camera import CameraError, Frame
from firmware.devices.sources import Source
from firmware.table.loop import run_table
from tests.support import FakeClock, ToldSight, lit


def test_the_first_card_begins_a_match_with_no_button(told, library):
    told.show(bots={"turquoise": "d1", "red": "a6", "green": "i4"}).turn("Mo", "FWD", "b6")
    assert [(verdict["player"], verdict["bot"]) for verdict in told.verdicts] == [("red", "b6")]
    assert library.matches()[0].players == ("red", "green", "turquoise")


def test_a_card_with_the_bots_elsewhere_begins_none(told, library):
    told.show(bots={"turquoise": "d2", "red": "a6"}).turn("Mo", "FWD", "b6")
    assert (told.state["match"], library.matches()) == (None, [])


def test_a_verdict_is_committed_before_anyone_hears_of_it(recorder, lamps, library):
    def hear(verdict):
        stored = library.match(library.matches()[0].id).events[-1]
        heard.append((isinstance(stored, TurnPlayed), told.state["verdict"]))

    heard, told = [], ToldSight(recorder, lamps, tell=hear)
    told.begin().turn("Bo", "FWD", "d2")
    assert heard == [(True, None)]


def test_the_blocked_pin_blinks_until_a_foul_is_mended(told, pins):
    told.begin().turn("Bo", "FWD", "g4")
    assert {frozenset(lit(pins)) for _ in range(6) if told.show(0.2)} == {frozenset(), frozenset({"BLOCKED"})}
    told.put("Bo", "d2")
    assert {frozenset(lit(pins)) for _ in range(6) if told.show(0.2)} == {frozenset({"OK"})}


def test_a_refused_command_leaves_the_match_as_it_is(told):
    told.begin().turn("Bo", "FWD", "d2")
    answers = [told.table.feed.send(command) for command in (StartMatch(Setup("1.1", ("red",))), LetStand())]
    told.show()
    assert all(isinstance(answer.exception(0), NeurotableError) for answer in answers)
    assert told.state["turn"] == 2


def test_a_camera_that_is_absent_or_fails_lights_wait_and_is_opened_again(told, pins):
    told.begin().turn("Bo", "FWD", "d2")
    clock, stop, said = FakeClock(), threading.Event(), []

    class Flaky:
        frames = 5

        def read(self):
            self.frames -= 1
            if self.frames < 0:
                said.append((told.state["doubt"], lit(pins)))
                raise CameraError("it was pulled out")
            return Frame(np.zeros((9, 16, 3), np.uint8), 100 - self.frames)

        def close(self):
            pass

    def opened():
        if clock.now == 0:
            raise CameraError("it is not plugged in")
        said.append((told.state["doubt"], lit(pins)))
        if len(said) == 3:
            stop.set()
        return Flaky()

    run_table(told.table, Source(opened, live=True), stop, clock)
    assert said == [
        ("I have no camera: it is not plugged in.", {"WAIT"}),
        (None, {"OK"}),
        ("I have no camera: it was pulled out.", {"WAIT"}),
    ]
    assert told.state["turn"] == 2
