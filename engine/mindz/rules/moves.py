"""What one card does, from many places at once.

A place is a circle together with the mover's tokens that have been collected on the way there. A set of places is the
bits of one integer: a layer of the board for each choice of tokens, so that a step is a few shifts for all of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from engine.mindz.rules.board import DIRECTIONS, Board, follow
from engine.mindz.rules.cards import BASIC, FUNC, LOOPS

Step = tuple[int, ...]  # the directions that one step may take
Places = int


def each(places: Places) -> Iterator[Places]:
    while places:
        yield places & -places
        places &= places - 1


@lru_cache(maxsize=32)
def _layered(board: Board, layers: int) -> tuple[int, list[tuple[int, int]]]:
    """The factor that repeats a mask of circles in every layer, and the board's links in every layer."""
    repeat = sum(1 << layer * board.columns * board.rows for layer in range(layers))
    return repeat, [(linked * repeat, shift) for linked, shift in board.shifts]


class Walk:
    """The board as one Bot finds it while the other pieces stand still."""

    def __init__(
        self,
        board: Board,
        colour: str,
        *,
        tokens: Iterable[str],
        others: Mapping[str, str],
        their_tokens: Iterable[str],
        function: tuple[str, ...],
        needs_shoot: bool,
    ) -> None:
        self._board, self._others, self._tokens = board, others, sorted(tokens)
        self._layer, layers = board.columns * board.rows, 2 ** len(self._tokens)
        self._repeat, self._links = _layered(board, layers)
        # For each token: the places at which it is still there to collect, and the shift to the layers without it.
        self._lying = [
            (sum(board.bit[token] << n * self._layer for n in range(layers) if not n >> i & 1), self._layer << i)
            for i, token in enumerate(self._tokens)
        ]
        starts = [circle for other, circle in board.start.items() if other != colour]
        self._safe = self.on(*board.safe)
        # The END opens once SHOOT is used and every token is collected.
        self.finish = 0 if needs_shoot else self.place(board.end[colour], self._tokens)
        self._open = ~self.on(*others.values(), *their_tokens, *starts, *board.end.values()) | self.finish
        self.open_now = self._open & (1 << self._layer) - 1  # before any token is collected on this turn
        self._others_safe = sum(circle in board.safe for circle in others.values())
        turns = {"FWD": 0, "RIGHT": 2, "BACK": 4, "LEFT": 6}
        self.ways: dict[str, Step] = {way: ((board.facing[colour] + turn) % 8,) for way, turn in turns.items()}
        self._steps: dict[str, tuple[Step, ...]] = {way: (step,) for way, step in self.ways.items() if way in BASIC}
        self._steps |= {"ANY1": (DIRECTIONS,), "ANY2": (DIRECTIONS, DIRECTIONS)}
        self._steps[FUNC] = tuple(step for card in function for step in self._steps[card])
        self._stuck: dict[str, Places] = {}

    def place(self, circle: str, collected: Iterable[str] = ()) -> Places:
        return self._board.bit[circle] << sum(self._layer << self._tokens.index(token) for token in collected)

    def on(self, *circles: str) -> Places:
        """These circles, whatever has been collected."""
        return self._board.mask(circles) * self._repeat

    def spell(self, places: Places) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each place as its circle and the collected tokens."""
        for layer in range(2 ** len(self._tokens)):
            collected = tuple(token for i, token in enumerate(self._tokens) if layer >> i & 1)
            for circle in self._board.names(places >> layer * self._layer & (1 << self._layer) - 1):
                yield circle, collected

    def play(self, card: str, places: Places) -> Places:
        """Where the card leads, from the places at which it is not stuck."""
        if card in self._steps:
            for step in self._steps[card]:
                places = self._step(step, places) | places & self.finish  # a finished Bot stays
            return places
        if card in LOOPS:
            return self.passes(card, places) & self.stuck(card)
        if card in ("IFLEFT", "IFRIGHT"):
            first, second = ("LEFT", "RIGHT") if card == "IFLEFT" else ("RIGHT", "LEFT")
            return self.play(first, places) | self.play(second, places & self.stuck(first))
        fits = self._fits(card)
        return self.play("ANY2", places & fits) | self.play("ANY1", places & ~fits)

    def run(self, card: str, places: Places) -> Places:
        """A card in a program, which is skipped where it is stuck."""
        return self.play(card, places) | places & self.stuck(card)

    def passes(self, card: str, places: Places) -> Places:
        """The places that a Loop steps on, or that the first of two steps reaches."""
        passed = 0
        if card in LOOPS:
            while places := self._step(self.ways[card.removeprefix("LOOP")], places) & ~self._safe:
                passed |= places
        elif card in ("ANY2", "IFEVEN", "IFODD"):
            passed = self._step(DIRECTIONS, places)
        return passed

    def stuck(self, card: str) -> Places:
        """The places at which the card cannot be played. A finished Bot plays no more."""
        if card not in self._stuck:
            if card in LOOPS:
                playable = self._step_back(self.ways[card.removeprefix("LOOP")], ~self._safe)
            elif card in ("IFLEFT", "IFRIGHT"):
                playable = self._step_back(self.ways["LEFT"] + self.ways["RIGHT"], ~0)
            elif card == FUNC:  # all or nothing, unless it finishes the Bot on the way
                playable = ~0
                for step in reversed(self._steps[FUNC]):
                    playable = self._step_back(step, playable | self.finish)
            else:
                playable = self._step_back(self.ways.get(card, DIRECTIONS), ~0)
            self._stuck[card] = ~playable | self.finish
        return self._stuck[card]

    def firing_line(self, target: str, directions: Iterable[int]) -> Places:
        """The places from which a shot hits the target."""
        at, line = self.on(self._others[target]) & ~self._safe, 0
        clear = self._open & ~self._safe & ~sum(lying for lying, _ in self._lying)
        for direction in directions:
            places = follow(self._links, at, (direction,))
            while places:
                line |= places
                places = follow(self._links, places & clear, (direction,))
        return line

    def _fits(self, card: str) -> Places:
        """Where the count of Bots on SAFE circles, the mover included, is as the card asks."""
        return self._safe if (self._others_safe + 1) % 2 == (card == "IFODD") else ~self._safe

    def _step(self, step: Step, places: Places) -> Places:
        landed = follow(self._links, places & ~self.finish, step) & self._open
        for lying, shift in self._lying:
            if collecting := landed & lying:
                landed = landed ^ collecting | collecting << shift
        return landed

    def _step_back(self, step: Step, goal: Places) -> Places:
        """The places from which a step can reach the goal."""
        for lying, shift in self._lying:
            goal = goal & ~lying | goal >> shift & lying
        return follow(self._links, goal & self._open, [(direction + 4) % 8 for direction in step])
