"""Films the simulated bench."""

from functools import cache, lru_cache, partial

import cv2

from engine.amai.cards import PLAYERS, Card
from engine.amai.content import Content
from kit.amai.colours import PLAYER_COLOURS
from kit.amai.prints import bench_picture, card_picture
from neurotable.sim.amai.bench import SimBench
from neurotable.sim.render import PER_MM, PIECE_PER_MM, Colour, Room, Stage
from vision.images import Image

SEATS = dict(zip(PLAYERS, (90, 160, 240, 300, 20), strict=True))  # the way to each player's shoulder, in degrees
PICTURES_KEPT = 40


@cache
def _bench() -> Image:
    return bench_picture(PER_MM)


def _card(content: Content, card: Card, back: bool) -> Image:
    return cv2.cvtColor(card_picture(card, content, PIECE_PER_MM, back=back), cv2.COLOR_BGR2BGRA)


def _sleeve(player: str) -> Colour:
    red, green, blue = bytes.fromhex(PLAYER_COLOURS[player][1:])
    return blue, green, red


class BenchRenderer(Stage[SimBench]):
    def __init__(self, content: Content, room: Room, seed: int = 0) -> None:
        super().__init__(_bench(), {player: _sleeve(player) for player in PLAYERS}, room, seed)
        self._picture = lru_cache(PICTURES_KEPT)(partial(_card, content))

    def shoulder(self, table: SimBench, player: str) -> float:
        return SEATS[player]

    def _draw(self, image: Image, table: SimBench) -> None:
        for card, (_, spot) in table.cards.items():
            self._paste(image, self._picture(card, card in table.face_down), PIECE_PER_MM, spot)
