"""Shows that the lamps work."""

from engine.game import Lamp

SECONDS_EACH = 1.0


class LampTrial:
    """Gives each lamp a turn, once it is begun."""

    def __init__(self) -> None:
        self._began: float | None = None

    def begin(self, t: float) -> None:
        self._began = t

    def lamp_at(self, t: float) -> Lamp | None:
        if self._began is None:
            return None
        number = int((t - self._began) / SECONDS_EACH)
        return list(Lamp)[number] if number < len(Lamp) else None
