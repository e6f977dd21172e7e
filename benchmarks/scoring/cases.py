"""The games, rooms and troubles that the simulated table is scored with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from engine.amai.rules.contentfile import shipped
from engine.errors import known
from engine.mindz.rules.board import Board
from firmware.table.game import Game
from kit.mindz.plan import Plan
from neurotable.games.amai import amai
from neurotable.games.mindz import mindz
from neurotable.sim.amai.render import BenchRenderer
from neurotable.sim.demo import DEMO_TROUBLES
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.render import Room, Stage
from neurotable.sim.troubles import TROUBLES
from neurotable.sim.troubles.camera import Outage
from neurotable.sim.troubles.trouble import Trouble

ROOMS = {
    "plain": Room(),
    "bright": Room(size=(2304, 1296)),
    "warm": Room(size=(1920, 1080), tilt=14, turn=179, light=(0.6, 0.85, 1), noise=4),
    "tilted": Room(tilt=25, turn=-1),
    "dim": Room(size=(1280, 720), tilt=12, light=(0.3, 0.38, 0.45), noise=4),
}
MIXES = {
    "calm": (),
    "family": DEMO_TROUBLES,
    "club": ("clutter", "finger", "hurry", "flicker", "stray-die"),
    "window": ("sun", "blue-shadows", "heads", "hunting"),
    "makeshift": ("grey-print", "pawns", "numerals", "handheld", "mirror"),
}
EVERYTHING = ("calm", *TROUBLES, *(name for name in MIXES if name != "calm"))


@dataclass(frozen=True)
class Case:
    """One row of the results: a game with some troubles."""

    game: str
    name: str
    troubles: tuple[str, ...]
    rooms: tuple[str, ...]
    board: Board
    seed: int

    @property
    def kinds(self) -> list[type[Trouble]]:
        return [TROUBLES[name] for name in self.troubles]

    @property
    def has_tokens(self) -> bool:
        return not any(kind.spoils_tokens for kind in self.kinds)

    @property
    def unseen_turns(self) -> set[int]:
        return {turn for kind in self.kinds if issubclass(kind, Outage) for turn in kind.TURNS}

    def luck(self, purpose: str) -> Random:
        """It does not depend on the other rows, so one row can be run again by itself."""
        return Random(f"{self.seed} {self.game} {self.name} {purpose}")

    def lay_out(self) -> Game[Any]:
        return mindz(self.board) if self.game == "mindz" else amai()

    def renderer(self, room: str, seed: int) -> Stage[Any]:
        renderer = _renderer(self.game, room, self.board)
        renderer.reseed(seed)
        return renderer


def cases(games: Sequence[str], names: Sequence[str], rooms: Sequence[str], board: Board, seed: int) -> Iterator[Case]:
    """A name is a trouble, a mix, or several of them joined by `+`. Those that cannot show are left out."""
    for game in games:
        for name in names:
            parts = [known(part, EVERYTHING, "trouble") for part in name.split("+")]
            asked = dict.fromkeys(trouble for part in parts for trouble in MIXES.get(part, (part,)))
            troubles = tuple(one for one in asked if game == "mindz" or not TROUBLES[one].needs_pieces)
            fitting = tuple(room for room in rooms if room != "dim" or "sun" not in troubles)
            if fitting and (troubles or not asked):
                yield Case(game, "+".join(parts), troubles, fitting, board, seed)


@lru_cache(len(ROOMS))
def _renderer(game: str, room: str, board: Board) -> Stage[Any]:
    return Renderer(Plan(board), ROOMS[room]) if game == "mindz" else BenchRenderer(shipped(), ROOMS[room])
