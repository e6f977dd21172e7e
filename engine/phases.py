"""A camera referee is always in one phase, which has one handler. A table says how it gets from one to another.

A handler looks at a sighting, and returns what the table has to say or else a change. After a change, the handler of
the new phase looks at the same sighting. So one frame can end a turn and begin the next.
"""

from collections.abc import Collection, Mapping
from enum import Enum
from typing import Generic, TypeVar

PhaseT = TypeVar("PhaseT", bound=Enum)
ChangeT = TypeVar("ChangeT", bound=Enum)

# For each change: the phases in which it can happen, and the one to which it leads. None is the same one again.
Changes = Mapping[ChangeT, tuple[Collection[PhaseT], PhaseT | None]]


class Phases(Generic[PhaseT, ChangeT]):
    """The phase that a referee is in. It moves only as its table allows."""

    def __init__(self, first: PhaseT, table: Changes[ChangeT, PhaseT]) -> None:
        self.now = first
        self._table = table

    def allows(self, change: ChangeT) -> bool:
        return self.now in self._table[change][0]

    def change(self, change: ChangeT) -> None:
        assert self.allows(change), f"{change} cannot happen in {self.now}"
        self.now = self._table[change][1] or self.now
