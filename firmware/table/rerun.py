"""Plays a bug report through today's sight and referee."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.errors import RulesError
from engine.events import Event
from firmware.table.game import Game
from firmware.table.report import Report
from record.match import Recorded
from vision.images import Image, decode_photo
from vision.motion import MOVING

TICK = 0.2  # seconds
LONGEST = 30.0  # seconds of one picture; the referee waits for nothing longer


@dataclass(frozen=True)
class Rerun:
    """One picture or command of the report."""

    image: Image | None
    sighting: object
    then: list[Event] | None  # as recorded; None before the referee could join in
    now: list[Event]


def rerun(report: Report, match: Recorded | None, game: Game[Any]) -> Iterator[Rerun]:
    """The referee joins in at the first picture that shows the pieces as the record has them."""
    events, referee, done = match.events if match else [], None, 0
    game.sight.recall(report.pieces)
    for number, cut in enumerate(report.cuts):
        image = None if cut.command else decode_photo(cut.jpeg, f"frame {number}")
        sighting = MOVING if image is None else game.sight.look(image, learn=not (referee and referee.playing))
        if referee is None:
            if match and cut.events:
                joining, done = game.rules.referee(match.started, events[1 : cut.events]), cut.events
                joining.see(sighting, cut.until)
                referee = joining if joining.playing else None
            yield Rerun(image, sighting, None, [])
            continue
        now: list[Event] = []
        if cut.command:
            with suppress(RulesError):
                now = referee.obey(cut.command, cut.t)
        else:
            referee.see(MOVING, cut.t)
            lasts = max(0.0, min(cut.until - cut.t, LONGEST))
            for t in (*(cut.t + n * TICK for n in range(int(lasts / TICK) + 1)), cut.until):
                now += referee.see(sighting, t)
        yield Rerun(image, sighting, events[done : cut.events], now)
        done = cut.events
