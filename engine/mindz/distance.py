"""How far a Bot still has to go."""

import math
from functools import lru_cache
from itertools import pairwise, permutations

from engine.mindz.board import DIRECTIONS, Board
from engine.mindz.position import Position


def steps_home(position: Position, colour: str) -> float:
    """The fewest steps over its tokens to its END. Other Bots will move, so they do not count."""
    board = position.board
    theirs = [circle for other, circles in position.tokens.items() if other != colour for circle in circles]
    starts = [circle for other, circle in board.start.items() if other != colour]
    blocked = board.mask([*theirs, *starts, *board.end.values()])
    routes = permutations(position.tokens.get(colour, ()))
    return min(
        sum(
            _steps_to(board, b, blocked).get(a, math.inf)
            for a, b in pairwise((position.bots[colour], *route, board.end[colour]))
        )
        for route in routes
    )


@lru_cache(maxsize=1024)
def _steps_to(board: Board, goal: str, blocked: int) -> dict[str, int]:
    steps, ring = {goal: 0}, board.bit[goal]
    reached, count = ring, 0
    while ring := board.follow(ring, DIRECTIONS) & ~reached:
        count += 1
        steps |= dict.fromkeys(board.names(ring), count)
        reached |= ring
        ring &= ~blocked
    return steps
