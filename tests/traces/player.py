"""Plays a recorded trace to today's referee.

A trace is a gzipped file of JSON lines. The first has the events from which the referee starts. Each later line is one
input at a time `t`, with what came of it:

    see       the fields of the sighting that have changed
    unsure    why there is no picture
    obey      a command
    restart   the referee is made anew from the events so far, with the camera or without
    then      the `events`, the `status` if it has changed, and whether a command was `refused`

After a change that is meant to alter a verdict, `python -m tests.traces.player` writes each `then` anew.
"""

import gzip
import json
from pathlib import Path
from unittest.mock import patch

import msgspec

from engine.amai.game import AmaiEngine
from engine.amai.rules.contentfile import parse_content
from engine.amai.sighting import Sighting as BenchSighting
from engine.commands import COMMANDS, MatchCommand
from engine.errors import RulesError
from engine.events import Event
from engine.i18n.messages import Message
from engine.mindz.game import MindzEngine
from engine.mindz.rules.boardfile import parse_board
from engine.mindz.sighting import Sighting as MatSighting
from engine.sighting import Unsure

TRACES = sorted(Path(__file__).parent.glob("*.jsonl.gz"))
GAMES = {
    "mindz": (lambda material: MindzEngine(parse_board(material["board"])), MatSighting),
    "amai": (lambda material: AmaiEngine(parse_content(material["content"])), BenchSighting),
}


class Player:
    """Gives one trace's inputs to a referee, line by line."""

    def __init__(self, head):
        self.events = msgspec.convert(head["events"], list[Event])
        make_engine, self._sighting_type = GAMES[self.events[0].game]
        self.engine = make_engine(self.events[0].material)
        self._fields, self._sighting, self._status = {}, None, None
        self._restart(camera=head["camera"])

    def _restart(self, *, camera):
        with patch("secrets.token_hex", return_value="traced"):
            self.referee = self.engine.referee(self.events[0], self.events[1:], camera=camera)

    def play(self, line):
        """Returns the line's `then`."""
        then = {}
        try:
            events = self._give(line)
        except RulesError:
            events, then["refused"] = [], True
        if events:
            self.events += events
            then["events"] = plain(events)
        if (status := _plain_status(self.referee.status, self.referee.playing)) != self._status:
            self._status = then["status"] = status
        return then

    def _give(self, line):
        if "restart" in line:
            self._restart(camera=line["restart"] == "camera")
            return []
        if "obey" in line:
            with patch("secrets.token_hex", return_value="traced"):  # a command may have the cards dealt anew
                return self.referee.obey(msgspec.convert(line["obey"], MatchCommand), line["t"])
        if "unsure" in line:
            return self.referee.see(Unsure(msgspec.convert(line["unsure"], Message)), line["t"])
        if line["see"]:
            self._fields |= line["see"]
            self._sighting = msgspec.convert(self._fields, self._sighting_type)
        return self.referee.see(self._sighting, line["t"])


def plain(value):
    return json.loads(msgspec.json.encode(value))


def _plain_status(status, playing):
    return {
        "says": plain(status.says),
        "turn": status.turn,
        "player": status.player,
        "lamps": sorted(plain(status.lamps)),
        "foul": status.foul,
        "hint": plain(status.hint),
        "offers": [name for name, command in COMMANDS.items() if command in status.offers],
        "watching": status.watching,
        "playing": playing,
    }


def read_trace(path):
    """Its first line, and the others."""
    head, *lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return head, lines


def write_trace(path, head, lines):
    """With what comes of its inputs today."""
    player, written = Player(head), [head]
    for line in lines:
        given = {key: value for key, value in line.items() if key != "then"}
        written.append(given | {"then": then} if (then := player.play(given)) else given)
    text = "\n".join(json.dumps(line, separators=(",", ":")) for line in written)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    for trace in TRACES:
        write_trace(trace, *read_trace(trace))
