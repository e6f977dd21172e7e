"""Computer players."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random

from engine.mindz.board import DIRECTIONS, place_of
from engine.mindz.cards import FUNC, SHOOT
from engine.mindz.distance import steps_home
from engine.mindz.endings import Ending
from engine.mindz.position import Position

# What things are worth, in steps.
FINISH = 1000.0
FAR = 60.0  # stands for a Bot that is walled in
SHOOT_DONE = 14.0  # the END stays BLOCKED without it, and a target is not always to be had
RIVAL_STEP = 0.7
CLOSE_TO_A_TARGET = 0.8  # a step, while SHOOT is still to fire
CHANCE_OF_BEING_SHOT = 0.45  # off a SAFE circle, for each rival who still has SHOOT


def options(position: Position, cards: Sequence[str]) -> list[Ending]:
    """The legal endings of a drawn hand, with and without SHOOT."""
    can_shoot = position.level.shoot and position.player not in position.shoot_used
    return position.endings(cards) + (position.endings([*cards, SHOOT]) if can_shoot else [])


def worth(position: Position, ending: Ending, *, wary: bool = True) -> float:
    """How good an ending is for the mover. A `wary` player also minds the others."""
    if ending.finished:
        return FINISH
    me, after, board = position.player, position.after(ending), position.board
    to_go = min(steps_home(after, me), FAR)
    value = -to_go - SHOOT_DONE * after.needs_shoot(me)
    if not wary:
        return value
    rivals = [colour for colour in after.racing if colour != me]
    value += RIVAL_STEP * min((min(steps_home(after, rival), FAR) for rival in rivals), default=0)
    if after.needs_shoot(me) and rivals:
        (x, y), targets = place_of(ending.bot), (place_of(after.bots[rival]) for rival in rivals)
        value -= CLOSE_TO_A_TARGET * min(max(abs(x - a), abs(y - b)) for a, b in targets)
    if ending.bot not in board.safe and (armed := sum(after.needs_shoot(rival) for rival in rivals)):
        lost = min(steps_home(position.after(Ending(board.start[me], ending.collected)), me), FAR) - to_go
        value -= (1 - (1 - CHANCE_OF_BEING_SHOT) ** armed) * max(lost, 0)
    # A circle with many ways out leaves fewer cards stuck.
    return value + 0.01 * sum(board.neighbour(ending.bot, way) is not None for way in DIRECTIONS)


@dataclass(frozen=True)
class Player:
    name: str
    slips: float  # the share of its choices that it leaves to chance
    wary: bool = False

    def takes_advanced(self, rng: Random) -> bool:
        """An Advanced card goes further than a Basic one, but leaves less choice of where."""
        return rng.random() < (0.25 if self.wary else 0.5)

    def ending(self, position: Position, cards: Sequence[str], rng: Random) -> Ending:
        endings = options(position, cards)
        rng.shuffle(endings)
        if rng.random() < self.slips:
            return endings[0]
        return max(endings, key=lambda ending: worth(position, ending, wary=self.wary))

    def function(self, position: Position, cards: Sequence[str], three: Sequence[str], rng: Random) -> tuple[str, ...]:
        """The order in which it keeps its Function."""
        if not self.wary:
            return tuple(rng.sample(three, 3))

        def best(order: tuple[str, ...]) -> float:
            kept = position.with_function(order)
            return max(worth(kept, ending) for ending in kept.endings(cards)) + len(kept.endings([FUNC])) / 100

        return max(sorted(set(permutations(three))), key=best)


PLAYERS = {
    player.name: player for player in (Player("random", 1), Player("easy", 0.35), Player("strong", 0, wary=True))
}
