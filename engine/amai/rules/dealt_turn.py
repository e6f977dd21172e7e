"""One turn of a match that the table deals, choice by choice: Collect, trade, Build and Discard."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import assert_never

import msgspec

from engine.amai.rules.cards import CONDITIONS, HAND, KINDS, SPECIALISATIONS
from engine.amai.rules.checks import MOST_CARDS, check_possible
from engine.amai.rules.content import Effect, EventCard
from engine.amai.rules.deal import PURPLE, Deal, back_of, event_number, is_face_up
from engine.amai.rules.position import TRADING, Position
from engine.amai.rules.work import Dealing, Happening, Loss, Play, Step
from engine.errors import RulesError

# A verb, and what it acts on, such as ("lay", "Sound", "Data"). A Condition's lane is "".
Choice = tuple[str, ...]

_ASKS = {Effect.LOSE_FREE: "lose", Effect.LOSE_HAND: "drop"}


class TurnProgress(msgspec.Struct):
    """How far a turn has come."""

    player: str
    took_none: bool  # the hand was full already
    collecting: bool
    column: int | None = None
    enough: int = HAND  # Collect ends with so many cards
    tasks: list[tuple[str, str]] = []  # who must choose what, before anything else
    events: list[Happening] = []
    build: list[Step] = []
    may_build: bool = True
    bargain: list[str] = []  # the partner, the card given, the card asked for
    asked: list[str] = []  # the players who have had an offer
    dealings: list[Dealing] = []


@dataclass(frozen=True)
class View:
    """All that one player may know. A face-down card is the colour of its back."""

    player: str
    hand: tuple[str, ...]
    position: Position
    columns: tuple[tuple[str, ...], ...]
    held: dict[str, int]
    to_take: int
    bargain: tuple[str, ...]


class DealtTurn:
    def __init__(self, position: Position, deal: Deal, stage: TurnProgress) -> None:
        self.deal, self.stage = deal, stage
        self.position = position.during(stage.player, self.play)

    @classmethod
    def begin(cls, position: Position, deal: Deal, player: str) -> "DealtTurn":
        deal.fill_columns(position)
        full = len(deal.hands[player]) >= HAND
        any_to_take = any(deal.can_give(column, position) for column in range(len(deal.columns)))
        return cls(position, deal, TurnProgress(player, full, collecting=any_to_take and not full))

    def without(self, leaver: str, before: Position, seats: int) -> "DealtTurn":
        """The same turn when another player has left. `before` is the position at its start, without them."""
        stage = self.stage
        if stage.bargain[:1] == [leaver]:
            was_a_swap = stage.tasks == [(stage.player, "give")]
            stage.bargain, stage.tasks = [], [(stage.player, "partner")] if was_a_swap else []
        stage.tasks = [task for task in stage.tasks if task[0] != leaver]
        stage.dealings = [dealing for dealing in stage.dealings if leaver not in (dealing.player, dealing.other)]
        stage.events = [
            Happening(happening.event, tuple(loss for loss in happening.lost if loss.player != leaver))
            for happening in stage.events
        ]
        turn = DealtTurn(before, self.deal, stage)
        turn.deal.fits(turn.position, seats)  # which discards the leaver's cards
        turn._go_on()
        return turn

    @property
    def play(self) -> Play:
        return Play(tuple(self.stage.events), tuple(self.stage.build))

    @property
    def actor(self) -> str:
        return self.stage.tasks[0][0] if self.stage.tasks else self.stage.player

    @property
    def asks(self) -> str:
        """What kind of choice is to be made."""
        return self.stage.tasks[0][1] if self.stage.tasks else "column" if self.stage.collecting else "build"

    @property
    def open_columns(self) -> tuple[tuple[str, ...], ...]:
        columns = self.deal.columns
        return tuple(tuple(c if is_face_up(n) else back_of(c) for n, c in enumerate(column)) for column in columns)

    def view(self, player: str) -> View:
        stage, hands = self.stage, self.deal.hands
        held = {other: len(hand) for other, hand in hands.items()}
        bargain = tuple(stage.bargain) if player in (stage.player, *stage.bargain[:1]) else ()
        to_take = stage.enough - held[stage.player]
        return View(player, tuple(sorted(hands[player])), self.position, self.open_columns, held, to_take, bargain)

    @property
    def _event(self) -> EventCard:
        return self.position.content.events[self.stage.events[-1].event]

    @property
    def choices(self) -> list[Choice]:
        deal, asks = self.deal, self.asks
        held = sorted(set(deal.hands[self.actor]))
        match asks:
            case "column":
                return [(asks, str(n)) for n in range(len(deal.columns)) if deal.can_give(n, self.position)]
            case "lose":
                return [(asks, lane or "", card) for lane, card in self.position.losable(self.actor, self._event)]
            case "drop":
                return [(asks, card) for card in held if self._event.card in (None, card)]
            case "partner":
                others = [
                    p for p in self.position.from_(self.actor)[1:] if not self.position.is_protected(p, self._event)
                ]
                return [
                    (asks, other)
                    for other in others
                    if deal.hands[other] and (held or self._event.effect == Effect.TAKE)
                ]
            case "give":
                return [(asks, card) for card in held]
            case "offer" | "want":
                cards = held if asks == "offer" else [card for card in KINDS if card != self.stage.bargain[1]]
                return [*((asks, card) for card in cards), ("cancel",)]
            case "answer":
                return [("decline",), *[("accept",)] * (self.stage.bargain[2] in held)]
        return self._building()

    def _building(self) -> list[Choice]:
        stage, hand = self.stage, self.deal.hands[self.stage.player]
        wanted = self.position.works[stage.player].wanted if stage.may_build else []
        choices: list[Choice] = [("lay", lane or "", card) for lane, card in wanted if card in hand]
        if TRADING in self.position.house_rules and hand and not stage.build:
            partners = [p for p in self.position.from_(stage.player)[1:] if self.deal.hands[p] and p not in stage.asked]
            choices += [("trade", partner) for partner in partners]
        heaps = {(card,) * (n + 1) for card in hand for n in range(hand.count(card))}
        blue = sorted(card for card in hand if card in SPECIALISATIONS)
        if len(set(blue)) > 1 and not self.position.mixed(blue):
            heaps |= {heap for size in range(2, len(blue) + 1) for heap in combinations(blue, size)}
        choices += [("discard", *heap) for heap in sorted(heaps)]
        return choices + [("end",)] * bool(stage.build or not stage.took_none or not hand)

    def follows(self, before: Position) -> bool:
        """Whether the turn can be finished from here, and will be legal. It may have come from a file."""
        stage, tasks = self.stage, self.stage.tasks
        try:
            check_possible(before, stage.player, self.play)
        except RulesError:
            return False
        if any(who not in before.players for who in (*(who for who, _ in tasks), *stage.bargain[:1])):
            return False
        for dealing in stage.dealings:
            others = CONDITIONS if dealing.what == "protected" else ("", *before.players)
            if dealing.player not in before.players or dealing.other not in others:
                return False
        # The losses that are still to come, made in any way.
        events = list(stage.events)
        for victim, asks in tasks if events else ():
            position = before.after_events(stage.player, events)[0]
            for lane, card in position.losable(victim, self._event)[:1] if asks == "lose" else ():
                events[-1] = events[-1].with_loss(Loss(victim, card, lane))
        legal = not before.objection(stage.player, Play(tuple(events), tuple(stage.build)))
        free = stage.may_build == (before.after_events(stage.player, events)[1] is None)
        in_order = not (stage.build and (tasks or stage.collecting)) and stage.enough <= MOST_CARDS
        in_columns = stage.column in (None, *range(len(self.deal.columns)))
        return legal and free and in_order and in_columns and self._tasks_fit(before) and bool(self.choices)

    def _tasks_fit(self, before: Position) -> bool:
        stage, me, hands = self.stage, self.stage.player, self.deal.hands
        tasks, bargain, effect = stage.tasks, stage.bargain, self._event.effect if stage.events else None
        if bargain:
            partner, cards = bargain[0], bargain[1:]
            trade = [(me, "offer"), (me, "want"), (partner, "answer")][len(cards) :]
            real = all(card in hands[me] for card in cards[:1]) and all(card in KINDS for card in cards)
            return real and bool(tasks and hands[partner]) and tasks in (trade, [(me, "give")] * (not cards))
        if effect in (Effect.LOSE_FREE, Effect.LOSE_HAND):
            victims = before.after_events(me, stage.events[:-1])[0].victims(me, self._event) * self._event.count
            owing = Counter(victims) - Counter(loss.player for loss in stage.events[-1].lost)
            return Counter(who for who, _ in tasks) <= owing and all(asks == _ASKS[effect] for _, asks in tasks)
        return tasks in ([], [(me, "partner")] * (effect in (Effect.TAKE, Effect.SWAP)))

    @property
    def is_private(self) -> bool:
        """Whether a choice must be asked even if there is only one: not to ask would give a hand away."""
        if self.asks == "give" or (self.asks == "drop" and self._event.card is None):
            return len(self.deal.hands[self.actor]) > 1
        return self.asks == "answer"

    def take(self, choice: Choice) -> Play | None:
        """For one of the `choices`. Returns the turn, when that ends it."""
        stage, hand = self.stage, self.deal.hands[self.actor]
        match choice:
            case ("column", number):
                stage.column = int(number)
            case ("lay", lane, card):
                hand.remove(card)
                stage.build.append((lane or None, card))
                self.position = self.position.with_work(
                    stage.player, self.position.works[stage.player].after(stage.build[-1])
                )
                if not self.position.works[stage.player].wanted:
                    return msgspec.structs.replace(self.play, won=True)
            case ("discard" | "end", *cards):
                for card in cards:
                    hand.remove(card)
                self.deal.discard(*cards)
                return msgspec.structs.replace(self.play, discard=tuple(cards))
            case ("trade", partner):
                stage.bargain, stage.asked = [partner], [*stage.asked, partner]
                stage.tasks = [(stage.player, "offer"), (stage.player, "want"), (partner, "answer")]
            case ("cancel",):
                stage.bargain, stage.tasks, stage.asked = [], [], stage.asked[:-1]
            case _:
                self._do_task(choice)
        self._go_on()
        return None

    def _do_task(self, choice: Choice) -> None:
        stage, hands = self.stage, self.deal.hands
        actor, _ = stage.tasks.pop(0)
        match choice:
            case ("lose", lane, card):
                self._lose(Loss(actor, card, lane or None))
            case ("drop", card):
                hands[actor].remove(card)
                self._lose(Loss(actor, card, hand=True))
            case ("partner", partner) if self._event.effect == Effect.SWAP:
                stage.bargain, stage.tasks = [partner], [(actor, "give")]
            case ("partner", partner):
                self._hand_over(partner, actor, self.deal.luck().choice(hands[partner]))
                stage.enough += 1
                self._note(Dealing("took", actor, partner))
            case ("give", card):
                partner = stage.bargain.pop()
                self._hand_over(partner, actor, self.deal.luck().choice(hands[partner]))
                self._hand_over(actor, partner, card)
                self._note(Dealing("swapped", actor, partner))
            case ("offer" | "want", card):
                stage.bargain.append(card)
            case (answer,):
                (_, given, asked), stage.bargain = stage.bargain, []
                if answer == "accept":
                    self._hand_over(stage.player, actor, given)
                    self._hand_over(actor, stage.player, asked)
                self._note(Dealing("traded" if answer == "accept" else "declined", stage.player, actor))

    def _note(self, dealing: Dealing) -> None:
        self.stage.dealings.append(msgspec.structs.replace(dealing, events=len(self.stage.events)))

    def _hand_over(self, giver: str, taker: str, card: str) -> None:
        self.deal.hands[giver].remove(card)
        self.deal.hands[taker].append(card)

    def _lose(self, loss: Loss) -> None:
        self.stage.events[-1] = self.stage.events[-1].with_loss(loss)
        self.position = self.position.after_loss(loss)
        self.deal.discard(loss.card)

    def _go_on(self) -> None:
        """Until somebody has a choice."""
        stage, deal = self.stage, self.deal
        while stage.tasks or (stage.collecting and stage.column is not None):
            if stage.tasks:
                if len(choices := self.choices) > 1 or self.is_private:
                    return
                self._do_task(choices[0]) if choices else stage.tasks.pop(0)
                continue
            assert stage.column is not None
            column, hand = deal.columns[stage.column], deal.hands[stage.player]
            if len(hand) >= stage.enough or not deal.can_give(stage.column, self.position):
                stage.collecting = False
            elif not column:
                deal.fill_columns(self.position)
                stage.collecting = bool(column)
            elif number := event_number(card := column.pop()):
                self._happen(self.position.content.events[number])
                deal.discard(card)
            else:
                hand.append(card)
        deal.fill_columns(self.position)

    def _happen(self, event: EventCard) -> None:
        stage, me = self.stage, self.stage.player
        stage.events.append(Happening(event.number))
        for target in self.position.threatened(me, event):
            if event.unless and self.position.is_protected(target, event):
                self._note(Dealing("protected", target, event.unless))
        match event.effect:
            case Effect.DRAW:
                self._draw_extra(event.count)
            case Effect.TAKE | Effect.SWAP:
                stage.tasks = [(me, "partner")]
                if not self.choices:
                    self._note(Dealing("nobody", me))
            case Effect.SKIP_BUILD:
                stage.may_build &= self.position.is_protected(me, event)
            case Effect.LOSE_HAND | Effect.LOSE_FREE:
                victims = self.position.victims(me, event)
                stage.tasks = [(victim, _ASKS[event.effect]) for victim in victims for _ in range(event.count)]
            case _:
                assert_never(event.effect)

    def _draw_extra(self, count: int) -> None:
        stage, me = self.stage, self.stage.player
        drawn = list(filter(None, (self.deal.draw(PURPLE) for _ in range(count))))
        self.deal.discard(*filter(event_number, drawn))
        self.deal.hands[me] += (extra := [card for card in drawn if not event_number(card)])
        stage.enough += len(extra)
        if extra:
            self._note(Dealing("drew", me))
