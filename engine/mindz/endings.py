"""Every way in which a turn can end."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from engine.mindz.board import DIRECTIONS
from engine.mindz.cards import SHOOT
from engine.mindz.levels import EASY_DISCARD, NO_DIAGONAL_SHOTS
from engine.mindz.steps import Spread, Walk, merge

Hand = tuple[str, ...]
# The cards still to play, and the Bot that has been shot. Orders of play that meet in a stage are searched once.
Stage = tuple[Hand, str | None]


@dataclass(frozen=True)
class Ending:
    """Where the mover's Bot stops, the circles of the tokens it took, whom it shot, and whether it is home."""

    bot: str
    collected: tuple[str, ...] = ()
    shot: str | None = None
    finished: bool = False


class Search:
    """Plays a hand in every order, or a program in its own. `walks` has the board for each shot, and for none."""

    def __init__(
        self,
        walks: Mapping[str | None, Walk],
        circle: str,
        tokens: frozenset[str],
        cards: list[str],
        house_rules: frozenset[str],
        *,
        in_order: bool,
    ) -> None:
        self._walks, self._house_rules, self._board = walks, house_rules, walks[None].board
        self._tokens = self._board.mask(tokens)
        self._stages: dict[Stage, Spread] = {}
        self._ends: dict[str | None, Spread] = defaultdict(dict)
        spread = {self._tokens: self._board.bit[circle]}
        if in_order:
            self._run(cards, spread)
        else:
            self._play(tuple(sorted(cards)), spread)

    def endings(self) -> list[Ending]:
        return [ending for shot, spread in self._ends.items() for ending in self._endings(shot, spread)]

    def still_to_play(self, circle: str) -> Hand | None:
        """The fewest drawn cards that are left when a part of the hand has led to this circle."""
        hands = [
            tuple(card for card in hand if card != SHOOT)
            for (hand, _), spread in self._stages.items()
            if any(circles & self._board.bit[circle] for circles in spread.values())
        ]
        return min(filter(None, hands), key=len, default=None)

    def _run(self, program: list[str], spread: Spread) -> None:
        walk = self._walks[None]
        for card in program:
            spread = merge(walk.play(card, spread), walk.stuck(card, spread))
        self._ends[None] = spread

    def _play(self, cards: Hand, start: Spread) -> None:
        stages: dict[Stage, Spread] = {(cards, None): start}
        while stages:
            self._stages |= stages
            following: dict[Stage, Spread] = defaultdict(dict)
            for (hand, shot), spread in stages.items():
                walk, all_stuck = self._walks[shot], spread
                for card in dict.fromkeys(hand):
                    at = hand.index(card)
                    rest = hand[:at] + hand[at + 1 :]
                    if card == SHOOT:  # never stuck: the turn cannot end until it is fired
                        all_stuck = {}
                        for target in filter(None, self._walks):
                            merge(following[rest, target], self._fire(target, spread))
                        continue
                    merge(following[rest, shot], walk.play(card, spread))
                    if EASY_DISCARD in self._house_rules:
                        merge(following[rest, shot], walk.stuck(card, spread))
                    all_stuck = walk.stuck(card, all_stuck)
                merge(self._ends[shot], all_stuck)
            stages = {stage: spread for stage, spread in following.items() if spread}

    def _fire(self, target: str, spread: Spread) -> Spread:
        walk = self._walks[None]
        straight = tuple(direction for (direction,) in walk.ways.values())
        directions = straight if NO_DIAGONAL_SHOTS in self._house_rules else DIRECTIONS
        return {tokens: circles & walk.firing_line(target, tokens, directions) for tokens, circles in spread.items()}

    def _endings(self, shot: str | None, spread: Spread) -> list[Ending]:
        board, end = self._board, self._walks[shot].end
        return [
            Ending(circle, collected, shot, board.bit[circle] == end)
            for tokens, circles in spread.items()
            for collected in [tuple(sorted(board.names(self._tokens ^ tokens)))]
            for circle in board.names(circles)
        ]
