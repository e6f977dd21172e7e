"""What every trouble can do to a film."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from neurotable.sim.act import Act
from neurotable.sim.arms import Arm
from neurotable.sim.render import Stage, Style
from neurotable.sim.spot import Disc
from vision.images import Image


class Trouble:
    """One thing that makes a children's table hard to see. Each kind overrides the steps in which it takes part."""

    hides: ClassVar[bool] = False  # a single photo with it may rightly be called unsure
    needs_pieces: ClassVar[bool] = False  # it shows only on Bots or a die
    needs_film: ClassVar[bool] = False  # it does not show in a single photo
    spoils_tokens: ClassVar[bool] = False  # it suits only the levels that have none

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        self._stage, self._rng = stage, rng
        self.blind = False  # the picture does not show the table just now

    def restyle(self, style: Style) -> Style:
        return style

    def pause_before(self, act: Act) -> float:
        """Hears of each act before its hand comes, and may hold it back for some seconds."""
        return 0

    def pace(self, act: Act) -> Act:
        return act

    def meddle(self, table: object) -> None:
        """Changes what truly lies on the table, after each act."""

    def make_way(self, needed: Sequence[Disc], t: float) -> list[Disc]:
        """Moves off what a referee needs after an act, and returns the room that it takes up itself."""
        return []

    def lay(self, image: Image) -> None:
        """Draws what lies still on the mat."""

    def arms(self, t: float) -> list[Arm]:
        return []

    def light(self, t: float) -> Image | None:
        """A small picture of how much it multiplies the light by."""
        return None

    def through_lens(self, image: Image, t: float) -> Image:
        """Before the sensor's noise."""
        return image

    def delivered(self, image: Image) -> Image:
        """After the sensor's noise."""
        return image
