"""Short films with each kind of trouble, through the whole table. Each has a foul to call, and innocent turns."""

import pytest

from benchmarks.scoring.cases import cases
from benchmarks.scoring.films import score_films
from benchmarks.scoring.saved import Saved
from engine.mindz.rules.boardfile import classic

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("game", "troubles"),
    [
        ("mindz", "arm+pencil+finger"),
        ("mindz", "sweep+stickers+dusk"),
        ("mindz", "heads+sun+numerals"),
        ("mindz", "grey-print+pawns+mirror"),
        ("mindz", "handheld+stray-die"),
        ("mindz", "frozen"),
        ("amai", "arm+finger+heads"),
    ],
)
def test_every_turn_is_exact_every_foul_is_called_and_nobody_else_is_accused(game, troubles):
    (case,) = cases([game], [troubles], ["plain"], classic(), 1)
    score = score_films(case, 1, 2, Saved(None))
    assert score.failures == []
    assert (score.turns_exact, score.fouls_called) == (score.turns, score.fouls)
    assert score.turns >= 2 and score.fouls >= 1
