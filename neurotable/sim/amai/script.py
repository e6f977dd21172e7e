"""Simulated players. They play a real match over the simulated bench, and now and then get it wrong."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from engine.amai.players.selfplay import play, set_up
from engine.amai.players.strategies import STRATEGIES
from engine.amai.rules.cards import CONDITIONS, EVENT, FEATURES, KINDS, SPECIALISATIONS, SYSTEM, Card, counts, sheet_of
from engine.amai.rules.content import Content
from engine.amai.rules.position import Position
from engine.amai.rules.work import Loss, Play, Step
from engine.amai.sighting import CONDITIONS_PLACE, DISCARDS_PLACE, EVENT_PLACE, LOST_PLACE, SHEET_PLACE, SYSTEM_PLACE
from kit.amai.plan import LARGE_MM, SLOTS, place_at
from neurotable.sim.act import LONG_REST, Act
from neurotable.sim.amai.bench import SimBench

# Each is made once, on the first turn that allows it, with a clean turn in between.
SLIPS = ("no_specialisation", "out_of_turn", "wrong_order", "mixed_discard", "not_needed")
ROW_START, ROW_GAP_MM = (90, 210), 14  # of the sheets that lie side by side
SPARE = 5  # cards of a kind that nobody has laid, for one to be to hand for a slip


class BenchScript:
    def __init__(
        self,
        bench: SimBench,
        content: Content,
        players: Sequence[str],
        seed: int,
        house_rules: Collection[str] = (),
        *,
        slips: Sequence[str] = SLIPS,
    ) -> None:
        """The first of the players starts."""
        self._bench, self._rng = bench, Random(seed)
        self.position = set_up(content, players, players[0], frozenset(house_rules), self._rng)
        self.turns: list[tuple[str, Play]] = []
        self.fouls: list[str] = []
        self._slips = list(slips)
        self._laid: dict[tuple[str, str | None], list[Card]] = {}  # by player and lane
        self._decks = {
            kind: cycle([Card(kind, n + 1) for n in range(count)]) for kind, count in counts(len(players)).items()
        }

    def gathering(self) -> Iterator[Act]:
        """What begins a match with no button pressed."""
        for n, player in enumerate(self.position.players):
            self._bench.put(sheet_of(player), at := (ROW_START[0] + n * (LARGE_MM[0] + ROW_GAP_MM), ROW_START[1]))
            yield Act(player, at)
        for player in self.position.players:
            yield self._take(player, [sheet_of(player)])

    def acts(self) -> Iterator[Act]:
        return (replace(act, turn=len(self.turns)) for act in self._acts())

    def _acts(self) -> Iterator[Act]:
        for player, number in self.position.systems.items():
            self._bench.lay(sheet_of(player), SHEET_PLACE)
            yield Act(player, self._bench.lay(Card(SYSTEM, number), SYSTEM_PLACE), rest=LONG_REST)
            yield self._take(player, self._bench.cards)
        seats = dict.fromkeys(self.position.players, STRATEGIES["strong"])
        for number, (player, turn) in enumerate(play(self.position, seats, self._rng)):
            self.turns.append((player, turn))
            yield from self._turn(player, turn, slips=self._slips if number % 2 else [])
            self.position = self.position.after(player, turn)

    def _turn(self, me: str, turn: Play, slips: list[str]) -> Iterator[Act]:
        bench, sheet = self._bench, sheet_of(me)
        wrong = {} if turn.won else self._wrong_cards(me, turn)
        # With two players, the other one's sheet only reopens their turn.
        possible = [*wrong, *["out_of_turn"] * (len(self.position.players) > 2)]
        if slip := next((slip for slip in slips if slip in possible), None):
            slips.remove(slip)
            self.fouls.append(slip)
        if slip == "out_of_turn":
            eager = self.position.after_whom(me)
            yield Act(eager, bench.lay(sheet_of(eager), SHEET_PLACE), rest=LONG_REST, foul=slip)
            yield self._take(eager, [sheet_of(eager)])
        yield Act(me, bench.lay(sheet, SHEET_PLACE))
        for happening in turn.events:
            yield from self._lay(me, Card(EVENT, happening.event), EVENT_PLACE, rest=LONG_REST)
            for loss in happening.lost:
                yield from self._lay(loss.player, self._lost(loss), LOST_PLACE)
        for lane, kind in turn.build:
            self._laid.setdefault((me, lane), []).append(card := self._fresh(kind))
            yield from self._lay(me, card, lane or CONDITIONS_PLACE)
        for kind in turn.discard:
            yield from self._lay(me, self._fresh(kind), DISCARDS_PLACE)
        if slip in wrong:
            place, kind = wrong[slip]
            mistake = self._fresh(kind)
            yield from (replace(act, foul=slip) for act in self._lay(me, mistake, place))
            yield replace(self._take(me, [sheet], rest=LONG_REST), foul=slip)
            yield replace(self._take(me, [mistake], rest=1.6), ends_turn=True)
        else:
            yield replace(self._take(me, [sheet], rest=1.6), ends_turn=True)
        if bench.cards:
            yield self._take(me, bench.cards)

    def _wrong_cards(self, me: str, turn: Play) -> dict[str, tuple[str, str]]:
        """By foul, the place and kind of one more card that would be that foul."""
        position = self.position.during(me, turn)
        wrong: dict[str, tuple[str, str]] = {}
        steps: list[Step] = [(lane, kind) for lane in SPECIALISATIONS for kind in FEATURES]
        if not self.position.after_events(me, turn.events)[1]:
            for lane, kind in [*steps, *((None, kind) for kind in CONDITIONS)]:
                place = lane or CONDITIONS_PLACE
                has_room = sum(step[0] == lane for step in turn.build) < len(SLOTS[place])
                if (
                    has_room
                    and self._is_spare(position, kind)
                    and (objection := position.works[me].objection((lane, kind)))
                ):
                    wrong.setdefault(objection.code, (place, kind))
        odd = (kind for kind in KINDS if position.mixed([*turn.discard, kind]) and self._is_spare(position, kind))
        if 0 < len(turn.discard) < len(SLOTS[DISCARDS_PLACE]) and (other := next(odd, None)):
            wrong["mixed_discard"] = (DISCARDS_PLACE, other)
        return wrong

    def _is_spare(self, position: Position, kind: str) -> bool:
        return sum(work.cards[kind] for work in position.works.values()) + SPARE <= counts(len(position.players))[kind]

    def _fresh(self, kind: str) -> Card:
        """One that is neither in somebody's system nor on the bench."""
        used = {*self._bench.cards, *(card for cards in self._laid.values() for card in cards)}
        return next(card for card in self._decks[kind] if card not in used)

    def _lost(self, loss: Loss) -> Card:
        if loss.hand:
            return self._fresh(loss.card)
        laid = self._laid[loss.player, loss.lane]
        laid.remove(card := next(card for card in reversed(laid) if card.kind == loss.card))
        return card

    def _lay(self, player: str, card: Card, place: str, rest: float = 0.8) -> Iterator[Act]:
        """Events and lost cards count once they have been seen, so a full place is cleared for the next."""
        if not self._bench.free(place):
            there = [card for card, (slot, _) in self._bench.cards.items() if place_at(*slot) == place]
            yield self._take(player, there)
        yield Act(player, self._bench.lay(card, place), rest)

    def _take(self, player: str, cards: Collection[Card], rest: float = 0.8) -> Act:
        at = self._bench.cards[next(iter(cards))][0]
        self._bench.take(cards)
        return Act(player, at, rest)
