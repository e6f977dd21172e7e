"""Whole matches of Coder Mindz, acted out as children play them. Any foul fails the test where it is called."""

import pytest

from engine.events import MatchEnded
from tests.engine.mindz.children import Programmers, Racers

SEEDS = range(3)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("computer", [False, True]),
]


def check_match(children):
    children.play()
    assert children.recorded() == children.played
    last = children.table.events[-1]
    assert (type(last), last.ranking) == (MatchEnded, children.position.finished)


@pytest.mark.parametrize("level", ["1.1", "1.2", "2.1", "2.2"])
def test_a_race_accuses_nobody_and_is_recorded_as_it_was_played(level, computer, seed):
    check_match(Racers(seed, level, computer=computer))


@pytest.mark.parametrize("level", ["3.1", "3.2"])
def test_calls_accuse_nobody_and_are_recorded_as_they_were_walked(level, computer, seed):
    check_match(Programmers(seed, level, computer=computer))
