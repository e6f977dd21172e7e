"""The colours of the Bots in this home, and of the printed tokens."""

import colorsys
from dataclasses import dataclass

from kit.mindz.mascots import PAINTS


@dataclass(frozen=True)
class Paint:
    hue: float  # degrees
    spread: float  # how far from that hue a pixel may be


def _printed(code: str) -> Paint:
    hue, _, _ = colorsys.rgb_to_hsv(*bytes.fromhex(code.removeprefix("#")))
    return Paint(hue * 360, 30)


# What sight expects of a colour until it has seen the real Bot.
PRINTED = {colour: _printed(code) for colour, code in PAINTS.items()}
