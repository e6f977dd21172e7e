"""Who may use a route. One that does not say needs the grown-ups' PIN."""

from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

View = TypeVar("View", bound=Callable[..., object])


class Role(IntEnum):
    WATCHER = 0  # anyone on the network
    PLAYER = 1  # a device that a grown-up has unlocked with the PIN, and handed over
    GROWN_UP = 2


def open_to(role: Role) -> Callable[[View], View]:
    """Goes below the route's own decorator."""

    def mark(view: View) -> View:
        view.__dict__["role"] = role
        return view

    return mark


def role_for(view: Callable[..., object]) -> Role:
    return Role(getattr(view, "role", Role.GROWN_UP))
