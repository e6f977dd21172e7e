"""How far a Bot still has to go."""

import math
from functools import lru_cache

from engine.mindz.rules.board import DIRECTIONS, Board
from engine.mindz.rules.position import Position


def steps_home(position: Position, colour: str, circle: str, collected: tuple[str, ...] = ()) -> float:
    """The fewest steps from a circle, over the tokens that are left, to the END. Bots move, so they do not count."""
    theirs = frozenset().union(*(circles for other, circles in position.tokens.items() if other != colour))
    left = position.tokens.get(colour, frozenset()).difference(collected)
    return _ways_home(position.board, colour, left, theirs).get(circle, math.inf)


@lru_cache(maxsize=256)
def _ways_home(board: Board, colour: str, tokens: frozenset[str], theirs: frozenset[str]) -> dict[str, int]:
    starts = [circle for other, circle in board.start.items() if other != colour]
    blocked = board.mask([*theirs, *starts, *board.end.values()])
    if not tokens:
        return _steps_to(board, board.end[colour], blocked)
    ways: dict[str, int] = {}
    for token in tokens:
        if (onward := _ways_home(board, colour, tokens - {token}, theirs).get(token)) is not None:
            for circle, steps in _steps_to(board, token, blocked).items():
                ways[circle] = min(steps + onward, ways.get(circle, steps + onward))
    return ways


def _steps_to(board: Board, goal: str, blocked: int) -> dict[str, int]:
    steps, ring = {goal: 0}, board.bit[goal]
    reached, count = ring, 0
    while ring := board.follow(ring, DIRECTIONS) & ~reached:
        count += 1
        steps |= dict.fromkeys(board.names(ring), count)
        reached |= ring
        ring &= ~blocked
    return steps
