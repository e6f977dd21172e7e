"""Recorded matches of both games give the same events and the same status, frame for frame."""

import pytest

from tests.traces.player import GAMES, TRACES, Player, read_trace


def test_each_game_has_traces():
    assert {path.name.partition("-")[0] for path in TRACES} == set(GAMES)


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.name.partition(".")[0])
def test_a_trace_gives_what_it_gave(path):
    head, lines = read_trace(path)
    player = Player(head)
    for number, line in enumerate(lines, 2):
        assert player.play(line) == line.get("then", {}), f"line {number}, at {line['t']} s"
