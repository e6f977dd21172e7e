"""Computer players. Each sees only its own view."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from engine.amai.rules.cards import DATA, KINDS
from engine.amai.rules.content import Effect
from engine.amai.rules.deal import BLUE, PURPLE, back_of, event_number
from engine.amai.rules.dealt_turn import Choice, View
from engine.amai.rules.work import Work

# What things are worth, in cards laid.
PLENTIFUL, SCARCE = 0.6, 1.5  # Data, and any other card that is needed
LATER = 0.55  # the share of that for a card that cannot be laid yet
ROOM = 0.36  # a free place in the hand, which the next Collect fills
EVENT_WORTH = {Effect.DRAW: 0.4, Effect.TAKE: 0.3, Effect.LOSE_FREE: -1.0, Effect.SKIP_BUILD: -1.0}


def worth(work: Work, cards: Iterable[str]) -> float:
    """Of holding these cards."""
    held, value = Counter(cards), 0.0
    while step := next((step for step in work.wanted if held[step[1]]), None):
        held[step[1]] -= 1
        work, value = work.after(step), value + _price(step[1])
    return value + LATER * sum(_price(card) * count for card, count in (held & work.missing).items())


def _price(card: str) -> float:
    return PLENTIFUL if card == DATA else SCARCE


def _without(hand: Sequence[str], cards: Iterable[str]) -> list[str]:
    return list((Counter(hand) - Counter(cards)).elements())


def _column(view: View, column: Sequence[str]) -> float:
    work, hand, value, left = view.position.works[view.player], list(view.hand), 0.0, view.to_take
    missing = work.missing - Counter(hand)
    chances = {back: [kind for kind in KINDS if back_of(kind) == back] for back in (BLUE, PURPLE)}
    for card in (*reversed(column), *[BLUE, BLUE, PURPLE, PURPLE, PURPLE][:left]):
        if left <= 0:
            break
        if number := event_number(card):
            event = view.position.content.events[number]
            value += 0 if view.position.is_protected(view.player, event) else EVENT_WORTH.get(event.effect, 0)
            continue
        left -= 1
        if kinds := chances.get(card):
            hits = sum(KINDS[kind] * _price(kind) for kind in kinds if missing[kind])
            value += 0.8 * hits / sum(KINDS[kind] for kind in kinds)
        else:
            hand.append(card)
    return value + worth(work, hand)


def merit(view: View, choice: Choice) -> float:
    work, hand = view.position.works[view.player], view.hand
    match choice:
        case ("column", number):
            return _column(view, view.columns[int(number)])
        case ("lay", lane, card):
            return 100 + worth(work.after((lane or None, card)), _without(hand, [card]))
        case ("discard" | "end", *cards):
            return worth(work, _without(hand, cards)) + ROOM * len(cards)
        case ("drop" | "give", card):
            return worth(work, _without(hand, [card]))
        case ("lose", _, card):
            return (card in hand) - _price(card)
        case ("partner", other):
            return -view.position.works[other].missing.total()
        case ("accept",):
            return worth(work, [*_without(hand, view.bargain[2:]), view.bargain[1]]) - worth(work, hand)
        case ("decline",):
            return 0.01
    return -1  # it offers no trades


@dataclass(frozen=True)
class Strategy:
    name: str
    slips: float  # the share of its choices that it leaves to chance

    def choose(self, view: View, choices: Sequence[Choice], rng: Random) -> Choice:
        laying = [choice for choice in choices if choice[0] == "lay"] if self.slips < 1 else []
        if rng.random() < self.slips:
            return rng.choice(laying or [choice for choice in choices if choice[0] != "trade" or self.slips == 1])
        # A little chance, so that two of them cannot wait for each other for ever.
        return max(laying or choices, key=lambda choice: merit(view, choice) + rng.random() * 0.05)


STRATEGIES = {
    strategy.name: strategy for strategy in (Strategy("random", 1), Strategy("easy", 0.5), Strategy("strong", 0))
}
