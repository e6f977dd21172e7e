"""What one card does. Sets of circles are bit masks, so a card is played from many circles at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from engine.mindz.board import DIRECTIONS, Board
from engine.mindz.cards import BASIC, FUNC, LOOPS

Step = tuple[int, ...]  # the directions that one step may take
# Where the Bot may stand, for each set of its tokens that are still to collect.
Spread = dict[int, int]


def merge(into: Spread, spread: Spread) -> Spread:
    for tokens, circles in spread.items():
        if circles:
            into[tokens] = into.get(tokens, 0) | circles
    return into


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


def _backwards(step: Step) -> list[int]:
    return [(direction + 4) % 8 for direction in step]


class Walk:
    """The board as one Bot finds it while the other pieces stand still."""

    def __init__(
        self,
        board: Board,
        colour: str,
        *,
        others: Mapping[str, str],
        their_tokens: Iterable[str],
        function: tuple[str, ...],
        needs_shoot: bool,
    ) -> None:
        self.board, self.others, self._needs_shoot = board, others, needs_shoot
        self.end, self._safe = board.bit[board.end[colour]], board.mask(board.safe)
        starts = [circle for other, circle in board.start.items() if other != colour]
        self._blocked = board.mask([*others.values(), *their_tokens, *starts, *board.end.values()])
        self._others_safe = sum(circle in board.safe for circle in others.values())
        ahead = board.facing[colour]
        self.ways: dict[str, Step] = {
            way: ((ahead + turn) % 8,) for way, turn in (("FWD", 0), ("RIGHT", 2), ("BACK", 4), ("LEFT", 6))
        }
        self._steps: dict[str, tuple[Step, ...]] = {way: (step,) for way, step in self.ways.items() if way in BASIC}
        self._steps |= {"ANY1": (DIRECTIONS,), "ANY2": (DIRECTIONS, DIRECTIONS)}
        self._steps[FUNC] = tuple(step for card in function for step in self._steps[card])
        self._able: dict[tuple[tuple[Step, ...], int], int] = {}

    def blocked(self, tokens: int) -> int:
        """The BLOCKED circles. The Bot's END opens once SHOOT is used and its tokens are collected."""
        return self._blocked if tokens or self._needs_shoot else self._blocked & ~self.end

    def play(self, card: str, spread: Spread) -> Spread:
        """Where the card leads, from the circles on which it is not stuck."""
        if card in LOOPS:
            return self._loop(self.ways[card.removeprefix("LOOP")], spread)
        if card in ("IFLEFT", "IFRIGHT"):
            first, second = ("LEFT", "RIGHT") if card == "IFLEFT" else ("RIGHT", "LEFT")
            return merge(self.play(first, spread), self.play(second, self.stuck(first, spread)))
        if card in ("IFEVEN", "IFODD"):
            fits_on_safe = (self._others_safe + 1) % 2 == (card == "IFODD")
            fits = self._safe if fits_on_safe else ~self._safe
            two = self.play("ANY2", {tokens: circles & fits for tokens, circles in spread.items()})
            return merge(two, self.play("ANY1", {tokens: circles & ~fits for tokens, circles in spread.items()}))
        for step in self._steps[card]:
            spread = self._step(step, spread)
        return spread

    def stuck(self, card: str, spread: Spread) -> Spread:
        """The part of the spread from which the card cannot be played. A finished Bot plays no more."""
        stuck = {tokens: circles & (self.end | ~self._playable(card, tokens)) for tokens, circles in spread.items()}
        return {tokens: circles for tokens, circles in stuck.items() if circles}

    def firing_line(self, target: str, tokens: int, directions: Iterable[int]) -> int:
        """The circles from which a shot hits the target."""
        at = self.board.bit[self.others[target]]
        if at & self._safe:
            return 0
        cover, line = self._blocked | self._safe | tokens, 0
        for direction in directions:
            circle = self.board.follow(at, (direction,))
            while circle:
                line |= circle
                circle = self.board.follow(circle & ~cover, (direction,))
        return line

    def _step(self, step: Step, spread: Spread, avoid: int = 0) -> Spread:
        reached: Spread = defaultdict(int)
        for tokens, circles in spread.items():
            landed = self.board.follow(circles & ~self.end, step) & ~(self.blocked(tokens) | avoid)
            reached[tokens] |= landed & ~tokens | circles & self.end  # a finished Bot stays
            for token in _bits(landed & tokens):
                reached[tokens ^ token] |= token
        return merge({}, reached)

    def _loop(self, step: Step, spread: Spread) -> Spread:
        stopped: Spread = {}
        while spread := self._step(step, {t: circles & ~self.end for t, circles in spread.items()}, self._safe):
            merge(stopped, {t: circles & (self.end | ~self._can_loop(step, t)) for t, circles in spread.items()})
        return stopped

    def _can_loop(self, step: Step, tokens: int) -> int:
        return self.board.follow(~(self.blocked(tokens) | self._safe), _backwards(step))

    def _playable(self, card: str, tokens: int) -> int:
        if card in LOOPS:
            return self._can_loop(self.ways[card.removeprefix("LOOP")], tokens)
        if card in ("IFLEFT", "IFRIGHT"):
            return self._can_take((self.ways["LEFT"] + self.ways["RIGHT"],), tokens)
        if card in ("IFEVEN", "IFODD"):
            return self._can_take((DIRECTIONS,), tokens)
        # A Function is all or nothing; any other card needs only its first step.
        return self._can_take(self._steps[card] if card == FUNC else self._steps[card][:1], tokens)

    def _can_take(self, steps: tuple[Step, ...], tokens: int) -> int:
        """The circles from which all these steps can be taken, or the Bot finishes on the way."""
        if not steps:
            return ~0
        if (steps, tokens) not in self._able:
            onward = self._can_take(steps[1:], tokens) & ~tokens | self.end
            for token in _bits(tokens):
                onward |= self._can_take(steps[1:], tokens ^ token) & token
            self._able[steps, tokens] = self.board.follow(onward & ~self.blocked(tokens), _backwards(steps[0]))
        return self._able[steps, tokens]
