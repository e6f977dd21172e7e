"""Every way in which a turn can end."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import msgspec

from engine.errors import RulesError
from engine.mindz.rules.board import DIRECTIONS
from engine.mindz.rules.cards import SHOOT
from engine.mindz.rules.levels import EASY_DISCARD, NO_DIAGONAL_SHOTS
from engine.mindz.rules.moves import Places, Walk, each

Hand = tuple[str, ...]
# The cards still to play, and the Bot that has been shot. Orders of play that meet in a stage are searched once.
Stage = tuple[Hand, str | None]


class Ending(msgspec.Struct, frozen=True):
    """Where the mover's Bot stops, the circles of the tokens it took, whom it shot, and whether it is home."""

    bot: str
    collected: tuple[str, ...] = ()
    shot: str | None = None
    finished: bool = False


class Played(msgspec.Struct, frozen=True):
    """One card in an order of play, and where the Bot stands after it. A `stuck` card did nothing."""

    card: str
    bot: str
    stuck: bool = False


class Search:
    """Plays a hand in every order, or a program in its own. `walks` has the board for each shot, and for none."""

    def __init__(
        self,
        walks: Mapping[str | None, Walk],
        circle: str,
        cards: list[str],
        house_rules: frozenset[str],
        *,
        in_order: bool,
    ) -> None:
        self._walks, walk = walks, walks[None]
        self._may_skip = in_order or EASY_DISCARD in house_rules
        aims = walk.straight if NO_DIAGONAL_SHOTS in house_rules else DIRECTIONS
        self._firing_lines = {target: walk.firing_line(target, aims) for target in walks if target}
        self._stages: dict[Stage, Places] = {}
        self._ends: dict[str | None, Places] = defaultdict(int)
        if in_order:
            self._run(tuple(cards), walk.place(circle))
        else:
            self._play(tuple(sorted(cards)), walk.place(circle))

    def _run(self, program: Hand, places: Places) -> None:
        for done, card in enumerate(program):
            self._stages[program[done:], None] = places
            places = self._walks[None].run(card, places)
        self._stages[(), None] = self._ends[None] = places

    def _play(self, cards: Hand, start: Places) -> None:
        stages: dict[Stage, Places] = {(cards, None): start}
        while stages:
            self._stages |= stages
            following: dict[Stage, Places] = defaultdict(int)
            for (hand, shot), places in stages.items():
                walk = self._walks[shot]
                for card in dict.fromkeys(hand):
                    at = hand.index(card)
                    rest = hand[:at] + hand[at + 1 :]
                    if card == SHOOT:
                        for target, line in self._firing_lines.items():
                            following[rest, target] |= places & line
                    else:
                        following[rest, shot] |= (walk.run if self._may_skip else walk.play)(card, places)
                self._ends[shot] |= self._where_over(hand, shot, places)
            stages = {stage: places for stage, places in following.items() if places}

    def _where_over(self, hand: Hand, shot: str | None, places: Places) -> Places:
        """A turn is over where every card that is left is stuck. SHOOT never is."""
        for card in hand:
            if card == SHOOT or not (places := places & self._walks[shot].stuck(card)):
                return 0
        return places

    def endings(self) -> list[Ending]:
        return [
            Ending(circle, collected, shot, finished)
            for shot, places in self._ends.items()
            for walk in [self._walks[shot]]
            for finished, part in ((False, places & ~walk.finish), (True, places & walk.finish))
            for circle, collected in walk.spell(part)
        ]

    def still_to_play(self, circle: str) -> Hand | None:
        """The fewest drawn cards that are left when a part of the hand has led to this circle."""
        there = self._walks[None].on(circle)
        hands = [hand for (hand, _), places in self._stages.items() if places & there]
        return min(
            filter(None, (tuple(card for card in hand if card != SHOOT) for hand in hands)), key=len, default=None
        )

    def explain(self, ending: Ending) -> list[Played]:
        """Works back from the ending. Every stage was reached from the start, so no step back is a dead end."""
        if ending not in self.endings():
            raise RulesError(f"these cards cannot end in {ending}")
        shot, at = ending.shot, self._walks[ending.shot].place(ending.bot, ending.collected)
        hands = [h for (h, s), places in self._stages.items() if s == shot and self._where_over(h, s, places & at)]
        hand = (max if ending.finished else min)(hands, key=len)
        order = [] if ending.finished else [Played(card, ending.bot, stuck=True) for card in hand]
        while earlier := next(self._before(hand, shot, at), None):
            played, (hand, shot), at = earlier
            order.insert(0, played)
        return order

    def _before(self, hand: Hand, shot: str | None, at: Places) -> Iterator[tuple[Played, Stage, Places]]:
        """Each card that can have been the last one played, with the stage and the place before it."""
        walk = self._walks[shot]
        ((circle, _),) = walk.spell(at)
        for stage, places in self._stages.items():
            if len(stage[0]) != len(hand) + 1 or Counter(hand) - Counter(stage[0]):
                continue
            (card,) = Counter(stage[0]) - Counter(hand)
            if card == SHOOT:
                if shot and places & self._firing_lines[shot] & at:
                    yield Played(card, circle), stage, at
            elif stage[1] == shot:
                yield from ((Played(card, circle), stage, old) for old in each(places) if walk.play(card, old) & at)
                if self._may_skip and places & walk.stuck(card) & at:
                    yield Played(card, circle, stuck=True), stage, at
