"""Troubles with what people play with."""

from dataclasses import replace

from engine.mindz.rules.cards import COLOURS
from kit.mindz.plan import DIE_PAD
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Colour, Style
from neurotable.sim.spot import near
from neurotable.sim.troubles.trouble import Trouble

LUDO: tuple[Colour, ...] = ((190, 85, 25), (40, 35, 210), (30, 205, 240), (38, 35, 34))  # blue, red, yellow, black
# From the pad's middle to the bare paper to its left and below it, and to the mat's border.
OFF_PAD_MM = ((-55, 0), (-20, 52), (18, 52), (60, 22))


class GreyPrint(Trouble):
    """The mat and the cards come from a black-and-white printer."""

    spoils_tokens = True

    def restyle(self, style: Style) -> Style:
        return replace(style, grey=True)


class Pawns(Trouble):
    """Blue, red, yellow and black Ludo pawns stand in for the Bots, on whatever START."""

    needs_pieces = True

    def restyle(self, style: Style) -> Style:
        return replace(style, pawns=dict(zip(COLOURS, self._rng.sample(LUDO, len(LUDO)), strict=True)))


class Stickers(Trouble):
    """Each Bot has a face, a star or a pair of eyes on top."""

    needs_pieces = True

    def restyle(self, style: Style) -> Style:
        return replace(style, stickers=True)


class Numerals(Trouble):
    """The die has numerals for pips."""

    hides = needs_pieces = True

    def restyle(self, style: Style) -> Style:
        return replace(style, numerals=True)


class StrayDie(Trouble):
    """The first roll, and every other one after it, ends beside the pad."""

    needs_pieces = True
    _rolls = 0
    _die: object = None

    def meddle(self, table: object) -> None:
        if not isinstance(table, SimTable) or table.die is None or table.die == self._die:
            return
        self._rolls += 1
        if self._rolls % 2 and table.die_on_pad:
            right, down = self._rng.choice(OFF_PAD_MM)
            table.die = (table.die[0], near(self._rng, (DIE_PAD[0] + right, DIE_PAD[1] + down), 2, 180))
        self._die = table.die
