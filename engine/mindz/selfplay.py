"""Whole races between computer players."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from engine.mindz.cards import FUNC, Card
from engine.mindz.endings import Ending
from engine.mindz.levels import cards_for
from engine.mindz.piles import Piles
from engine.mindz.players import Player
from engine.mindz.position import Position


@dataclass(frozen=True)
class Move:
    position: Position  # before it, with any Function that it makes
    face: int
    hand: list[Card]  # without SHOOT
    function: list[Card]  # on the turn that makes it
    ending: Ending

    @property
    def after(self) -> Position:
        return self.position.after(self.ending)


def take_turn(position: Position, player: Player, piles: Piles, rng: Random) -> Move:
    face = rng.randint(1, 6)
    advanced = FUNC in position.level.kinds and player.takes_advanced(rng)
    hand = piles.hand(cards_for(face, position.house_rules), advanced=advanced)
    kinds, function = [card.kind for card in hand], []
    if FUNC in kinds and position.player not in position.functions:
        three = piles.function(hand)
        order = player.function(position, kinds, [card.kind for card in three], rng)
        function = [three.pop([card.kind for card in three].index(kind)) for kind in order]
        position = position.with_function(order)
    return Move(position, face, hand, function, player.ending(position, kinds, rng))


def race(position: Position, players: Mapping[str, Player], rng: Random) -> Iterator[Move]:
    piles = {colour: Piles(colour, position.level, rng) for colour in position.bots}
    while not position.over:
        move = take_turn(position, players[position.player], piles[position.player], rng)
        yield move
        position = move.after
