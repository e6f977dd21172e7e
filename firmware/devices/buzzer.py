"""A passive buzzer on a GPIO pin."""

import queue
import threading
from typing import Any

from gpiozero import PWMOutputDevice

from firmware.devices.camera import Clock
from firmware.devices.speaker import Tune

OCTAVES_UP = 2  # a piezo is all but silent at the pitch of a voice


class Buzzer:
    """It plays on a thread of its own, and a new tune cuts the last one short. A note of 0 hertz is a rest."""

    def __init__(self, pin: int, factory: Any, clock: Clock) -> None:
        self._output, self._clock = PWMOutputDevice(pin, frequency=None, pin_factory=factory), clock
        self.tunes: queue.Queue[Tune | None] = queue.Queue()
        self._thread = threading.Thread(target=self._work, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, tune: Tune) -> None:
        self.tunes.put(tune)

    def _work(self) -> None:
        while (tune := self.tunes.get()) is not None:
            for hertz, seconds in tune:
                if not self.tunes.empty():
                    break
                if hertz:
                    self._output.frequency = round(hertz * 2**OCTAVES_UP)
                    self._output.value = 0.5
                else:
                    self._hush()
                self._clock.sleep(seconds)
            self._hush()
            self.tunes.task_done()

    def _hush(self) -> None:
        self._output.frequency = None  # lgpio's thread writes the pin in every cycle, even at a duty of 0
        self._output.off()  # second, since lgpio may have stopped with the pin high

    def close(self) -> None:
        self.tunes.put(None)
        self._thread.join()
        self._output.close()
