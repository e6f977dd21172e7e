"""Two push buttons, each from a GPIO pin to ground."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from typing import Any

from gpiozero import Button

from firmware.devices.camera import Clock

BOUNCE = 0.03  # seconds. gpiozero's own debouncing can lose the release of a short press.
LONG, BOTH = 1.5, 3.0  # seconds held


class Press(Enum):
    PLAY = auto()
    PLAY_LONG = auto()
    FIX = auto()
    FIX_LONG = auto()
    BOTH_LONG = auto()


_PRESSES = {"play": (Press.PLAY, Press.PLAY_LONG), "fix": (Press.FIX, Press.FIX_LONG)}


class Buttons:
    """Edges are timed as they come, so a press counts however busy the table was."""

    def __init__(self, play: int | None, fix: int | None, factory: Any, clock: Clock) -> None:
        """A button with no pin is never pressed."""
        self._clock = clock
        self._edges: deque[tuple[str, bool, float]] = deque(maxlen=1000)
        self._down: dict[str, float] = {}
        self._rising: dict[str, float] = {}  # let go, unless it was a bounce
        self._spent = False  # nothing more comes of it until both are up
        self._buttons: dict[str, Any] = {}
        try:
            for name, pin in (("play", play), ("fix", fix)):
                if pin is None:
                    continue
                button = self._buttons[name] = Button(pin, pin_factory=factory)
                button.when_pressed, button.when_released = (partial(self._edge, name, down) for down in (True, False))
        except BaseException:
            self.close()
            raise

    @property
    def held(self) -> list[str]:
        return [name for name, button in self._buttons.items() if button.is_pressed]

    def _edge(self, name: str, down: bool) -> None:
        self._edges.append((name, down, self._clock.monotonic()))

    def presses(self) -> Iterator[Press]:
        """Those made since it was last asked."""
        now = self._clock.monotonic()
        while self._edges:
            name, down, t = self._edges.popleft()
            yield from self._up_to(t)
            if down and self._rising.pop(name, None) is None:
                self._down[name] = t
            elif not down and name in self._down:
                self._rising[name] = t
        yield from self._up_to(now)

    def _up_to(self, t: float) -> Iterator[Press]:
        if self._down and not self._spent:
            held = min([t, *self._rising.values()]) - max(self._down.values())
            if held >= (BOTH if len(self._down) == 2 else LONG):
                self._spent = True
                yield Press.BOTH_LONG if len(self._down) == 2 else _PRESSES[next(iter(self._down))][1]
        for name in [name for name, at in self._rising.items() if t - at >= BOUNCE]:
            held = self._rising.pop(name) - self._down.pop(name)
            if not (self._spent or self._down) and held >= BOUNCE:
                yield _PRESSES[name][0]
            self._spent = bool(self._down)

    def close(self) -> None:
        for button in self._buttons.values():
            button.close()
