"""Films the simulated Coder Mindz table."""

from functools import cache, lru_cache

import cv2
import numpy as np

from engine.mindz.cards import Card
from kit.mindz.plan import Plan
from kit.mindz.prints import card_pictures, mat_picture, token_pictures
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import PER_MM, PIECE_PER_MM, ROUND, SQUARE, Colour, Room, Stage, placed
from vision.images import Image

# Not the printed colours: no two sets of wooden Bots are alike.
PAINTS: dict[str, Colour] = {
    "turquoise": (176, 166, 36),
    "red": (52, 48, 198),
    "purple": (150, 58, 108),
    "green": (62, 156, 78),
}
PIPS = ("", "e", "cg", "ceg", "acgi", "acegi", "acdfgi")  # in a grid of a to i
DIE_MM = 17


@cache
def _mat(plan: Plan) -> Image:
    return mat_picture(plan, PER_MM)


@lru_cache(maxsize=64)
def _card(card: Card) -> Image:
    return cv2.cvtColor(card_pictures([card], PIECE_PER_MM)[0], cv2.COLOR_BGR2BGRA)


@cache
def _tokens(colour: str) -> list[Image]:
    return token_pictures(colour, PIECE_PER_MM)


class Renderer(Stage[SimTable]):
    def __init__(self, plan: Plan, room: Room, seed: int = 0) -> None:
        super().__init__(_mat(plan), PAINTS, room, seed)

    def shoulder(self, table: SimTable, player: str) -> float:
        return table.plan.board.facing[player] * 45 + 90

    def _draw(self, image: Image, table: SimTable) -> None:
        for card, (_, spot) in table.cards.items():
            self._paste(image, _card(card), PIECE_PER_MM, spot)
        for (colour, which), (_, spot) in table.tokens.items():
            self._paste(image, _tokens(colour)[which], PIECE_PER_MM, spot)
        for colour, (_, spot) in table.bots.items():
            self._solid(image, placed(SQUARE * (10, 7), spot), 0, 18, PAINTS[colour])
            self._solid(image, placed(ROUND * 6.5, spot), 18, 28, PAINTS[colour])
        if table.die:
            face, spot = table.die
            self._solid(image, placed(SQUARE * DIE_MM / 2, spot), 0, DIE_MM, (240, 245, 248))
            for row, column in (divmod(ord(pip) - ord("a"), 3) for pip in PIPS[face]):
                pip = ROUND * 1.6 + np.array([column - 1, row - 1]) * DIE_MM / 4
                self._fill(image, self._project(placed(pip, spot), DIE_MM), (40, 30, 30))
