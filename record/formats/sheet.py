"""The turns that count, as CSV for a spreadsheet."""

import csv
import io
from typing import Any

from engine.events import FoulCalled
from engine.game import GameEngine
from engine.i18n.messages import Voice
from engine.verdicts import turns_that_count, verdict_line
from record.match import Recorded


def write_csv(match: Recorded, engine: GameEngine[Any], voice: Voice) -> str:
    """It begins with a byte order mark, or Excel would not read it as UTF-8."""
    out, names, columns = io.StringIO("\ufeff", newline=""), match.started.setup.names, engine.archive.columns
    out.seek(1)
    sheet = csv.writer(out)
    sheet.writerow(["match", "turn", "seconds", "player", "name", *columns, "source", "fouls", "told"])
    fouls = [event for event in match.events if isinstance(event, FoulCalled)]
    for turn in turns_that_count(match.events):
        line = verdict_line(turn, match.started, engine, voice) or {}
        name = names.get(turn.player) or voice.say(engine.player_name(turn.player))
        own = [foul.foul for foul in fouls if (foul.turn, foul.player) == (turn.turn, turn.player)]
        cells = [turn.turn, line["t"], turn.player, name, *map(line.get, columns), turn.source, own, line["told"]]
        sheet.writerow([_cell(match.id), *map(_cell, cells)])
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    # A spreadsheet would run such a text as a formula.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
