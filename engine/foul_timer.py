"""A foul from the first suspicion to its mending. It is called only once it has lasted."""

from collections.abc import Set
from typing import Generic, Protocol, TypeVar

from engine.events import FoulCalled, FoulMended, Json
from engine.i18n.messages import Message
from engine.lookout import Lookout
from engine.referee import NewEvents


class Accusation(Protocol):
    """What the record needs of a game's own foul. Two that are equal are the same foul."""

    @property
    def code(self) -> str: ...

    @property
    def player(self) -> str: ...

    @property
    def says(self) -> Message: ...


FoulT = TypeVar("FoulT", bound=Accusation)


class FoulTimer(Generic[FoulT]):
    """Keeps the foul that is suspected and since when, and the one that has been called and waits to be mended."""

    def __init__(self, events: NewEvents, lookout: Lookout) -> None:
        self.called: FoulT | None = None
        self._events, self._lookout = events, lookout
        self._suspected: FoulT | None = None
        self._suspected_at = events.t
        self._called_in_turn = 0

    def suspect(self, foul: FoulT | None) -> None:
        """What the table seems to show now. Another foul, or none, starts the time afresh."""
        if foul != self._suspected:
            self._suspected, self._suspected_at = foul, self._events.t

    @property
    def uncalled(self) -> FoulT | None:
        """The suspected foul, unless it has been called already."""
        return self._suspected if self._suspected != self.called else None

    def has_lasted(self, places: Set[str] = frozenset(), if_needed: Set[str] = frozenset()) -> bool:
        """Whether the suspicion has, and each place that it rests on has been seen again since."""
        return self._lookout.confirms(self._suspected_at, places, if_needed)

    def call(self, foul: FoulT, turn: int, evidence: Json) -> None:
        self.called, self._called_in_turn = foul, turn
        self._events.add(FoulCalled(self._events.t, turn, foul.player, str(foul.code), foul.says, evidence))

    def mend(self, turn: int | None = None) -> None:
        """Records the end of the called foul, if there is one: in that turn, or else in the foul's own."""
        if self.called:
            self._events.add(FoulMended(self._events.t, turn or self._called_in_turn))
        self.called = None

    def dismiss(self) -> None:
        """A grown-up has dealt with the called foul. If it is still suspected, it will be called again."""
        self.called = None
