"""Counts of what was read rightly and wrongly, and the table that shows them."""

import statistics
from dataclasses import asdict, dataclass, field, fields

from engine.events import Json

HEADER = (
    f"{'':30}{'photos':-^29}  {'films':-^36}\n"
    f"{'':30}{'right':>6}{'excused':>9}{'unsure':>7}{'wrong':>7}  "
    f"{'exact':>8}{'wrong':>7}{'fouls':>8}{'false':>7}{'delay':>6}"
)


@dataclass
class Score:
    """How some photos and films were read."""

    right: int = 0
    excused: int = 0  # unsure, of a photo in which something may be hidden
    unsure: int = 0
    wrong: int = 0
    turns: int = 0  # that the camera could see
    turns_exact: int = 0
    turns_wrong: int = 0  # recorded, but not what was played
    fouls: int = 0  # that the camera could see
    fouls_called: int = 0
    false_accusations: int = 0
    delays: list[float] = field(default_factory=list)  # seconds, for each exact turn
    failures: list[str] = field(default_factory=list)

    def __add__(self, other: "Score") -> "Score":
        return Score(**{one.name: getattr(self, one.name) + getattr(other, one.name) for one in fields(self)})

    @property
    def misleading(self) -> bool:
        """The table said something untrue, which is worse than saying nothing."""
        return bool(self.wrong or self.turns_wrong or self.false_accusations)

    @property
    def median_delay(self) -> float | None:
        return round(statistics.median(self.delays), 2) if self.delays else None

    def as_json(self) -> Json:
        counts = {name: value for name, value in asdict(self).items() if name != "delays"}
        return counts | {"median_delay": self.median_delay}

    def as_row(self, name: str) -> str:
        photos = films = ""
        if self.right + self.excused + self.unsure + self.wrong:
            photos = f"{self.right:6}{self.excused:9}{self.unsure:7}{self.wrong:7}"
        if self.turns:
            exact, called = f"{self.turns_exact}/{self.turns}", f"{self.fouls_called}/{self.fouls}"
            delay = "-" if self.median_delay is None else f"{self.median_delay:.1f}"
            films = f"{exact:>8}{self.turns_wrong:7}{called:>8}{self.false_accusations:7}{delay:>6}"
        return f"{name:30}{photos:29}  {films}".rstrip()
