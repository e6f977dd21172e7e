"""What lies on the simulated table. Nothing is ever put down quite straight."""

from collections.abc import Sequence
from random import Random

from engine.mindz.rules.cards import Card, deck
from engine.mindz.sighting import Sighting
from kit.mindz.plan import DIE_PAD, DIE_PAD_MM, FUNCTION_SLOTS, SLOTS, Plan
from kit.pen import Point
from neurotable.sim.spot import Spot, near

# From the pad's middle to the bare paper to its left and below it, and to the mat's border.
OFF_PAD_MM = ((-55, 0), (-20, 52), (18, 52), (60, 22))


class SimTable:
    def __init__(self, plan: Plan, rng: Random) -> None:
        self.plan, self._rng = plan, rng
        self.bots: dict[str, tuple[str, Spot]] = {}
        self.tokens: dict[tuple[str, int], tuple[str, Spot]] = {}
        self.cards: dict[Card, tuple[Point, Spot]] = {}
        self.die: tuple[int, Spot] | None = None

    def _near(self, point: Point, mm: float, degrees: float = 180) -> Spot:
        return near(self._rng, point, mm, degrees)

    def put_bot(self, colour: str, circle: str) -> None:
        self.bots[colour] = (circle, self._near(self.plan.circles[circle], 5))

    def put_token(self, colour: str, which: int, circle: str) -> None:
        self.tokens[colour, which] = (circle, self._near(self.plan.circles[circle], 4))

    def token_on(self, circle: str) -> tuple[str, int]:
        return next(token for token, (at, _) in self.tokens.items() if at == circle)

    def lay(self, cards: list[Card], *, function: bool = False) -> None:
        taken = [slot for slot, _ in self.cards.values()]
        free = [slot for slot in (FUNCTION_SLOTS if function else SLOTS) if slot not in taken]
        for card, slot in zip(cards, free[: len(cards)], strict=True):
            self.cards[card] = (slot, self._near(slot, 3, 8))

    def take(self, cards: list[Card]) -> None:
        for card in cards:
            del self.cards[card]

    def roll(self, face: int) -> None:
        self.die = (face, self._near(DIE_PAD, 20))

    def roll_off_pad(self, rng: Random) -> None:
        """The die that was rolled ends beside the pad, with the same face up."""
        if self.die is not None:
            right, down = rng.choice(OFF_PAD_MM)
            self.die = (self.die[0], near(rng, (DIE_PAD[0] + right, DIE_PAD[1] + down), 2, 180))

    @property
    def die_on_pad(self) -> int | None:
        """Its face, unless it has rolled off."""
        if self.die is None:
            return None
        face, spot = self.die
        return face if max(abs(spot.x - DIE_PAD[0]), abs(spot.y - DIE_PAD[1])) < DIE_PAD_MM / 2 else None

    def truth(self) -> Sighting:
        """What perfect sight would report."""
        tokens: dict[str, frozenset[str]] = {}
        for (colour, _), (circle, _) in self.tokens.items():
            if circle != self.plan.board.end[colour]:
                tokens[colour] = tokens.get(colour, frozenset()) | {circle}
        in_slot = {slot: card for card, (slot, _) in self.cards.items()}
        cards, function = (tuple(in_slot[s] for s in slots if s in in_slot) for slots in (SLOTS, FUNCTION_SLOTS))
        bots = {colour: circle for colour, (circle, _) in self.bots.items()}
        return Sighting(bots, tokens, cards, function, self.die_on_pad)


def random_table(plan: Plan, rng: Random, players: Sequence[str], *, tokens: bool = True) -> SimTable:
    """The middle of a turn: Bots and tokens anywhere, and perhaps a roll and one player's cards."""
    table, homes = SimTable(plan, rng), {*plan.board.start.values(), *plan.board.end.values()}
    circles = sorted(plan.board.circles - homes)
    rng.shuffle(circles)
    for colour in players:
        table.put_bot(colour, plan.board.start[colour] if rng.random() < 0.15 else circles.pop())
        for which in range(rng.randint(0, 2) if tokens else 0):
            table.put_token(colour, which, circles.pop())
    cards = rng.sample(deck(rng.choice(players)), len(SLOTS) + len(FUNCTION_SLOTS))
    table.lay(cards[: rng.choice([0, 1, 2, 3, 4, len(SLOTS)])])
    if rng.random() < 0.2:
        table.lay(cards[len(SLOTS) :], function=True)
    if rng.random() < 0.85:
        table.roll(rng.randint(1, 6))
    return table
