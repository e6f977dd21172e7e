"""Programs of the Autonomous levels: how near they come, and where a failed one went wrong."""

from collections.abc import Sequence

from engine.mindz.rules.distance import steps_home
from engine.mindz.rules.endings import Ending
from engine.mindz.rules.position import Position


def steps_left(position: Position, ending: Ending) -> float:
    """How far from home the mover is where a program stops."""
    return steps_home(position, position.player, ending.bot, ending.collected)


def best_ending(position: Position, program: Sequence[str]) -> Ending:
    """The finish if some choice of directions gives one, or else the ending that comes nearest."""
    return min(position.endings(program), key=lambda ending: steps_left(position, ending))


def lost_at(position: Position, program: Sequence[str]) -> int:
    """The first card, counted from 1, after which a failed program's other cards are too few to get home.

    They are given their longest stride in any direction. A program that was too short from the outset is lost at its
    last card.
    """
    walk = position.walk()
    strides = [walk.longest_stride(card) for card in program]
    for done in range(len(program)):
        if steps_left(position, best_ending(position, program[:done])) > sum(strides[done:]):
            return done or len(program)
    return len(program)
