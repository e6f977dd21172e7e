"""What lies on the simulated bench."""

from collections.abc import Iterable
from random import Random

from engine.amai.rules.cards import PLAYERS, SYSTEM, SYSTEM_COUNT, Card, sheet_of, small_cards
from engine.amai.sighting import SHEET_PLACE, SYSTEM_PLACE, Sighting
from kit.amai.plan import SLOTS, sighting_of
from kit.pen import Point
from neurotable.sim.spot import Spot, near

SLOPPY_MM, SLOPPY_DEGREES = 3, 7


class SimBench:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.cards: dict[Card, tuple[Point, Spot]] = {}  # where each was meant to go, and where it went; lowest first
        self.face_down: set[Card] = set()

    def free(self, place: str) -> list[Point]:
        taken = [slot for slot, _ in self.cards.values()]
        return [slot for slot in SLOTS[place] if slot not in taken]

    def lay(self, card: Card, place: str) -> Point:
        """In the first free slot."""
        self.put(card, slot := self.free(place)[0])
        return slot

    def put(self, card: Card, at: Point, degrees: float = 0) -> None:
        spot = near(self._rng, at, SLOPPY_MM, SLOPPY_DEGREES)
        self.cards[card] = (at, Spot(spot.x, spot.y, spot.degrees + degrees))

    def take(self, cards: Iterable[Card]) -> None:
        for card in list(cards):
            del self.cards[card]

    def truth(self) -> Sighting:
        """What perfect sight would report."""
        return sighting_of({card: (spot.x, spot.y) for card, (_, spot) in self.cards.items()})


def random_bench(rng: Random) -> SimBench:
    """Up to a dozen cards in any slots, some of them upside down."""
    bench = SimBench(rng)
    large = {SHEET_PLACE: sheet_of(rng.choice(PLAYERS)), SYSTEM_PLACE: Card(SYSTEM, rng.randint(1, SYSTEM_COUNT))}
    for place in rng.sample(list(large), rng.randint(0, 2)):
        bench.lay(large[place], place)
    slots = [slot for place, slots in SLOTS.items() if place not in large for slot in slots]
    for card, slot in zip(
        rng.sample(small_cards(), count := rng.randint(1, 10)), rng.sample(slots, count), strict=True
    ):
        bench.put(card, slot, rng.choice([0, 0, 180]))
    return bench
