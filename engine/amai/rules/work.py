"""One player's AI system as far as it is built, and the facts of a turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from engine.amai.rules.cards import CONDITIONS, SPECIALISATIONS
from engine.amai.rules.content import Plan
from engine.amai.rules.fouls import FoulCode
from engine.amai.rules.names import card_name
from engine.i18n.messages import Message, message

Step = tuple[str | None, str]  # a lane, or None for a Condition, and a card


class Objection(NamedTuple):
    code: FoulCode
    why: Message


class Loss(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    player: str
    card: str
    lane: str | None = None
    hand: bool = False  # it was held, not laid


class Happening(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    event: int
    lost: tuple[Loss, ...] = ()

    def with_loss(self, loss: Loss) -> Happening:
        return Happening(self.event, (*self.lost, loss))


class Dealing(msgspec.Struct, frozen=True):
    """What everyone would see happen to hands. It names no card of one."""

    what: Literal["drew", "took", "swapped", "nobody", "protected", "traded", "declined"]
    player: str
    other: str = ""  # the second player, or the Condition that protects
    events: int = 0  # how many the turn had had by then


class Play(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What everyone at the table sees of a turn, as the record and the verdict hold it."""

    events: tuple[Happening, ...] = ()
    build: tuple[Step, ...] = ()
    discard: tuple[str, ...] = ()
    won: bool = False
    shown: tuple[tuple[str, str, int], ...] = ()  # each card that counted at the bench: place, kind and number
    withdrawn: tuple[Step, ...] = ()  # lay there rightly, and was gone before the sheet


@dataclass(frozen=True)
class Work:
    plan: Plan
    laid: Mapping[str, int] = field(default_factory=dict)  # the Features on each Specialisation that is laid
    conditions: frozenset[str] = frozenset()

    def lane(self, name: str) -> tuple[str, ...]:
        """All of its cards, from the Specialisation on."""
        return (name, *self.plan[name])

    def depth(self, name: str) -> int:
        return self.laid.get(name, -1) + 1

    def to_come(self, name: str) -> tuple[str, ...]:
        return self.lane(name)[self.depth(name) :]

    @cached_property
    def wanted(self) -> list[Step]:
        """What can be laid now."""
        conditions: list[Step] = [(None, card) for card in CONDITIONS if card not in self.conditions]
        return conditions + [(name, cards[0]) for name in self.plan if (cards := self.to_come(name))]

    @property
    def missing(self) -> Counter[str]:
        return Counter([*(CONDITIONS.keys() - self.conditions), *(c for name in self.plan for c in self.to_come(name))])

    @property
    def cards(self) -> Counter[str]:
        return Counter(
            [*self.conditions, *(card for name in self.laid for card in self.lane(name)[: self.depth(name)])]
        )

    @cached_property
    def free(self) -> list[Step]:
        """The laid cards that nothing covers."""
        tops: list[Step] = [(name, self.lane(name)[self.laid[name]]) for name in self.plan if name in self.laid]
        return tops + [(None, card) for card in CONDITIONS if card in self.conditions]

    def distance(self, other: Work) -> int:
        """The number of places at which only one of the two has a card."""
        return len(self.conditions ^ other.conditions) + sum(abs(self.depth(n) - other.depth(n)) for n in self.plan)

    def objection(self, step: Step) -> Objection | None:
        if step in self.wanted:
            return None
        lane, card = step
        names = {"card": card_name(card), "lane": card_name(lane or card)}

        def because(code: FoulCode, key: str, **more: Message) -> Objection:
            return Objection(code, message(f"amai.foul.{key}", **names, **more))

        if card in CONDITIONS:
            return because(FoulCode.WRONG_PLACE, "condition_lane") if lane else because(FoulCode.NOT_NEEDED, "twice")
        if lane is None or (card in SPECIALISATIONS and card != lane):
            return because(FoulCode.WRONG_PLACE, "own_lane" if card in SPECIALISATIONS else "no_lane")
        if lane not in self.plan:
            return because(FoulCode.NOT_NEEDED, "not_in_system")
        if card == lane:
            return because(FoulCode.NOT_NEEDED, "twice")
        if lane not in self.laid:
            return because(FoulCode.NO_SPECIALISATION, "no_specialisation")
        if card not in (to_come := self.to_come(lane)):
            return because(FoulCode.NOT_NEEDED, "no_more" if to_come else "complete")
        return because(FoulCode.WRONG_ORDER, "order", first=card_name(to_come[0]))

    def after(self, step: Step) -> Work:
        """A card that was let stand takes the next place in its lane, if there is one."""
        lane, card = step
        if lane is None:
            return replace(self, conditions=self.conditions | ({card} & CONDITIONS.keys()))
        if lane not in self.plan or not self.to_come(lane):
            return self
        return replace(self, laid={**self.laid, lane: self.depth(lane)})

    def without(self, step: Step) -> Work:
        lane, card = step
        if lane is None:
            return replace(self, conditions=self.conditions - {card})
        laid = {**self.laid, lane: self.laid.get(lane, 0) - 1}
        return replace(self, laid={name: count for name, count in laid.items() if count >= 0})
