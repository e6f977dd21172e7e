"""Works out who lost which card to which Event. The bench shows only the cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from engine.amai.match.history import Homes
from engine.amai.rules.cards import Card
from engine.amai.rules.content import Effect, EventCard
from engine.amai.rules.position import Position, owed
from engine.amai.rules.work import Happening, Loss, Objection

MOST_WAYS = 2000  # own Events may cost so many cards that not every way to pay can be tried
MOST_KEPT = 24


@dataclass(frozen=True)
class Payment:
    position: Position
    paid: tuple[tuple[int, Card, Loss], ...] = ()  # with the Event's place in the turn
    owed: tuple[Objection, ...] = ()
    held: tuple[tuple[int, str], ...] = ()  # who is to lose a card from the hand, which is taken on trust

    @property
    def cards(self) -> list[Card]:
        return [card for _, card, _ in self.paid]

    def happenings(self, events: Sequence[EventCard]) -> list[Happening]:
        return [
            Happening(event.number, tuple(loss for at, _, loss in self.paid if at == n))
            for n, event in enumerate(events)
        ]


@dataclass(frozen=True)
class Losses:
    mover: str
    events: Sequence[EventCard]
    lying: Sequence[Card]  # in Lost
    gone: Sequence[Card]  # have lain there, the latest first
    homes: Homes

    def settle(self, position: Position) -> list[Payment]:
        """The ways to pay that leave least wrong, the likeliest first. Only the Build may tell them apart."""
        ways = sorted(map(self._from_hands, islice(self._ways(Payment(position), 0), MOST_WAYS)), key=self._cost)
        return [way for way in ways[:MOST_KEPT] if self._cost(way)[:2] == self._cost(ways[0])[:2]]

    def _cost(self, way: Payment) -> tuple[int, int, int]:
        strange = sum(self._strangeness(card, None if loss.hand else loss.player) for _, card, loss in way.paid)
        return len(set(self.lying) - set(way.cards)), len(way.owed), strange

    def _strangeness(self, card: Card, owner: str | None) -> int:
        known = self.homes[card][0] if card in self.homes else None
        return 0 if known == owner else 1 if known is None else 2

    def _unused(self, way: Payment, owner: str | None) -> list[Card]:
        cards = (card for card in (*self.lying, *self.gone) if card not in way.cards)
        return sorted(cards, key=lambda card: (card not in self.lying, self._strangeness(card, owner)))

    def _ways(self, way: Payment, at: int) -> Iterator[Payment]:
        if at == len(self.events):
            yield way
            return
        event = self.events[at]
        debtors = [victim for victim in way.position.victims(self.mover, event) for _ in range(event.count)]
        if event.effect == Effect.LOSE_HAND:
            way = replace(way, held=(*way.held, *((at, victim) for victim in debtors)))
        for paid in self._paying(way, at, debtors if event.effect == Effect.LOSE_FREE else []):
            yield from self._ways(paid, at + 1)

    def _paying(self, way: Payment, at: int, debtors: Sequence[str]) -> Iterator[Payment]:
        if not debtors:
            yield way
            return
        victim = debtors[0]
        losable, unused = way.position.losable(victim, self.events[at]), self._unused(way, victim)
        twins = {card.kind: card for card in reversed(unused)}  # of twins, only the likeliest is tried
        for card in (card for card in unused if twins[card.kind] == card):
            lanes = [lane for lane, kind in losable if kind == card.kind]
            for lane in sorted(lanes, key=lambda lane: self.homes.get(card) != (victim, lane)):
                loss = Loss(victim, card.kind, lane)
                paid = replace(way, position=way.position.after_loss(loss), paid=(*way.paid, (at, card, loss)))
                yield from self._paying(paid, at, debtors[1:])
        unpaid = replace(way, owed=(*way.owed, owed(victim, losable))) if losable else way
        yield from self._paying(unpaid, at, debtors[1:])

    def _from_hands(self, way: Payment) -> Payment:
        """An Event that names its card goes first, as any card will do for the others."""
        for at, victim in sorted(way.held, key=lambda debt: self.events[debt[0]].card is None):
            if card := next((c for c in self._unused(way, None) if self.events[at].card in (None, c.kind)), None):
                way = replace(way, paid=(*way.paid, (at, card, Loss(victim, card.kind, hand=True))))
        return way
